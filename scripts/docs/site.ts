// The manual as static pages beside the editor, in a folder for each language.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import type { Plugin } from "vite";
import { type Page, readPages, TRANSLATION, targetOf, tokensOf } from "./pages.ts";
import { addressOf, escapeHtml, renderPage, showsPictures, titleOf } from "./render.ts";

const WORDS = {
  en: { language: "English", contents: "Contents", untranslated: "" },
  [TRANSLATION]: { language: "简体中文", contents: "目录", untranslated: "本页目前只有英文版。" },
};

const TYPES: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** The README's last table is the manual's contents: a row for each group of pages. */
function contents(pages: readonly Page[], readme: Page, current: string): string {
  const groups = tokensOf(readme.tokens, "table")
    .at(-1)!
    .rows.map(([group, links]) => {
      const items = tokensOf(links!.tokens, "link").map(({ href, text }) => {
        const address = addressOf(pages, readme, href);
        return `<a href="${address}"${address === `${current}.html` ? ' aria-current="page"' : ""}>${escapeHtml(text)}</a>`;
      });
      return `<p>${escapeHtml(group!.text)}</p>${items.join("")}`;
    });
  return groups.join("");
}

function wholePage(pages: readonly Page[], name: string, locale: Page["locale"]): string {
  const find = (wanted: string, language: string) =>
    pages.find((page) => page.name === wanted && page.locale === language);
  const page = find(name, locale) ?? find(name, "en")!;
  const other = locale === "en" ? TRANSLATION : "en";
  return `<!doctype html>
<html lang="${locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name === "index" ? "" : `${escapeHtml(titleOf(page))} · `}statewood</title>
<link rel="icon" href="../../icon.svg">
<link rel="stylesheet" href="../page.css">
<script src="../theme.js"></script>
</head>
<body>
<main>
${page.locale === locale ? "" : `<p class="untranslated">${WORDS[locale].untranslated}</p>`}
<article lang="${page.locale}">${renderPage(pages, page)}</article>
</main>
<nav aria-label="${WORDS[locale].contents}">
<div class="home"><a href="index.html">statewood</a><a href="../${other}/${name}.html" lang="${other}">${WORDS[other].language}</a></div>
${contents(pages, find("index", locale)!, name)}
</nav>
</body>
</html>
`;
}

/** Each file by its path from the editor's page. A page with no translation is there in English. */
export function siteFiles(): Map<string, string | Uint8Array> {
  const pages = readPages();
  const styles = ["src/editor/ui/theme/theme.css", "scripts/docs/page.css"].map((path) => readFileSync(path, "utf8"));
  const files = new Map<string, string | Uint8Array>([
    ["docs/page.css", styles.join("\n")],
    ["docs/theme.js", readFileSync("scripts/docs/theme.js")],
  ]);
  for (const { name } of pages.filter(({ locale }) => locale === "en"))
    for (const locale of ["en", TRANSLATION] as const)
      files.set(`docs/${locale}/${name}.html`, wholePage(pages, name, locale));
  for (const page of pages.filter(showsPictures))
    for (const { href } of tokensOf(page.tokens, "image")) {
      const { path } = targetOf(page, href)!;
      files.set(path, readFileSync(path));
    }
  return files;
}

export function manual(): Plugin {
  return {
    name: "manual",
    generateBundle() {
      for (const [fileName, source] of siteFiles()) this.emitFile({ type: "asset", fileName, source });
    },
    configureServer(server) {
      server.middlewares.use(({ url = "" }, response, next) => {
        const file = url.startsWith("/docs/") && siteFiles().get(url.slice(1));
        if (file) response.writeHead(200, { "content-type": TYPES[extname(url)] ?? "image/webp" }).end(file);
        else next();
      });
    },
  };
}
