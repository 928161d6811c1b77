import { expect, test } from "vitest";
import { randomCases } from "../../../conformance/suite/cases.ts";
import { divergencesIn } from "../../../src/analysis/replay/player.ts";
import { cases } from "../../../src/common/testing/soak.ts";
import { scriptOf } from "../../../src/conformance/case.ts";
import { firstDifference } from "../../../src/conformance/compare.ts";
import { readRows } from "../../../src/conformance/engines/engine.ts";
import { runScripts } from "../../../src/conformance/engines/godot.ts";
import { readTrace } from "../../../src/formats/trace/read.ts";

test("what godot records of random games replays without a divergence, and taking an edit that changes nothing does nothing", async () => {
  const games = randomCases(cases(50, 400)).filter(({ graphs }) => !graphs[0].previews);
  const printed = await runScripts(games.map(scriptOf), ["--record"]);
  const played = readRows(printed, games.map(scriptOf));
  expect(games.flatMap((game, at) => firstDifference(game, played[at])?.lines.concat(game.name) ?? [])).toEqual([]);
  expect(printed).toContain('["swap"]');
  const faults = printed
    .split('["done"]')
    .slice(0, -1)
    .flatMap((part, at) => {
      const traces = part.match(/(?<=^trace ).*/gm) ?? [];
      expect(traces.length).toBeGreaterThan(0);
      return traces.flatMap((text) => {
        const { recording, damage } = readTrace(text);
        return [...damage, ...divergencesIn(recording)].map((fault) => `${games[at].name}: ${JSON.stringify(fault)}`);
      });
    });
  expect(faults).toEqual([]);
  expect(printed.match(/\["tick",[^,\]]+,\d+\]/g).length).toBeGreaterThan(games.length);
});
