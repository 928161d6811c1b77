// Reads a tree, a project or the editor's `.b3` file into one shape.
import { isRecord, own } from "../../compiler/graph/values.ts";
import { checkLimits } from "../convert/guards.ts";
import type { JsonFile } from "../convert/json.ts";
import { Names } from "../convert/names.ts";
import { Reporter } from "../convert/report.ts";
import type { Position } from "../statewood/position.ts";
import { type SourceNode, type SourceTree, treeRefusals } from "../trees/calls.ts";
import { BEHAVIOR3_MESSAGES } from "./messages.ts";

export type Json = Record<string, unknown>;

/** What a placed node and an entry of `custom_nodes` both have. */
export interface Described extends Position {
  type: string;
  title?: string;
  description?: string;
  category?: string;
  properties: ReadonlyMap<string, unknown>;
}

export interface Node extends SourceNode, Described {
  children: Node[];
  callee?: Tree;
  position?: { x: number; y: number };
}

export interface Tree extends SourceTree, Described {
  id?: string;
  root?: Node;
  /** The nodes that the root does not lead to. */
  loose: Described[];
}

export interface Project extends Position {
  trees: Tree[];
  selected?: Tree;
  palette: Map<string, Described>;
  nodes: Node[];
}

const report = new Reporter(BEHAVIOR3_MESSAGES, []);

export function textOf(value: unknown): string | undefined {
  return (typeof value === "string" && value !== "") || typeof value === "number" ? String(value) : undefined;
}

function positionOf(display: unknown): Node["position"] {
  if (!isRecord(display)) return undefined;
  const [x, y] = [Number(textOf(display.x)), Number(textOf(display.y))];
  return Number.isFinite(x) && Number.isFinite(y) ? { x, y } : undefined;
}

export class Reader {
  readonly nodes: Node[] = [];
  readonly treesById = new Map<string, Tree>();
  private readonly file: JsonFile;

  constructor(file: JsonFile) {
    this.file = file;
  }

  /** Some writers give an empty object as `[]` or `null`. */
  record(holder: Json, key: string): Json {
    const value = own(holder, key) ?? {};
    if (Array.isArray(value) && value.length === 0) return {};
    if (!isRecord(value)) throw this.misshapen(holder, key);
    return value;
  }

  list(holder: Json, key: string): unknown[] {
    const value = own(holder, key) ?? [];
    if (!Array.isArray(value)) throw this.misshapen(holder, key);
    return value;
  }

  records(holder: Json, key: string): Json[] {
    const items = this.list(holder, key);
    if (!items.every(isRecord)) throw this.misshapen(holder, key);
    return items;
  }

  misshapen(holder: Json, key: string): Error {
    return report.refusal("b3-shape", this.file.at(holder, key), { key });
  }

  describe(json: Json, type = textOf(json.name)): Described {
    if (type === undefined) throw this.misshapen(json, "name");
    // The first editor kept a node's settings apart, as `parameters`.
    const properties = ["parameters", "properties"].flatMap((key) => Object.entries(this.record(json, key)));
    return {
      ...this.file.at(json),
      type,
      title: textOf(json.title),
      description: textOf(json.description),
      category: textOf(json.category),
      properties: new Map(properties),
    };
  }

  grow(tree: Tree, json: Json): void {
    const byId = this.record(json, "nodes");
    const reached = new Set<string>();
    const above = new Set<string>();
    const visit = (mention: unknown, holder: Json, key: string): Node => {
      const id = textOf(mention);
      if (id === undefined) throw this.misshapen(holder, key);
      if (own(byId, id) === undefined) throw report.refusal("b3-no-node", this.file.at(holder, key), { name: id });
      if (above.has(id)) throw report.refusal("b3-cycle", this.file.at(holder, key), { name: id });
      const written = this.record(byId, id);
      const node: Node = { ...this.describe(written), children: [], position: positionOf(written.display) };
      node.callee = this.treesById.get(node.type);
      reached.add(id);
      checkLimits(this.nodes.push(node), above.add(id).size, node);
      node.children = this.list(written, "children").map((child) => visit(child, written, "children"));
      if (node.children.length === 0 && (written.child ?? "") !== "") {
        node.children.push(visit(written.child, written, "child"));
      }
      above.delete(id);
      return node;
    };
    if ((json.root ?? "") !== "") tree.root = visit(json.root, json, "root");
    for (const id of Object.keys(byId)) if (!reached.has(id)) tree.loose.push(this.describe(this.record(byId, id)));
  }
}

export function readProject(file: JsonFile): Project {
  if (!isRecord(file.value)) throw treeRefusals.refusal("tree-none", { line: 1 });
  const reader = new Reader(file);
  const top = isRecord(file.value.data) ? file.value.data : file.value;
  const written = top.nodes === undefined ? reader.records(top, "trees") : [top];

  const names = new Names();
  const trees = written.map((json) => {
    const name = names.claim(textOf(json.title) ?? "Tree");
    const tree: Tree = { ...reader.describe(json, name), name, id: textOf(json.id), loose: [] };
    if (reader.treesById.has(tree.id!)) throw treeRefusals.refusal("tree-repeated", tree, { name: tree.id! });
    if (tree.id !== undefined) reader.treesById.set(tree.id, tree);
    return tree;
  });
  for (const [at, tree] of trees.entries()) reader.grow(tree, written[at]!);

  const customs = [...new Set([top, ...written])].flatMap((json) => reader.records(json, "custom_nodes"));
  const palette = new Map(customs.map((json) => reader.describe(json)).map((custom) => [custom.type, custom]));
  const selected = reader.treesById.get(textOf(top.selectedTree)!);
  return { ...file.at(top), trees, selected, palette, nodes: reader.nodes };
}
