import { existsSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { codeOfKey } from "../../src/analysis/checker/finding.ts";
import { FINDING_TEXT } from "../../src/analysis/checker/messages.ts";
import { MESSAGES } from "../../src/compiler/graph/messages.ts";
import { TREE_KINDS } from "../../src/compiler/graph/tree-kinds.ts";
import * as help from "../../src/editor/shell/help/topics.ts";
import { en } from "../../src/editor/text/en/index.ts";
import { LOCALES } from "../../src/editor/text/language.ts";
import { zhCN } from "../../src/editor/text/zh-CN/index.ts";
import { EXPORT_FORMATS, IMPORT_FORMATS } from "../../src/formats/registry.ts";
import { anchorsOf, readPages, targetOf, tokensOf } from "./pages.ts";
import { siteFiles } from "./site.ts";

const pages = readPages();
const site = siteFiles();

const targetsOf = (page) =>
  [...tokensOf(page.tokens, "link"), ...tokensOf(page.tokens, "image")].flatMap(
    ({ href }) => targetOf(page, href) ?? [],
  );

function isInSite(address) {
  const [file, anchor] = address.split("#");
  return site.has(file) && (!anchor || site.get(file).includes(` id="${anchor}"`));
}

describe("in the Markdown", () => {
  test.for(pages)("the links of $path lead somewhere", (page) => {
    const hasAnchor = ({ path, anchor }) => anchorsOf(pages.find((to) => to.path === path)).includes(anchor);
    expect(targetsOf(page).filter((to) => !existsSync(to.path) || (to.anchor && !hasAnchor(to)))).toEqual([]);
  });

  test.for(pages.filter(({ name }) => name === "index"))("$path lists every page", (readme) => {
    const listed = targetsOf({ ...readme, tokens: tokensOf(readme.tokens, "table").slice(-1) });
    const wanted = pages.filter(({ locale, name }) => locale === "en" && name !== "index");
    const inLanguage = (page) =>
      pages.find(({ name, locale }) => name === page.name && locale === readme.locale) ?? page;
    expect(listed.map(({ path }) => path).sort()).toEqual(wanted.map((page) => inLanguage(page).path).sort());
  });

  test("every picture is shown", () => {
    const shown = pages.flatMap(targetsOf).map(({ path }) => path);
    expect(readdirSync("docs/pictures").filter((name) => !shown.includes(`docs/pictures/${name}`))).toEqual([]);
  });

  test.for(pages.filter(({ locale }) => locale !== "en"))("$path keeps in step with its original", (page) => {
    const outline = ({ tokens, text }) => ({
      headings: tokensOf(tokens, "heading").map(({ depth }) => depth),
      rows: tokensOf(tokens, "table").map(({ rows }) => rows.length),
      figures: page.name === "index" && [...new Set(text.match(/\d+([.,]\d+)*/g))].sort(),
    });
    expect(outline(page)).toEqual(outline(pages.find(({ name, locale }) => name === page.name && locale === "en")));
  });

  test.for(pages.filter(({ name }) => ["tutorial", "choosing"].includes(name)))(
    "what is bold in $path is a label of the editor",
    ({ tokens, locale }) => {
      const labels = Object.values(locale === "en" ? en : zhCN).filter((label) => typeof label === "string");
      const filled = /^(Add variable|添加变量) /;
      const bold = tokensOf(tokens, "strong").map(({ text }) => text);
      expect(bold.filter((text) => !labels.includes(text) && !filled.test(text))).toEqual([]);
    },
  );
});

describe("in the rendered manual", () => {
  test("every link leads somewhere", () => {
    const addresses = [...site]
      .filter(([file]) => file.endsWith(".html"))
      .flatMap(([file, html]) =>
        [...html.matchAll(/ (?:href|src)="(?!https:)([^"]*)"/g)].map(([, to]) => posix.join(posix.dirname(file), to)),
      );
    expect(addresses.length).toBeGreaterThan(1000);
    expect([...new Set(addresses)].filter((to) => !isInSite(to) && !existsSync(`public/${to}`))).toEqual([]);
  });

  test.for(LOCALES)("every link from the editor has its page and anchor in %s", (locale) => {
    const keys = ["blackboard", "events", "host", "conditions", "variants", "scenarios", "transitions", "enter"];
    const places = [...keys.map((key) => ({ path: [key] })), { node: "A", path: [] }, { path: [], start: 0 }];
    const topics = [
      ...Object.values(help.TOPICS),
      ...Object.values(help.TAB_TOPICS),
      ...help.KEY_TOPICS.values(),
      ...Object.keys(MESSAGES).flatMap((code) => places.map((place) => help.topicOfProblem({ code, place }))),
      ...Object.keys(FINDING_TEXT).map((key) => help.topicOfFinding(codeOfKey(key))),
      ...Object.keys(TREE_KINDS).map(help.topicOfTreeKind),
      ...IMPORT_FORMATS.map(({ name }) => help.topicOfFormat(name, "from")),
      ...EXPORT_FORMATS.map(({ name }) => help.topicOfFormat(name, "to")),
    ];
    expect([...new Set(topics)].filter((topic) => !isInSite(help.addressOfTopic(topic, locale)))).toEqual([]);
  });
});
