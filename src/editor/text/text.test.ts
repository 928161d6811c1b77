import { readdirSync, readFileSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { SCENE_MESSAGES } from "../../arena/problems.ts";
import { MESSAGES } from "../../compiler/graph/messages.ts";
import { PHRASES } from "../../compiler/graph/phrases.ts";
import { problem } from "../../compiler/graph/problem.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { FILE_MESSAGES } from "../../formats/statewood/problems.ts";
import { readGraph } from "../../formats/statewood/read.ts";
import { load } from "../../runtime/load.ts";
import { en } from "./en/index.ts";
import { english } from "./en/language.ts";
import { failureLines } from "./failures.ts";
import { preferredLocale } from "./language.ts";
import { problemCause, problemMessage } from "./problems.ts";
import { setLanguage, t } from "./text.ts";
import { zhCN } from "./zh-CN/index.ts";
import { chinese } from "./zh-CN/language.ts";
import { CAUSES } from "./zh-CN/problems/wording.ts";

const placeholders = (message) => [...new Set((message.other ?? message).match(/\{[\w:]+\}/g))].sort();
const placeholdersOf = (keys, table) => Object.fromEntries(keys.map((key) => [key, placeholders(table[key])]));

/** Found by folder, so that a new format's messages cannot be left untranslated. */
const FORMAT_MESSAGES = Object.values(import.meta.glob("../../formats/*/messages.ts", { eager: true }))
  .flatMap(Object.entries)
  .filter(([name]) => name.endsWith("_MESSAGES"));

test.each([
  ...FORMAT_MESSAGES.map(([name, messages]) => [`entry of ${name}`, messages, CAUSES]),
  ["interface text", en, zhCN],
  ["problem", { ...MESSAGES, ...FILE_MESSAGES, ...SCENE_MESSAGES }, CAUSES],
])("each %s has the same placeholders in both languages", (_, original, translation) => {
  const keys = Object.keys(original);
  expect(placeholdersOf(keys, translation)).toEqual(placeholdersOf(keys, original));
});

test("no feature's text hides another's", async () => {
  const names = readdirSync(new URL("en", import.meta.url)).filter((name) => !/^(index|language)\.ts$/.test(name));
  const modules = await Promise.all(names.map((name) => import(`./en/${name.slice(0, -3)}.ts`)));
  const keys = modules.flatMap((module) => Object.values(module).flatMap(Object.keys));
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test.each([
  [["zh-CN", "en"], "zh-CN"],
  [["fr", "ZH-Hans-SG"], "zh-CN"],
  [["en-GB", "zh"], "en"],
  [["zu"], "en"],
])("a browser that asks for %j gets %s", (tags, locale) => {
  expect(preferredLocale(tags)).toBe(locale);
});

describe("in Chinese", () => {
  beforeEach(() => setLanguage(chinese));
  afterEach(() => setLanguage(english));

  const problemsOf = (root, keys = {}) => compile({ statewood: 1, ...keys, root: { id: "根", ...root } }).problems;
  const blackboard = { 血量: { type: "number" } };

  const hasEnglish = (text) => /[a-z]{2}/.test(text.replace(/“.*?”|".*?"|\b(true|false|null|statewood)\b/g, ""));

  test.each(Object.keys(PHRASES))("the phrase %s has its values, and no English", (code) => {
    const values = {
      type: "vector",
      names: "甲",
      name: "乙",
      version: 2,
      ticks: 3,
      closer: "]",
      inner: "disabled-root",
    };
    const wrong = problem("wrong-type", { path: [] }, { expected: code, found: 1, ...values });
    expect(code).toContain("-");
    expect(hasEnglish(problemCause(wrong).replace(/\b(tick|play|Promise)\b/, ""))).toBe(false);
    for (const [, key] of PHRASES[code].matchAll(/\{(names?|version|ticks|closer)\}/g))
      expect(problemCause(wrong)).toContain(`${values[key]}`);
  });

  test("what the game gets wrong is translated throughout", () => {
    const source = { statewood: 2, host: { 看: { returns: "number" } }, root: { id: "根", enter: "看()" } };
    const graph = load(source, { host: { 看: () => 1 } });
    const snapshot = graph.spawn().snapshot();
    const mistakes = [
      () => load(source, { host: { 看: class {} } }),
      () => graph.spawn({ seed: [] }),
      () => graph.spawn().tick(-1),
      () => graph.restore("{"),
      () => graph.restore({ ...snapshot, paused: 1 }),
    ];
    const causes = mistakes.map((mistake) => {
      try {
        return mistake();
      } catch (error) {
        return problemCause(error.problems[0]);
      }
    });
    expect(causes).toEqual([
      "游戏提供的“看”是 类，但它必须是普通函数。",
      "应为：数值；实际为：列表。",
      "应为：不小于 0 的秒数；实际为：-1。",
      "快照已损坏：它不是有效的 JSON，可能被截断了。",
      "快照已损坏：paused：应为：true 或 false；实际为：1。",
    ]);
  });

  test("a name that is spelt like the code of a phrase stays as it is", () => {
    expect(problemCause(problemsOf({ transitions: [{ to: "a-list" }] })[0])).toBe("找不到状态“a-list”。");
  });

  test("one of something needs no form of its own", () => {
    expect(t("problems.count", { count: 1 })).toBe("1 个问题");
  });

  test("a problem has its place, cause and suggestion", () => {
    const [misspelt] = problemsOf({ transitions: [{ to: "根", when: "血量值 < 5" }] }, { blackboard });
    expect(problemMessage(misspelt)).toBe("根 › 转换 1 › 条件：未知的名称“血量值”。你是不是想写“血量”？");
  });

  test("a user's own word stays, even when the runtime also uses it", () => {
    expect(problemCause(problemsOf({ canEnter: "1 text" })[0])).toBe("这里应为运算符，却出现了“text”。");
  });

  test("a problem that quotes another is translated throughout", () => {
    const problems = problemsOf(
      { context: { 血量: "满" }, canEnter: "残血" },
      { blackboard, conditions: { 残血: "血量 < 5" } },
    );
    expect(problems.map(problemCause)).toEqual(["“残血”在这里无法使用：“<”不能用于文本和数值。"]);
  });

  test("an unreadable file says where", () => {
    expect(readGraph('{ "statewood": 1 "root": {} }').problems.map(problemMessage)).toEqual([
      '第 1 行，第 18 列：这里应为 , 或 }，却出现了 "root"',
    ]);
  });

  test("a failed scenario says what differed", () => {
    const mismatches = [
      { key: "leaves", expected: ["追击"], actual: ["巡逻"] },
      { key: "log", expected: ["甲", "乙"], actual: ["甲"] },
    ];
    expect(failureLines({ step: 1, tick: 7, mismatches, problems: [] })).toEqual([
      "在第 2 步（tick 7）失败",
      "激活的状态：预期为 追击，实际为 巡逻",
      '日志第 2 行：预期为 "乙"，实际为 空',
    ]);
  });

  test("whatever is wrong in a graph, no English is left outside quotes", () => {
    const slotsOf = (holder) =>
      typeof holder === "object" && holder
        ? Object.keys(holder).flatMap((key) => [[holder, key], ...slotsOf(holder[key])])
        : [];
    const graph = JSON.parse(readFileSync("e2e/graphs/night-watch.statewood.json", "utf8"));
    const causes = new Set();
    for (const [holder, key] of slotsOf(graph)) {
      const kept = holder[key];
      for (const odd of [-1, "1 +", "1 2", "(1", "vec(1, 2).", "'' * true", [], {}]) {
        holder[key] = odd;
        for (const each of compile(graph).problems) causes.add(problemCause(each));
      }
      holder[key] = kept;
    }
    expect(causes.size).toBeGreaterThan(40);
    expect([...causes].filter(hasEnglish)).toEqual([]);
  });
});
