import { type Failure, type Mismatch, showValue } from "../../analysis/scenarios/verdict.ts";
import { problemMessage } from "./problems.ts";
import { t } from "./text.ts";

function firstDifference(key: "log" | "calls", expected: string[], actual: string[]): string {
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  const spell = key === "log" ? showValue : String;
  const shown = (lines: string[]): string => (same < lines.length ? spell(lines[same]) : t("failure.noLine"));
  const subject = t(`failure.${key}`, { line: same + 1 });
  return t("failure.mismatch", { subject, expected: shown(expected), actual: shown(actual) });
}

function mismatchLine({ key, name = "", expected, actual }: Mismatch): string {
  if (key === "log" || key === "calls") return firstDifference(key, expected as string[], actual as string[]);
  if (key === "active" || key === "inactive") return t(`failure.${key}`, { name });
  const subject = key === "blackboard" ? name : t(`failure.${key}`);
  const shown = (value: unknown): string => (key === "leaves" && (value as string[]).join(", ")) || showValue(value);
  return t("failure.mismatch", { subject, expected: shown(expected), actual: shown(actual) });
}

/** Where a scenario failed, then a line for each reason. */
export function failureLines({ step, tick, mismatches, problems, breaches = [] }: Failure): string[] {
  const heading = step === undefined ? t("failure.atStart") : t("failure.atStep", { step: step + 1, tick });
  const broken = breaches.map(({ name }) => t("failure.invariant", { name }));
  return [heading, ...problems.map(problemMessage), ...broken, ...mismatches.map(mismatchLine)];
}
