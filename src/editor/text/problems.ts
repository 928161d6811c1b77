import { explainFinding, type Finding } from "../../analysis/checker/finding.ts";
import type { Place, Problem } from "../../runtime/graph/problem.ts";
import { currentLanguage, t } from "./text.ts";

/** One of the checker's warnings, where it stands among the problems. */
export type FoundProblem = Problem & { finding?: Finding };

export function findingCause(finding: Finding): string {
  return explainFinding(finding, (key, values) => t(`finding.${key}`, values));
}

export function problemPlace(place: Place): string {
  return currentLanguage().place(place);
}

/** What is wrong and how to mend it, without the place. */
export function problemCause(problem: FoundProblem): string {
  return problem.finding ? findingCause(problem.finding) : currentLanguage().cause(problem);
}

export function problemMessage(problem: FoundProblem): string {
  return problem.finding
    ? `${problemPlace(problem.place)}: ${problemCause(problem)}`
    : currentLanguage().message(problem);
}
