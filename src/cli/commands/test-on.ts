// `statewood test --on`: the scenarios that pass on the interpreter have to give the very same run in an engine.

import { type Case, scriptOf } from "../../conformance/case.ts";
import { firstDifference } from "../../conformance/compare.ts";
import { type Engine, EngineError } from "../../conformance/engines/engine.ts";
import { ENGINES } from "../../conformance/engines/registry.ts";
import type { ScenarioCase } from "../../conformance/scenario.ts";
import { Refusal } from "../output.ts";

export interface Departure {
  /** Absent if it is in the spawn. */
  step: number | undefined;
  lines: string[];
}

function asRefusal(error: unknown): unknown {
  return error instanceof EngineError ? new Refusal(error.message) : error;
}

export function findEngine(name: string): Engine {
  const engine = ENGINES.find((each) => each.name === name)!;
  try {
    engine.find();
    return engine;
  } catch (error) {
    throw asRefusal(error);
  }
}

function ticksIn({ rows }: Case, end: number): number {
  return rows.slice(0, end + 1).filter(([kind]) => kind === "tick").length;
}

/** For each case, where the engine does something else, if it does. The engine is started once for all. */
export async function playOn(engine: Engine, cases: readonly ScenarioCase[]): Promise<(Departure | undefined)[]> {
  if (cases.length === 0) return [];
  const played = await engine.play(cases.map(scriptOf)).catch((error) => Promise.reject(asRefusal(error)));
  return cases.map((each, index) => {
    const difference = firstDifference(each, played[index] ?? []);
    if (!difference) return undefined;
    const step = each.stepRows.findLastIndex((row) => row <= difference.at);
    const when = step < 0 ? "at the spawn" : `at step ${step + 1}, tick ${ticksIn(each, difference.at)}`;
    const heading = `failed on ${engine.name} ${when}, where it runs differently from the editor`;
    return { step: step < 0 ? undefined : step, lines: [heading, ...difference.lines.map((line) => `  ${line}`)] };
  });
}
