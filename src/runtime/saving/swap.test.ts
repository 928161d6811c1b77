import { expect, test } from "vitest";
import { action, composite, graph, launch, PARALLEL, state, to } from "../../../conformance/rules/testing/rig.ts";
import { insertNode, load, mount, moveNode, removeNode, renameNode, unmount } from "../index.ts";
import { swap } from "../swap.ts";

const SOURCE = graph(
  state(
    "Root",
    state(
      "Camp",
      { context: { heat: 1 } },
      state("Work", { task: "work('dig')" }, to("Rest", { after: 3 })),
      state("Rest"),
    ),
    state("Away"),
  ),
  { blackboard: { speed: { type: "number", default: 5, const: true } } },
);

/** Runs a tick, swaps in the edited graph, and gives what the swap logged. */
function swapped(edit, source = SOURCE, options = undefined) {
  const run = launch(source);
  run.tick();
  const next = launch(edit(source));
  swap(run.agent, next.loaded, options);
  const logs = () => [run.drain(), next.drain()].filter(Boolean).join(" | ");
  return { agent: run.agent, logged: logs(), tick: () => run.agent.tick(1) ?? logs() };
}

test("states that survive keep their clocks and their tasks, and a const takes effect at once", () => {
  const { agent, logged, tick } = swapped((source) => ({
    ...source,
    blackboard: { ...source.blackboard, speed: { type: "number", default: 8, const: true } },
  }));
  expect([logged, agent.blackboard.speed, agent.stateTime()]).toEqual(["", 8, 1]);
  expect([tick(), tick()]).toEqual(["poll:dig", "poll:dig cancel:dig | -Work +Rest"]);
});

test("states that vanish exit once, by the old code, before the new code enters others", () => {
  expect(swapped((source) => removeNode(source, "Camp")).logged).toBe("cancel:dig -Work -Camp | +Away");
});

test("a rename is not an exit, and takes the context along", () => {
  const run = launch(SOURCE);
  run.agent.context("Camp").heat = 9;
  run.tick();
  swap(
    run.agent,
    launch(renameNode(renameNode(renameNode(SOURCE, "Camp", "Base"), "Work", "Dig"), "Rest", "Nap")).loaded,
  );
  expect([run.drain(), run.agent.path, run.agent.context("Dig").heat, run.agent.mismatches]).toEqual([
    "",
    "Base › Dig",
    9,
    [],
  ]);
  expect([1, 1].map((dt) => run.agent.tick(dt) ?? run.agent.leaves[0])).toEqual(["Dig", "Nap"]);
});

test("a node that was renamed and changed is another node, unless the game says otherwise", () => {
  const edit = (source) => JSON.parse(JSON.stringify(source).replaceAll("Work", "Dig"));
  expect(swapped(edit).logged).toBe("cancel:dig -Work | +Dig");
  expect(swapped(edit, SOURCE, { renamed: { Work: "Dig" } }).logged).toBe("");
});

test("a state that is moved stays active while its parents change round it", () => {
  const { agent, logged } = swapped((source) => moveNode(source, "Work", "Away"));
  expect([logged, agent.path, agent.stateTime("Work"), agent.stateTime("Away")]).toEqual([
    "-Camp | +Away",
    "Away › Work",
    1,
    0,
  ]);
});

test("a new region is initialised and entered, and a new after counts from the entry", () => {
  const both = graph(state("Root", PARALLEL, state("Legs", state("Walk"), state("Run"))));
  const { logged, tick } = swapped((source) => {
    const edited = structuredClone(insertNode(source, "Root", state("Arms", { init: "log('init')" })));
    edited.root.children[0].children[0].transitions.push({ to: "Run", after: 2 });
    return edited;
  }, both);
  expect([logged, tick()]).toEqual(["init +Arms", "-Walk +Run"]);
});

