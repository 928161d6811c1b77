import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { setIn, valueIn } from "../analysis/editing/address.ts";
import { keysOf } from "../analysis/names/code.ts";
import { compile } from "../compiler/plan/compile.ts";
import { applyFix, quickFixes } from "./quick-fixes.ts";
import { toEditable, toFile } from "./set-aside.ts";

const declared = {
  blackboard: { health: { type: "number" }, mood: { type: "string" }, home: { type: "vector" } },
  host: { aim: { params: { at: "ref", far: "number" } } },
};

/** Takes the first fix for the first problem until none is left. */
function mend(root, keys = {}) {
  let graph = toEditable({ statewood: 2, ...declared, root: { id: "Root", ...root }, ...keys });
  for (let round = 0; round < 10; round++) {
    const [problem] = compile(toFile(graph)).problems;
    if (!problem) return toFile(graph);
    const [fix] = quickFixes(graph, graph, problem);
    expect(fix, problem.message).toBeDefined();
    graph = applyFix(graph, problem, fix);
  }
  throw new Error(`Still not mended: ${compile(toFile(graph)).problems[0].message}`);
}

test.each([
  ["canEnter", "q", "boolean"],
  ["canEnter", "health > 1 and not q", "boolean"],
  ["canEnter", "true && q < 5", "number"],
  ["canEnter", "q == 'calm'", "string"],
  ["canEnter", "mood != q", "string"],
  ["canEnter", "q != null", "ref"],
  ["canEnter", "distance(home, q) > 2", "vector"],
  ["canEnter", "q.x > 0", "vector"],
  ["canEnter", "q[0] == mood", "string[]"],
  ["canEnter", "q && r < 5", "boolean"],
  ["canEnter", "distance(home, q * 2) > 1", "vector"],
  ["canEnter", "(health > 1 ? mood : q) == mood", "string"],
  ["cooldown", "(q)", "number"],
  ["enter", "q = health > 2", "boolean"],
  ["enter", "q = home * 2\nhealth = 1", "vector"],
  ["enter", "q++", "number"],
  ["enter", "if (q) { aim(null, 1) }", "boolean"],
  ["enter", "aim(q, min(1, 2))", "ref"],
])("%s: %j declares a %s", (key, code, type) => {
  expect(mend({ [key]: code }).blackboard.q).toEqual({ type });
});

test("a host function takes its signature from the call", () => {
  expect(mend({ canEnter: "canSee(home, 8)" }).host.canSee).toEqual({
    params: [
      { name: "home", type: "vector" },
      { name: "value", type: "number" },
    ],
    returns: "boolean",
  });
  expect(mend({ enter: "health = 1\nshout('a', 'b')" }).host.shout).toEqual({
    params: [
      { name: "text", type: "string" },
      { name: "text2", type: "string" },
    ],
  });
  expect(mend({ task: "wander" }).host.wander).toMatchObject({
    returns: "task",
    preview: expect.stringContaining("taskTime >= 1"),
  });
});

test("a payload field goes to the event being handled", () => {
  expect(mend({ listen: [{ event: "hit", do: "mood = event.cause" }] }).events).toEqual({
    hit: { payload: [{ name: "cause", type: "string" }] },
  });
});

test.each([
  ["helth = 3", "health == 3"],
  ["health === 3", "health == 3"],
  ["active('Rot')", "active('Root')"],
  ["（mood == “你好，世界”） && mood != '，'", "(mood == '你好，世界') && mood != '，'"],
])("%j becomes %j", (typed, mended) => {
  expect(mend({ canEnter: typed }).root.canEnter).toBe(mended);
});

test.each([
  [{ entre: "log(1)", zzz: 1 }, { enter: "log(1)" }],
  [
    { history: "depp", canExit: 5, cooldown: -1 },
    { history: "deep", cooldown: 0 },
  ],
  [{ reactive: true, parallel: true, disabled: true, args: { a: 1 } }, { parallel: true }],
  [{ transitions: [{ event: "hit", for: 1, on: "done" }], timers: 3 }, { transitions: [{ event: "hit" }] }],
  [{ initial: ["Elsewhere"] }, { initial: ["Elsewhere"], children: [{ id: "Elsewhere" }] }],
  [
    { timers: [{ after: 1 }], listen: [{ do: "" }] },
    { timers: [{ after: 1, do: "" }], listen: [{ event: "*", do: "" }] },
  ],
  [{ children: [{ id: "A" }, { id: "A" }, {}] }, { children: [{ id: "A" }, { id: "A (2)" }, { id: "? (3)" }] }],
  [
    { tree: { id: "T", kind: "guard" } },
    { tree: { id: "T", kind: "guard", when: "true", child: { id: "Action", kind: "action" } } },
  ],
])("the keys %j become %j", (damaged, mended) => {
  expect(mend(damaged).root).toEqual({ id: "Root", ...mended });
});

test("variants and scenarios are mended too", () => {
  const variants = { Big: { values: { helth: 2, mood: 3 }, disabled: ["Nowhere"] } };
  const mended = mend({}, { variants, scenarios: [{ dt: "fast" }, 7] });
  expect(mended.variants).toEqual({ Big: { values: { health: 2 } } });
  expect(mended.scenarios).toEqual([{ steps: [] }]);
});

test("one bad entry of a table goes without taking the others", () => {
  expect(mend({ context: { good: 1, bad: { x: 1 } } }).root.context).toEqual({ good: 1 });
});

test.each(["family", "events", "tree-decorators"])(
  "any value of the wrong shape in %s has a fix that takes its problem away",
  (name) => {
    const sound = JSON.parse(readFileSync(`conformance/cases/${name}.statewood.json`, "utf8"));
    const pathsBelow = (path) =>
      keysOf(valueIn(sound, path)).flatMap((key) => [[...path, key], ...pathsBelow([...path, key])]);
    const problemsOf = (graph) => compile(toFile(graph)).problems.filter(({ place }) => place.file === undefined);
    const unmended = pathsBelow([]).flatMap((path) => {
      const graph = toEditable(setIn(sound, path, [{}]));
      const problem = problemsOf(graph).find(({ code }) => /^(wrong-type|bad-choice|missing-key)$/.test(code));
      const [fix] = problem ? quickFixes(graph, graph, problem) : [];
      const left = fix ? problemsOf(applyFix(graph, problem, fix)) : [problem];
      return problem && left.some(({ message }) => message === problem.message) ? [problem.message] : [];
    });
    expect(unmended).toEqual([]);
  },
);
