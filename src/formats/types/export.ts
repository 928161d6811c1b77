import type { Graph } from "../../compiler/graph/types.ts";
import type { Type } from "../../compiler/graph/value-types.ts";
import { own } from "../../compiler/graph/values.ts";
import type { HostFunction, ObjectField, Variable } from "../../compiler/language/code.ts";
import { compileEveryVariant } from "../../compiler/plan/compile.ts";
import { declaredHosts, eventPatternsOf, type Plan } from "../../compiler/plan/plan.ts";
import { nodesByFile } from "../../runtime/agents/bind-names.ts";
import type { ExportOptions } from "../convert/types.ts";

/** Words that a graph may use as a parameter's name and JavaScript may not. */
const RESERVED =
  /^(?:arguments|await|break|case|catch|class|const|continue|debugger|default|delete|do|enum|eval|export|extends|finally|for|function|implements|import|in|instanceof|interface|let|new|package|private|protected|public|return|static|super|switch|this|throw|try|typeof|var|void|while|with|yield)$/;

function literal(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name) && !RESERVED.test(name);
}

function key(name: string): string {
  return isIdentifier(name) ? name : literal(name);
}

/** The type in TypeScript. `vector` is the name to give a vector, of which a setter takes more forms. */
function typeOf(type: Type, vector = "Vector"): string {
  switch (type.kind) {
    case "number":
    case "boolean":
    case "string":
    case "unknown":
      return type.kind;
    case "flag":
      return "boolean";
    case "vector":
      return `Statewood.${vector}`;
    case "ref":
      return type.name === undefined ? "any" : `Types[${literal(type.name)}] | null`;
    case "list":
      return `readonly ${itemType(type.element, vector)}[]`;
    case "map": {
      const [keys, values] = [itemType(type.key), typeOf(type.value, vector)];
      const entries = `ReadonlyArray<readonly [${keys}, ${values}]>`;
      return vector === "Vector" ? entries : `${entries} | ReadonlyMap<${keys}, ${values}>`;
    }
  }
}

/** A game has no reason to put `null` in a list, and a map never holds it. */
function itemType(type: Type, vector?: string): string {
  return typeOf(type, vector).replace(/ \| null$/, "");
}

/** The type of an answer or a payload's field, which may be a `Map` in place of its entries. */
function givenType(type: Type): string {
  return typeOf(type, type.kind === "map" ? "VectorLike" : undefined).replace(/ \| null$/, "$& | undefined");
}

function union(names: Iterable<string>): string {
  return Array.from(new Set(names), (name) => `\n  | ${literal(name)}`).join("") || " never";
}

/** A note as a doc comment. Nothing in it can end the comment, or be taken for a tag. */
function comment(note: string | undefined): string {
  const text = note?.trim().replaceAll("*/", "*\\/").replaceAll("@", "\\@");
  return text ? `\n  /** ${text.split(/\r\n|[\r\n\u2028\u2029]/).join("\n   * ")} */` : "";
}

function members(
  entries: Iterable<readonly [name: string, line: string]>,
  declared: readonly (Record<string, unknown> | undefined)[],
): string {
  const noteOn = (name: string): string | undefined =>
    declared.map((each) => (own(each, name) as { note?: string } | undefined)?.note).find(Boolean);
  return `{${Array.from(new Map(entries), ([name, line]) => `${comment(noteOn(name))}\n  ${line};`).join("")}\n}`;
}

function variableLine({ name, type, isConst }: Variable): string {
  const [read, written] = [typeOf(type), typeOf(type, "VectorLike")];
  if (isConst || read === written) return `${isConst ? "readonly " : ""}${key(name)}: ${read}`;
  return `get ${key(name)}(): ${read};\n  set ${key(name)}(value: ${written})`;
}

function variablesOf({ blackboard }: Plan): [string, string][] {
  return Array.from(blackboard, ([name, variable]) => [name, variableLine(variable)]);
}

