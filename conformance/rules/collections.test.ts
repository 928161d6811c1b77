import { describe, expect, test } from "vitest";
import { compile } from "../../src/compiler/plan/compile.ts";
import { Sandbox } from "../../src/runtime/inspect.ts";
import { graph, launch, state } from "./testing/rig.ts";

const KEYS = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number" } } },
  objects: { orc: { hp: 3 }, elf: { hp: 9 } },
  blackboard: {
    v: { type: "vector", default: [3, 4] },
    numbers: { type: "number[]", default: [4, 5, 4] },
    copy: { type: "number[]" },
    foes: { type: "Actor[]" },
    foe: { type: "Actor" },
    thing: { type: "ref" },
    hate: { type: "map<Actor, number>" },
    ages: {
      type: "map<string, number>",
      default: [
        ["b", 2],
        ["a", 1],
      ],
    },
    other: { type: "map<string,number>" },
    seen: { type: "map<string, vector>" },
    met: { type: "map<string, boolean>" },
  },
  host: { name: { params: { label: "string" }, returns: "string" } },
  conditions: {
    above: { params: { x: "number" }, when: "count(e in numbers, e > x)" },
    big: { params: { x: "number" }, when: "x > 4" },
  },
};
const [ORC, ELF] = [{ hp: 3 }, { hp: 9 }];

const source = (keys, more = {}) =>
  graph(state("Root", keys), {
    ...KEYS,
    ...more,
    blackboard: { ...KEYS.blackboard, ...more.blackboard },
    host: { ...KEYS.host, ...more.host },
  });

function running(keys, more, host) {
  const name = (ctx, label) => {
    ctx.blackboard.m++;
    return label;
  };
  return launch(source(keys, more), { host: { name, ...host }, spawn: { blackboard: { foes: [ORC, ELF] } } });
}

const problemsOf = (update, more) => compile(source({ update }, more)).problems;
const upTo = (length) => Array.from({ length }, (_, at) => at);

describe("what is refused", () => {
  test.each([
    ["log([1, 2, 'three'])", "mixed-list", "'three'"],
    ["v = [1, 2, 3]", "type-mismatch", "[1, 2, 3]"],
    ["foes = append(foes, thing)", "type-mismatch", "thing"],
    ["foes = [foes[0], thing]", "type-mismatch", "[foes[0], thing]"],
    ["foes = append([null], thing)", "type-mismatch", "append([null], thing)"],
    ["let k = [null]; k = [thing]; foes = k", "type-mismatch", "k"],
    ["let k = []; k = numbers; foes = k", "type-mismatch", "k"],
    ["hate[thing] = 1", "type-mismatch", "thing"],
    ["log(reverse(ages))", "type-mismatch", "ages"],
    ["for (e in v) { }", "type-mismatch", "v"],
    ["numbers[0] = 1", "not-assignable", "numbers[0]"],
    ["for (e in numbers) { e = 1 }", "not-assignable", "e"],
    ["for (e in numbers) { } log(e)", "unknown-name", "e"],
    ["let k = k", "unknown-name", "k"],
    ["let k = 1; let k = 2", "let-twice", "k"],
    ["log(count(numbers))", "needs-in", "count(numbers)"],
    ["log(n in numbers)", "misplaced-in", "n in numbers"],
    ["a = n in numbers", "unexpected", "in"],
  ])("%s", (update, code, culprit) => {
    expect(problemsOf(update).map((each) => [each.code, update.slice(each.place.start, each.place.end)])).toEqual([
      [code, culprit],
    ]);
  });

  test.each([
    [{ type: "map<number, number>" }, "bad-map-type"],
    [{ type: "map<string, string>" }, "bad-map-type"],
    [{ type: "map<Ghost, number>" }, "unknown-type"],
    [
      {
        type: "map<string, number>",
        default: [
          ["a", 1],
          ["a", 2],
        ],
      },
      "wrong-type",
    ],
    [{ type: "map<ref, number>", default: [[null, 1]] }, "wrong-type"],
  ])("the variable %j", (odd, code) => {
    expect(problemsOf("", { blackboard: { odd } }).map((each) => each.code)).toEqual([code]);
  });
});

