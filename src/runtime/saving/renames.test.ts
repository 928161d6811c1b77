import { describe, expect, test } from "vitest";
import { load, swap } from "../index.ts";

const OLD = { Dead: "Dead", Camp: "Camp", Wait: "Wait", hp: "hp", kills: "kills", laps: "laps" };
const RENAMED = { Dead: "Corpse", Camp: "Base", Wait: "Rest", hp: "life", kills: "score", laps: "rounds" };

function version(renamed = {}, log = []) {
  const { Dead, Camp, Wait, hp, kills, laps } = { ...OLD, ...renamed };
  const camp = {
    id: Camp,
    history: "shallow",
    context: { [laps]: 0 },
    children: [
      { id: "Walk" },
      { id: Dead, enter: `${laps}++; log('loot')`, tree: { id: Wait, kind: "wait", seconds: 2 } },
    ],
  };
  const blackboard = { [hp]: { type: "number", default: 10 }, [kills]: { type: "number", shared: true } };
  return load(
    { statewood: 1, blackboard, root: { id: "Root", children: [camp] } },
    { onLog: (line) => log.push(line) },
  );
}

function dying() {
  const group = version().group();
  const agent = group.spawn({ start: "Dead", blackboard: { hp: 5 } });
  Object.assign(agent.blackboard, { hp: 0, kills: 3 });
  group.tick(1);
  return { group, agent };
}

describe.each([
  ["restore", ({ agent }, graph, renamed) => graph.restore(JSON.stringify(agent.snapshot()), { renamed })],
  ["swap", ({ group, agent }, graph, renamed) => swap(group, graph, { renamed }) ?? agent],
])("%s", (_, carry) => {
  test("follows renamed states, tree nodes and variables of every sort", () => {
    const log = [];
    const agent = carry(dying(), version(RENAMED, log), RENAMED);
    expect([
      agent.path,
      agent.isActive("Rest"),
      { ...agent.blackboard },
      agent.context("Base").rounds,
      agent.mismatches,
      log,
    ]).toEqual(["Base › Corpse", true, { life: 0, score: 3 }, 1, [], []]);
    agent.reset();
    expect([agent.path, agent.blackboard.life]).toEqual(["Base › Corpse", 5]);
  });

  test("takes one table for the renames of every release", () => {
    const renamed = { Dying: "Dead", Dead: "Corpse", Corpse: "Remains", mana: "hp", Unrelated: "Elsewhere" };
    const agent = carry(dying(), version({ Dead: "Remains" }), renamed);
    expect([agent.path, agent.blackboard.hp, agent.mismatches]).toEqual(["Camp › Remains", 0, []]);
  });

  test.each([
    [{ Dead: "Corps" }, "Corpse"],
    [{ Daed: "Corpse" }, "Dead"],
    [{ hp: "Life" }, "life"],
  ])("refuses the slip in %o, and changes nothing", (renamed, meant) => {
    const run = dying();
    expect(() => carry(run, version({ Dead: "Corpse", hp: "life" }), renamed)).toThrow(`Did you mean "${meant}"?`);
    expect(run.agent.path).toBe("Camp › Dead");
  });
});

test("a swap that is given one rename still finds the others, below that one too", () => {
  const { agent } = dying();
  swap(agent, version({ Camp: "Base", laps: "rounds", Wait: "Rest" }), { renamed: { Camp: "Base" } });
  expect([agent.path, agent.isActive("Rest")]).toEqual(["Base › Dead", true]);
});

test("an id that is used again is not renamed in a save of the same graph, and is in doubt in any other", () => {
  const graphOf = (...ids) => load({ statewood: 1, root: { id: "Root", children: ids.map((id) => ({ id })) } });
  const now = graphOf("Corpse", "Dead");
  const restored = [now, graphOf("Dead")].map((from) =>
    now.restore(from.spawn({ start: "Dead" }).snapshot(), { renamed: { Dead: "Corpse" } }),
  );
  expect(restored.map(({ path, mismatches }) => [path, ...mismatches.map(({ code }) => code)])).toEqual([
    ["Dead"],
    ["Corpse", "reused-name"],
  ]);
});
