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
  expect(mend({ context: { good: 1, bad: [1, "two"] } }).root.context).toEqual({ good: 1 });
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

const ACTORS = {
  types: { Actor: { fields: { hp: "number" } } },
  host: { enemies: { params: { range: "number" }, returns: "Actor[]" } },
  blackboard: { target: { type: "Actor" } },
};
const picking = (score) => ({ pick: { each: "e", in: "enemies(5)", scores: [{ value: "e.hp", ...score }] } });

test.each([
  ["a type", {}, { blackboard: { spots: { type: "Cover[]" } } }, { types: { Cover: {} } }],
  ["the owner's type", {}, { owner: "Unit" }, { types: { Unit: {} }, owner: "Unit" }],
  ["an owner", { canEnter: "self.hp > 0" }, {}, { owner: "Actor" }],
  ["a field", { canEnter: "target.isBoss" }, {}, { types: { Actor: { fields: { hp: "number", isBoss: "boolean" } } } }],
  ["a score's curve", {}, { queries: picking({ curve: "falloff" }) }, { curves: { falloff: expect.any(Array) } }],
  ["a query", { canEnter: "found(prey)" }, {}, { queries: { prey: { each: "e", in: "enemies(0)" } } }],
  ["a claim", { claim: "attack" }, {}, { claims: { attack: { limit: 1 } } }],
  ["a claim in its long form", { claim: { name: "cover", key: "target" } }, {}, { claims: { cover: { limit: 1 } } }],
  ["a claim in code", { canEnter: "taken('attack')" }, {}, { claims: { attack: { limit: 1 } } }],
])("%s that is unknown is declared", (_, state, keys, expected) => {
  expect(mend({ children: [{ id: "A", ...state }] }, { ...ACTORS, ...keys })).toMatchObject(expected);
});

test("a misspelt type, field, curve or claim becomes the nearest name", () => {
  const keys = (type, field, curve) => ({
    ...ACTORS,
    types: { Actor: { fields: { hp: "number", armour: "number" } } },
    blackboard: { list: { type: `${type}[]` }, hate: { type: `map<${type}, number>` } },
    objects: { wolf: { [field]: 1 } },
    curves: { falloff: [[0, 1]] },
    queries: picking({ value: `e.${field}`, curve }),
    claims: { attack: { limit: 1 } },
  });
  const state = (claim) => ({ children: [{ id: "A", claim, canEnter: `taken('${claim}')` }] });
  expect(mend(state("atack"), keys("Actr", "armor", "falof"))).toEqual(
    mend(state("attack"), keys("Actor", "armour", "falloff")),
  );
});

test.each([
  ["cooldown", "falloff(3)", "declareCurve"],
  ["enter", "target = prey", "declareQuery"],
])("%s: %j is also mended by %s", (key, code, kind) => {
  const graph = { statewood: 2, ...ACTORS, root: { id: "Root", [key]: code } };
  const [problem] = compile(graph).problems;
  const fix = quickFixes(graph, graph, problem).find(({ label }) => label.kind === kind);
  expect(compile(applyFix(graph, problem, fix)).problems).toEqual([]);
});

test("a query in a graph with no lists still works", () => {
  expect(mend({ canEnter: "found(pick)" }).queries).toEqual({ pick: { each: "e", in: "[1, 2, 3]" } });
});

test("a curve's points are put in order, and a product loses its weights", () => {
  const { pick } = picking({ weight: 2, curve: [[5, 0], [1, 1], [7], [9, 2]] });
  expect(mend({}, { ...ACTORS, queries: { pick: { ...pick, combine: "product" } } }).queries.pick.scores).toEqual([
    {
      value: "e.hp",
      curve: [
        [1, 1],
        [5, 0],
        [9, 2],
      ],
    },
  ]);
});
