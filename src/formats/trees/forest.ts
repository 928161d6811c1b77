// What the graphs made from one file have in common: names, host functions and paths.
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, HostDeclaration } from "../../compiler/graph/types.ts";
import { asName, Names } from "../convert/names.ts";
import type { Draft } from "./draft.ts";

/** A user's name would hide these built-ins, which the patterns use. */
const KEPT_FUNCTIONS = ["fail", "length"];
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;

export interface Host {
  name: string;
  declaration: HostDeclaration;
  /** Whether the same kind of node already has a function with other types. */
  isOverload: boolean;
}

export class Forest {
  readonly linked = new Map<string, Graph>();
  readonly variables: Names;
  /** How many nodes have been made, copies included. */
  count = 0;
  private readonly problems: Problem[];
  private readonly said = new Set<string>();
  private readonly functions = new Names(KEPT_FUNCTIONS);
  private readonly hosts = new Map<string, Map<string, Host>>();
  private readonly files: Names;
  private readonly trees = new Map<string, Draft>();
  private readonly withTask = new WeakMap<Draft, boolean>();
  private readonly withProgress = new WeakMap<Draft, boolean>();

  constructor(problems: Problem[], mainFile = "", variables = new Names()) {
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

  /** Whether a task under one of a reactive node's children can make a later child lose its progress. */
  restarts({ reactive, children = [] }: Draft): boolean {
    if (!reactive) return false;
    const first = children.findIndex((child) => this.holds(child, this.withTask, (node) => node.task !== undefined));
    const lasts = (node: Draft): boolean => [node.task, node.seconds, node.count].some((key) => key !== undefined);
    return first >= 0 && children.slice(first + 1).some((child) => this.holds(child, this.withProgress, lasts));
  }

  private holds(node: Draft, known: WeakMap<Draft, boolean>, test: (node: Draft) => boolean): boolean {
    const below = node.children ?? [node.child ?? this.trees.get(node.link!)];
    const result = known.get(node) ?? (test(node) || below.some((child) => child && this.holds(child, known, test)));
    known.set(node, result);
    return result;
  }
}
