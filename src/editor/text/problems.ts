import type { Place, Problem } from "../../runtime/graph/problem.ts";
import { currentLanguage } from "./text.ts";

export function problemPlace(place: Place): string {
  return currentLanguage().place(place);
}

/** What is wrong and how to mend it, without the place. */
export function problemCause(problem: Problem): string {
  return currentLanguage().cause(problem);
}

export function problemMessage(problem: Problem): string {
  return currentLanguage().message(problem);
}
