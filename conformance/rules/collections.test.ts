import { describe, expect, test } from "vitest";
import { compile } from "../../src/compiler/plan/compile.ts";
import { createSquad, load } from "../../src/runtime/index.ts";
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

const effect = (update) => running({ update }).tick();
const problemsOf = (update, more) => compile(source({ update }, more)).problems;
const upTo = (length) => Array.from({ length }, (_, at) => at);

describe("values", () => {
  test.each([
    [
      "[1, 2] == [1, 2], [1, 2, 3][2], length([1, 2]), length([]), numbers == [], copy == [], [true][1]",
      "true 3 2 0 false true false",
    ],
    ["append(numbers, 1), without(numbers, 4), reverse([1, 2, 3]), numbers", "4,5,4,1 5 3,2,1 4,5,4"],
    [
      "contains(numbers, 5), contains([], 'a'), contains([v], vec(3, 4)), contains([0 / 0], 0 / 0)",
      "true false true false",
    ],
    ["without([v, v * 2], vec(3, 4)), append([], 'a'), contains(foes, thing), [foe, null][1]", "6,8,0 a false null"],
    [
      "any(e in [], true), all(e in [], false), count(e in [], true), sum(e in [], e), best(e in [], e)",
      "false true 0 0 0",
    ],
    ["count(e in numbers, e == 4), filter(e in numbers, e < 5), sum(e in foes, e.hp)", "2 4,4 12"],
    ["best(e in ['a', 'b'], 1), best(e in [1, 2, 3], e == 1 ? 0 / 0 : -e), best(e in ['a'], -1 / 0)", "a 2 a"],
    ["best(e in [7], 0 / 0), best(e in foes, 0 / 0), best(e in foes, e.hp).hp", "0 null 9"],
    [
      "ages['a'], ages['z'], seen['z'], met['z'], length(ages), contains(ages, 'b'), contains(ages, 'z')",
      "1 0 0,0,0 false 2 true false",
    ],
    ["filter(k in ages, true), best(k in ages, -ages[k]), without(ages, 'b'), ages", "b,a a a,1 b,2,a,1"],
    ["sum(e in [1, 2], sum(e in [e, 10], e) + e), sum(e in [3, 4], above(e) * 100 + e)", "26 407"],
    ["v / 2, dot(v, v), normalize(v), normalize(v * 0)", "1.5,2,0 25 0.6,0.8,0 0,0,0"],
    [
      "lerp(2, 4, 0.5), lerp(2, 4, 2), lerp(v, v * 3, 0.5), sign(-3), sign(0), exp(0), sin(0), cos(0), atan2(0, 1)",
      "3 6 6,8,0 -1 0 1 0 1 0",
    ],
    [
      "angle(v, v), angle(v, -v), angle(vec(1, 0), vec(0, -2)), angle(vec(1, 0), vec(1, 1)), angle(v * 0, vec(-1, -1, -1))",
      "0 180 90 45 0",
    ],
  ])("%s", (values, logged) => {
    expect(effect(`log(${values})`)).toBe(logged);
  });

  test("any and all stop as soon as they know, and the others ask about every item in order", () => {
    const asked = (name) => effect(`log(${name}(e in ['x', 'y', 'z'], ask(e, e == 'y')))`);
    expect(["any", "all", "count", "filter"].map(asked)).toEqual([
      "?x ?y true",
      "?x false",
      "?x ?y ?z 1",
      "?x ?y ?z y",
    ]);
  });
});

