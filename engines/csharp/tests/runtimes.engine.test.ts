// The conformance cases, on each runtime and recorded.
import { expect, test } from "vitest";
import { randomCases, scenarioCases, storedCases } from "../../../conformance/suite/cases.ts";
import { expectToConform } from "../../../conformance/suite/suite.ts";
import { divergencesIn } from "../../../src/analysis/replay/player.ts";
import { cases } from "../../../src/common/testing/soak.ts";
import { type Row, scriptOf } from "../../../src/conformance/case.ts";
import { firstDifference } from "../../../src/conformance/compare.ts";
import { csharp, playOn } from "../../../src/conformance/engines/csharp.ts";
import { findDotnet } from "../../../src/conformance/engines/dotnet.ts";
import { readTrace } from "../../../src/formats/trace/read.ts";
import { findMono } from "./project.ts";

test("csharp plays the stored cases and the scenarios on .NET and on Mono, also under a Turkish and a German culture", async () => {
  const runtimes = [findDotnet(), findMono()].flatMap((program) =>
    ["", "tr-TR", "de-DE"].map((culture) => ({ program, culture })),
  );
  const all = [...storedCases(), ...scenarioCases()];
  let played: Row[][][] | undefined;
  for (const [at, { program, culture }] of runtimes.entries()) {
    const play = async (scripts) => {
      played ??= await playOn(runtimes, scripts);
      return played[at];
    };
    await expectToConform({ name: `${program} ${culture}`, find: () => program, play }, all);
  }
});

test("csharp plays random graphs", () =>
  expectToConform(csharp, randomCases(Number(process.env.STATEWOOD_GRAPHS ?? cases(500, 2000)))));

test("what csharp records of random games replays without a divergence, and recording changes nothing", async () => {
  const games = randomCases(cases(30, 400)).filter(({ graphs }) => !graphs[0].previews);
  const [played] = await playOn([{ program: findDotnet() }], games.map(scriptOf), true);
  const faults = played.flatMap((rows, at) => {
    const traces = rows.filter(([kind]) => kind === "trace").map(([, text]) => readTrace(text));
    expect(traces.length).toBeGreaterThan(0);
    const difference = firstDifference(games[at], rows.slice(0, -traces.length)) ?? [];
    return [difference, ...traces.flatMap(({ recording, damage }) => [...damage, ...divergencesIn(recording)])]
      .flat()
      .map((fault) => `${games[at].name}: ${JSON.stringify(fault)}`);
  });
  expect(faults).toEqual([]);
  expect(
    String(played.flat().filter(([kind]) => kind === "trace")).match(/\["tick",[^,\]]+,\d+\]/g).length,
  ).toBeGreaterThan(games.length);
});
