// One page's Markdown as HTML.
import hljs from "highlight.js";
import { Marked, type Token } from "marked";
import { anchorsOf, type Page, plainText, targetOf, tokensOf } from "./pages.ts";

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The README's animation is large, and shows the editor to a reader who has the editor open already. */
export function showsPictures(page: Page): boolean {
  return page.name !== "index";
}

/** The address of a link's target from a rendered page. Files that are not in the manual have none. */
export function addressOf(pages: readonly Page[], page: Page, href: string): string | undefined {
  const target = targetOf(page, href);
  if (!target) return href;
  if (target.path.startsWith("docs/pictures/")) return target.path.replace("docs", "..");
  const to = pages.find(({ path }) => path === target.path);
  if (!to) return undefined;
  const changesLanguage = to.name === page.name && to.locale !== page.locale;
  return `${changesLanguage ? `../${to.locale}/` : ""}${to.name}.html${target.anchor ? `#${target.anchor}` : ""}`;
}

/**
 * The editor links to English anchors in every language, so a translation's headings have the original's too.
 * A table's row has `HEADING.CODE` for each code span in its first cell.
 */
export function renderPage(pages: readonly Page[], page: Page): string {
  const original = pages.find(({ name, locale }) => name === page.name && locale === "en")!;
  const [ownAnchors, anchors] = [anchorsOf(page), anchorsOf(original)];
  const taken = new Set<string>();
  let heading = -1;
  const mark = (id: string): string => {
    if (taken.has(id)) return "";
    taken.add(id);
    return `<span class="anchor" id="${escapeHtml(id)}"></span>`;
  };
  const rowMarks = (tokens: Token[]): string =>
    tokensOf(tokens, "codespan")
      .map(({ text }) => (/^[\w-]+$/.test(text) ? mark(`${anchors[heading]}.${text}`) : ""))
      .join("");

  const marked = new Marked({
    renderer: {
      heading({ tokens, depth }) {
        heading++;
        const marks = mark(anchors[heading]!) + mark(ownAnchors[heading]!);
        return `<h${depth}>${marks}${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      link({ href, tokens }) {
        const [address, text] = [addressOf(pages, page, href), this.parser.parseInline(tokens)];
        return address === undefined ? text : `<a href="${escapeHtml(address)}">${text}</a>`;
      },
      image({ href, text }) {
        if (!showsPictures(page)) return "";
        const address = escapeHtml(addressOf(pages, page, href)!);
        return `<a href="${address}"><img src="${address}" alt="${escapeHtml(text)}"></a>`;
      },
      code({ text, lang = "" }) {
        const language = lang.split(" ")[0]!;
        const html = hljs.getLanguage(language) ? hljs.highlight(text, { language }).value : escapeHtml(text);
        return `<pre tabindex="0" data-language="${language}"><code>${html}</code></pre>`;
      },
      table({ header, rows }) {
        const head = header.map(({ tokens }) => `<th>${this.parser.parseInline(tokens)}</th>`).join("");
        const body = rows.map((cells) =>
          cells
            .map(({ tokens }, column) => `<td>${column ? "" : rowMarks(tokens)}${this.parser.parseInline(tokens)}</td>`)
            .join(""),
        );
        return `<div class="table" tabindex="0"><table><tr>${[head, ...body].join("</tr><tr>")}</tr></table></div>`;
      },
    },
  });
  return marked.parser(page.tokens);
}

export function titleOf({ tokens }: Page): string {
  return plainText(tokensOf(tokens, "heading")[0]!);
}
