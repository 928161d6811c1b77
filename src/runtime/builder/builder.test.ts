import { expect, test } from "vitest";
import { defineGraph, load } from "../index.ts";

test("with text alone, it gives the document that a person would write", () => {
  const { graph, host, bind } = defineGraph("Sentry", { order: "check-first" })
    .variable("dist", "number", { default: 20 })
    .event("hit", { payload: { damage: "number" } })
    .host("play", { params: { clip: "string" } })
    .condition("near", "dist < 5")
    .variant("keen", { values: { dist: 1 } })
    .root((root) => root.with({ next: "stay" }).on("hit", { to: "Fight", priority: 1 }))
    .state("Patrol", (state) => state.enter("play('walk')").every(2, "dist--").to("Fight", "near"))
    .state("Fight", (state) => state.state("Swing").to("Patrol", { when: "dist > 8", for: 2 }))
    .build();
  expect([host, bind]).toEqual([{}, {}]);
  expect(graph).toStrictEqual({
    statewood: 2,
    name: "Sentry",
    order: "check-first",
    blackboard: { dist: { type: "number", default: 20 } },
    events: { hit: { payload: [{ name: "damage", type: "number" }] } },
    host: { play: { params: [{ name: "clip", type: "string" }] } },
    conditions: { near: "dist < 5" },
    root: {
      id: "Root",
      next: "stay",
      transitions: [{ event: "hit", to: "Fight", priority: 1 }],
      children: [
        {
          id: "Patrol",
          enter: "play('walk')",
          timers: [{ every: 2, do: "dist--" }],
          transitions: [{ to: "Fight", when: "near" }],
        },
        { id: "Fight", children: [{ id: "Swing" }], transitions: [{ to: "Patrol", when: "dist > 8", for: 2 }] },
      ],
    },
    variants: { keen: { values: { dist: 1 } } },
  });
  expect(load(graph, { previews: true }).warnings).toEqual([]);
});

test("each function becomes a host function of the right type, with a name that expressions can spell", () => {
  const seesPlayer = (ctx) => ctx.owner.sees;
  const random = () => 0.5;
  const calls = [];
  const built = defineGraph("Guard")
    .condition("within", (ctx, range) => ctx.owner.dist < range, { params: { range: "number" } })
    .state("1st watch", (state) =>
      state.enter(() => calls.push("enter")).to("追击", { when: seesPlayer, after: random }),
    )
    .state("追击", (state) =>
      state
        .canEnter(seesPlayer)
        .task({ update: () => "running" })
        .to("Hit", "within(2)"),
    )
    .state("Hit", (state) => state.bind({ enter: (previous) => calls.push(previous) }))
    .build();
  expect(built.graph.host).toEqual({
    within_when: { params: [{ name: "range", type: "number" }], returns: "boolean" },
    _1st_watch_enter: {},
    seesPlayer: { returns: "boolean" },
    random_2: { returns: "number" },
    追击_task: { returns: "task" },
  });
  const agent = load(built.graph, built).spawn({ owner: { sees: true, dist: 1 } });
  expect([0.25, 0.25, 0.25].map((dt) => agent.tick(dt) ?? agent.path)).toEqual(["1st watch", "追击", "Hit"]);
  expect(calls).toEqual(["enter", "追击"]);
});

test("a tree repeats, names its nodes, and puts several under a decorator in sequence", () => {
  const builder = defineGraph("Miner")
    .variable("ore", "number")
    .tree((tree) =>
      tree.selector(
        (choose) =>
          choose
            .guard(
              (ctx) => ctx.blackboard.ore >= 2,
              (sell) => sell.wait(1).action("ore = 0"),
            )
            .action({ id: "Action", update: (ctx) => ctx.blackboard.ore++ }),
        { reactive: true },
      ),
    );
  const built = builder.build();
  const { child } = built.graph.root.tree.child.children[0];
  expect([child.id, ...child.children.map(({ id }) => id)]).toEqual(["Sequence", "Wait", "Action 2"]);
  const agent = load(built.graph, built).spawn();
  expect([1, 1, 1, 1, 1].map((dt) => agent.tick(dt) ?? agent.blackboard.ore)).toEqual([1, 2, 2, 0, 1]);
  expect(builder.build().graph).toEqual(built.graph);
});

test("a link's arguments may be functions", () => {
  const part = { statewood: 1, root: { id: "Part", context: { damage: 0, clip: "" }, enter: "log(damage, clip)" } };
  const built = defineGraph("Boss")
    .state("Combo", (state) =>
      state.link("part.statewood.json", { damage: () => 30, clip: { returns: "string", call: () => "heavy" } }),
    )
    .build();
  const lines = [];
  load(built.graph, { ...built, links: { "part.statewood.json": part }, onLog: (text) => lines.push(text) }).spawn();
  expect(lines).toEqual(["30 heavy"]);
});

test("an async function as an action is a task", () => {
  const { graph } = defineGraph("Diver")
    .tree((tree) => tree.action(async function dive() {}))
    .build();
  expect([graph.host, graph.root.tree.child.task]).toEqual([{ dive: { returns: "task" } }, "dive()"]);
});

test("parameters and payloads may be given as lists", () => {
  const params = [
    { name: "min", type: "number" as const },
    { name: "max", type: "number" as const },
  ];
  const built = defineGraph("Dice")
    .event("hit", { payload: [{ name: "damage", type: "number" }] })
    .condition("rising", (_ctx, min, max) => min < max, { params })
    .root((root) => root.enter("log(rising(1, 2), rising(2, 1))"))
    .build();
  const log = [];
  load(built.graph, { ...built, onLog: (text) => log.push(text) }).spawn();
  expect(log).toEqual(["true false"]);
});

test("it writes delays, waits for events, follow, tags and where a cooldown starts", () => {
  const reaction = () => 1;
  const { graph } = defineGraph("Mage")
    .host("cast", { returns: "task" })
    .state("Cast", (state) =>
      state
        .with({ cooldown: 3, cooldownFrom: "success", tags: ["busy"] })
        .task("cast()", { follow: true })
        .on("hit", { to: "Land", delay: reaction }),
    )
    .state("Land", (state) => state.tree((tree) => tree.waitFor("landed", { seconds: 2 })))
    .build();
  expect(graph.root.children).toEqual([
    {
      id: "Cast",
      cooldown: 3,
      cooldownFrom: "success",
      tags: ["busy"],
      task: "cast()",
      follow: true,
      transitions: [{ event: "hit", to: "Land", delay: "reaction()" }],
    },
    { id: "Land", tree: { id: "Wait", kind: "wait", event: "landed", seconds: 2 } },
  ]);
});
