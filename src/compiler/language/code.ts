// Expressions and statements once checked: every name resolved, every type known.
import type { Curve, Result } from "../graph/types.ts";
import { NULL, parseType, type Type, UNKNOWN } from "../graph/value-types.ts";
import type { Signature } from "./builtins.ts";
import type { Operator, Span } from "./syntax.ts";

/** An entry of the blackboard, or of a node's context. */
export interface Variable {
  name: string;
  /** The id of the node whose context it is in. */
  node: string | undefined;
  type: Type;
  initial: unknown;
  isConst: boolean;
  /** It is the item of the `each` at `node`, which alone gives it a value. */
  isItem?: true;
  /** Its old names, from every file that declares it. */
  formerly?: readonly string[];
  /** Its index among a group's shared values, or -1. */
  shared: number;
  slot: number;
  /** For a const or a context variable, the slot that says whether it was ever given a value; else -1. */
  givenSlot: number;
}

/** A name that code gives to a value for a while: by `let`, or to each item of a list in turn. */
export interface Local {
  name: string;
  type: Type;
  /** Its place among the locals of its text. Each text has its own, as it has its own parameters. */
  index: number;
  /** Only one that `let` declares can be assigned. */
  isLet: boolean;
}

export interface HostFunction extends Signature {
  name: string;
  index: number;
  returns: Type | "task" | undefined;
  /** It comes from a shared file, and at most a preview calls it, so a game need not supply it. */
  isOptional?: boolean;
}

/** A field of a declared type. It is asked of the game as a function called `Actor.hp`, whose argument is the object. */
export interface ObjectField extends HostFunction {
  typeName: string;
  key: string;
  returns: Type;
  /** Its values when there is no game, by the object's name. */
  previews: Map<string, unknown>;
}

/** What the owner is called when there is no game. */
export const OWNER_NAME = "self";

/** `self`, which is asked of the game as a function with no parameters. */
export interface OwnerQuestion extends HostFunction {
  isOwner: true;
  returns: Type;
}

/** A duration that is evaluated when it starts. Its two slots hold when it is due, and how long it is. */
export interface Clock {
  /** Names it in a snapshot. Where an edit changed the key, `position` finds it instead. */
  key: string;
  position: string;
  /** Where on its state it is written. */
  hook: string;
  list?: "transitions" | "timers";
  item?: number;
  seconds: Expression;
  slot: number;
}

/** What a named condition or a query with `every` keeps, and when that runs out. */
export interface Cache extends Clock {
  /** For a query: the candidates that were not ruled out, best first. */
  result: Variable;
  /** For a query: the total of each of those. */
  totals?: Variable;
}

/** Something that only so many members of a squad may hold at once. */
export interface Claim {
  name: string;
  limit: Expression;
}

/** A query, as it is meant where it is read. The candidate is the parameter after those that it declares. */
export interface QueryCode {
  /** With the prefix of the link that it is declared in. */
  name: string;
  itemType: Type;
  candidates: Expression;
  where: Expression[];
  scores: { value: Expression; curve: Curve | undefined; weight: Expression | undefined }[];
  isProduct: boolean;
  keep: { item: Expression; bonus: Expression } | undefined;
  every: { seconds: Expression; cache: Cache } | undefined;
}

/** What code asks of a query: its winner, or what the built-in function of that name gives. */
export type QueryForm = "winner" | "found" | "scoreOf" | "ranked";

export interface HostCall<Preview> {
  host: HostFunction;
  args: Expression[];
  preview: Preview | undefined;
}

/** An operator on vectors or lists works on their parts; the prefix saves asking what a value is. */
export type TypedOperator =
  Operator | "parts==" | "parts!=" | "vector+" | "vector-" | "vector*" | "*vector" | "vector/";

export type MathFunction =
  | "abs"
  | "min"
  | "max"
  | "clamp"
  | "floor"
  | "ceil"
  | "round"
  | "sqrt"
  | "pow"
  | "vec"
  | "length"
  | "count"
  | "distance"
  | "dot"
  | "normalize"
  | "lerp"
  | "vectorLerp"
  | "sign"
  | "sin"
  | "cos"
  | "atan2"
  | "exp"
  | "angle";

