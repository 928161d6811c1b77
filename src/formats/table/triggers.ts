// A trigger that says more than a name: `hp < 3`, `not Saw`, `Saw, Heard` or `IsNear()`.
import { readsAsCondition } from "../statechart/typed-conditions.ts";

const QUOTED = /('[^']*'|"[^"]*"|“[^”]*”)/;
const KEYWORD = /(?<![^\s(])not(?=[\s(])|(?<=\s)(?:and|or)(?=\s)/gi;
const COMMA = /[,，、]/g;
const MORE = /[&|]|\s(?:并且|而且|且|或者|或)\s|[(（][)）]$/;

/** The text of the condition, if the trigger is one. `isList` if it has commas, which are taken for "or". */
export function conditionIn(trigger: string): { text: string; isList: boolean } | undefined {
  const parts = trigger.split(QUOTED);
  const code = parts.filter((_, at) => at % 2 === 0).join("''");
  const isList = code.search(COMMA) >= 0;
  if (!isList && code.search(KEYWORD) < 0 && !MORE.test(code) && !readsAsCondition(trigger)) return undefined;
  const respelt = (part: string): string => part.replace(KEYWORD, (word) => word.toLowerCase()).replace(COMMA, " || ");
  return { text: parts.map((part, at) => (at % 2 === 0 ? respelt(part) : part)).join(""), isList };
}