test("a tree carries on past an inserted node, and aborts one that is removed", () => {
  const tree = composite(
    "sequence",
    { id: "steps" },
    action("one"),
    action("two", { finishWhen: "a" }),
    action("three", { finishWhen: "a" }),
  );
  const source = graph(state("Root", { tree }));
  const inserted = swapped((each) => insertNode(each, "steps", action("zero"), 0), source);
  expect([inserted.logged, inserted.tick(), inserted.agent.isActive("two")]).toEqual(["", "", true]);
  const removed = swapped((each) => removeNode(each, "two"), source);
  expect([removed.logged, removed.tick()]).toEqual(["-two", "+three"]);
});

test("a blackboard that the game holds, and its clean-ups, outlast a swap", () => {
  const cleaned = [];
  const bind = { Camp: { enter: (_previous, ctx) => ctx.onExit(() => cleaned.push("Camp")) } };
  const { agent } = launch(SOURCE, { bind });
  const { blackboard } = agent;
  swap(agent, load({ ...SOURCE, blackboard: { extra: { type: "vector" }, ...SOURCE.blackboard } }, { previews: true }));
  blackboard.n = 4;
  expect([agent.blackboard.n, agent.blackboard.extra, cleaned]).toEqual([4, [0, 0, 0], []]);
  agent.stop();
  expect(cleaned).toEqual(["Camp"]);
});

test("a subtree is mounted on one agent alone, with what it needs, and exits when it is removed", () => {
  const run = launch(graph(state("Root", PARALLEL, state("Legs"))));
  const other = run.loaded.spawn();
  run.drain();
  const burning = {
    statewood: 1,
    blackboard: { heat: { type: "number" } },
    host: { glow: { returns: "number" } },
    root: state("Fire", { update: "heat += glow()" }),
  };
  mount(
    run.agent,
    "Root",
    { id: "Burn", link: "fire.statewood.json" },
    { links: { "fire.statewood.json": burning }, host: { glow: () => 2 } },
  );
  expect([run.drain(), run.tick(), run.agent.blackboard.heat]).toEqual(["+Fire", "", 2]);
  expect([run.agent.leaves, other.leaves]).toEqual([["Legs", "Burn/Fire"], ["Legs"]]);
  expect(() => mount(run.agent, "Root", { id: "Bad", enter: "nothing()" })).toThrow('unknown function "nothing"');
  unmount(run.agent, "Burn");
  expect([run.drain(), run.agent.leaves]).toEqual(["-Fire", ["Legs"]]);
});

test("a bound class that is redefined takes over only once the old one has exited", () => {
  const calls = [];
  const version = (name) =>
    class {
      enter = () => calls.push(`${name} enter`);
      exit = () => calls.push(`${name} exit`);
    };
  const { agent } = launch(SOURCE, { bind: { Camp: version("old") } });
  swap(agent, launch(SOURCE, { bind: { Camp: version("new") }, spawn: { start: "Away" } }).loaded);
  agent.goTo("Camp");
  agent.stop();
  expect(calls).toEqual(["old enter", "old exit", "new enter", "new exit"]);
});

test.each([true, false])("a running node that an edit leaves nothing to wait for ends (interpret: %s)", (interpret) => {
  const logs = [];
  const version = (keys, bind = undefined) => {
    const dig = { id: "Dig", kind: "action", enter: "log('in')", exit: "log('out')", ...keys };
    const tree = { id: "Turn", kind: "claim", claim: "spade", child: dig };
    const source = { statewood: 2, claims: { spade: { limit: 1 } }, root: { id: "Root", tree } };
    return load(source, { interpret, bind, onLog: (text) => logs.push(text) });
  };
  for (const lasting of [version({ finishWhen: "false" }), version({}, { Dig: () => "running" })]) {
    const agent = lasting.spawn();
    agent.tick(1);
    const restored = version({}).restore(agent.snapshot());
    swap(agent, version({}));
    expect([logs.splice(0), restored.mismatches.map(({ code }) => code)]).toEqual([
      ["in", "out"],
      ["no-longer-fits", "no-longer-fits"],
    ]);
    for (const each of [agent, restored]) {
      expect([each.snapshot().running, each.snapshot().claims]).toEqual([[], undefined]);
      each.tick(1);
      expect([logs.splice(0), each.status]).toEqual([["in", "out"], "success"]);
    }
  }
});
