import { FORMAT_VERSION } from "../../compiler/graph/limits.ts";
import type {
  ClaimDeclaration,
  Curve,
  EventDeclaration,
  Graph,
  HostDeclaration,
  Invariant,
  NamedCondition,
  ObjectFields,
  ObjectTypeDeclaration,
  PayloadField,
  Query,
  ValueType,
  VariableDeclaration,
  Variant,
} from "../../compiler/graph/types.ts";
import { withParameterLists } from "../../compiler/graph/versions.ts";
import type { Binding, Host, Untyped } from "../api.ts";
import type { GraphNames, NamedGraph } from "../typed.ts";
import { type Draft, Lowering } from "./draft.ts";
import { StateBuilder } from "./state.ts";
import type { Below } from "./tree.ts";
import type { Call, DefaultOf, Known, PayloadOf, Quantity, TypeIn, ValueOf } from "./types.ts";

/** A document that the editor opens, and the code that goes with it: `load(built.graph, built)`. */
export interface BuiltGraph<Owner = Untyped, N extends GraphNames = never> {
  /** The graph file's content. */
  graph: [N] extends [never] ? Graph : NamedGraph<N>;
  /** The functions that the builder was given, under the names by which the graph calls them. */
  host: Host<Owner>;
  /** The code that was bound to states and actions, by id. */
  bind: Record<string, Binding<Owner>>;
}

/** Ids stay plain text, since a callback need not return the states that it adds. Any event may be sent. */
type NamesOf<S extends Known> = Omit<GraphNames, "blackboard" | "events"> & {
  blackboard: S["blackboard"];
  events: S["events"] & Record<string, object>;
};

/** What is known once a section has gained some names. */
type Adding<S extends Known, Section extends keyof Known, Added> = {
  [Key in keyof Known]: Key extends Section ? S[Key] & Added : S[Key];
};

/** The test of a named condition, which is given the arguments. */
type NamedCall<S extends Known> = (ctx: Parameters<Call<S, boolean>>[0], ...args: Untyped[]) => boolean;

function section(key: string, entries: Iterable<readonly [string, unknown]>): Draft {
  const list = [...entries];
  return list.length > 0 ? { [key]: Object.fromEntries(list) } : {};
}

/** Describes a graph. Declare variables first, so that the functions after them see a typed blackboard. */
export class GraphBuilder<S extends Known = Known> {
  private readonly top: Pick<Graph, "name" | "note" | "says" | "category" | "order" | "uses">;
  private readonly rootDraft: Draft = { id: "Root" };
  private readonly types = new Map<string, ObjectTypeDeclaration>();
  private readonly objects = new Map<string, ObjectFields[string]>();
  private ownerType: string | undefined;
  private readonly variables = new Map<string, VariableDeclaration>();
  private readonly events = new Map<string, Draft>();
  private readonly conditions = new Map<string, Draft>();
  private readonly curves = new Map<string, Curve>();
  private readonly queries = new Map<string, Query>();
  private readonly declared = new Map<string, HostDeclaration>();
  private readonly supplied = new Map<string, Host[string]>();
  private readonly claims = new Map<string, ClaimDeclaration>();
  private readonly invariants = new Map<string, Invariant>();
  private readonly variants = new Map<string, Variant>();

  /** @internal */
  constructor(top: Pick<Graph, "name" | "note" | "says" | "category" | "order" | "uses">) {
    this.top = top;
  }

  /** Declares a type of the game's objects, with the fields that expressions can read. */
  type<Name extends string, const Fields extends Record<string, ValueType>>(
    name: Name,
    fields: Fields,
    options: Omit<ObjectTypeDeclaration, "fields"> = {},
  ): GraphBuilder<Adding<S, "types", Record<Name, { fields: Fields }>>> {
    this.types.set(name, { fields, ...options });
    return this as GraphBuilder<Untyped>;
  }

  /** Gives `self` a declared type. */
  owner(type: keyof S["types"] & string): this {
    this.ownerType = type;
    return this;
  }

  /** Sets the fields of an object that stands in for one of the game's when there is no game. */
  object(name: string, fields: ObjectFields[string]): this {
    this.objects.set(name, fields);
    return this;
  }

  /** Declares a variable of the blackboard. */
  variable<Name extends string, Type extends TypeIn<S>, IsConst extends boolean = false>(
    name: Name,
    type: Type,
    options: Omit<VariableDeclaration, "type" | "default" | "const"> & {
      default?: DefaultOf<Type>;
      const?: IsConst;
    } = {},
  ): GraphBuilder<
    Adding<
      S,
      "blackboard",
      IsConst extends true ? Readonly<Record<Name, ValueOf<Type, S["types"]>>> : Record<Name, ValueOf<Type, S["types"]>>
    >
  > {
    this.variables.set(name, { type, ...options });
    return this as GraphBuilder<Untyped>;
  }

