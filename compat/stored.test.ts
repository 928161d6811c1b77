// What 1.0 wrote still opens, whole. If one of these fails, mend the code: the files in 1.0/ do not change.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { playTicks } from "../src/analysis/replay/player.ts";
import { playScenario } from "../src/analysis/scenarios/play.ts";
import { readScene } from "../src/arena/scene.ts";
import { readGraph } from "../src/formats/statewood/read.ts";
import { writeGraph } from "../src/formats/statewood/write.ts";
import { readTrace } from "../src/formats/trace/read.ts";
import { load } from "../src/runtime/index.ts";
import { lineOf, RUNS, refs, SPAWN, TICKS } from "./1.0/game.js";
import { linesOf, playOn, read } from "./frozen.js";

test("a graph file opens without a problem, and is saved with nothing lost", () => {
  const text = read("sentry.statewood.json");
  const { graph, problems } = readGraph(text);
  expect([...problems, ...load(graph, { links: read, previews: true }).warnings]).toEqual([]);
  expect(JSON.parse(writeGraph(graph))).toEqual(JSON.parse(text));
  expect(readScene(graph.scene)).toMatchObject({ scene: graph.scene, problems: [] });
  expect(playScenario(graph, 0, { links: read })).toMatchObject({ passed: true });
});

describe.each(Object.entries(RUNS))("the %s run", (name, options) => {
  const run = linesOf(`${name}.run.txt`);
  const loader = (file, given) => (more) => load(read(file), { ...options, ...given, ...more });

  describe.each([false, true])("with interpret: %s", (interpret) => {
    test.each([
      ["sentry.statewood.json", read],
      ["sentry.game.json", undefined],
    ])("%s plays as it did", (file, links) => {
      expect(playOn(loader(file, { links, interpret }), (graph) => graph.spawn(SPAWN))).toEqual(run);
    });

    test("each snapshot fits, and carries on as it did", () => {
      for (const snapshot of linesOf(`${name}.snapshots.jsonl`).map((line) => JSON.parse(line))) {
        const lines = playOn(loader("sentry.game.json", { interpret }), (graph) => {
          const agent = graph.restore(snapshot, refs);
          expect(agent.mismatches).toEqual([]);
          return agent;
        });
        expect(lines, `from tick ${snapshot.ticks}`).toEqual(run.slice(snapshot.ticks));
      }
    });
  });

  test("its trace is undamaged, and replays without the game", () => {
    const { recording, damage } = readTrace(read(`${name}.trace.json`));
    expect(damage).toEqual([]);
    const lines = Array.from(playTicks(recording, 1, TICKS), ({ agent, entries }) =>
      lineOf(
        agent,
        entries.flatMap((entry) => (entry.type === "log" ? entry.text : [])),
      ),
    );
    expect(lines).toEqual(run);
  });
});

test("the editor still looks for each frozen preference", () => {
  const sources = readdirSync("src/editor", { recursive: true }).filter((path) => /\.tsx?$/.test(path));
  const names = sources.flatMap((path) =>
    Array.from(
      readFileSync(join("src/editor", path), "utf8").matchAll(/(?:remembered|readPreference<.+?>)\(["`]([\w-]+)/g),
      ([, name]) => name,
    ),
  );
  const frozen = Object.entries(JSON.parse(read("browser.json")).localStorage).filter(([, value]) => value.state);
  expect(names).toEqual(expect.arrayContaining(frozen.map(([key]) => key.split(".")[1])));
});
