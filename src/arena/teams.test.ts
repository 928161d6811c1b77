import { describe, expect, test } from "vitest";
import { seekTo } from "../analysis/replay/player.ts";
import { claimsHeldBy } from "../runtime/inspect.ts";
import { Arena } from "./arena.ts";
import { arenaAtEnd, RecordedArena, Rewinder, spawnEntriesOf } from "./recording.ts";
import { castFor } from "./testing/play.ts";

const characters = [
  { id: "early", x: 2, y: 2 },
  { id: "caller", x: 5, y: 2, values: { calls: true } },
  { id: "late", x: 15, y: 2 },
  { id: "rival", x: 5, y: 4, team: "thieves" },
];

function stage(root, blackboard = {}, scene = {}) {
  const graph = {
    statewood: 1,
    blackboard: { calls: { type: "boolean" }, heard: { type: "number" }, ...blackboard },
    events: { help: { payload: { at: "vector", by: "ref" } } },
    host: {
      callForHelp: { params: { radius: "number" } },
      patrol: { params: { speed: "number" }, returns: "task" },
    },
    root: { id: "Root", ...root },
    scene: { version: 1, width: 20, height: 14, cell: 1, characters, ...scene },
  };
  const arena = new Arena(castFor(graph));
  const run = (ticks: number) => Array.from({ length: ticks }, () => arena.tick());
  const all = (name: string) => [...arena.actors.values()].map(({ agent }) => agent.blackboard[name]);
  return { arena, run, all };
}

const count = { count: { type: "number", shared: true } };

test("a team has one value of a shared variable, from the spawn on, and another team has its own", () => {
  const { arena, run, all } = stage({ enter: "count += 100", update: "count += 1; heard = count" }, count);
  run(2);
  expect(all("heard")).toEqual([304, 305, 306, 102]);
  arena.take({ kind: "set", who: "late", name: "count", value: 0 });
  run(1);
  expect(all("heard")).toEqual([1, 2, 3, 103]);
});

test("each mate sees a shared flag once, whether it ticks before or after the one that set it", () => {
  const { run, all } = stage(
    {
      update: "if (calls and tick == 3) { alarm = true }",
      children: [{ id: "Wait", transitions: [{ to: "Wait", when: "alarm", do: "heard += 1" }] }],
    },
    { alarm: { type: "flag", shared: true } },
  );
  run(10);
  expect(all("heard")).toEqual([1, 1, 1, 0]);
});

test("the past holds what a character's mates wrote", () => {
  const { arena } = stage({ update: "count += 1" }, count);
  const recorded = new RecordedArena(arena, "caller");
  let written = 0;
  recorded.agent.trace((entry) => {
    if (entry.type === "write") written = entry.value as number;
  });
  const moments = Array.from({ length: 600 }, () => {
    recorded.tick(1 / 60);
    return { saved: arena.save(), count: written };
  });
  const { recording } = recorded.recorder;
  for (const tick of [599, 481, 480, 241, 240, 1]) {
    expect(new Rewinder().at(recording, tick)!.save()).toEqual(moments[tick - 1]!.saved);
    expect(seekTo(recording, tick).agent.blackboard.count).toBe(moments[tick - 1]!.count);
  }
});