/** The first argument is the list or the map. `keys` is what `in` makes of a map, and `lookup` is `map[key]`. */
export type CollectionFunction = "append" | "without" | "reverse" | "contains" | "keys" | "lookup";

export type LoopFunction = "any" | "all" | "count" | "filter" | "sum" | "best";

/** Where an interpreter may keep what it has made of a term, to run it untraced and traced. No part of the plan. */
interface Prepared {
  plain?: unknown;
  watched?: unknown;
}

/** `start` and `end` are its offsets in the text that it was written in, if it was written at all. */
export type Expression = Prepared & { type: Type; start?: number; end?: number } & (
    | { op: "constant"; value: unknown }
    | { op: "variable"; variable: Variable }
    | { op: "parameter"; index: number }
    | { op: "dt" | "time" | "tick" | "taskTime" | "fromState" | "toState" | "eventName" }
    | { op: "random" }
    | { op: "stateTime" | "stateTicks" | "active" | "previousState"; node: number }
    | { op: "tagged"; tag: Expression }
    | { op: "activeById"; prefix: string; id: Expression }
    | { op: "field"; name: string }
    | { op: "taken"; claim: Claim; key: Expression | undefined }
    | { op: "not"; operand: Expression }
    | { op: "chain"; first: Expression; rest: { operator: TypedOperator; operand: Expression }[] }
    | { op: "choice"; test: Expression; yes: Expression; no: Expression }
    | { op: "self"; question: OwnerQuestion }
    | { op: "member"; object: Expression; field: ObjectField }
    | { op: "axis"; vector: Expression; axis: number }
    | { op: "index"; list: Expression; index: Expression }
    | { op: "math"; name: MathFunction; args: Expression[] }
    | { op: "local"; local: Local }
    | { op: "list"; items: Expression[] }
    | { op: "collection"; name: CollectionFunction; args: Expression[] }
    | { op: "loop"; name: LoopFunction; item: Local; itemSpan: Span; list: Expression; body: Expression }
    /** The map with `value` under `key`. `value` may read what was there before, as `held`. */
    | { op: "put"; map: Expression; key: Expression; held: Local; value: Expression }
    | { op: "linkArgument"; body: Expression }
    | { op: "condition"; name: string; args: Expression[]; body: Expression; cache: Cache | undefined }
    | { op: "query"; query: QueryCode; args: Expression[]; form: QueryForm }
    | { op: "curve"; name: string; points: Curve; x: Expression }
    | ({ op: "host" } & HostCall<Expression>)
  );

/** An event and its payload. */
interface Sending {
  name: Expression;
  fields: { name: string; value: Expression }[];
}

export type Statement = Prepared &
  (
    | { op: "assign"; variable: Variable; value: Expression }
    | { op: "if"; branches: { test: Expression; body: Statement[] }[]; otherwise: Statement[] }
    | { op: "let" | "assignLocal"; local: Local; value: Expression }
    | { op: "for"; item: Local; list: Expression; body: Statement[] }
    | { op: "discard"; value: Expression }
    | ({ op: "call" } & HostCall<Statement[]>)
    | { op: "log"; args: Expression[] }
    | ({ op: "raise" } & Sending)
    | ({ op: "tell" } & Sending)
    | { op: "finish"; result: Result }
  );

export function keptVariables({ result, totals }: Cache): Variable[] {
  return totals ? [result, totals] : [result];
}

/** A copy with the offsets of where it is written. */
export function placed(expression: Expression, { start, end }: Span): Expression {
  return { ...expression, start, end };
}

export function constant(value: number | string | boolean | null): Expression {
  return { op: "constant", value, type: value === null ? NULL : parseType(typeof value) };
}

/** Stands where an error was reported. A plan that holds one never runs. */
export const BROKEN: Expression = { op: "constant", value: undefined, type: UNKNOWN };
