// What the graphs made from one file have in common: names, host functions and paths.
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, HostDeclaration } from "../../compiler/graph/types.ts";
import { asName, Names } from "../convert/names.ts";
import { attempt } from "../convert/run.ts";
import type { Extent } from "./calls.ts";
import type { Draft } from "./draft.ts";

/** A user's name would hide these built-ins, which the patterns use. */
const KEPT_FUNCTIONS = ["fail", "length", "abs", "random"];
const MOST_NODES_WITH_LANES = 2000;
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;

export interface Host {
  name: string;
  declaration: HostDeclaration;
  /** Whether the same kind of node already has a function with other types. */
  isOverload: boolean;
}

export class Forest {
  readonly linked = new Map<string, Graph>();
  /** The size of each graph, with those that it links to. */
  readonly extents = new WeakMap<Graph, Extent>();
  readonly hasLanes: boolean;
  readonly variables: Names;
  /** How many nodes have been made, copies included. */
  count = 0;
  private readonly problems: Problem[];
  private readonly said = new Set<string>();
  private readonly functions = new Names(KEPT_FUNCTIONS);
  private readonly hosts = new Map<string, Map<string, Host>>();
  private readonly files: Names;
  private readonly trees = new Map<string, Draft>();
  private readonly answers = new WeakMap<Draft, Map<string, boolean>>();

  constructor(problems: Problem[], mainFile = "", variables = new Names(), hasLanes = false) {
    this.hasLanes = hasLanes;
    this.problems = problems;
    this.variables = variables;
    this.files = new Names([mainFile.toLowerCase()]);
  }

  /** Copies of a tree have the same problems, which are told once. */
  tell(problems: readonly Problem[]): void {
    for (const problem of problems) {
      if (!this.said.has(problem.message)) this.problems.push(problem);
      this.said.add(problem.message);
    }
  }

  host(type: string, declaration: HostDeclaration): Host {
    const overloads = this.hosts.get(type) ?? new Map<string, Host>();
    const signature = JSON.stringify([declaration.params, declaration.returns]);
    const host = overloads.get(signature) ?? {
      name: this.functions.claim(asName(type)),
      declaration,
      isOverload: overloads.size > 0,
    };
    this.hosts.set(type, overloads.set(signature, host));
    return host;
  }

  /** Puts a graph beside the main one, under a name that every file system takes. Returns its path. */
  place(graph: Graph, tree: Draft): string {
    const letters = [...graph.name!.normalize().replace(/[^\p{L}\p{N}_-]+/gu, "_")];
    const stem = letters.slice(0, 50).join("").replace(DEVICE, "$&_") || "tree";
    const number = this.files.claim(stem.toLowerCase()).slice(stem.toLowerCase().length);
    const path = `${stem}${number}.statewood.json`;
    this.linked.set(path, graph);
    this.trees.set(path, tree);
    return path;
  }

  /** A link has the tree that it runs below it. */
  below({ child, children, link }: Draft): Draft[] {
    return (children ?? [child ?? this.trees.get(link!)]).filter((each): each is Draft => !!each && !each.disabled);
  }

  /** Keeps an answer about a node, so that asking at each level above it costs nothing more. */
  remembered(node: Draft, question: string, answer: () => boolean): boolean {
    const known = this.answers.get(node) ?? new Map<string, boolean>();
    this.answers.set(node, known);
    if (!known.has(question)) known.set(question, answer());
    return known.get(question)!;
  }

  /** Whether it can still be running at the end of a tick. */
  canRun(node: Draft): boolean {
    return this.holds(
      node,
      "runs",
      ({ kind, task, finishWhen }) => kind === "wait" || kind === "repeat" || !!(task ?? finishWhen),
    );
  }

  hasTask(node: Draft): boolean {
    return this.holds(node, "task", ({ task }) => task !== undefined);
  }

  opensWithTask(node: Draft): boolean {
    const [first] = node.kind === "guard" ? [] : this.below(node);
    return node.task !== undefined || (first !== undefined && this.opensWithTask(first));
  }

  /** Whether it has progress that an interruption would lose. */
  lasts(node: Draft): boolean {
    return this.holds(
      node,
      "lasts",
      ({ task, seconds, count, event }) => (task ?? seconds ?? count ?? event) !== undefined,
    );
  }

  /** Whether a task under one of a reactive node's children can make a later child lose its progress. */
  restarts({ reactive, children = [] }: Draft): boolean {
    if (!reactive) return false;
    const first = children.findIndex((child) => this.hasTask(child));
    return first >= 0 && children.slice(first + 1).some((child) => this.lasts(child));
  }

  private holds(node: Draft, question: string, test: (node: Draft) => boolean): boolean {
    return this.remembered(
      node,
      question,
      () => test(node) || this.below(node).some((child) => this.holds(child, question, test)),
    );
  }
}

/** Lanes take several nodes for each task, so a file that would pass a graph's limits with them goes without. */
export function exactlyIfItFits<T>(
  nodes: number,
  problems: Problem[],
  convert: (problems: Problem[], hasLanes: boolean) => T,
): T {
  const found: Problem[] = [];
  const exact = nodes > MOST_NODES_WITH_LANES ? undefined : attempt(found, () => convert(found, true));
  if (exact === undefined) return convert(problems, false);
  for (const problem of found) problems.push(problem);
  return exact;
}
