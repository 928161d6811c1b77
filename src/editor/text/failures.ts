import { type Failure, type Mismatch, showValue } from "../../analysis/scenarios/verdict.ts";
import { problemMessage } from "./problems.ts";
import { t } from "./text.ts";

function logLine(expected: string[], actual: string[]): string {
  let same = 0;
  while (same < expected.length && expected[same] === actual[same]) same++;
  const shown = (lines: string[]): string => (same < lines.length ? showValue(lines[same]) : t("failure.noLine"));
  const subject = t("failure.log", { line: same + 1 });
  return t("failure.mismatch", { subject, expected: shown(expected), actual: shown(actual) });
}

function mismatchLine({ key, name = "", expected, actual }: Mismatch): string {
  if (key === "log") return logLine(expected as string[], actual as string[]);
  const subject = key === "blackboard" ? name : t(`failure.${key}`);
  const shown = (value: unknown): string => (key === "leaves" && (value as string[]).join(", ")) || showValue(value);
  return t("failure.mismatch", { subject, expected: shown(expected), actual: shown(actual) });
}

/** Where a scenario failed, then a line for each reason. */
export function failureLines({ step, tick, mismatches, problems }: Failure): string[] {
  const heading = step === undefined ? t("failure.atStart") : t("failure.atStep", { step: step + 1, tick });
  return [heading, ...problems.map(problemMessage), ...mismatches.map(mismatchLine)];
}