describe("limits", () => {
  test.each([
    ["for (e in numbers) { copy = append(copy, e) } log('whole')", "copy"],
    ["for (e in foes) { hate[e] = 1; hate[e]++ } log('whole')", "hate"],
  ])("%s may reach 65,536 items and no more", (update, name) => {
    const sized = (length) => {
      const run = running({ update });
      const logged = run.tick({ numbers: upTo(length), foes: upTo(length) });
      return [logged, run.agent.blackboard[name].length, run.errors[0]?.message];
    };
    expect(sized(65_536)).toEqual(["whole", 65_536, undefined]);
    expect(sized(65_537)).toEqual(["!", 65_536, expect.stringMatching(/Root › update.*65536 items/)]);
  });

  test("all the loops of a tick share ten million turns, and the next tick has its own", () => {
    const run = running({ sense: "n = sum(x in numbers, count(y in copy, true))", update: "for (e in foes) { m++ }" });
    expect(run.tick({ numbers: upTo(1000), copy: upTo(9999) })).toBe("!");
    expect([run.agent.blackboard.n, run.agent.blackboard.m]).toEqual([9_999_000, 0]);
    expect(run.errors[0].message).toMatch(/Root › update.*10000000 turns/);
    expect(run.tick({ copy: [] })).toBe("");
    expect(run.agent.blackboard.m).toBe(2);
  });
});

describe("the game's side", () => {
  test("a map is given as a Map or as entries, and is read as entries that later changes leave alone", () => {
    const run = running({ update: "hate[foes[0]] += 1" });
    run.tick({
      hate: new Map([
        [ELF, 5],
        [null, 1],
      ]),
    });
    const first = run.agent.blackboard.hate;
    run.tick();
    expect([first, run.agent.blackboard.hate]).toEqual([
      [
        [ELF, 5],
        [ORC, 1],
      ],
      [
        [ELF, 5],
        [ORC, 2],
      ],
    ]);
    expect(() => first[0].pop()).toThrow(TypeError);
    expect(() => run.tick({ hate: [[ORC, "much"]] })).toThrow(/map<Actor, number>, as a list of \[key, value\]/);
  });

  test("a snapshot saves keys as it does any object, and drops the entry of one that is gone", () => {
    const conditions = { marks: { when: "[[true], []]", every: 9 } };
    const run = running({ update: "for (e in foes) { hate[e] += e.hp / 0 } log(marks)" }, { conditions });
    run.tick();
    const saved = JSON.stringify(run.agent.snapshot({ saveRef: (ref) => ref.hp }));
    const restored = run.loaded.restore(saved, { restoreRef: (hp) => (hp === 9 ? ELF : null) });
    expect(restored.blackboard.hate).toEqual([[ELF, Infinity]]);
  });

  test.each([false, true])("a sandbox goes back to a list as it was when saved (shared: %s)", (shared) => {
    const blackboard = { all: { type: "number[]", shared } };
    const { plan } = compile({ statewood: 2, blackboard, root: { id: "Root", update: "all = append(all, tick)" } });
    const sandbox = new Sandbox(plan, {}, () => undefined);
    sandbox.start(1);
    sandbox.agent.tick(1);
    const copy = sandbox.save();
    sandbox.agent.tick(1);
    sandbox.restore(copy);
    expect(sandbox.agent.blackboard.all).toEqual([1]);
  });

  test("a trace does not grow with the list that a loop goes through", () => {
    const traced = (length) => {
      const run = running({
        update: "for (e in numbers) { if (big(e)) { copy = append(copy, e) } n++ }",
        finishWhen: "all(e in numbers, !big(e))",
      });
      run.agent.blackboard.numbers = upTo(length);
      const entries = [];
      run.agent.trace((entry) => entries.push(entry));
      run.tick();
      return entries;
    };
    const entries = traced(7);
    expect(traced(700)).toHaveLength(entries.length);
    expect(entries.filter(({ type }) => type === "write").map(({ name, value }) => [name, value])).toEqual([
      ["n", 7],
      ["copy", [5, 6]],
    ]);
    expect(entries.find(({ key }) => key === "finishWhen").readings).toContainEqual({ start: 4, end: 5, value: 5 });
  });
});