  /** Declares an event, to give it a payload or a buffer. */
  event<
    Name extends string,
    const Fields extends Record<string, ValueType> | readonly PayloadField[] = Record<never, never>,
  >(
    name: Name,
    options: Omit<EventDeclaration, "payload" | "buffer"> & { payload?: Fields; buffer?: Quantity<S> } = {},
  ): GraphBuilder<Adding<S, "events", Record<Name, PayloadOf<Fields, S["types"]>>>> {
    this.events.set(name, options);
    return this as GraphBuilder<Untyped>;
  }

  /** Names a condition, for expressions to read. */
  condition(
    name: string,
    when: string | NamedCall<S>,
    options: Omit<NamedCondition, "when" | "every"> & { every?: Quantity<S> } = {},
  ): this {
    this.conditions.set(name, { when, ...options });
    return this;
  }

  /** Names a curve, for expressions to call and for scores to use. */
  curve(name: string, points: Curve): this {
    this.curves.set(name, points);
    return this;
  }

  /** Names a choice of the best candidate in a list. Its code is text, so that Why can show the values in it. */
  query(name: string, query: Query): this {
    this.queries.set(name, query);
    return this;
  }

  /** Declares a host function, for expressions to call. Without `code`, the game supplies it to `load`. */
  host(name: string, declaration: HostDeclaration, code?: Host<S["owner"]>[string]): this {
    this.declared.set(name, declaration);
    if (code) this.supplied.set(name, code);
    return this;
  }

  /** Declares something that only `limit` members of a squad may hold at once. */
  claim(name: string, declaration: ClaimDeclaration): this {
    this.claims.set(name, declaration);
    return this;
  }

  /** Adds a rule that tools test after each tick. A game ignores it. */
  invariant(name: string, invariant: Invariant): this {
    this.invariants.set(name, invariant);
    return this;
  }

  /** Adds a variant, which `load` can be asked for. */
  variant(name: string, variant: Variant): this {
    this.variants.set(name, variant);
    return this;
  }

  /** Describes the root state: how its children run, and its any-state transitions. */
  root(describe: (root: StateBuilder<S>) => unknown): this {
    describe(new StateBuilder(this.rootDraft));
    return this;
  }

  /** Adds a state to the root. */
  state(id: string, describe?: (state: StateBuilder<S>) => unknown): this {
    return this.root((root) => root.state(id, describe));
  }

  /** Gives the root a behaviour tree, which starts again whenever it ends. */
  tree(tree: Below<S>): this {
    return this.root((root) => root.tree((top) => top.repeat(tree)));
  }

  /** The graph so far, with its code. Only `load` checks it. */
  build(): BuiltGraph<S["owner"], NamesOf<S>> {
    const defined = [...this.conditions.keys(), ...this.curves.keys(), ...this.queries.keys()];
    const lowering = new Lowering(this.rootDraft, this.declared, this.supplied, defined);
    const lowered = (drafts: Map<string, Draft>): [string, Draft][] =>
      Array.from(drafts, ([name, draft]) => [name, lowering.keys(draft, name)]);
    const events = lowered(this.events);
    const conditions = lowered(this.conditions).map(
      ([name, each]) => [name, Object.keys(each).length > 1 ? each : each.when] as const,
    );
    const root = lowering.node(this.rootDraft);
    const graph = {
      statewood: FORMAT_VERSION,
      ...this.top,
      ...section("types", this.types),
      owner: this.ownerType,
      ...section("objects", this.objects),
      ...section("blackboard", this.variables),
      ...section("events", events),
      ...section("host", lowering.declared),
      ...section("conditions", conditions),
      ...section("curves", this.curves),
      ...section("queries", this.queries),
      ...section("claims", this.claims),
      root,
      ...section("variants", this.variants),
      ...section("invariants", this.invariants),
    };
    return {
      graph: withParameterLists(JSON.parse(JSON.stringify(graph))) as Untyped,
      host: Object.fromEntries(lowering.host),
      bind: Object.fromEntries(lowering.bind),
    };
  }
}

/**
 * Starts a graph in code. `Owner` is the type of the game's object that its agents drive. `Types` has the game's own
 * classes or ids for declared types.
 */
export function defineGraph<Owner = Untyped, Types = Record<never, never>>(
  name: string,
  options: Pick<Graph, "note" | "says" | "category" | "order" | "uses"> = {},
): GraphBuilder<{
  owner: Owner;
  types: { [Name in keyof Types]: { game: Types[Name] } };
  blackboard: Record<never, never>;
  events: Record<never, never>;
}> {
  return new GraphBuilder({ name, ...options });
}
