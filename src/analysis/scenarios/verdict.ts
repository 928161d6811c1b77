import { describeCause, type Problem } from "../../compiler/graph/problem.ts";
import { describeBreach } from "../invariants/describe.ts";
import type { Breach } from "../invariants/watch.ts";

/** One thing that a step expected and did not get. */
export interface Mismatch {
  key: "leaves" | "active" | "inactive" | "blackboard" | "calls" | "log" | "status";
  /** For `blackboard`, the variable. For `active` and `inactive`, the node, and then `actual` is the leaves. */
  name?: string;
  expected: unknown;
  actual: unknown;
}

/** Why a scenario stopped: it has at least one mismatch, problem or breach. */
export interface Failure {
  /** The index of the step; absent if the scenario failed before its first. */
  step?: number;
  /** The agent's tick at the time. */
  tick: number;
  mismatches: Mismatch[];
  /** What was wrong with the graph or the scenario itself, or went wrong while it ran. */
  problems: readonly Problem[];
  /** The invariants that were broken at that tick, if any were. */
  breaches?: readonly Breach[];
}

export type Verdict = { passed: true } | ({ passed: false } & Failure);

/** A value as JSON, except that `NaN` and `Infinity` keep their names. */
export function showValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(showValue).join(", ")}]`;
  return typeof value === "number" ? String(value) : JSON.stringify(value);
}

const LOG_LINES_SHOWN = 8;

/** A long log, or a long list of calls, is cut down to the lines around the first difference. */
function describeLines(key: "log" | "calls", expected: string[], actual: string[]): string[] {
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  const isLong = Math.max(expected.length, actual.length) > LOG_LINES_SHOWN;
  const from = isLong ? Math.max(0, same - 2) : 0;
  const excerpt = (lines: string[]): string => {
    const shown = lines.slice(from, from + LOG_LINES_SHOWN).map(key === "log" ? showValue : String);
    const after = lines.length - from - shown.length;
    return `[${[from > 0 && `… ${from} more`, ...shown, after > 0 && `… ${after} more`].filter(Boolean).join(", ")}]`;
  };
  const subject = `${key}, from ${key === "log" ? "line" : "call"} ${same + 1}`;
  return [subject, `  expected ${excerpt(expected)}`, `  but got  ${excerpt(actual)}`];
}

function describeMismatch({ key, name, expected, actual }: Mismatch): string[] {
  if (key === "log" || key === "calls") return describeLines(key, expected as string[], actual as string[]);
  if (key === "active" || key === "inactive")
    return [key, `  expected ${showValue(name)} to be ${key}`, `  but the leaves are ${showValue(actual)}`];
  const subject = name === undefined ? key : `${key} › ${name}`;
  return [subject, `  expected ${showValue(expected)}`, `  but got  ${showValue(actual)}`];
}

/** The index of the step that a problem is in, if it is in one. */
export function stepOf({ place: { path } }: Problem): number | undefined {
  return path[0] === "scenarios" && path[2] === "steps" ? (path[3] as number | undefined) : undefined;
}

/** The heading names the step that failed, so a problem in that step leaves it out. */
function describeProblem(problem: Problem, step: number | undefined): string {
  const inStep = problem.place.path.slice(4).filter((key) => typeof key === "string");
  const isHere = step !== undefined && stepOf(problem) === step && inStep.length > 0;
  return isHere ? `${inStep.join(" › ")}: ${describeCause(problem)}` : problem.message;
}

/** A failure in English, a line at a time. */
export function describeFailure({ step, tick, mismatches, problems, breaches = [] }: Failure): string[] {
  const details = [
    ...problems.map((each) => describeProblem(each, step)),
    ...breaches.flatMap((each) => describeBreach(each, showValue)),
    ...mismatches.flatMap(describeMismatch),
  ];
  const heading = step === undefined ? "failed at the start" : `failed at step ${step + 1}, tick ${tick}`;
  return [heading, ...details.map((line) => `  ${line}`)];
}
