// What a game sees of a graph: the names and the types of all that its variants declare.
import { printType, type Type } from "../../graph/value-types.ts";
import type { HostFunction, ObjectField, Variable } from "../../language/code.ts";
import { eventPatternsOf, type Plan } from "../../plan/plan.ts";
import { CSHARP_KEYWORDS, identifiers } from "../names.ts";
import { itemType, typeName, unboxed } from "./syntax.ts";

/** What every class has. */
const OF_OBJECTS = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString".split(" ");

/** The members of the library's `Agent` that a derived class can see. A test compares the two. */
export const AGENT_MEMBERS: readonly string[] = [
  "ActivePath Changed DeltaTime Failed Finish FinishCaller Forget Frame Get GoTo Group HasStarted HasTag IsActive IsDestroyed IsPaused Leaves Logged",
  "NextRandom Owner Pause Raise Reset Restore Resume Save Send SendAfter Set Squad Start StateTicks StateTime Status Stop Tick Ticks Time UsePreviews",
  "AskField AskGame AskOwner AsksDirectly AssignVariable BeginCancel BeginSettle BeginTask Borrowed CallGame CallTask ClearFields CurrentNumber",
  "DrawRandom DropDelayed EndCancel EndSettle EndTask FetchVariable GiveUpSettle GraphTables HasGivenUp HoldClaim IdOfState IntField IsLogged",
  "IsNodeActive IsStateActive IsStateKept IsSupplied IsWatchingLoop KeepWaiting NewMessage NextRaised NextWaiting NoteChanged NoteChanging",
  "NoteEnded NoteLooping NoteMath OfferCall OthersHolding PollTask PollsDirectly PostMessage PostPlain RaiseMessage ReadField ReadMoment ReadsInPlace RefusedBy",
  "RefusedTransition ReleaseClaim ReportLimit ReportThrown RunFinish RunFrame RunGoTo RunResume RunStart RunStartClock RunStop RunTakeClaim",
  "RunTick SecondsSince SendDelayed SharedCell TakeListsBack TakeWaiting TakeWork TellSquad UnlessDestroyed WatchLoop WithoutDestroyed",
  "WriteField WriteLog WritesDirectly currentEvent dt ending mode place random seed ticks time",
].flatMap((line) => line.split(" "));

/** The names that generated code uses for itself, in every graph's class. */
export const OWN_NAMES: readonly string[] = [
  ...CSHARP_KEYWORDS.split(" "),
  ...OF_OBJECTS,
  ...AGENT_MEMBERS,
  ..."ArgumentNullException ArgumentOutOfRangeException Exception IReadOnlyDictionary IReadOnlyList Math MethodImpl".split(
    " ",
  ),
  ..."MethodImplOptions Statewood Create CreateWithPreviews CurrentState Event IHost State Variant host owner".split(
    " ",
  ),
];

export interface Member<Declared> {
  identifier: string;
  declared: Declared;
}

export interface Method extends Member<HostFunction> {
  parameters: string[];
  /** For a task: the interface by which a host asks to hear of a cancel, and its method. */
  cancel?: { type: string; method: string };
}

export interface ObjectType {
  identifier: string;
  fields: Map<string, Member<ObjectField>>;
}

export interface Sender {
  identifier: string;
  fields: { name: string; identifier: string; type: Type }[];
}

const printReturns = ({ returns }: HostFunction): string =>
  typeof returns === "object" ? printType(returns) : (returns ?? "");

/** Two variants may link to graphs that declare one name in two ways. */
const signatureOf = (host: HostFunction): string =>
  `${host.name}(${host.params.map(({ type }) => printType(type))})${printReturns(host)}`;

function parameterNames(parameters: readonly { name: string }[]): string[] {
  const names = parameters.map(({ name }) => name);
  const spelled = identifiers(names, { casing: "camelCase", reserved: [...CSHARP_KEYWORDS.split(" "), "task"] });
  return names.map((name) => spelled.get(name)!);
}

/** By signature. Each other signature of a name is numbered. */
function members<Declared extends HostFunction>(
  all: readonly Declared[],
  nameOf: (declared: Declared) => string,
  reserved: readonly string[],
): Map<string, Member<Declared>> {
  const counts = new Map<string, number>();
  const wanted = Array.from(new Map(all.map((each) => [signatureOf(each), each])).values(), (declared) => {
    const count = (counts.get(declared.name) ?? 0) + 1;
    counts.set(declared.name, count);
    return { declared, name: count === 1 ? nameOf(declared) : `${nameOf(declared)} ${count}` };
  });
  const spelled = identifiers(
    wanted.map(({ name }) => name),
    { casing: "PascalCase", reserved },
  );
  return new Map(
    wanted.map(({ declared, name }) => [signatureOf(declared), { declared, identifier: spelled.get(name)! }]),
  );
}

const enumMembers = (names: readonly string[], reserved: string[] = []): Map<string, string> =>
  identifiers(new Set(names), { casing: "PascalCase", reserved });

export class Surface {
  readonly name: string;
  readonly plans: readonly Plan[];
  /** Every name in the graph's class. */
  readonly taken: string[];
  readonly variables = new Map<string, Member<Variable>>();
  readonly types = new Map<string, ObjectType>();
  readonly senders = new Map<string, Sender>();
  readonly states: Map<string, string>;
  readonly events: Map<string, string>;
  /** The graph as it is drawn is `Base`. */
  readonly variants: Map<string, string>;
  readonly owner: Type | undefined;
  private readonly hosts = new Map<string, Method>();

