// The library's types, narrowed to one graph's names. A member without a comment shows that of the one it narrows.

import type { Graph, Result, Vector } from "../compiler/graph/types.ts";
import type {
  Agent,
  Binding,
  GoToResult,
  Group,
  GroupTickOptions,
  HostContext,
  LoadedGraph,
  LoadOptions,
  RestoreOptions,
  Snapshot,
  SpawnOptions,
  StateChange,
  Task,
  TaskContext,
  Untyped,
  Variables,
} from "./api.ts";

/** What the compiler knows of one graph. `statewood export --to types` writes one, and `defineGraph` works one out. */
export interface GraphNames {
  /** The ids of its states. */
  state: string;
  /** The ids of its states and tree nodes. */
  node: string;
  /** The nodes of its linked files, as `path#id`. */
  linkedNode?: string;
  /** The tags of its states. Without this, any text is one. */
  tag?: string;
  /** The names of its variants. */
  variant: string;
  /** Each variable's type. */
  blackboard: object;
  /** Each event's payload. */
  events: object;
  /** Each host function without its context; for a task, the list of its parameters. */
  host: object;
  /** The functions that `load` may be given to read fields. */
  fields?: object;
}

/** A key that exists only for the compiler. */
declare const NAMES: unique symbol;

/** A graph that tells `load` its names. */
export interface NamedGraph<N extends GraphNames> extends Graph {
  /** Never there at run time. */
  readonly [NAMES]?: N;
}

/** A vector as a game may give it. Without `z`, that is 0. */
export type VectorLike = readonly [x: number, y: number, z?: number] | { x: number; y: number; z?: number | undefined };

/** What may be given for a value of this type. */
export type Given<T> = T extends Vector ? VectorLike : T extends readonly (infer Item)[] ? GivenList<T, Item> : T;

/** A list of `any` would pass for every other kind, so it is told first. */
type GivenList<T, Item> = 0 extends 1 & Item
  ? T
  : [Item] extends [Vector]
    ? readonly VectorLike[]
    : [Item] extends [readonly [infer Key, infer Value]]
      ? readonly (readonly [Key, Given<Value>])[] | ReadonlyMap<Key, Given<Value>>
      : T;

/** Any of the members. To the compiler every object has a `constructor` and the like, so those may be left as they are. */
type Some<T> = {
  [Key in keyof T]?:
    | Given<T[Key]>
    | (Key extends keyof typeof Object.prototype ? (typeof Object.prototype)[Key] : never);
};

/** A transition on `hit` also takes `hit.fire`. */
type EventName<N extends GraphNames> = (keyof N["events"] & string) | `${keyof N["events"] & string}.${string}`;

/** The fields of one event. */
type Payload<N extends GraphNames, E> = E extends keyof N["events"]
  ? { [Field in keyof N["events"][E]]: Given<N["events"][E][Field]> } & {}
  : Record<string, unknown>;

/** An `Agent` whose variables, states and events the compiler checks. */
export interface TypedAgent<N extends GraphNames, Owner> extends Agent<Owner> {
  readonly blackboard: N["blackboard"];
  readonly leaves: N["state"][];
  readonly paths: N["state"][][];
  send<E extends EventName<N>>(event: E, payload?: Payload<N, E>): void;
  goTo(state: N["state"], options?: { force?: boolean }): GoToResult;
  finish(state?: N["state"], result?: Result): void;
  isActive(id: N["node"]): boolean;
  hasTag(tag: N extends { tag: infer Tag extends string } ? Tag : string): boolean;
  stateTime(state?: N["state"]): number;
  stateTicks(state?: N["state"]): number;
  context(id: N["node"]): Variables;
  onChange(listener: (change: Record<keyof StateChange, N["state"][]>, agent: this) => void): () => void;
}

/** A `HostContext` for one graph. */
interface TypedContext<N extends GraphNames, Owner> extends HostContext<Owner> {
  readonly agent: TypedAgent<N, Owner>;
  readonly blackboard: N["blackboard"];
  readonly node: N["node"];
  raise<E extends EventName<N>>(event: E, payload?: Payload<N, E>): void;
}

/** A `Task`, or a function in its place, with known parameters. */
type TypedTask<Ctx, Args extends unknown[]> =
  | ((ctx: Ctx, ...args: Args) => unknown)
  | { [Method in keyof Task]: (ctx: Ctx, ...args: Args) => ReturnType<NonNullable<Task[Method]>> };

