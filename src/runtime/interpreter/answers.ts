// What game code may return, and what each answer means.
import type { Phrase } from "../../compiler/graph/phrases.ts";
import { refuse, show } from "../../compiler/graph/report.ts";
import { printType, type Type, toValue } from "../../compiler/graph/value-types.ts";
import type { HostFunction } from "../../compiler/language/code.ts";
import { FAILURE, type Outcome, outcomeOf, SUCCESS } from "../../compiler/plan/outcome.ts";

/** Text that says how something went. Other libraries put their own name before it, as in `mistreevous.failed`. */
const OUTCOME_WORD =
  /^(\w+\.)?(run+ing|suc+e(s+(ful)?|ed|eded)|fail(ed|ure)?|err(or)?|blocked|pending|waiting|busy|cancel+ed|aborted|interrupted|time(d.?)?out|invalid|ok|done|complete(d)?|finished|true|false|yes|no|成功|失败|错误|运行中)$/i;

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === "function";
}

export function refuseAnswer(name: string, answer: unknown, expected: Phrase, type?: string): never {
  const found = isPromise(answer)
    ? "a-promise"
    : answer instanceof Error
      ? `Error(${show(answer.message)})`
      : show(answer);
  refuse("bad-answer", { path: [] }, { name, found, expected, ...(type && { type }) });
}

function tellsOutcome(answer: unknown): boolean {
  return answer instanceof Error || (typeof answer === "string" && OUTCOME_WORD.test(answer));
}

/** Where the answer decides nothing unless it is a status. Most pass, since a short function returns its last value by accident. */
export function checkOptionalStatus(name: string, answer: unknown): void {
  if (!outcomeOf(answer) && tellsOutcome(answer)) refuseAnswer(name, answer, "optional-status");
}

/** Where any answer but `"running"` ends the work, so that text which is not a status would pass for a success. */
export function checkStatus(name: string, answer: unknown): void {
  if (answer instanceof Error || (typeof answer === "string" && !outcomeOf(answer)))
    refuseAnswer(name, answer, "any-status");
}

/** The result of work that has ended with this answer. A promise settles once, so it cannot say `"running"`. */
export function endedAs(name: string, answer: unknown, wasAwaited: boolean): Outcome {
  if (wasAwaited && answer === "running") refuseAnswer(name, answer, "any-result");
  checkStatus(name, answer);
  return answer === false || answer === "failure" ? FAILURE : SUCCESS;
}

/** Any value is a boolean, as in an `if`, except those that are true there whatever they mean. */
export function toBoolean(name: string, answer: unknown): boolean {
  if (isPromise(answer) || tellsOutcome(answer)) refuseAnswer(name, answer, "of-type", "boolean");
  return Boolean(answer);
}

/** The game's answer as a value of the declared type. */
export function fitAnswer({ name, returns }: HostFunction, answer: unknown): unknown {
  if (returns === undefined) return undefined;
  const type = returns as Type;
  if (type.kind === "boolean" || type.kind === "flag") return toBoolean(name, answer);
  const value = toValue(type, answer);
  return value === undefined ? refuseAnswer(name, answer, "of-type", printType(type)) : value;
}
