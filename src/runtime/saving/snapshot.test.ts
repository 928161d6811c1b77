import { describe, expect, test } from "vitest";
import { graph, launch, state, to } from "../../../conformance/rules/testing/rig.ts";
import { removeNode } from "../index.ts";

const source = (speed = 5, reach = 2) =>
  graph(
    state(
      "Root",
      { context: { reach, mood: reach } },
      state("Work", { task: "work('dig')" }, to("Rest", { after: 3 })),
      state("Rest"),
    ),
    {
      blackboard: {
        speed: { type: "number", default: speed, const: true },
        foe: { type: "ref" },
        pack: { type: "ref[]" },
      },
    },
  );
const viaText = (snapshot) => JSON.parse(JSON.stringify(snapshot));

test("is plain JSON with a version, and keeps numbers that JSON cannot spell", () => {
  const run = launch(source());
  for (const n of [Number.NaN, Infinity, -Infinity, -0]) {
    run.agent.blackboard.n = n;
    const snapshot = run.agent.snapshot();
    expect(viaText(snapshot)).toStrictEqual({ ...snapshot, statewoodSnapshot: 1 });
    expect(run.loaded.restore(viaText(snapshot)).blackboard.n).toBe(n);
  }
  expect(run.drain()).toBe("");
});

describe("refs", () => {
  const orc = { id: 12 };
  const withOrc = () => {
    const run = launch(source());
    Object.assign(run.agent.blackboard, { foe: orc, pack: [orc, "wolf", 3] });
    return run;
  };

  test("go through the game's hooks", () => {
    const run = withOrc();
    const saved = viaText(run.agent.snapshot({ saveRef: (ref) => ref.id }));
    const restored = run.loaded.restore(saved, { restoreRef: (id) => (id === 12 ? orc : null) });
    expect(restored.blackboard.foe).toBe(orc);
    expect([restored.blackboard.pack, restored.mismatches]).toEqual([[orc, "wolf", 3], []]);
  });

  test("without hooks become null, and say so", () => {
    const run = withOrc();
    const restored = run.loaded.restore(viaText(run.agent.snapshot()));
    expect(restored.blackboard).toMatchObject({ foe: null, pack: [null, "wolf", 3] });
    expect(restored.mismatches.map(({ code, values }) => `${code} ${values.name}`)).toEqual([
      "lost-ref foe",
      "lost-ref pack",
    ]);
  });
});

test("a running task starts again, or resumes with its data and its time", () => {
  const plain = launch(source());
  plain.tick();
  plain.loaded.restore(viaText(plain.agent.snapshot())).tick(1);
  expect(plain.drain()).toBe("start:dig poll:dig");

  const resumed = [];
  const work = {
    start: (ctx) => Object.assign(ctx, { data: { depth: 4 } }),
    resume: (ctx, label) => resumed.push(label, ctx.data, ctx.taskTime),
  };
  const run = launch(source(), { host: { work } });
  run.tick();
  run.loaded.restore(viaText(run.agent.snapshot())).tick(1);
  expect(resumed).toEqual(["dig", { depth: 4 }, 1]);
});

test("a bound class saves and restores its own fields", () => {
  const counts = [];
  class Counter {
    count = 0;
    update = () => void counts.push(++this.count);
    save = () => this.count;
    restore = (count) => Object.assign(this, { count });
  }
  const run = launch(source(), { bind: { Root: Counter } });
  run.tick();
  run.loaded.restore(viaText(run.agent.snapshot())).tick(1);
  expect(counts).toEqual([1, 2]);
});

describe("after an edit", () => {
  test("a const, and context that nothing assigned, take the new values", () => {
    const { agent, loaded } = launch(source());
    agent.context("Root").mood = 2;
    const edited = launch(source(9, 7)).loaded;
    const restored = edited.restore(agent.snapshot());
    expect([restored.blackboard.speed, { ...restored.context("Root") }]).toEqual([9, { reach: 7, mood: 2 }]);
    expect(edited.restore(loaded.spawn({ blackboard: { speed: 1 } }).snapshot()).blackboard.speed).toBe(1);
  });

  test("clocks follow their transitions", () => {
    const run = launch(source());
    run.tick();
    const edited = source();
    edited.root.children[0].transitions.unshift({ to: "Work", after: 50 });
    const restored = launch(edited).loaded.restore(run.agent.snapshot());
    expect([1, 1].map((dt) => restored.tick(dt) ?? restored.path)).toEqual(["Work", "Rest"]);
  });

  test("what no longer fits is reported, and the agent is put somewhere valid", () => {
    const run = launch(source());
    run.tick();
    const edited = removeNode(source(), "Work");
    edited.blackboard.n = { type: "string" };
    const other = launch(edited);
    const restored = other.loaded.restore(run.agent.snapshot());
    expect([restored.leaves, other.drain()]).toEqual([["Rest"], "+Rest"]);
    expect(restored.mismatches.map(({ values }) => values.name)).toEqual(["n", "Work"]);
  });
});

test.each([
  [() => null, 'has no "statewoodSnapshot"'],
  [(saved) => JSON.stringify(saved).slice(0, 90), "may be cut off"],
  [(saved) => ({ ...saved, statewoodSnapshot: 2 }), "Update statewood"],
  [(saved) => ({ ...saved, time: "soon" }), "time: expected a number"],
  [(saved) => ({ ...saved, states: undefined }), '"states" is missing'],
  [(saved) => ({ ...saved, states: [] }), "does not match its active states"],
  [(saved) => ({ ...saved, states: [{ id: "Root" }] }), "states 1"],
  [(saved) => ({ ...saved, variables: [{ name: "n", type: "number", value: [] }] }), '"n" does not hold a number'],
])("a damaged one is refused, and nothing joins the group: %s", (damage, message) => {
  const run = launch(source());
  const group = run.loaded.group();
  expect(() => group.restore(damage(run.agent.snapshot()))).toThrow(message);
  expect(group.size).toBe(0);
});