/** The events that are declared, and those that are only waited for. */
function eventsOf({ states, events }: Plan): [string, string][] {
  const handled = states.flatMap(eventPatternsOf);
  return [...events.keys(), ...handled.filter((name) => name !== "*")].map((name) => {
    const fields = events.get(name)?.payload.map((field) => `${key(field.name)}?: ${givenType(field.type)}`) ?? [];
    return [name, `${key(name)}: ${fields.length > 0 ? `{ ${fields.join("; ")} }` : "Record<string, never>"}`];
  });
}

function hostLine({ name, params, returns, isOptional }: HostFunction): [string, string] {
  const list = params
    .map((param, index) => `${isIdentifier(param.name) ? param.name : `_${index + 1}`}: ${typeOf(param.type)}`)
    .join(", ");
  return [
    name,
    `${key(name)}${isOptional ? "?" : ""}: ${returns === "task" ? `[${list}]` : `(${list}) => ${returns ? givenType(returns) : "void"}`}`,
  ];
}

/** The names that the declarations use themselves, or that TypeScript keeps from an interface. */
const TAKEN =
  /^(?:Statewood|StateId|TreeNodeId|LinkedNodeId|Tag|Variant|Blackboard|Events|HostSignatures|Names|Host|Agent|Group|LoadedGraph|Load|NoInfer|ObjectTypes|AnyTypes|Types|Fields|Record|ReadonlyArray|ReadonlyMap|load|any|never|object|symbol|bigint|undefined|null|true|false|if|else|readonly|keyof|infer|unique)$/;

const TYPES_PARAMETER = "Types extends AnyTypes = ObjectTypes";

/** An interface for each declared type, and the types of `load`'s `fields`. */
function objectTypes(plans: readonly Plan[], declared: readonly Graph["types"][]): string {
  const types = new Map<string, Map<string, ObjectField>>();
  for (const [name, fields] of plans.flatMap((plan) => [...plan.types]))
    types.set(name, new Map([...(types.get(name) ?? []), ...fields]));
  const interfaceName = (name: string): string => {
    let free = name;
    while (TAKEN.test(free) || RESERVED.test(free) || (free !== name && types.has(free))) free += "_";
    return free;
  };
  const table = (line: (name: string) => string): string =>
    members(
      Array.from(types.keys(), (name) => [name, line(name)]),
      [],
    );
  const fieldsOf = (name: string, line: (field: string, type: string) => string): [string, string][] =>
    Array.from(types.get(name)!, ([field, { returns }]) => [
      field,
      line(key(field), typeOf(returns, "VectorLike").replace(/ \| null$/, "$& | undefined")),
    ]);
  const interfaces = Array.from(types.keys(), (name) => {
    const note = comment(declared.map((each) => own(each, name)?.note).find(Boolean)).replaceAll("\n  ", "\n");
    const fields = fieldsOf(name, (field, type) => `readonly ${field}: ${type.replaceAll('Types["', 'ObjectTypes["')}`);
    return `${note}\nexport interface ${interfaceName(name)} ${members(fields, [])}\n`;
  });
  const readers = (name: string): string =>
    members(
      fieldsOf(name, (field, type) => `${field}?: (object: Types[${literal(name)}]) => ${type}`),
      [],
    ).replaceAll("\n", "\n  ");
  return `${interfaces.join("")}
/** What each declared type is in the game. Where the game has classes or ids of its own, give those as \`Types\`. */
export interface ObjectTypes ${table((name) => `${key(name)}: ${interfaceName(name)}`)}

type AnyTypes = Record<keyof ObjectTypes, unknown>;

/** The functions that read the fields which are not properties of the same name. */
export interface Fields<${TYPES_PARAMETER}> ${table((name) => `${key(name)}?: ${readers(name)}`)}
`;
}

/** The type of the module's `load`, which takes the game's own types of objects as well as that of the owner. */
function moduleLoad(plans: readonly Plan[], ownerParameter: string, owner: string, more: string): string {
  const optional = plans.some(({ hosts }) => hosts.some(({ isOptional }) => !isOptional)) ? "" : "?";
  return `<${ownerParameter}, ${TYPES_PARAMETER}>(
  options${optional}: Statewood.TypedModuleOptions<Names<NoInfer<Types>>, ${owner.replace("& Types", "& NoInfer<Types>")}>${more},
) => LoadedGraph<Owner, Types>`;
}

