import { describeFileCause } from "../../../formats/statewood/problems.ts";
import { describeCause, describePlace } from "../../../runtime/graph/problem.ts";
import type { Language } from "../text.ts";
import { en } from "./index.ts";

export const english: Language = {
  catalogue: en,
  plurals: new Intl.PluralRules("en"),
  place: describePlace,
  cause: (problem) => describeFileCause(problem) ?? describeCause(problem),
  message: (problem) => problem.message,
};