describe("statements", () => {
  test.each([
    ["let n = 2; let k = n * 2; if (true) { let n = n + k; log(n) } log(n)", "6 2"],
    ["if (true) { let n = 5 } log(n)", "0"],
    ["let total = 0; for (e in numbers) { total += e } log(total)", "13"],
    ["let found = []; for (e in foes) { found = append(found, e) } log(found[1].hp)", "9"],
    ["let last = null; for (e in foes) { last = e } log(last.hp)", "9"],
    ["for (e in numbers) { numbers = append(numbers, e) } log(numbers)", "4,5,4,4,5,4"],
    ["for (e in [1, 2]) { let k = e; log(above(e + 3), k, e) }", "1 1 1 0 2 2"],
    [
      "numbers = append(numbers, 1); copy = numbers; numbers = append(numbers, 2); log(copy, numbers)",
      "4,5,4,1 4,5,4,1,2",
    ],
    [
      "ages['c'] = 3; other = ages; let was = ages; ages['c']++; was['a'] = 7; log(other, ages, was)",
      "b,2,a,1,c,3 b,2,a,1,c,4 b,2,a,7,c,3",
    ],
    ["ages['b'] = 0; log(ages); ages = without(ages, 'b'); ages['b'] -= 1; log(ages)", "b,0,a,1 a,1,b,-1"],
    ["hate[foe] += rate('x', 1); log(length(hate), hate[foe], contains(hate, null))", "?x 0 0 false"],
    ["ages[name('a')] += 1; seen[name('a')].y = 2; log(m, ages['a'], seen['a'])", "2 2 0,2,0"],
    ["ages['a'] += sum(k in ages, ages[k]); met['a'] = false; log(ages['a'], length(met))", "4 1"],
    ["for (k in ages) { ages = without(ages, k); ages[k + k] = 1 } log(ages)", "bb,1,aa,1"],
    [
      "other['a'] = 1; other['b'] = 2; log(other == ages); ages = []; log(other == ages, ages == [])",
      "true false true",
    ],
    ["v /= 2; let w = v; w.x = 9; log(v, w)", "1.5,2,0 9,2,0"],
  ])("%s", (update, logged) => {
    expect(effect(update)).toBe(logged);
  });

  test("a preview has locals of its own", () => {
    const host = { shout: { params: { x: "number" }, preview: "let k = x * 10; log(k)" } };
    const run = launch(source({ update: "for (e in [1, 2]) { shout(e); log(e) }" }, { host }), { previews: true });
    expect(run.tick()).toBe("10 1 20 2");
  });

  test("a loop goes on where it was after the game has ticked another agent of the same graph", () => {
    const update = "for (e in numbers) { let k = e; nudge(); copy = append(copy, k + e) }";
    const run = running(
      { update },
      { host: { nudge: {} } },
      { nudge: (ctx) => ctx.agent === run.agent && inner.tick(1) },
    );
    const inner = run.loaded.spawn({ blackboard: { numbers: [1] } });
    run.tick();
    expect([run.agent.blackboard.copy, inner.blackboard.copy]).toEqual([
      [8, 10, 8],
      [2, 2, 2],
    ]);
  });

  test("no word is reserved, and a graph's own function hides a built-in one", () => {
    const blackboard = Object.fromEntries(["let", "in", "for", "sum"].map((name) => [name, { type: "number" }]));
    const update = "let = 1; in = 2\nfor = let\nlet++; sum = sum(in in [in], in); log(let, in, for, sum, count(3))";
    const host = { count: { params: { x: "number" }, returns: "number" } };
    expect(running({ update }, { blackboard, host, conditions: {} }, { count: (_, x) => -x }).tick()).toBe(
      "2 2 1 2 -3",
    );
  });
});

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

  test("maps go through host functions and payloads", () => {
    const map = "map<string, number>";
    const more = {
      host: { doubled: { params: { of: map }, returns: map } },
      events: { news: { payload: { ages: map } } },
    };
    const doubled = (_, entries) => new Map(entries.map(([key, value]) => [key, 2 * value]));
    const run = running({ listen: [{ event: "news", do: "log(doubled(event.ages))" }] }, more, { doubled });
    run.agent.send("news", { ages: new Map([["x", 4]]) });
    expect(run.tick()).toBe("x,8");
  });

  test("a snapshot saves keys as it does any object, and drops the entry of one that is gone", () => {
    const conditions = { marks: { when: "[[true], []]", every: 9 } };
    const run = running({ update: "for (e in foes) { hate[e] += e.hp / 0 } log(marks)" }, { conditions });
    run.tick();
    const saved = JSON.stringify(run.agent.snapshot({ saveRef: (ref) => ref.hp }));
    const restored = run.loaded.restore(saved, { restoreRef: (hp) => (hp === 9 ? ELF : null) });
    expect(restored.blackboard.hate).toEqual([[ELF, Infinity]]);
  });

  test("a member that runs as generated code keeps its own copy of a shared list that another appends to", () => {
    const blackboard = { all: { type: "number[]", shared: true }, mine: { type: "number[]" } };
    const squad = createSquad();
    const [writer, reader] = ["all = append(all, tick)", "mine = all"].map((update) =>
      load({ statewood: 2, blackboard, root: { id: "Root", update } }).spawn({ squad }),
    );
    for (const agent of [writer, reader, writer]) agent.tick(1);
    expect([reader.blackboard.mine, squad.blackboard.all]).toEqual([[1], [1, 2]]);
    expect(createSquad(squad.snapshot()).blackboard.all).toEqual([1, 2]);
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
