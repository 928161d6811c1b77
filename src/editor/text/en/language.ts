import { MESSAGES, type ProblemCode } from "../../../compiler/graph/messages.ts";
import { describeCause, describePlace, type ProblemValues, problem } from "../../../compiler/graph/problem.ts";
import { own } from "../../../compiler/graph/values.ts";
import { describeFileCause } from "../../../formats/statewood/problems.ts";
import type { Language } from "../text.ts";
import { en } from "./index.ts";
import { keys } from "./keys.ts";

/** The runtime's messages that name a key themselves, as they read beside the inspector. */
const CAUSES: Partial<Record<ProblemCode, (name: unknown) => string>> = {
  "assigns-const": (name) =>
    `"${name}" is a tuning value, so it is never assigned. Give its value at spawn, or turn off "${keys["field.const"]}".`,
  "task-misplaced": (name) =>
    `"${name}" is a task. Put the call in the "${keys["field.task"]}" of a state or an action.`,
  "not-a-task": () => `expected a call of a host function whose "${keys["field.returns"]}" is a task.`,
  "not-in-sense": (name) =>
    `"${keys["field.sense"]}" only looks at the world, so it cannot call ${name}(). Move that to "${keys["field.update"]}".`,
  "depends-on-place": (name) =>
    `a condition with "${keys["field.condition.every"]}" is reused everywhere, so it cannot read "${name}". Remove one.`,
};

/** Worded from the values, where the editor may have put labels for keys. Nothing for a code that is not the runtime's. */
function runtimeCause(code: string, values: ProblemValues): string | undefined {
  if (!Object.hasOwn(MESSAGES, code)) return undefined;
  const quoted = own(CAUSES, `${values.inner}`)?.(values["inner.name"]);
  return (
    own(CAUSES, code)?.(values.name) ??
    problem(code as ProblemCode, { path: [] }, quoted ? { ...values, cause: quoted } : values).message
  );
}

export const english: Language = {
  catalogue: en,
  plurals: new Intl.PluralRules("en"),
  place: describePlace,
  cause: (each) => describeFileCause(each) ?? runtimeCause(each.code, each.values) ?? describeCause(each),
  message: (each) => each.message,
};