export function exportTypes(graph: Graph, { links }: ExportOptions): string {
  return `// Written by \`statewood export --to types\`. Export again after changing the graph.\n${declarations(graph, links)}`;
}

/** Covers the graph, its linked graphs and all its variants. The `load` of a module that `isBuilt` takes a variant. */
export function declarations(graph: Graph, links: ExportOptions["links"], isBuilt = false): string {
  const compiled = [...compileEveryVariant(graph, { links, invariants: false })];
  const variants = [...new Set(compiled.flatMap((each) => each.variants))];
  const plans = compiled.flatMap(({ plan }) => plan ?? []);
  const files = [graph, ...compiled.flatMap((each) => [...each.files.values()])];
  const declared = <Key extends keyof Graph>(section: Key): Graph[Key][] => files.map((file) => file[section]);
  const nodes = plans.flatMap((plan) => plan.nodes);
  const states = plans.flatMap((plan) => plan.states.map(({ id }) => id));
  // One that any variant calls has to be there, so those come again, last.
  const hosts = plans.flatMap(declaredHosts);
  const isState = new Set(states);
  const treeNodes = nodes.map(({ id }) => id).filter((id) => !isState.has(id));
  const linkedNodes = plans.flatMap((plan) => [...nodesByFile(plan).keys()]);
  const hasTypes = plans.some(({ types }) => types.size > 0);
  const [generic, given, more] = hasTypes ? [`<${TYPES_PARAMETER}>`, "<Types>", `, ${TYPES_PARAMETER}`] : ["", "", ""];
  const ownerType = files.map((file) => file.owner).find((name) => plans.some(({ types }) => name && types.has(name)));
  const [ownerParameter, owner] = ownerType
    ? ["Owner = unknown", `Owner & Types[${literal(ownerType)}]`]
    : ["Owner = any", "Owner"];
  const choice = isBuilt ? " & { variant?: Variant }" : "";
  const loadType = hasTypes
    ? moduleLoad(plans, ownerParameter, owner, choice)
    : `Statewood.TypedModuleLoad<Names${isBuilt ? ", { variant?: Variant }" : ""}>`;
  return `import type * as Statewood from "statewood";
${hasTypes ? objectTypes(plans, declared("types")) : ""}
export type StateId =${union(states)};

export type TreeNodeId =${union(treeNodes)};
${linkedNodes.length > 0 ? `\nexport type LinkedNodeId =${union(linkedNodes)};\n` : ""}
export type Tag =${union(plans.flatMap((plan) => plan.states.flatMap(({ tags }) => tags)))};

export type Variant =${union(variants)};

export interface Blackboard${generic} ${members(plans.flatMap(variablesOf), declared("blackboard"))}

/** Each event's payload. */
export interface Events${generic} ${members(plans.flatMap(eventsOf), declared("events"))}

/** What the graph calls. A task is given as the list of its parameters. */
export interface HostSignatures${generic} ${members(
    [...hosts, ...hosts.filter(({ isOptional }) => !isOptional)].map(hostLine),
    declared("host"),
  )}

export interface Names${generic} {
  state: StateId;
  node: StateId | TreeNodeId;${linkedNodes.length > 0 ? "\n  linkedNode: LinkedNodeId;" : ""}
  tag: Tag;
  variant: Variant;
  blackboard: Blackboard${given};
  events: Events${given};
  host: HostSignatures${given};${hasTypes ? "\n  fields: Fields<Types>;" : ""}
}

export type Host<${ownerParameter}${more}> = Statewood.TypedHost<Names${given}, ${owner}>;
export type Agent<${ownerParameter}${more}> = Statewood.TypedAgent<Names${given}, ${owner}>;
export type Group<${ownerParameter}${more}> = Statewood.TypedGroup<Names${given}, ${owner}>;
export type LoadedGraph<${ownerParameter}${more}> = Statewood.TypedGraph<Names${given}, ${owner}>;

/** Use it as \`(load as Load<Owner>)(json, { host })\`. */
export type Load<${ownerParameter}${more}> = Statewood.TypedLoad<Names${given}, ${owner}>;

/** What the graph's module exports, where this file is named so as to declare that module. */
export declare const load: ${loadType};
export default load;
`;
}
