// The small pieces that generated code is spelt with. The agent's numbers are `n[b+k]`, its words `w[c+k]` and its
// other values `v[d+k]`.
//
// A graph's own text reaches the code in two ways only: as a literal, through `literal`, and in a name or a comment,
// through `label`. Neither lets it be anything else.

import type { PlanNode, PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import * as slots from "../../compiler/plan/slots.ts";
import { TOLERANCE } from "../../compiler/plan/time.ts";

export function literal(value: unknown): string {
  if (typeof value === "number") return value < 0 || Object.is(value, -0) ? `(-${-value})` : `${value}`;
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

export function label(text: string): string {
  return text.slice(0, 40).replace(/[^\p{ID_Continue}]/gu, "_");
}

/** `code` under a condition; nothing if there is no code. */
export function when(condition: string, code: string): string {
  return code && `if(${condition}){${code}}`;
}

export function join<T>(items: readonly T[], code: (item: T, at: number) => string, separator = ""): string {
  return items.map(code).join(separator);
}

/** Those of the parts that there are. */
export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("");
}

export const slot = (at: number): string => `n[b+${at}]`;
export const word = (at: number): string => `w[c+${at}]`;
export const other = (at: number): string => `v[d+${at}]`;

export const TIME = "n[b]";
export const MODE = "w[c+4]" satisfies `w[c+${typeof slots.MODE}]`;

export const hasPassed = (at: number): string => `${TIME}>=${slot(at)}-${TOLERANCE}`;
export const nodeRef = ({ index }: PlanNode): string => `nodes[${index}]`;
export const transitionRef = (transition: PlanTransition): string =>
  `${nodeRef(transition.source)}.transitions[${transition.source.transitions.indexOf(transition)}]`;
export const resultOf = ({ lane }: PlanState): string => `(${word(lane)}&${slots.RESULT_MASK})`;
export const isActive = (node: PlanNode): string =>
  node.kind === "state"
    ? `${word(node.lane)}>>${slots.RESULT_BITS}===${node.index + 1}`
    : `${isActive(node.state)}&&${word(node.runningSlot)}!==0`;

/** A plan that has such a part says that it needs the interpreter, and is never generated. */
export function notGenerated(part: { op: string } | { kind: string }): never {
  throw new SyntaxError(`No code is generated for "${"op" in part ? part.op : part.kind}"`);
}