/** Every host function of one graph, each with its parameters and result. */
export type TypedHost<N extends GraphNames, Owner> = {
  [Name in keyof N["host"]]: NonNullable<N["host"][Name]> extends (...args: infer Args) => infer Returned
    ? (ctx: TypedContext<N, Owner>, ...args: Args) => Given<Returned>
    : TypedTask<TypedContext<N, Owner> & Omit<TaskContext, keyof HostContext>, Extract<N["host"][Name], unknown[]>>;
};

/** `SpawnOptions` for one graph. */
interface TypedSpawnOptions<N extends GraphNames, Owner> extends SpawnOptions<Owner> {
  blackboard?: Some<N["blackboard"]>;
  start?: N["state"];
}

/** A `Group` of typed agents. */
export interface TypedGroup<N extends GraphNames, Owner> extends Group<Owner> {
  [Symbol.iterator](): Iterator<TypedAgent<N, Owner>>;
  spawn(options?: TypedSpawnOptions<N, Owner>): TypedAgent<N, Owner>;
  restore(snapshot: Snapshot, options?: RestoreOptions<Owner>): TypedAgent<N, Owner>;
  send<E extends EventName<N>>(event: E, payload?: Payload<N, E>): void;
  tick(dt: number, options?: Omit<GroupTickOptions, "only"> & { only?(agent: TypedAgent<N, Owner>): boolean }): void;
}

/** A `LoadedGraph` that spawns typed agents. */
export interface TypedGraph<N extends GraphNames, Owner> extends LoadedGraph<Owner> {
  spawn(options?: TypedSpawnOptions<N, Owner>): TypedAgent<N, Owner>;
  restore(snapshot: Snapshot, options?: RestoreOptions<Owner>): TypedAgent<N, Owner>;
  group(): TypedGroup<N, Owner>;
}

/** Whether the objects that a function of `fields` would read have that field as a property. */
type HasField<Field, Reader> = Reader extends (object: infer Given) => infer Value
  ? Field extends keyof Given
    ? [Given[Field]] extends [Value]
      ? true
      : false
    : false
  : never;

/** The functions without which a type's fields cannot be read. */
type NeededReaders<Readers> = {
  [Field in keyof Readers as HasField<Field, Readers[Field]> extends true ? never : Field]-?: Readers[Field];
};

/** The part of `fields` that has to be given. */
type NeededFields<Fields> = {
  [Type in keyof Fields as keyof NeededReaders<NonNullable<Fields[Type]>> extends never
    ? never
    : Type]-?: NeededReaders<NonNullable<Fields[Type]>>;
};

/** The options of one graph's module. Without previews, every host function has to be there, and every field readable. */
export type TypedModuleOptions<N extends GraphNames, Owner> = Omit<
  LoadOptions<Owner>,
  "host" | "bind" | "fields" | "variant" | "links" | "previews"
> & {
  bind?: { [Id in N["node"] | (N extends { linkedNode: infer Key extends string } ? Key : never)]?: Binding<Owner> };
  fields?: N["fields"];
} & (
    | { previews: true; host?: Partial<TypedHost<N, Owner>> }
    | ({ previews?: false } & (keyof NeededFields<N["fields"]> extends never
        ? unknown
        : { fields: NeededFields<N["fields"]> }) &
        (keyof N["host"] extends never
          ? unknown
          : Partial<N["host"]> extends N["host"]
            ? { host?: TypedHost<N, Owner> }
            : { host: TypedHost<N, Owner> }))
  );

/** Options that can be left out only if the graph needs no host functions. */
type OptionsFor<N extends GraphNames, Options> =
  Partial<N["host"]> extends N["host"] ? [options?: Options] : [options: Options];

/** The `load` of one graph's module. */
export type TypedModuleLoad<N extends GraphNames, More = unknown> = <Owner = Untyped>(
  ...options: OptionsFor<N, TypedModuleOptions<N, Owner> & More>
) => TypedGraph<N, Owner>;

/** `load`, for one graph. */
export type TypedLoad<N extends GraphNames, Owner> = (
  source: object | string,
  ...options: OptionsFor<
    N,
    TypedModuleOptions<N, Owner> & Pick<LoadOptions, "links"> & { variant?: N["variant"] | readonly N["variant"][] }
  >
) => TypedGraph<N, Owner>;
