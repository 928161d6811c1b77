// Reads the trees and the palette, in either of the two ways of writing a node.
import { checkLimits } from "../convert/guards.ts";
import { Names } from "../convert/names.ts";
import { type Placed, type SourceNode, type SourceTree, treeRefusals } from "../trees/calls.ts";
import type { Element } from "../xml/read.ts";
import type { Parts } from "./files.ts";
import { refusals } from "./messages.ts";

export interface Node extends SourceNode {
  /** `Action`, `Condition`, `SubTree` and so on, if the tag says. */
  category?: string;
  name?: string;
  label?: string;
  comment?: string;
  isDisabled?: boolean;
  /** Without `ID` and `name`. */
  attributes: ReadonlyMap<string, string>;
  children: Node[];
  callee?: Tree;
}

export interface Tree extends SourceTree {
  root?: Node;
  note?: string;
}

export interface Port {
  isOutput: boolean;
  type?: string;
  default?: string;
  description: string;
}

/** An entry of the palette. */
export interface Model extends Placed {
  category: string;
  ports: ReadonlyMap<string, Port>;
}

export interface Document {
  trees: Tree[];
  nodes: Node[];
  palette: Map<string, Model>;
}

const CATEGORY = /^(?:Action|Condition|Control|Decorator|Sub[Tt]ree|SubTreePlus)$/;
const PORT = /^(?:(input)|output|inout|bidirectional)_port$/;

export function isCall(node: Node): boolean {
  return node.category?.startsWith("Sub") === true;
}

function idOf(element: Element): string {
  const id = element.attributes.get("ID")?.trim();
  if (!id) throw refusals.refusal("bt-no-id", element, { name: element.name });
  return id;
}

function readNode(element: Element, depth: number, nodes: Node[]): Node {
  const { name: tag, file, line, column, comment } = element;
  const category = CATEGORY.test(tag) ? tag : undefined;
  const attributes = new Map(element.attributes);
  const name = attributes.get("name")?.trim() || undefined;
  attributes.delete("name");
  attributes.delete("ID");
  const type = category ? idOf(element) : tag;
  const node: Node = { type, category, name, comment, attributes, children: [], file, line, column };
  checkLimits(nodes.push(node), depth, node);
  for (const child of element.children) {
    const [inner, outer] = [child.attributes.get("internal"), child.attributes.get("external")];
    // Early releases of version 3 wrote a subtree's ports as elements.
    if (child.name === "remap" && inner && outer) attributes.set(inner, outer);
    else node.children.push(readNode(child, depth + 1, nodes));
  }
  return node;
}

function readModel({ name: category, children, file, line, column }: Element): Model {
  const ports = new Map<string, Port>();
  for (const { name: tag, attributes, text } of children) {
    const [match, name] = [PORT.exec(tag), attributes.get("name")];
    if (!match || !name) continue;
    const description = text.trim().replace(/\s+/g, " ");
    ports.set(name, {
      isOutput: !match[1],
      type: attributes.get("type"),
      default: attributes.get("default") || undefined,
      description,
    });
  }
  return { category, ports, file, line, column };
}

function resolveCalls(document: Document, byId: ReadonlyMap<string, Tree>, isOld: boolean): void {
  // One use with a tag that says what the node is speaks for all the others.
  const tagged = new Map(
    document.nodes.flatMap(({ type, category }) => (/^[AC]/.test(category ?? "") ? [[type, category]] : [])),
  );
  for (const node of document.nodes) {
    node.category ??= tagged.get(node.type);
    // Version 3 also calls a tree by using its id as a tag.
    const isBare = !node.category && node.children.length === 0 && /^(?:Sub|$)/.test(categoryIn(document, node));
    if (isBare && byId.has(node.type) && isOld) node.category = "SubTree";
    if (isCall(node)) node.callee = byId.get(node.type);
  }
}

export function readDocument({ roots, parts }: Parts): Document {
  const document: Document = { trees: [], nodes: [], palette: new Map() };
  const byId = new Map<string, Tree>();
  const unnamed = new Names(parts.map((part) => part.attributes.get("ID")?.trim() ?? ""));

  for (const part of parts) {
    const { file, line, column, children, attributes } = part;
    if (part.name === "BehaviorTree") {
      const name = attributes.get("ID")?.trim() || unnamed.claim("BehaviorTree");
      if (byId.has(name)) throw treeRefusals.refusal("tree-repeated", part, { name });
      if (children.length > 1)
        throw refusals.refusal("bt-children", part, { name, count: children.length, expected: 1 });
      const note = attributes.get("_description") || part.comment;
      byId.set(name, { name, note, root: children[0] && readNode(children[0], 1, document.nodes), file, line, column });
    } else if (part.name === "TreeNodesModel") {
      for (const entry of children.filter(({ name }) => CATEGORY.test(name))) {
        const model = readModel(entry);
        // Each file of a project repeats the entries that it uses, and not always with their ports.
        const ports = new Map([...(document.palette.get(idOf(entry))?.ports ?? []), ...model.ports]);
        document.palette.set(idOf(entry), { ...model, ports });
      }
    }
  }
  resolveCalls(document, byId, !roots[0]!.attributes.has("BTCPP_format"));
  return { ...document, trees: [...byId.values()] };
}

/** "" if neither the palette nor the tag says. */
export function categoryIn({ palette }: Document, node: Node): string {
  return palette.get(node.type)?.category ?? node.category ?? "";
}
