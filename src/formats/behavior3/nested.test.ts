import { expect, test } from "vitest";
import { givenFiles } from "../convert/neighbours.ts";
import { importWith } from "../convert/run.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { importFile } from "../registry.ts";
import { codes, expectToRun, play } from "../trees/testing/play.ts";
import { importBehavior3 } from "./import.ts";

const node = (name: string, keys = {}, ...children: object[]) => ({ name, ...keys, ...(children[0] && { children }) });
const [A, B, C] = ["A", "B", "C"].map((name) => node(name));
const say = (variable: string) => node("Say", { input: [variable] });
const set = (variable: string, value: unknown) => node("Let", { args: { value }, output: [variable] });
const inTurn = (...children: object[]) => node("Sequence", {}, ...children);
const text = (root: object, name = "wolf") => JSON.stringify({ version: "1.8.0", name, root }, null, 1);

const CASES: [root: object, answers: Record<string, string>, ticks: string][] = [
  [node("Selector", {}, A, B), { A: "F", B: "RS" }, "A B|B|A B"],
  [inTurn(node("Parallel", {}, A, B), C), { A: "F", B: "RS" }, "A B|B C|A B C"],
  [inTurn(node("Race", {}, A, B), C), { A: "R", B: "RS" }, "A B|A B ~A C|A B ~A C"],
  [node("IfElse", {}, A, B, C), { A: "SF", B: "F" }, "A B|A C|A C"],
  [
    node("Switch", {}, node("Case", {}, A, B), node("Case", {}, node("Not", {}, A), C)),
    { A: "SF", B: "F" },
    "A B|A A C|A A C",
  ],
  [node("Selector", {}, node("Once", {}, A), B), { A: "F" }, "A|B|B"],
  [inTurn(node("RetryUntilFailure", { args: { count: 3 } }, A), B), { A: "SF" }, "A|A B|A B"],
  [inTurn(node("Repeat", { args: { count: 2 } }, A), B), {}, "A|A B|A"],
  [inTurn(A, node("Wait", { args: { time: 0.1 } }), B), {}, "A|B|A"],
  [node("Timeout", { args: { time: 100 } }, A), { A: "R" }, "A|~A|A"],
  [inTurn(node("B", { disabled: true }), node("AlwaysFail", {}, A), C), {}, "A|A|A"],
  [
    inTurn(
      node("Calculate", { args: { value: "n + 2" }, output: ["n"] }),
      node("Check", { args: { value: "n ~= 2 and not (n === 6)" } }),
      node("Cmp", { args: { gt: 3 }, input: ["n"] }),
      say("n"),
    ),
    {},
    "|Say(4)|",
  ],
  [
    inTurn(node("IsNull", { input: ["foe"] }), set("word", "hi"), say("word"), node("Clear", { output: ["word"] })),
    {},
    "Say(hi)|Say(hi)|Say(hi)",
  ],
  [
    inTurn(node("Find", { args: { range: 8, kind: "7" }, output: ["foe"] }), say("foe")),
    { Find: "SF" },
    "Find(8,7,foe) Say()|Find(8,7,foe)|Find(8,7,foe)",
  ],
];

test.each(CASES)("nested tree %#", (root, answers, ticks) => {
  expect(play(importWith(importBehavior3, text(root)), { answers, ticks: 3 })).toBe(ticks);
});

test("a loop goes through a list of what its variable is used as", () => {
  const body = inTurn(node("Check", { args: { value: "n > 0" } }), say("n"), say("at"));
  const result = importWith(importBehavior3, text(node("ForEach", { input: ["all"], output: ["n", "at"] }, body)));
  expect(play(result, { set: { 1: { all: [5, 6, 0, 7] } }, ticks: 1 })).toBe("Say(5) Say(0) Say(6) Say(1)");
});

test("subtrees and node definitions are read from the other files", async () => {
  const files = new Map([
    ["sub/howl.json", text(inTurn(node("Near"), set("n", 3)), "howl")],
    [
      "node-config.b3-setting",
      JSON.stringify([
        { name: "Near", type: "Condition" },
        { name: "Say", type: "Action (Client)" },
      ]),
    ],
  ]);
  const main = text(
    inTurn(node("Sequence", { path: "work/sub/howl.json" }), say("n"), node("Sequence", { path: "gone.json" })),
  );
  const result = await importFile(main, { files: givenFiles("wolf.json", files) });
  expect([result.format, play(result, { ticks: 1 }), codes(result)]).toEqual([
    "behavior3",
    "Near Say(3) gone",
    ["tree-missing"],
  ]);
  expect(result.linked!.get("howl.statewood.json")!.host!.Near!.returns).toBe("boolean");
});

test("damaged files give a graph or a message", () => {
  const files = CASES.map(([root]) => text(root));
  for (const each of files) expectToRun(importWith(importBehavior3, each));
  fuzz(importBehavior3, files, 400);
});