  constructor(name: string, variants: readonly { name?: string; plan: Plan }[]) {
    const plans = variants.map(({ plan }) => plan);
    this.name = name;
    this.plans = plans;
    this.taken = [...OWN_NAMES, name];
    this.owner = plans.find(({ owner }) => owner)?.owner?.returns;
    this.states = enumMembers(plans.flatMap(({ states }) => states.map(({ id }) => id)));
    this.events = enumMembers(
      plans
        .flatMap(({ events, states }) => [...events.keys(), ...states.flatMap(eventPatternsOf)])
        .filter((each) => each !== "*"),
    );
    this.variants = enumMembers(
      variants.flatMap((each) => each.name ?? []),
      ["Base"],
    );
    this.addVariables();
    this.addTypes();
    this.addHosts();
    this.addSenders();
  }

  get methods(): Method[] {
    return [...this.hosts.values()];
  }

  /** Absent for one that no game has to supply. */
  method(host: HostFunction): Method | undefined {
    return this.hosts.get(signatureOf(host));
  }

  field(field: ObjectField): string {
    return this.types.get(field.typeName)!.fields.get(signatureOf(field))!.identifier;
  }

  private spell(names: Iterable<string>, prefix = ""): (name: string) => string {
    const spelled = identifiers(
      Array.from(names, (name) => prefix + name),
      { casing: "PascalCase", reserved: this.taken },
    );
    this.taken.push(...spelled.values());
    return (name) => spelled.get(prefix + name)!;
  }

  private addVariables(): void {
    const all = this.plans.flatMap(({ blackboard }) => [...blackboard.values()]);
    const identifierOf = this.spell(new Set(all.map(({ name }) => name)));
    for (const declared of all)
      if (!this.variables.has(declared.name))
        this.variables.set(declared.name, { declared, identifier: identifierOf(declared.name) });
  }

  private addTypes(): void {
    const names = new Set(this.plans.flatMap(({ types }) => [...types.keys()]));
    const identifierOf = this.spell(names, "I ");
    for (const name of names) {
      const all = this.plans.flatMap(({ types }) => [...(types.get(name)?.values() ?? [])]);
      const identifier = identifierOf(name);
      this.types.set(name, { identifier, fields: members(all, ({ key }) => key, [identifier, ...OF_OBJECTS]) });
    }
  }

  private addHosts(): void {
    const all = this.plans.flatMap(({ hosts }) => hosts.filter(({ isOptional }) => !isOptional));
    const named = members(all, ({ name }) => name, ["IHost", ...OF_OBJECTS]);
    const tasks = [...named.values()].filter(({ declared }) => declared.returns === "task");
    const cancelOf = this.spell(
      tasks.map(({ identifier }) => identifier),
      "I cancel ",
    );
    for (const [signature, member] of named) {
      const { declared, identifier } = member;
      const cancel =
        declared.returns === "task" ? { type: cancelOf(identifier), method: `Cancel${identifier}` } : undefined;
      this.hosts.set(signature, { ...member, parameters: parameterNames(declared.params), cancel });
    }
  }

  private addSenders(): void {
    const payloads = new Map(
      this.plans.flatMap(({ events }) => [...events].filter(([, { payload }]) => payload.length > 0)).reverse(),
    );
    const names = [...this.events.keys()].filter((name) => payloads.has(name));
    const identifierOf = this.spell(names, "send ");
    for (const name of names) {
      const { payload } = payloads.get(name)!;
      const spelled = parameterNames(payload);
      const fields = payload.map((field, at) => ({ ...field, identifier: spelled[at]! }));
      this.senders.set(name, { identifier: identifierOf(name), fields });
    }
  }

  /** Without its `?`. `scope` is for code outside the graph's class. */
  private objectType(type: Type, scope: string): string {
    if (type.kind === "string") return "string";
    return type.kind === "ref" && type.name !== undefined ? scope + this.types.get(type.name)!.identifier : "object";
  }

  private itemName(element: Type, scope = ""): string {
    return element.kind === "ref" ? this.typeName(element, scope) : itemType(element);
  }

  /** As the game sees it. */
  typeName(type: Type, scope = ""): string {
    if (type.kind === "ref") return `${this.objectType(type, scope)}?`;
    if (type.kind === "list") return `IReadOnlyList<${this.itemName(type.element, scope)}>`;
    return type.kind === "map"
      ? `IReadOnlyDictionary<${this.objectType(type.key, scope)}, ${typeName(type.value)}>`
      : typeName(type);
  }

  /** A value that generated code holds, for the game. */
  outward(type: Type, value: string, scope = ""): string {
    if (type.kind === "map") return `${value}.As<${this.objectType(type.key, scope)}>()`;
    const inner = type.kind === "list" ? type.element : type;
    if (inner.kind !== "ref" || inner.name === undefined) return value;
    const named = this.objectType(inner, scope);
    return type.kind === "list" ? `${value}.As<${named}>()` : `Statewood.Internal.Ops.As<${named}>(${value})`;
  }

  /** Likewise, from an `object`. */
  outwardBoxed(type: Type, boxed: string, scope = ""): string {
    return this.outward(type, unboxed(type, boxed), scope);
  }

  /** A value from the game, for generated code. A list is copied into `lent`, if there is one. */
  inward(type: Type, value: string, lent?: { name: string; mayChange: boolean }): string {
    if (type.kind === "string") return `Statewood.Internal.Ops.Given(${value})`;
    if (type.kind === "ref") return `UnlessDestroyed(${value})`;
    if (type.kind !== "list" && type.kind !== "map") return value;
    const copy =
      lent && type.kind === "list"
        ? `Borrowed<${itemType(type.element)}, ${this.itemName(type.element)}>(ref ${lent.name}, ${value}, ${lent.mayChange})`
        : `${typeName(type)}.Copy(${value})`;
    return (type.kind === "list" ? type.element : type.key).kind === "ref" ? `WithoutDestroyed(${copy})` : copy;
  }
}
