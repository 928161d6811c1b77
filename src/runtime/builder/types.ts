import type { HostContext, Task, TaskContext, Untyped } from "../api.ts";
import type { Amount, NodeKeys, ValueType, Vector } from "../graph/types.ts";

/** What the compiler knows about the graph being built: its owner, and the variables declared so far. */
export interface Setting {
  owner: Untyped;
  blackboard: object;
}

interface Scalars {
  number: number;
  boolean: boolean;
  flag: boolean;
  string: string;
  vector: Vector;
  ref: Untyped;
}

export type ValueOf<Type extends ValueType> = Type extends `${infer Element extends keyof Scalars}[]`
  ? readonly Scalars[Element][]
  : Scalars[Type & keyof Scalars];

type Typed<Context, S extends Setting> = Omit<Context, "blackboard"> & { readonly blackboard: S["blackboard"] };

export type Call<S extends Setting, Returns> = (ctx: Typed<HostContext<S["owner"]>, S>) => Returns;

/** Each of these is text in the expression language, or a function that becomes a host function. */
export type Condition<S extends Setting> = string | Call<S, boolean>;
export type Statements<S extends Setting> = string | Call<S, unknown>;
export type Quantity<S extends Setting> = Amount | Call<S, number>;
export type Work<S extends Setting> = string | Task<S["owner"]> | ((ctx: Typed<TaskContext<S["owner"]>, S>) => unknown);

/** A function alone gives a number; for another type, say which. */
export type Arguments<S extends Setting> = Record<
  string,
  Quantity<S> | boolean | { returns: ValueType; call: Call<S, unknown> }
>;

export interface NodeOptions<S extends Setting> extends Omit<Partial<NodeKeys>, "score"> {
  score?: Quantity<S>;
}
