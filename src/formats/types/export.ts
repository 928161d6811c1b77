import type { Graph } from "../../compiler/graph/types.ts";
import type { Type } from "../../compiler/graph/value-types.ts";
import { own } from "../../compiler/graph/values.ts";
import type { HostFunction, Variable } from "../../compiler/language/code.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { eventPatternsOf, type Plan } from "../../compiler/plan/plan.ts";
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
      return "any";
    case "list":
      return `readonly ${typeOf(type.element, vector)}[]`;
    case "map": {
      const [keys, values] = [typeOf(type.key), typeOf(type.value, vector)];
      const entries = `ReadonlyArray<readonly [${keys}, ${values}]>`;
      return vector === "Vector" ? entries : `${entries} | ReadonlyMap<${keys}, ${values}>`;
    }
  }
}

/** The type of an answer or a payload's field, which may be a `Map` in place of its entries. */
function givenType(type: Type): string {
  return typeOf(type, type.kind === "map" ? "VectorLike" : undefined);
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

function hostLine({ name, params, returns }: HostFunction): [string, string] {
  const list = params
    .map((param, index) => `${isIdentifier(param.name) ? param.name : `_${index + 1}`}: ${typeOf(param.type)}`)
    .join(", ");
  return [
    name,
    `${key(name)}: ${returns === "task" ? `[${list}]` : `(${list}) => ${returns ? givenType(returns) : "void"}`}`,
  ];
}

/** Declarations that cover the graph, its linked graphs and all its variants. */
export function exportTypes(graph: Graph, { links }: ExportOptions): string {
  const variants = Object.keys(graph.variants ?? {});
  const compiled = [undefined, ...variants].map((variant) => compile(graph, { links, variant }));
  const plans = compiled.flatMap(({ plan }) => plan ?? []);
  const files = [graph, ...compiled.flatMap((each) => [...each.files.values()])];
  const declared = <Key extends keyof Graph>(section: Key): Graph[Key][] => files.map((file) => file[section]);
  const nodes = plans.flatMap((plan) => plan.nodes);
  const states = plans.flatMap((plan) => plan.states.map(({ id }) => id));
  const isState = new Set(states);
  const treeNodes = nodes.map(({ id }) => id).filter((id) => !isState.has(id));
  return `// Written by \`statewood export --to types\`. Export again after changing the graph.
import type * as Statewood from "statewood";

export type StateId =${union(states)};

export type TreeNodeId =${union(treeNodes)};

export type Tag =${union(plans.flatMap((plan) => plan.states.flatMap(({ tags }) => tags)))};

export type Variant =${union(variants)};

export interface Blackboard ${members(plans.flatMap(variablesOf), declared("blackboard"))}

/** Each event's payload. */
export interface Events ${members(plans.flatMap(eventsOf), declared("events"))}

/** What the graph calls. A task is given as the list of its parameters. */
export interface HostSignatures ${members(
    plans.flatMap(({ hosts }) => hosts.map(hostLine)),
    declared("host"),
  )}

export interface Names {
  state: StateId;
  node: StateId | TreeNodeId;
  tag: Tag;
  variant: Variant;
  blackboard: Blackboard;
  events: Events;
  host: HostSignatures;
}

export type Host<Owner = any> = Statewood.TypedHost<Names, Owner>;
export type Agent<Owner = any> = Statewood.TypedAgent<Names, Owner>;
export type Group<Owner = any> = Statewood.TypedGroup<Names, Owner>;
export type LoadedGraph<Owner = any> = Statewood.TypedGraph<Names, Owner>;

/** Use it as \`(load as Load<Owner>)(json, { host })\`. */
export type Load<Owner = any> = Statewood.TypedLoad<Names, Owner>;

/** What the graph's module exports, where this file is named so as to declare that module. */
export declare const load: Statewood.TypedModuleLoad<Names>;
export default load;
`;
}
