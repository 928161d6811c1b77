import { type Node, parseTree } from "jsonc-parser";
import type { Problem } from "../../compiler/graph/problem.ts";
import { member, parse } from "../statewood/parse.ts";
import { type Position, positionsIn } from "../statewood/position.ts";

export interface JsonFile {
  value: unknown;
  /** Where an object or a list in `value` starts, or with `key` where that member of it does. */
  at(holder: object, key?: string | number): Position;
}

/** Reads JSON as graph files are read, with comments and trailing commas, and remembers the lines. */
export function readJson(text: string, problems: Problem[]): JsonFile {
  const { value } = parse(text, problems);
  const positionOf = positionsIn(text);
  const places = new Map<object, { offset: number; members: Map<string | number, Node> }>();

  function index(holder: unknown, node: Node | undefined): void {
    if (typeof holder !== "object" || holder === null || !node) return;
    const isList = node.type === "array";
    const members = new Map(node.children?.map((child, at) => [isList ? at : child.children![0]!.value, child]));
    places.set(holder, { offset: node.offset, members });
    for (const [key, child] of members) index(member(holder, key), isList ? child : child.children![1]);
  }
  index(value, parseTree(text, [], { allowTrailingComma: true }));

  return {
    value,
    at(holder, key) {
      const place = places.get(holder);
      return positionOf((key === undefined ? undefined : place?.members.get(key)?.offset) ?? place?.offset ?? 0);
    },
  };
}
