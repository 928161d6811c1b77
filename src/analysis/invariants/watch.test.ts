import { describe, expect, test } from "vitest";
import type { Graph, Invariant, ScenarioStep } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { forGame, planForGame } from "../../formats/statewood/game.ts";
import { readTrace } from "../../formats/trace/read.ts";
import { keepTrace, load } from "../../runtime/index.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import { testInvariants, withInvariantsOf } from "../replay/breaches.ts";
import { Playback, playScenario } from "../scenarios/play.ts";
import { describeFailure } from "../scenarios/verdict.ts";

const GUARD: Graph = {
  statewood: 2,
  blackboard: { hp: { type: "number", default: 10 }, sees: { type: "boolean" }, rolled: { type: "number" } },
  host: {
    canSee: { params: { range: "number" }, returns: "boolean" },
    roll: { returns: "number", preview: "random()" },
  },
  conditions: { weak: { when: "hp < 5", every: "1 + random()" }, lucky: "chance(0.5)" },
  root: {
    id: "Root",
    children: [
      { id: "Idle", enter: "rolled = roll()", transitions: [{ to: "Chase", when: "sees or canSee(8)" }] },
      { id: "Chase", transitions: [{ to: "Idle", when: "not sees", for: 3 }] },
    ],
  },
};

function failureOf(rule: Invariant, steps: ScenarioStep[], graph = GUARD): string[] | undefined {
  const verdict = playScenario({ ...graph, invariants: { rule }, scenarios: [{ dt: 0.5, steps }] }, 0);
  return verdict.passed ? undefined : describeFailure(verdict);
}

const LOSES_SIGHT: ScenarioStep[] = [{ set: { sees: true } }, { set: { sees: false }, ticks: 20 }];
const givesUp = (within?: number | string): Invariant => ({
  when: "active('Chase') and not sees",
  then: "not active('Chase') or sees",
  within,
});

describe("in a scenario", () => {
  test("always is tested after every tick, and its values are told", () => {
    const rule = { always: "not (hp <= 0 and active('Chase'))" };
    expect(failureOf(rule, LOSES_SIGHT)).toBeUndefined();
    expect(failureOf(rule, [LOSES_SIGHT[0]!, { set: { sees: false, hp: 0 }, ticks: 20 }])).toEqual([
      "failed at step 2, tick 2",
      '  invariant "rule" is broken at tick 2',
      "    always not (hp <= 0 and active('Chase')): false",
      "      with hp = 0, active('Chase') = true",
    ]);
  });

  test("then may take just as long as within says, from the first tick of when", () => {
    expect(failureOf(givesUp(3), LOSES_SIGHT)).toBeUndefined();
    expect(failureOf(givesUp("hp / 4"), LOSES_SIGHT)?.slice(1)).toEqual([
      '  invariant "rule" is broken at tick 7',
      "    when active('Chase') and not sees: true at tick 2",
      "      with active('Chase') = true, sees = false",
      "    then not active('Chase') or sees: still false 2.5 s later",
      "      with active('Chase') = true, sees = false",
    ]);
    expect(failureOf(givesUp(), LOSES_SIGHT)?.[0]).toBe("failed at step 2, tick 2");
  });

  test("then is still owed after when has passed, but not after the scenario has ended", () => {
    const rule = { when: "hp == 1", then: "sees", within: 2 };
    const hurt: ScenarioStep = { set: { hp: 1 } };
    expect(failureOf(rule, [hurt, { set: { hp: 9 }, ticks: 4 }])?.[0]).toBe("failed at step 2, tick 5");
    expect(failureOf(rule, [hurt, { set: { hp: 9 }, ticks: 3 }])).toBeUndefined();
  });

  test("the spawn is no tick, and an agent that has ended has none", () => {
    expect(failureOf({ always: "tick > 0 and active('Idle')" }, [{}, { stop: true, ticks: 3 }])).toBeUndefined();
  });

  test("a host function gives its last answer, from the game or a preview", () => {
    const unasked: ScenarioStep[] = [{ host: { canSee: true } }, { host: { canSee: false }, ticks: 2 }];
    expect(failureOf({ always: "canSee(8)" }, unasked)).toBeUndefined();
    expect(failureOf({ always: "not canSee(8)" }, unasked)).toBeDefined();
    expect(failureOf({ always: "rolled > 0 and roll() == rolled" }, LOSES_SIGHT)).toBeUndefined();
  });

  test("a call that the graph has never made is answered by the scenario", () => {
    expect(failureOf({ always: "not canSee(1)" }, [{}, { host: { "canSee(1)": true } }])?.[0]).toContain("step 2");
  });

  test("a linked graph's are tested while it is active, with its arguments", () => {
    const part: Graph = {
      statewood: 2,
      invariants: { calm: { always: "fear < 5" } },
      root: { id: "P", context: { fear: 0 } },
    };
    const children = [GUARD.root.children![0]!, { id: "Chase", link: "part", args: { fear: "hp" } }];
    const graph = { ...GUARD, root: { id: "Root", children }, graphs: { part } };
    expect(failureOf({ always: "true" }, [{ ticks: 3 }, { set: { sees: true } }], graph)?.[1]).toBe(
      '  invariant "Chase/calm" is broken at tick 4',
    );
  });
});

