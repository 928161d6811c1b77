import type { ProblemCode } from "../graph/messages.ts";
import type { ProblemValues } from "../graph/problem.ts";
import type { Candidates } from "../graph/report.ts";
import type { Type } from "../graph/value-types.ts";
import type { Signature } from "./builtins.ts";
import type { Expression, HostFunction, Statement } from "./code.ts";
import type { CallSyntax, NameSyntax, Span } from "./syntax.ts";

/** All that the checker may know about the place where some text is written. */
export interface Scope {
  /** The statements are a `sense`. */
  readonly sensing: boolean;
  /** The statements are a task's preview. */
  readonly inTask: boolean;
  /** What the ids of this graph's nodes start with, inside a link. */
  readonly prefix: string;

  report(code: ProblemCode, span: Span, values?: ProblemValues, candidates?: Candidates): void;
  /** Checks one term, counting it against the limits on expansion. */
  term<T extends Expression | Statement>(check: () => T): T;

  /** A parameter, or a variable of a context or the blackboard. */
  value(name: NameSyntax): Expression | undefined;
  /** `stateTime` or `stateTicks`. */
  stateClock(name: NameSyntax): Expression;
  /** Says that a built-in value differs from place to place. */
  readsPlace(name: NameSyntax): void;

  condition(name: string): Signature | undefined;
  readCondition(name: NameSyntax, args: Expression[]): Expression;
  host(name: string): HostFunction | undefined;
  preview(name: NameSyntax): Expression | Statement[] | undefined;

  /** The fields that a call of `raise` gives its values to. */
  payload(event: string, call: CallSyntax): Signature["params"];
  readonly fields: ReadonlyMap<string, Type>;
  /** A node's index; `null` for one that is disabled. */
  node(id: string): number | null | undefined;

  known(sort: "values" | "functions" | "nodes"): string[];
}
