// The files of the newer editor, whose nodes are nested and pass variables to each other. That is how
// BehaviorTree.CPP's ports work, so they are read into its shape, and its conversion works out the types.
import type { Problem } from "../../compiler/graph/problem.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import type { Document, Model, Node, Port, Tree } from "../btcpp/document.ts";
import { checkLimits } from "../convert/guards.ts";
import { type JsonFile, readJson } from "../convert/json.ts";
import { Names } from "../convert/names.ts";
import { inFile, type Neighbours } from "../convert/neighbours.ts";
import { attempt } from "../convert/run.ts";
import { type Json, Reader, textOf } from "./document.ts";
import { asText } from "./properties.ts";

const CPP_TYPES: Record<string, string> = { number: "double", boolean: "bool" };
const CATEGORY = /^(?:Action|Condition|Decorator|Composite)/;
const LONGEST_LABEL = 24;

export function isNested(value: unknown): value is Json {
  return isRecord(value) && isRecord(value.root) && value.nodes === undefined;
}

/** The port for a node's input or output, by its position. */
export function portName(direction: "input" | "output", at: number): string {
  return at === 0 ? direction : `${direction}${at + 1}`;
}

/** The kinds of node that a `.b3-setting` file defines. */
function definitions(neighbours: Neighbours): Map<string, string> {
  const categories = new Map<string, string>();
  for (const { path, text } of neighbours.companions()) {
    const listed = /\.b3-setting$|node-config/i.test(path) && attempt([], () => readJson(text, []).value);
    if (!Array.isArray(listed)) continue;
    neighbours.used.add(path);
    for (const { name, type } of listed.filter(isRecord)) {
      categories.set(String(name), CATEGORY.exec(String(type))?.[0].replace("Composite", "Control") ?? "");
    }
  }
  return categories;
}

class NestedReader {
  readonly nodes: Node[] = [];
  readonly trees = new Map<string, Tree>();
  readonly palette = new Map<string, Model & { ports: Map<string, Port> }>();
  private readonly names = new Names();
  private readonly categories: ReadonlyMap<string, string>;
  private readonly neighbours: Neighbours;
  private readonly problems: Problem[];

  constructor(neighbours: Neighbours, problems: Problem[]) {
    this.neighbours = neighbours;
    this.problems = problems;
    this.categories = definitions(neighbours);
  }

  tree(json: JsonFile, path: string, depth: number): Tree {
    const top = json.value as Json;
    const file = path === this.neighbours.own ? undefined : path;
    const name = this.names.claim(textOf(top.name) ?? (path.replace(/^.*\/|\.[^.]*$/g, "") || "Tree"));
    const tree: Tree = { ...json.at(top), file, name, note: textOf(top.desc) };
    this.trees.set(path, tree);
    const reader = new Reader(json);
    const read = (): Node => this.node(reader, reader.record(top, "root"), file, depth);
    tree.root = file === undefined ? read() : inFile(file, [], read);
    return tree;
  }

  /** A path starts from the workspace, which may be a folder above the imported file's. */
  private subtree(written: string, depth: number): Tree | undefined {
    const steps = written.split(/[\\/]/).slice(-20);
    for (let skipped = 0; skipped < steps.length; skipped++) {
      const found = this.neighbours.find(steps.slice(skipped).join("/"));
      if (!found) continue;
      if (this.trees.has(found.path)) return this.trees.get(found.path);
      const json = inFile(found.path, this.problems, (problems) => readJson(found.text!, problems));
      if (!isNested(json.value)) return undefined;
      this.neighbours.used.add(found.path);
      return this.tree(json, found.path, depth);
    }
    return undefined;
  }

  private node(reader: Reader, json: Json, file: string | undefined, depth: number): Node {
    const { type, line, column } = reader.describe(json);
    const attributes = new Map<string, string>();
    const node: Node = { type, attributes, children: [], file, line, column, isDisabled: json.disabled === true };
    const description = textOf(json.desc);
    node[description && description.length <= LONGEST_LABEL ? "label" : "comment"] = description;
    checkLimits(this.nodes.push(node), depth, node);
    const path = textOf(json.path);
    const children = reader.records(json, "children");
    const callee = path === undefined ? undefined : this.subtree(path, depth + 1);
    // A build copies the subtree's nodes in.
    if (path !== undefined && (callee || children.length === 0)) {
      attributes.set("_autoremap", "true");
      return Object.assign(node, { type: callee?.name ?? path.replace(/\.json$/, ""), category: "SubTree", callee });
    }

    const model = this.palette.get(type) ?? {
      category: this.categories.get(type) ?? "",
      ports: new Map(),
      file,
      line,
      column,
    };
    this.palette.set(type, model);
    for (const [key, value] of Object.entries(reader.record(json, "args"))) {
      if ((value ?? "") === "") continue;
      attributes.set(key, asText(value));
      model.ports.set(key, { isOutput: false, type: CPP_TYPES[typeof value] ?? "string", description: "" });
    }
    for (const direction of ["input", "output"] as const) {
      for (const [at, variable] of reader.list(json, direction).entries()) {
        if (!textOf(variable)) continue;
        attributes.set(portName(direction, at), `{${variable}}`);
        model.ports.set(portName(direction, at), { isOutput: direction === "output", description: "" });
      }
    }
    node.children = children.map((child) => this.node(reader, child, file, depth + 1));
    return node;
  }
}

/** The first tree is the file's own. */
export function readNested(json: JsonFile, neighbours: Neighbours, problems: Problem[]): Document {
  const reader = new NestedReader(neighbours, problems);
  reader.tree(json, neighbours.own, 1);
  return { trees: [...reader.trees.values()], nodes: reader.nodes, palette: reader.palette };
}
