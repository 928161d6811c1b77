// Renames what a graph declares, by spelling alone. That is safe only for a name with one meaning: see `isUnambiguous`.
import { walkNodes } from "../../runtime/graph/nodes.ts";
import { mapChildren, mapEntries } from "../../runtime/graph/references.ts";
import type { Graph, GraphNode } from "../../runtime/graph/types.ts";
import { isRecord } from "../../runtime/graph/values.ts";
import { quote, tokenize, unquote } from "../../runtime/language/tokens.ts";
import { dig, isGraph } from "./values.ts";

export const TABLES = ["blackboard", "conditions", "host", "events", "variants"] as const;
export type Table = (typeof TABLES)[number];

export interface Respelling {
  table: Table;
  from: string;
  to: string;
}

const CODE_IN_GRAPH = "conditions.* conditions.*.when conditions.*.every host.*.preview events.*.buffer";
const CODE_IN_NODE =
  "score canEnter canExit cooldown init enter update exit frame sense task finishWhen when seconds count need args.* " +
  "transitions.*.when transitions.*.after transitions.*.every transitions.*.for transitions.*.do " +
  "timers.*.after timers.*.every timers.*.do listen.*.do";

const STEP = "scenarios.*.steps.*";

/** Where else each kind of name is written: as the keys of a table, as text in the graph, and as text in a node. */
const USES: Record<Table, { keys?: string; texts?: string; inNode?: string }> = {
  blackboard: { keys: `variants.*.values scenarios.*.blackboard ${STEP}.set ${STEP}.expect.blackboard` },
  conditions: {},
  host: { keys: `scenarios.*.host ${STEP}.host` },
  events: {
    texts: `${STEP}.send.* ${STEP}.send.*.name`,
    inNode: "transitions.*.event transitions.*.event.* listen.*.event listen.*.event.*",
  },
  variants: { texts: "scenarios.*.variant" },
};

/** Changes whatever fits one of the patterns, such as `timers.*.do`. */
function atEach<T>(holder: T, patterns: string | undefined, change: (value: unknown) => unknown): T {
  const follow = (value: unknown, [step, ...rest]: string[]): unknown => {
    if (step === undefined) return change(value);
    if (step !== "*" && dig(value, step) === undefined) return value;
    return mapEntries(value, (inner, key) => (step === "*" || key === step ? follow(inner, rest) : inner));
  };
  return (patterns?.split(" ") ?? []).reduce((value, pattern) => follow(value, pattern.split(".")) as T, holder);
}

function mapTexts(
  graph: Graph,
  inGraph: string | undefined,
  inNode: string | undefined,
  change: (text: string) => string,
): Graph {
  const ifText = (value: unknown): unknown => (typeof value === "string" ? change(value) : value);
  const visit = (node: GraphNode): GraphNode => atEach(mapChildren(node, visit), inNode, ifText);
  return atEach(atEach(graph, inGraph, ifText), inNode && "root", (root) => visit(root as GraphNode));
}

/** An event's name goes on after a dot, and a scenario's answer for one call with a bracket. */
function respellName(name: string, { table, from, to }: Respelling): string {
  const goesOn =
    (table === "events" && name.startsWith(`${from}.`)) || (table === "host" && name.startsWith(`${from}(`));
  return name === from || goesOn ? to + name.slice(from.length) : name;
}

function respellCode(code: string, respelling: Respelling): string {
  const { table, from } = respelling;
  if (table === "variants" || !code.includes(from)) return code;
  return tokenize(code).reduceRight((text, { kind, text: old, start, end }, at, tokens) => {
    const [twoBefore, before, after] = [-2, -1, 1].map((offset) => tokens[at + offset]?.text);
    let now = old;
    if (table === "events") {
      const isRaised = kind === "string" && twoBefore === "raise";
      if (isRaised && respellName(unquote(old), respelling) !== unquote(old))
        now = quote(respellName(unquote(old), respelling), old[0] as "'");
    } else if (
      kind === "name" &&
      before !== "." &&
      (table === "conditions" || (table === "host") === (after === "("))
    ) {
      now = respellName(old, respelling);
    }
    return text.slice(0, start) + now + text.slice(end);
  }, code);
}

export function respell(graph: Graph, respelling: Respelling): Graph {
  const { table } = respelling;
  const { keys, texts, inNode } = USES[table];
  const rename = (name: string): string => respellName(name, respelling);
  const inCode = mapTexts(graph, CODE_IN_GRAPH, CODE_IN_NODE, (code) => respellCode(code, respelling));
  const renamed = atEach(mapTexts(inCode, texts, inNode, rename), keys ? `${table} ${keys}` : table, (each) =>
    isRecord(each) ? mapEntries(each, (value) => value, rename) : each,
  );
  const crossesLinks = table !== "conditions" && table !== "variants";
  return atEach(renamed, crossesLinks ? "graphs.*" : undefined, (each) =>
    isGraph(each) ? respell(each as Graph, respelling) : each,
  );
}

/** Each distinct piece of text in which a name of this kind could be used, with the way to respell one. */
export function usingTexts(graph: Graph, table: Table): Map<string, (text: string, respelling: Respelling) => string> {
  const found: ReturnType<typeof usingTexts> = new Map();
  const collect =
    (way: typeof respellName) =>
    (text: string): string => {
      found.set(text, way);
      return text;
    };
  mapTexts(graph, CODE_IN_GRAPH, CODE_IN_NODE, collect(respellCode));
  mapTexts(graph, USES[table].texts, USES[table].inNode, collect(respellName));
  return found;
}

/** Whether no context, parameter or other table has the name, here or in a carried graph. */
export function isUnambiguous(graph: Graph, table: Table, name: string): boolean {
  if (table === "events" || table === "variants") return true;
  const definitions = [graph.host, graph.conditions].flatMap((each) => Object.values(each ?? {}));
  const scopes = [
    ...(["blackboard", "conditions", "host"] as const).filter((other) => other !== table).map((other) => graph[other]),
    ...definitions.map((definition) => dig(definition, "params")),
    ...Array.from(walkNodes(graph.root), ({ node }) => node.context),
  ];
  const carried = Object.values(graph.graphs ?? {}).filter(isGraph);
  return (
    scopes.every((scope) => dig(scope, name) === undefined) && carried.every((each) => isUnambiguous(each, table, name))
  );
}
