// The code written on a node. Most of it cannot throw, and is not guarded.

import type { Clock, Expression, Statement } from "../../compiler/language/code.ts";
import { HAS_FINISHED } from "../../compiler/plan/mode.ts";
import { outcomeOf } from "../../compiler/plan/outcome.ts";
import type { PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import { stateTag } from "../../compiler/plan/slots.ts";
import { assignment, hostCall, setClock, value } from "./expressions.ts";
import type { CodeWriter } from "./source.ts";
import { join, label, literal, MODE, nodeRef, notGenerated, when, word } from "./text.ts";

/** Where code is written: its key, and for an item of a list, the list and the index. */
export type Hook = [node: PlanNode, key: string, list?: string, item?: number];

/** The first result stands. */
export function finish(state: PlanState, outcome: number | string): string {
  return when(`${word(state.lane)}===${stateTag(state)}`, `${word(state.lane)}+=${outcome};${MODE}|=${HAS_FINISHED};`);
}

export function guarded(source: CodeWriter, [node, ...where]: Hook, code: string, onThrow: string): string {
  const place = join(where, (each) => (each === undefined ? "" : `,${literal(each)}`));
  const ref = source.constant(`node_${label(node.id)}_${node.index}`, nodeRef(node));
  return `try{run.node=${ref};${code}}catch(e){caught(run,e,${ref}${place});${onThrow}}`;
}

function statement(source: CodeWriter, each: Statement, node: PlanNode): string {
  switch (each.op) {
    case "assign":
      return `${assignment(source, each.variable, each.value)};`;
    case "if":
      return `${join(each.branches, ({ test, body }) => `if(${value(source, test)}){${block(source, body, node)}}else `)}{${block(source, each.otherwise, node)}}`;
    case "call": {
      const answer = source.local();
      const watch = `watchPromise(run.agent,${answer},${nodeRef(node)},${literal(each.host.name)});`;
      return when(`(${answer}=${hostCall(source, each, [])})!==undefined`, watch);
    }
    case "discard":
      return `${value(source, each.value)};`;
    case "log": {
      const { effects } = source;
      const call = `log(run,[${each.args.map((part) => value(source, part))}]);`;
      source.throwers++;
      return effects === source.effects ? when("logs", call) : call;
    }
    case "finish":
      return node.kind === "state" ? finish(node, outcomeOf(each.result)) : `run.ending||=${outcomeOf(each.result)};`;
    case "raise": {
      const name = value(source, each.name);
      const fields = each.fields.map((field) => `[${literal(field.name)},${value(source, field.value)}]`);
      return `raise(run.agent,${name}${fields.length > 0 ? `,[${fields}]` : ""});`;
    }
    default:
      return notGenerated(each);
  }
}

function block(source: CodeWriter, statements: readonly Statement[], node: PlanNode): string {
  return join(statements, (each) => statement(source, each, node));
}

/** Guards what `write` gives, if that may throw. */
export function guardedIfNeeded(source: CodeWriter, hook: Hook, write: () => string, onThrow: string): string {
  const { throwers } = source;
  const code = write();
  return throwers === source.throwers ? code : guarded(source, hook, code, onThrow);
}

export function perform(source: CodeWriter, statements: readonly Statement[], hook: Hook, onThrow = ""): string {
  return guardedIfNeeded(source, hook, () => block(source, statements, hook[0]), onThrow);
}

/** Works out an expression, and hands its code to `use`, which must use it once and first. */
export function using(
  source: CodeWriter,
  expression: Expression | undefined,
  hook: Hook,
  use: (code: string) => string,
): string {
  if (!expression) return use(hook[1] === "score" ? "1" : "true");
  const { throwers } = source;
  const code = value(source, expression);
  if (throwers === source.throwers) return use(code);
  const result = source.local();
  const fallback = expression.type.kind === "number" ? 0 : hook[1] === "canExit";
  return guarded(source, hook, `${result}=${code};`, `${result}=${fallback};`) + use(result);
}

export function startClock(source: CodeWriter, clock: Clock, state: PlanState): string {
  return using(
    source,
    clock.seconds,
    [state, clock.hook, clock.list, clock.item],
    (seconds) => `${setClock(clock.slot, seconds)};`,
  );
}