describe("a team of two graphs", () => {
  const root = {
    id: "Root",
    children: [
      { id: "Work", claim: "tool", enter: "count += 1", transitions: [{ to: "Rest", after: 0.9 }] },
      { id: "Rest", transitions: [{ to: "Work", after: 0.2 }] },
    ],
  };
  const worker = (type = "number") => ({
    statewood: 2,
    blackboard: { ...count, mood: { type, shared: true } },
    claims: { tool: { limit: 1 } },
    root,
  });
  const cast = (first?: string, second = first) =>
    castFor({
      ...worker(first),
      graphs: { "mate.statewood.json": worker(second) },
      scene: {
        ...{ version: 1, width: 20, height: 14, cell: 1 },
        characters: [
          { id: "Ada", x: 2, y: 2 },
          { id: "Bo", x: 4, y: 2, graph: "mate.statewood.json" },
          { id: "Cy", x: 6, y: 2 },
        ],
      },
    });
  const holders = ({ actors }: Arena) => [...actors].flatMap(([id, { agent }]) => claimsHeldBy(agent).map(() => id));
  const run = (arena, ticks: number) => Array.from({ length: ticks }, () => arena.tick(1 / 60));

  test("is one squad, whose claims are right at every tick that is rewound, replayed or carried on from", () => {
    const recorded = new RecordedArena(new Arena(cast()), "Bo");
    const held = Array.from({ length: 600 }, () => {
      run(recorded, 1);
      return holders(recorded.arena).join();
    });
    expect(new Set(held.filter(Boolean))).toEqual(new Set(["Ada", "Bo", "Cy"]));
    const { recording } = recorded.recorder;
    const rewinder = new Rewinder();
    for (let tick = 600; tick > 0; tick -= 17) {
      expect(holders(rewinder.at(recording, tick)!).join()).toBe(held[tick - 1]);
      expect(seekTo(recording, tick).agent.isActive("Work")).toBe(held[tick - 1] === "Bo");
    }
    const resumed = arenaAtEnd(recording, undefined)!;
    for (const arena of [resumed, recorded.arena]) run(arena, 100);
    expect(resumed.save()).toEqual(recorded.arena.save());
  });

  test("keeps for Why who held a claim at the spawn", () => {
    const { recording } = new RecordedArena(new Arena(cast()), "Bo").recorder;
    expect(seekTo(recording, 0).agent.leaves).toEqual(["Rest"]);
    expect(spawnEntriesOf(recording)).toContainEqual(
      expect.objectContaining({ status: "full", holders: { count: 1, names: ["Ada"] } }),
    );
  });

  test("keeps its claims and its other values when an edit changes a shared variable's type", () => {
    const swapped = new Arena(cast());
    const restored = new Arena(cast("string"), { saved: swapped.save() });
    swapped.swap(cast("string"));
    for (const arena of [swapped, restored]) {
      run(arena, 30);
      expect([holders(arena), { ...arena.actors.get("Bo")!.agent.blackboard }]).toEqual([
        ["Ada"],
        { count: 1, mood: "" },
      ]);
    }
  });

  test("goes on without a character that disagrees on a type, until that is mended", () => {
    const arena = new Arena(cast());
    arena.swap(cast("number", "string"));
    run(arena, 30);
    expect(arena.cast.problems).toMatchObject([{ code: "scene-squad-differs", values: { name: "Bo" } }]);
    expect(holders(arena)).toEqual(["Ada", "Bo"]);
    arena.swap(cast());
    run(arena, 30);
    expect(holders(arena)).toEqual(["Bo"]);
  });
});

test("a call for help tells the allies in range where it came from", () => {
  const { run, all } = stage({
    enter: "if (calls) { callForHelp(6) }",
    transitions: [{ event: "help", do: "heard += event.at.x" }],
  });
  run(3);
  expect(all("heard")).toEqual([5, 0, 0, 0]);
});

test("a patrol goes round its waypoints without end, and past one that is walled off", () => {
  const route = [2, 18, 6].map((x) => ({ x, y: 2 }));
  const walls = [{ x: 10, y: 0, width: 1, height: 14 }];
  const { arena, run } = stage({ task: "patrol(4)" }, {}, { walls, characters: [{ id: "guard", x: 4, y: 2, route }] });
  const { body, agent } = arena.actors.get("guard")!;
  const ends: number[] = [];
  for (let tick = 0; tick < 240; tick++) {
    run(1);
    const end = [2, 6].find((x) => Math.abs(body.x - x) < 0.3);
    if (end && end !== ends.at(-1)) ends.push(end);
  }
  expect([ends, agent.status]).toEqual([[2, 6, 2, 6], "running"]);
});
