import type { ProblemCode } from "../../../compiler/graph/messages.ts";
import { describeCause, describePlace, ENGLISH, wordCause } from "../../../compiler/graph/problem.ts";
import { FILE_MESSAGES } from "../../../formats/statewood/problems.ts";
import type { Language } from "../text.ts";
import { en } from "./index.ts";
import { keys } from "./keys.ts";

/** The runtime's messages that name a key themselves, as they read beside the inspector. */
const CAUSES: Partial<Record<ProblemCode, string>> = {
  "assigns-const": `"{name}" is a tuning value, so it is never assigned. Give its value at spawn, or turn off "${keys["field.const"]}".`,
  "task-misplaced": `"{name}" is a task. Put the call in the "${keys["field.task"]}" of a state or an action.`,
  "not-a-task": `expected a call of a host function whose "${keys["field.returns"]}" is a task.`,
  "not-in-sense": `"${keys["field.sense"]}" only looks at the world, so it cannot call {name}(). Move that to "${keys["field.update"]}".`,
  "query-depends-on-place": `a query with "${keys["field.condition.every"]}" is reused everywhere, so it cannot read "{name}". Remove one, or read the root's context.`,
  "depends-on-place": `a condition with "${keys["field.condition.every"]}" is reused everywhere, so it cannot read "{name}". Remove one.`,
};

const WORDING = { ...ENGLISH, messages: { ...ENGLISH.messages, ...FILE_MESSAGES, ...CAUSES } };

const VERB = /(?<!\{)\b(is|are|can)\b/gi;
/** With one of these, a "not" beside the verb could deny only a part of the sentence. */
const QUALIFIER = /(?<!\{)\b(that|who|which|when|while|if|but|or|not|never|all|(any|some|every|no)\w*)\b/i;

function negate(sentence: string): string | undefined {
  // "and" may join blanks, as in "within {range} and {angle}", but not claims.
  const isPlain =
    sentence.match(VERB)?.length === 1 && !QUALIFIER.test(sentence) && !/\band (?!\{\w+\}$)/.test(sentence);
  return isPlain ? sentence.replace(VERB, (verb) => (/can/i.test(verb) ? `${verb}not` : `${verb} not`)) : undefined;
}

export const english: Language = {
  catalogue: en,
  plurals: new Intl.PluralRules("en"),
  negate,
  place: describePlace,
  // Worded again from the values, where the editor may have put labels for keys.
  cause: (each) => wordCause(WORDING, each.code, each.values) ?? describeCause(each),
  message: (each) => each.message,
};
