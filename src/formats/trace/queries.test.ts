import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { playTicks } from "../../analysis/replay/player.ts";
import { keepTrace, load } from "../../runtime/index.ts";
import { readTrace } from "./read.ts";

test("a query over a game's objects replays without the game, from the middle of a kept ranking", () => {
  const graph = readFileSync("conformance/cases/query-kept-ranking.statewood.json", "utf8");
  const spots = [1, 5, 9].map((safety) => ({ safety, view: safety < 9 ? 1 : 0 }));
  const log = [];
  const agent = load(graph, { onLog: (text) => log.push(text) }).spawn({ blackboard: { spots } });
  agent.tick(0.25);
  const kept = keepTrace(agent);
  for (let tick = 0; tick < 40; tick++) {
    spots[0].safety += 0.25;
    agent.tick(0.25);
  }
  const entries = [...playTicks(readTrace(kept.write()).recording, 0, 99)].flatMap((played) => played.entries);
  expect(new Set(log).size).toBeGreaterThan(2);
  expect(entries.flatMap((entry) => (entry.type === "log" ? entry.text : []))).toEqual(log.slice(1));
});
