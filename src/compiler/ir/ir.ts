// The form between a plan and a language: typed procedures with `if`, `switch`, `while` and `return`. It has no
// closures, exceptions, recursion, `break` or `continue`, so that any engine's language can spell it.
import type { Type } from "../graph/value-types.ts";
import type { HostFunction, Variable } from "../language/code.ts";
import type { PlanNode } from "../plan/plan.ts";
import type { Attempt, LibraryCall, Operation } from "./operations.ts";

/**
 * A `number` is a double, and an `int` has 32 bits or more. A `vector` is three doubles in one value: arithmetic works
 * on the parts, so one is made only to be handed over or kept in a list. A list or a map never changes. A list of one
 * type of object may stand for a list of refs, and an empty list of `unknown` for any list.
 */
export type IrType =
  | Type
  | { readonly kind: "int" }
  /** These three are the library's own, and may be none. */
  | { readonly kind: "event" }
  | { readonly kind: "task" }
  /** What a claim is held for. A claim without a key is held for `true`, and has no `of`. */
  | { readonly kind: "key"; readonly of: Type | undefined }
  /** A list or a map, which may be one that nothing else holds, and so can be changed in place. */
  | { readonly kind: "draft"; readonly of: Type };

export const INT: IrType = { kind: "int" };
export const EVENT: IrType = { kind: "event" };
export const TASK: IrType = { kind: "task" };

/** The list or the map that a draft holds. Any other type stays as it is. */
export function plainType(type: IrType): IrType {
  return type.kind === "draft" ? type.of : type;
}

interface Named {
  /** Words for a printer to make a name from. They may hold any of a graph's text, and need not be unique. */
  name: string;
  type: IrType;
}

/** It is in scope from its `let` or `attempt` to the end of that block. Blocks that lie apart may declare the same one. */
export interface Local extends Named {
  storage: "local";
  isMutable: boolean;
}

/** A part of an agent. States that are never active together share theirs. */
export interface Field extends Named {
  storage: "field";
  /** Its place among the agent's fields, by which the tables name it. */
  id: number;
  /** Where a row of the interpreter has it. */
  bank: "number" | "word" | "value";
  slot: number;
  /** `undefined` is the type's default, or none. */
  initial: unknown;
}

/**
 * Working memory for one call into an agent. It starts as its type's default. Agents may share it, as long as a call
 * that game code makes in the middle of another has its own.
 */
export interface Scratch extends Named {
  storage: "scratch";
}

/** Scratch that the library reads or writes too. */
export interface Register extends Named {
  storage: "register";
  /**
   * - `dt`: the library sets it before each call, to the seconds of a tick or a frame, and otherwise to 0.
   * - `event`: the one that is being delivered, or none.
   * - `ending`: how the action that is running has been told to end. Game code may set it, if it is 0.
   * - `refusedBy`, `refusedTransition`: after a refused `goTo`, the index of the node, and of its transition or -1.
   */
  name: "dt" | "event" | "ending" | "refusedBy" | "refusedTransition";
}

export type Storage = Local | Field | Scratch | Register;

/** Scratch with elements. */
export interface Buffer extends Named {
  length: number;
}

/** What an operation is about, where that is known as the graph is built. */
export interface Subject {
  node?: PlanNode;
  host?: HostFunction;
  variable?: Variable;
  /** Of a claim, a payload's field, a hook or a problem. */
  name?: string;
  /** Of a payload's fields. */
  names?: readonly string[];
}

/**
 * Only `library` and `call` have effects. Operands are worked out from left to right. A constant of `undefined` is none,
 * and a list or a map is spelt as a graph's values are. `place` is the index of the graph's code for which a call is
 * made, in case that reports an error. A call that gives nothing has the type `unknown`.
 */
export type Value = { type: IrType } & (
  | { op: "constant"; value: unknown }
  | { op: "read"; from: Storage }
  | { op: "element"; buffer: Buffer; index: Value }
  | { op: "apply"; name: Operation; args: readonly Value[]; subject?: Subject }
  | { op: "library"; name: LibraryCall; args: readonly Value[]; subject?: Subject; place?: Value }
  | { op: "call"; procedure: Procedure; args: readonly Value[] }
);

export interface Case {
  values: readonly number[];
  body: Block;
}

/**
 * How long the graph needs a list that the game answers with. With "borrow", it is gone through before any host function
 * runs. With "copy", host functions run meanwhile, so it has to be copied, but the attempt may use one list for that each
 * time: `forget` says when the graph has done with it.
 */
export type ListUse = "keep" | "copy" | "borrow";

export type Statement =
  | { op: "let"; local: Local; value: Value }
  | { op: "set"; to: Storage; value: Value }
  | { op: "setElement"; buffer: Buffer; index: Value; value: Value }
  | { op: "do"; value: Value }
  | { op: "if"; test: Value; yes: Block; no: Block }
  /** On an int. No case runs on into the next. */
  | { op: "switch"; value: Value; cases: readonly Case[]; otherwise: Block }
  | { op: "while"; test: Value; body: Block }
  | { op: "return"; value?: Value }
  /**
   * Something that can go wrong. If it does, the error is reported at `place` and `no` runs. Otherwise `into` has the
   * answer, three numbers for a vector, and `yes` runs. Either block may run on to the next statement.
   */
  | {
      op: "attempt";
      name: Attempt;
      subject: Subject;
      args: readonly Value[];
      place: Value;
      into: readonly Local[];
      use: ListUse;
      yes: Block;
      no: Block;
    };

export type Block = readonly Statement[];

export interface Procedure {
  /** Words, as for a field: `update Patrol`. */
  name: string;
  parameters: readonly Local[];
  returns: IrType | undefined;
  body: Block;
  /** It seldom runs, so it is kept short, and out of its callers. */
  isCold: boolean;
}

/** Where code is written on a node. */
export interface CodePlace {
  node: PlanNode;
  hook: string;
  list?: "transitions" | "timers" | "listen";
  item?: number;
}

/** A plan, lowered. `Entry` names the procedures that a library calls. */
export interface Module<Entry extends string = string> {
  entries: Readonly<Record<Entry, Procedure>>;
  /** The entries too. Each comes after those that it calls. */
  procedures: readonly Procedure[];
  fields: readonly Field[];
  scratch: readonly Scratch[];
  buffers: readonly Buffer[];
  places: readonly CodePlace[];
}
