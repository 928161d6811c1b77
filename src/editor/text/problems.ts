import { explainFinding, type Finding } from "../../analysis/checker/finding.ts";
import type { Place, Problem, ProblemValues } from "../../compiler/graph/problem.ts";
import { own } from "../../compiler/graph/values.ts";
import { choiceLabel, keyLabel, labelledPlace } from "./key-labels.ts";
import { currentLanguage, t, typeLabel } from "./text.ts";

/** One of the checker's warnings, where it stands among the problems; or a link, with what is `unreadable` in its file. */
export type FoundProblem = Problem & { finding?: Finding; unreadable?: readonly Problem[] };

/** For each kind of problem, the values that are keys of the file. */
const KEY_VALUES: Readonly<Record<string, readonly string[]>> = {
  "keys-conflict": ["first", "second"],
  "needs-key": ["first", "second"],
  "needs-either": ["first", "second"],
  "polled-only": ["name"],
  "ignored-key": ["name"],
  "missing-key": ["name"],
  "already-holds": ["name"],
  "links-disagree": ["key"],
};

/** The label of a key that a problem names, perhaps with a choice. The problem is at that key, at a key beside it, or at what holds them. */
function labelIn({ code, place, values }: Problem, written: string): string {
  const [key = "", choice] = written.split(": ");
  const isAtKey = own(KEY_VALUES, code)?.some((name) => values[name] === place.path.at(-1));
  const holder = isAtKey ? { ...place, path: place.path.slice(0, -1) } : place;
  const label = keyLabel(key, holder);
  return choice ? `${label}: ${choiceLabel(choice, { ...holder, path: [...holder.path, key] })}` : label;
}

function labelledValues(problem: Problem): ProblemValues {
  const { code, values } = problem;
  const labels = (own(KEY_VALUES, code) ?? []).map((name) => [name, labelIn(problem, `${values[name]}`)]);
  return { ...values, ...Object.fromEntries(labels) };
}

let sayValues = (values: ProblemValues): ProblemValues => values;

/** The checker writes ranges as code, and nodes by their ids. Only the open file knows how the canvas says them. */
export function sayValuesWith(say: typeof sayValues): void {
  sayValues = say;
}

export function findingCause(finding: Finding): string {
  const { type } = finding.values;
  const named: ProblemValues = type === undefined ? {} : { type: typeLabel(String(type)) };
  return explainFinding(finding, (key, values) => t(`finding.${key}`, { ...sayValues(values), ...named }));
}

export function problemPlace(place: Place): string {
  // A place with a line is in a file's text, which has the keys themselves.
  return currentLanguage().place(place.line === undefined ? labelledPlace(place) : place);
}

/** What is wrong and how to mend it, without the place. */
export function problemCause(problem: FoundProblem): string {
  if (problem.unreadable) {
    const reason = problem.unreadable.map(problemMessage).join(" ") || t("files.denied");
    return t("file.linkUnreadable", { name: problem.values.name!, reason });
  }
  if (problem.finding) return findingCause(problem.finding);
  const values = problem.place.line === undefined ? labelledValues(problem) : problem.values;
  return currentLanguage().cause({ ...problem, values });
}

export function problemMessage(problem: FoundProblem): string {
  const place = problemPlace(problem.place);
  if (!place || problem.place.line !== undefined) return currentLanguage().message(problem);
  return t("problems.placed", { place, cause: problemCause(problem) });
}
