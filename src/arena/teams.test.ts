import { expect, test } from "vitest";
import { seekTo } from "../analysis/replay/player.ts";
import { Arena } from "./arena.ts";
import { RecordedArena, Rewinder } from "./recording.ts";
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
  const moments = Array.from({ length: 600 }, () => {
    recorded.tick(1 / 60);
    return { saved: arena.save(), count: recorded.agent.blackboard.count };
  });
  const { recording } = recorded.recorder;
  for (const tick of [599, 481, 480, 241, 240, 1]) {
    expect(new Rewinder().at(recording, tick)!.save()).toEqual(moments[tick - 1]!.saved);
    expect(seekTo(recording, tick).agent.blackboard.count).toBe(moments[tick - 1]!.count);
  }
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
