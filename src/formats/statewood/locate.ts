import { type Node, parseTree } from "jsonc-parser";
import type { Place } from "../../compiler/graph/problem.ts";
import { type Position, positionsIn } from "./position.ts";

/** The value under a key or at an index. Of a repeated key the last counts, as in the reader. */
function child(node: Node | undefined, key: string | number): Node | undefined {
  if (node?.type === "array") return typeof key === "number" ? node.children?.[key] : undefined;
  return node?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

/** Of a repeated id the last is kept, since that is the one that gets reported. */
function indexNodes(node: Node | undefined, byId: Map<unknown, Node>): void {
  if (node?.type !== "object") return;
  byId.set(child(node, "id")?.value, node);
  const below = [child(node, "tree"), child(node, "child"), ...(child(node, "children")?.children ?? [])];
  for (const each of below) indexNodes(each, byId);
}

/** Finds where in a file's text a problem's place is, or the nearest thing around it that is written there. */
export function locator(text: string): (place: Place) => Position | undefined {
  const top = parseTree(text, [], { allowTrailingComma: true });
  const positionOf = positionsIn(text);
  const byId = new Map<unknown, Node>();
  indexNodes(child(top, "root"), byId);

  return ({ node, path, start }) => {
    let found = node === undefined ? top : byId.get(node);
    if (!found) return undefined;
    for (const key of path) {
      const inner = child(found, key);
      if (!inner) return positionOf(found.offset);
      found = inner;
    }
    // An escape makes a string longer than its value, and then the offsets of the two disagree.
    const isVerbatim = found.type === "string" && found.length === found.value.length + 2;
    return positionOf(found.offset + (isVerbatim && start !== undefined ? start + 1 : 0));
  };
}