describe("no run changes", () => {
  const invariants = { costly: { always: "weak or not weak" }, drawn: { always: "peek() < 2 and not alarm or true" } };
  const graph: Graph = {
    ...GUARD,
    blackboard: { ...GUARD.blackboard, alarm: { type: "flag" } },
    host: { ...GUARD.host, peek: { returns: "number", preview: "random()" } },
    root: { ...GUARD.root, timers: [{ every: 2, do: "log(weak, random(), alarm); alarm = true" }] },
  };

  test("the trace and the snapshot are those of the graph without them", () => {
    const run = (each: Graph): unknown => {
      const trace: TraceEntry[] = [];
      const steps = [{}, { set: { hp: 1 }, ticks: 2 }, ...LOSES_SIGHT];
      const playback = new Playback(compile(each), { dt: 0.5, steps }, { trace: (entry) => trace.push(entry) });
      for (const at of steps.keys()) playback.play(at);
      return [trace, playback.agent.snapshot()];
    };
    expect(run({ ...graph, invariants })).toEqual(run(graph));
  });

  test("no export has them, and the rest of a plan is the same", () => {
    const sly = { ...invariants, tagged: { always: "not tagged('x')" } };
    expect(forGame({ ...graph, invariants: sly })).toEqual(forGame(graph));
    expect(planForGame({ ...graph, invariants: sly }).invariants).toBeUndefined();
    expect({ ...compile({ ...graph, invariants: sly }).plan, invariants: undefined }).toEqual(compile(graph).plan);
  });

  test("what only they read of a shared file costs a game nothing", () => {
    const shared = { statewood: 2, blackboard: GUARD.blackboard, host: GUARD.host, conditions: GUARD.conditions };
    const user = { statewood: 2, uses: ["game"], graphs: { game: shared }, root: { id: "Root" } } as unknown as Graph;
    const rule = { always: "not weak and not canSee(1)" };
    expect(compile({ ...user, invariants: { rule } }).plan).toMatchObject({ hosts: [], caches: [] });
    expect(failureOf(rule, [{}, { set: { hp: 1 } }], user)?.[0]).toBe("failed at step 2, tick 2");
  });
});

test.each<[Invariant, string]>([
  [{ always: "random() < 1" }, 'always: an invariant only looks at the agent between ticks, so it cannot use "random"'],
  [
    { when: "lucky", then: "true" },
    'when: an invariant only looks at the agent between ticks, so it cannot use "random"',
  ],
  [{ always: "event.name == ''" }, 'cannot use "event"'],
  [{ always: "active('Chace')" }, 'unknown state "Chace". Did you mean "Chase"?'],
  [{ always: "hp" }, "expected boolean, but this is number"],
  [{ when: "sees" }, '"when" needs "then"'],
  [{ then: "sees" }, '"then" needs "when"'],
  [{ always: "sees", within: 1 }, '"always" and "within" cannot be used together'],
  [{ when: "sees", then: "sees", within: -1 }, "too small"],
  [{}, 'needs "always" or "when"'],
])("%j is refused", (rule, message) => {
  const { plan, problems } = compile({ ...GUARD, invariants: { rule } });
  expect(plan).toBeUndefined();
  expect(problems.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
  expect(problems[0]!.place.path.slice(0, 2)).toEqual(["invariants", "rule"]);
});

test("a game's trace is tested against the file's invariants, across keyframes, and the game is never asked", () => {
  const invariants = {
    slow: givesUp(1),
    remembers: { always: "not (canSee(8) and hp <= 0)" },
    unasked: { always: "canSee(1)" },
    newer: { always: "active('Flee')" },
  };
  const host = { canSee: () => true, roll: () => 0 };
  const agent = load(forGame(GUARD), { host }).spawn();
  const kept = keepTrace(agent);
  for (let tick = 1; tick <= 290; tick++) {
    if (tick === 280) agent.blackboard.hp = 0;
    agent.tick(0.01);
  }
  const recording = readTrace(new TextEncoder().encode(kept.write())).recording!;
  expect(testInvariants(recording).breaches).toEqual([]);
  const found = testInvariants(withInvariantsOf(recording, { ...GUARD, invariants })).breaches;
  expect(found.map(({ name, tick }) => [name, tick])).toEqual([
    ["slow", 101],
    ["remembers", 280],
  ]);
});
