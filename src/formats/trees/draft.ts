// Tree nodes that have no id yet, and the patterns that say what no single kind of node does.
import type { Amount, Literal, Result, TreeNode } from "../../compiler/graph/types.ts";
import { isName, quote } from "../../compiler/language/tokens.ts";

export interface Draft extends Omit<TreeNode, "id" | "child" | "children"> {
  /** What the id is made from. A node that is only part of a pattern has none. */
  name?: string;
  position?: { x: number; y: number };
  child?: Draft;
  children?: Draft[];
}

export function sequence(...children: Draft[]): Draft {
  return { kind: "sequence", children };
}

export function selector(...children: Draft[]): Draft {
  return { kind: "selector", children };
}

/** Ends when the first of its children succeeds. */
export function race(children: Draft[]): Draft {
  return { kind: "parallel", need: 1, children };
}

export function opposite(result: Result): Result {
  return result === "success" ? "failure" : "success";
}

export function condition(when: string): Draft {
  return { kind: "condition", when };
}

export function run(...statements: string[]): Draft {
  const enter = joined(statements);
  return enter ? { kind: "action", enter } : { kind: "action" };
}

export function constant(result: Result): Draft {
  return result === "success" ? run() : run("fail()");
}

export function joined(statements: readonly string[]): string {
  return statements.filter(Boolean).join("; ");
}

export function not(when: string): string {
  return isName(when) ? `!${when}` : `!(${when})`;
}

/** Unlike `finishWhen`, this interrupts nothing when the condition already holds. */
export function waitUntil(when: string): Draft {
  return { kind: "repeat", until: "success", child: condition(when) };
}

/** Gives `result` in place of starting the child, if `when` holds at the start. */
export function unless(when: string, result: Result, child: Draft, statements = ""): Draft {
  if (result === "success") {
    return selector(statements ? sequence(condition(when), run(statements)) : condition(when), child);
  }
  return sequence(statements ? selector(condition(not(when)), run(statements, "fail()")) : condition(not(when)), child);
}

/** Runs the child for as long as `when` holds, and then gives `result`. */
export function during(when: string, result: Result, child: Draft): Draft {
  if (result === "failure") return { kind: "guard", when, child };
  return { ...selector(condition(not(when)), child), reactive: true };
}

/** Runs statements when the child ends, and then succeeds. */
export function noting(child: Draft, onSuccess: string, onFailure: string): Draft {
  return selector(onSuccess ? sequence(child, run(onSuccess)) : child, run(onFailure));
}

/** Runs statements when the child ends, and keeps its result. */
export function after(child: Draft, onSuccess: string, onFailure: string): Draft {
  if (onFailure) return noting(child, onSuccess, joined([onFailure, "fail()"]));
  return onSuccess ? sequence(child, run(onSuccess)) : child;
}

/** Keeps in a boolean whether the child succeeded, and then succeeds. */
export function recording(child: Draft, variable: string): Draft {
  const { when, ...rest } = child;
  if (child.kind === "condition") return { ...rest, kind: "action", enter: `${variable} = ${when}` };
  return noting(child, `${variable} = true`, `${variable} = false`);
}

export function remembering(context: Record<string, Literal>, node: Draft): Draft {
  return { ...node, context };
}

export function spell(value: Literal): string {
  return typeof value === "string" ? quote(value) : String(value);
}

export function toSeconds(milliseconds: Amount): Amount {
  return typeof milliseconds === "number" ? milliseconds / 1000 : `${milliseconds} / 1000`;
}
