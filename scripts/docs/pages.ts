// The manual as its Markdown has it: which pages there are, and their headings, links and blocks.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import { marked, type Token, type Tokens } from "marked";

export const TRANSLATION = "zh-CN";

export interface Page {
  /** From the top of the repository, with forward slashes. */
  path: string;
  /** The same for a page and its translation. The README's is `index`. */
  name: string;
  locale: "en" | typeof TRANSLATION;
  text: string;
  tokens: Token[];
}

export function readPages(): Page[] {
  const inFolder = (folder: string): string[] =>
    readdirSync(folder).flatMap((file) => (file.endsWith(".md") ? `${folder}/${file}` : []));
  return [
    "README.md",
    `README.${TRANSLATION}.md`,
    "CHANGELOG.md",
    ...inFolder("docs"),
    ...inFolder(`docs/${TRANSLATION}`),
  ].map((path) => {
    const text = readFileSync(path, "utf8");
    return {
      path,
      name: path.startsWith("README") ? "index" : posix.basename(path, ".md").toLowerCase(),
      locale: path.includes(TRANSLATION) ? TRANSLATION : "en",
      text,
      tokens: marked.lexer(text),
    };
  });
}

interface TokenTypes {
  heading: Tokens.Heading;
  link: Tokens.Link;
  image: Tokens.Image;
  table: Tokens.Table;
  strong: Tokens.Strong;
  codespan: Tokens.Codespan;
}

/** All the tokens of one type, at any depth. */
export function tokensOf<Type extends keyof TokenTypes>(tokens: Token[], type: Type): TokenTypes[Type][] {
  const found: Token[] = [];
  marked.walkTokens(tokens, (token) => void (token.type === type && found.push(token)));
  return found as TokenTypes[Type][];
}

export function plainText({ text }: { text: string }): string {
  return text.replaceAll("`", "");
}

/** The anchors that GitHub gives the page's headings, in order. */
export function anchorsOf({ tokens }: Page): string[] {
  const slugger = new GithubSlugger();
  return tokensOf(tokens, "heading").map((heading) => slugger.slug(plainText(heading)));
}

/** Where a link on a page leads in the repository. Nowhere, if it is to another site. */
export function targetOf(page: Pick<Page, "path">, href: string): { path: string; anchor?: string } | undefined {
  if (/^[a-z]+:/.test(href)) return undefined;
  const [file, anchor] = decodeURI(href).split("#");
  return { path: file ? posix.join(posix.dirname(page.path), file) : page.path, anchor };
}
