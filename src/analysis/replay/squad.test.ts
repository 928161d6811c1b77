import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { readTrace } from "../../formats/trace/read.ts";
import { createSquad, keepTrace, load } from "../../runtime/index.ts";
import { claimsHeldBy } from "../../runtime/inspect.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { explain } from "../explain/explain.ts";
import { momentOf, sourcesOf } from "../explain/moment.ts";
import { TraceIndex } from "../explain/trace-index.ts";
import { scenarioFromRun } from "../scenarios/from-run.ts";
import { playScenario } from "../scenarios/play.ts";
import { Player, playTicks } from "./player.ts";
import { inputsBetween } from "./splice.ts";

const GRAPH = {
  statewood: 2,
  blackboard: {
    most: { type: "number", shared: true, default: 2 },
    calls: { type: "number", shared: true },
    hate: { type: "map<string, number>", shared: true },
    alarm: { type: "flag", shared: true },
    spot: { type: "ref" },
  },
  events: { help: { payload: { urge: "number" } } },
  host: { pick: { returns: "ref" }, meddle: {} },
  claims: { attack: { limit: "most" }, cover: { limit: 1 } },
  root: {
    id: "Root",
    select: "random",
    update: "log(calls, hate['x'], alarm, taken('attack'))",
    listen: [{ event: "help", do: "log(event.urge)" }],
    children: [
      { id: "Attack", claim: "attack", enter: "hate['x'] += 1; tell('help', calls)", finishWhen: "chance(0.3)" },
      {
        id: "Hide",
        claim: { name: "cover", key: "pick()", as: "spot" },
        exit: "meddle(); log(calls)",
        finishWhen: "chance(0.3)",
      },
      {
        id: "Circle",
        enter: "calls += 1; alarm = true",
        tree: { id: "Turn", kind: "claim", claim: "attack", child: { id: "Wait", kind: "wait", seconds: 2 } },
      },
    ],
  },
};

const ROCKS = [{ name: "rock" }, { name: "tree" }, null];

test("no limit is passed, and one member replays alone exactly as it ran", () => {
  for (let seed = 1; seed <= cases(12, 500); seed++) {
    const dice = new Dice(seed);
    const squad = seed % 2 ? createSquad() : undefined;
    const host = {
      pick: () => dice.pick(ROCKS),
      meddle: ({ agent }) => {
        (squad ?? agents.find((each) => each !== agent)).blackboard.calls += 10;
      },
    };
    const group = load(GRAPH, { host }).group();
    const agents = [0, 1, 2, 3, 4].map((at) => group.spawn({ squad, owner: { name: `m${at}` } }));
    const watched = agents[2];
    const kept = keepTrace(watched, { seconds: 1000 });
    const tell = (entry) =>
      entry.type === "log" ? entry.text : /^(enter|exit)$/.test(entry.type) ? entry.type + entry.node : [];
    const live = [];
    watched.trace((entry) => live.push(entry));
    for (let tick = 0; tick < 260; tick++) {
      if (dice.chance(0.1)) dice.pick(agents).goTo(dice.pick(["Attack", "Hide"]));
      if (dice.chance(0.02)) dice.pick(agents).reset();
      group.tick(1);
      const held = agents.flatMap((agent) => claimsHeldBy(agent).map(({ name, key }) => key?.name ?? name));
      for (const [place, limit] of Object.entries({ attack: 2, rock: 1, tree: 1 }))
        expect(held.filter((each) => each === place).length).toBeLessThanOrEqual(limit);
    }
    const { recording } = readTrace(kept.write());
    const replayed = [...playTicks(recording, 1, 260)].flatMap(({ entries }) => entries);
    expect(replayed.flatMap(tell), `seed ${seed}`).toEqual(live.flatMap(tell));
  }
});

const GRUNT = {
  statewood: 2,
  blackboard: { calm: { type: "boolean", shared: true } },
  claims: { attack: { limit: 2 } },
  root: {
    id: "Grunt",
    reactive: true,
    listen: [{ event: "soothe", do: "calm = true" }],
    children: [
      { id: "Attack", claim: "attack" },
      { id: "Cheer", canEnter: "not taken('attack') or not calm" },
      { id: "Circle" },
    ],
  },
};

/** Three grunts of one group, of which the last has to wait until the first stops. */
function recordedGrunt() {
  const group = load(GRUNT).group();
  const [ana, , last] = ["Ana", "Bo", "Cy"].map((name) => group.spawn({ owner: { name } }));
  const kept = keepTrace(last);
  ana.send("soothe");
  for (let tick = 1; tick <= 4; tick++) {
    if (tick === 4) ana.stop();
    group.tick(1);
  }
  return readTrace(kept.write()).recording;
}

test("Why names the members that hold a claim, and the one that wrote a shared value", () => {
  const player = new Player(recordedGrunt());
  const index = new TraceIndex();
  while (player.tick < 3 && player.next()) index.add(sourcesOf(player.agent), player.entries);
  const all = (reason) => [reason, ...reason.because.flatMap(all)];
  const why = (id) => all(explain(momentOf(player.agent, index, 3), { node: id }).answer);
  expect(why("Attack")).toContainEqual(
    expect.objectContaining({ code: "claimHeldBy", values: { members: "Ana, Bo", more: 0 } }),
  );
  expect(why("Cheer").find(({ code }) => code === "canEnter").check.squad).toEqual([
    { text: "taken('attack')", holders: { count: 2, names: ["Ana", "Bo"] } },
    { text: "calm", writer: "Ana" },
  ]);
});

test("a scenario that is made from a member's run says what the others held", () => {
  const { turns } = inputsBetween(recordedGrunt(), 1, 4);
  const standing = [{ kind: "standing", name: "others:attack", result: 2 }];
  const { scenario, faithful } = scenarioFromRun(compile(GRUNT), {
    spawn: { seed: 1 },
    standing,
    turns,
    end: { tick: 4, leaves: ["Attack"] },
  });
  expect([faithful, scenario.others, scenario.steps.at(-1).others]).toEqual([true, { attack: 2 }, { attack: 1 }]);
  expect(playScenario({ ...GRUNT, scenarios: [scenario] }, 0)).toEqual({ passed: true });
});
