import type { ProblemCode } from "../graph/messages.ts";
import type { ProblemValues } from "../graph/problem.ts";
import type { Candidates } from "../graph/report.ts";
import type { Type } from "../graph/value-types.ts";
import type { Signature } from "./builtins.ts";
import type { Claim, Expression, HostFunction, Local, ObjectField, OwnerQuestion, Statement } from "./code.ts";
import type { CallSyntax, NameSyntax, Operator, Span, StatementSyntax, Syntax } from "./syntax.ts";

/** A named condition, a query or a curve. They share one set of names, which stops at a link's edge. */
export interface Defined extends Signature {
  origin: "condition" | "query" | "curve";
}

/** Where a name is declared. An event, a node or a claim is named in quotes. */
export type Origin =
  | "local"
  | "parameter"
  | "context"
  | "blackboard"
  | Defined["origin"]
  | "host"
  | "builtin"
  | "field"
  | "member"
  | "event"
  | "claim"
  | "tag"
  | "node";

/** Hears what the checker finds, for the tools that need more than the checked code. */
export interface Observer {
  /** A name that `Scope.value` did not know. An undeclared one has the origin that a declaration would give it. */
  name(syntax: NameSyntax, origin: Origin): void;
  /** A field of an object, whether or not its type has it. `type` is absent where the object's type is not known. */
  member?(syntax: NameSyntax, type: string | undefined): void;
  /** A local's name, where it is declared and wherever it is used. */
  local(syntax: NameSyntax, local: Local): void;
  call(call: CallSyntax, origin: Origin, signature: Signature | undefined): void;
  /** Returns the expression that checking goes on with. */
  expression(syntax: Syntax, expression: Expression): Expression;
  statement(syntax: StatementSyntax): void;
  /** The type of an operation that has an operand of unknown type. */
  operate?(operator: Operator, left: Type, right: Type, span: Span): Type;
}

/** All that the checker may know about the place where some text is written. */
export interface Scope {
  readonly observer?: Observer;
  /** The statements are a `sense`. */
  readonly sensing: boolean;
  /** The statements are a task's preview. */
  readonly inTask: boolean;
  /** What the ids of this graph's nodes start with, inside a link. */
  readonly prefix: string;
  /** The locals that can be seen from the code being checked, outermost first. The checker adds and removes them. */
  readonly locals: Local[];

  report(code: ProblemCode, span: Span, values?: ProblemValues, candidates?: Candidates): void;
  /** Checks one term, counting it against the limits on expansion. */
  term<T extends Expression | Statement>(check: () => T): T;

  /** A parameter, or a variable of a context or the blackboard. */
  value(name: NameSyntax): Expression | undefined;
  /** `stateTime` or `stateTicks`. */
  stateClock(name: NameSyntax): Expression;
  previousState(name: NameSyntax): Expression;
  /** Says that a built-in value differs from place to place. */
  readsPlace(name: NameSyntax): void;

  condition(name: string): Defined | undefined;
  readCondition(name: NameSyntax, args: Expression[]): Expression;
  host(name: string): HostFunction | undefined;
  preview(name: NameSyntax): Expression | Statement[] | undefined;

  /** The fields that a call of `raise` gives its values to. */
  payload(event: string, call: CallSyntax): Signature["params"];
  readonly fields: ReadonlyMap<string, Type>;
  /** The fields of a declared type; nothing if the type is unknown. */
  fieldsOf(type: string): ReadonlyMap<string, ObjectField> | undefined;
  /** Nothing unless the graph gives its owner a type. */
  owner(): OwnerQuestion | undefined;
  /** A node's index; `null` for one that is disabled. */
  node(id: string): number | null | undefined;

  claim(name: string): Claim | undefined;

  known(sort: "values" | "functions" | "nodes" | "claims"): string[];
}

/** Declares a local, which hides every other value of its name until `inBlock` ends. */
export function declareLocal(scope: Scope, syntax: NameSyntax, type: Type, isLet = false): Local {
  const local = { name: syntax.name, type, index: scope.locals.length, isLet };
  scope.locals.push(local);
  scope.observer?.local(syntax, local);
  return local;
}

/** The locals that `check` declares end with it. */
export function inBlock<T>({ locals }: Scope, check: () => T): T {
  const { length } = locals;
  const checked = check();
  locals.length = length;
  return checked;
}

export function findLocal(scope: Scope, syntax: NameSyntax): Expression | undefined {
  const local = scope.locals.filter(({ name }) => name === syntax.name).pop();
  if (local) scope.observer?.local(syntax, local);
  return local && { op: "local", local, type: local.type };
}
