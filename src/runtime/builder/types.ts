import type { Amount, BuiltinType, NodeKeys, PayloadField, ValueType, Vector } from "../../compiler/graph/types.ts";
import type { HostContext, Task, TaskContext, Untyped } from "../api.ts";
import type { Given } from "../typed.ts";

/** What the compiler knows about the graph being built. */
export interface Known {
  /** The game's object that its agents drive. */
  owner: Untyped;
  /** The types declared so far, each with its `fields`, and with `game` if the game has its own type for it. */
  types: object;
  /** The variables declared so far. */
  blackboard: object;
  /** The payloads of the events declared so far. */
  events: object;
}

/** The types that a variable may have so far, so that the compiler catches one that is misspelt. */
export type TypeIn<S extends Known> =
  | BuiltinType
  | `${keyof S["types"] & string}${"" | "[]"}`
  | `map<${"string" | "ref" | (keyof S["types"] & string)}, ${"number" | "boolean" | "vector"}>`;

/** The TypeScript type of each type that is not a list. */
type Scalars = {
  number: number;
  boolean: boolean;
  flag: boolean;
  string: string;
  vector: Vector;
  ref: Untyped;
};

/** A field as the game may have it. `Given` looks into objects, which is circular for a type that holds its own kind. */
type FieldOf<Type extends ValueType, Types> = Type extends "vector" | "vector[]" | `map<${string}`
  ? Given<ValueOf<Type>>
  : Type extends keyof Scalars | `${string}[]`
    ? ValueOf<Type, Types>
    : ValueOf<Type, Types> | undefined;

/** The TypeScript type of an object of a declared type. */
type ObjectOf<Declared, Types> = Declared extends { game: infer Game }
  ? Game
  : Declared extends { fields: infer Fields }
    ? { readonly [Field in keyof Fields]: FieldOf<Fields[Field] & ValueType, Types> }
    : Untyped;

/** The TypeScript type of a value of the graph's type. */
export type ValueOf<Type extends ValueType, Types = unknown> = Type extends keyof Scalars
  ? Scalars[Type]
  : Type extends `${infer Element}[]`
    ? readonly ItemOf<Element, Types>[]
    : Type extends `map<${infer Key},${infer Value}>`
      ? readonly (readonly [ItemOf<Key, Types>, ValueOf<Value extends ` ${infer Bare}` ? Bare : Value>])[]
      : ItemOf<Type, Types> | null;

/** The same for an item of a list or a key of a map, which is not null. */
type ItemOf<Type, Types> = Type extends keyof Scalars
  ? Scalars[Type]
  : Type extends keyof Types
    ? ObjectOf<Types[Type], Types>
    : Untyped;

/** The TypeScript type of a payload that is declared in either form. */
export type PayloadOf<Fields, Types> = Fields extends readonly PayloadField[]
  ? { [Field in Fields[number] as Field["name"]]?: ValueOf<Field["type"], Types> }
  : { -readonly [Field in keyof Fields]?: ValueOf<Fields[Field] & ValueType, Types> };

/** A point as a graph file has it. */
type Point = readonly [x: number, y: number, z?: number];

/** The TypeScript type of a variable's default. */
export type DefaultOf<Type extends ValueType> = Type extends "vector"
  ? Point
  : Type extends "vector[]"
    ? readonly Point[]
    : ValueOf<Type>;

/** A context whose blackboard has the variables declared so far. */
type Typed<Context, S extends Known> = Omit<Context, "blackboard"> & { readonly blackboard: S["blackboard"] };

/** A function in place of an expression or statements. It becomes a host function. */
export type Call<S extends Known, Returns> = (ctx: Typed<HostContext<S["owner"]>, S>) => Returns;

/** An expression that gives a boolean, or a function that does. */
export type Condition<S extends Known> = string | Call<S, boolean>;
/** Statements, or a function to call. */
export type Statements<S extends Known> = string | Call<S, unknown>;
/** Seconds, a count or a score: a number, an expression or a function. */
export type Quantity<S extends Known> = Amount | Call<S, number>;
/** A call of a host task, or the task itself. */
export type Work<S extends Known> = string | Task<S["owner"]> | ((ctx: Typed<TaskContext<S["owner"]>, S>) => unknown);

/** A function, with the type that it returns. */
export type TypedCall<S extends Known> = { returns: ValueType; call: Call<S, unknown> };

/** The arguments of a link. A function alone gives a number; for another type, say which. */
export type Arguments<S extends Known> = Record<string, Quantity<S> | boolean | TypedCall<S>>;

/** The keys that every node may have. A tree node without an id is named after its kind. */
export interface NodeOptions<S extends Known> extends Omit<Partial<NodeKeys>, "score"> {
  /** Its utility or weight, if its parent selects that way. */
  score?: Quantity<S>;
}
