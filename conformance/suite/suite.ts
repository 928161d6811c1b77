// The tests that play the cases on an engine.
import { expect, test } from "vitest";
import { type Case, scriptOf } from "../../src/conformance/case.ts";
import { firstDifference } from "../../src/conformance/compare.ts";
import type { Engine } from "../../src/conformance/engines/engine.ts";
import { randomCases, scenarioCases, storedCases } from "./cases.ts";

const MOST_FAILURES_SHOWN = 5;

/** Fails with the first rows that differ. STATEWOOD_CASES keeps only the cases whose names match it. */
export async function expectToConform(engine: Engine, all: readonly Case[]): Promise<void> {
  expect(all.length).toBeGreaterThan(0);
  const cases = all.filter(({ name }) => new RegExp(process.env.STATEWOOD_CASES ?? "").test(name));
  engine.find();
  const played = cases.length > 0 ? await engine.play(cases.map(scriptOf)) : [];
  const failures = cases.flatMap((each, at) => {
    const difference = firstDifference(each, played[at] ?? []);
    return difference ? [[`${each.name}, row ${difference.at + 1}`, ...difference.lines].join("\n")] : [];
  });
  if (failures.length === 0) return;
  const heading = `${failures.length} of ${cases.length} cases differ on ${engine.name}.`;
  expect.fail([heading, ...failures.slice(0, MOST_FAILURES_SHOWN)].join("\n\n"));
}

export function testEngine(engine: Engine, randomGraphs: number): void {
  test(`${engine.name} plays the stored cases`, () => expectToConform(engine, storedCases()));
  test(`${engine.name} plays the scenarios`, () => expectToConform(engine, scenarioCases()));
  test(`${engine.name} plays random graphs`, () => expectToConform(engine, randomCases(randomGraphs)));
}
