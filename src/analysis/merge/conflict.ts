// A merge leaves each conflict in the file, on the node, item or graph that it concerns, so that it follows later edits.
import { walkNodes } from "../../runtime/graph/nodes.ts";
import type { Path, Place, Problem } from "../../runtime/graph/problem.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { isRecord } from "../../runtime/graph/values.ts";
import { TABLES, type Table } from "../diff/respell.ts";
import { dig, ITEM_LISTS, isGraph, type Keys, type Role, type Trail } from "../diff/values.ts";

export const CONFLICTS = "mergeConflicts";

export type Side = "ours" | "theirs";
export const SIDES: readonly Side[] = ["ours", "theirs"];

export type Versions<T> = { base: T; ours: T; theirs: T };

export function mapVersions<T, U>(versions: Versions<T>, change: (value: T, version: Side | "base") => U): Versions<U> {
  return {
    base: change(versions.base, "base"),
    ours: change(versions.ours, "ours"),
    theirs: change(versions.theirs, "theirs"),
  };
}

export function otherSide(side: Side): Side {
  return side === "ours" ? "theirs" : "ours";
}

export type Conflict =
  /** Both changed the value at `path`. A side that removed it has none. */
  | { kind: "value"; path: Trail; base?: unknown; ours?: unknown; theirs?: unknown }
  /** One side removed it while the other changed or used it. `keeps` are nodes inside that both sides have. */
  | { kind: "removed"; by: Side; keeps?: string[] }
  /** The names of a node or, with `table`, of a declaration. `name` is the one that it has for now. */
  | { kind: "name"; table?: Table; name: string; ours: string; theirs: string }
  | { kind: "parent"; ours: string; theirs: string }
  | { kind: "order"; path: Trail; ours: string[]; theirs: string[] }
  /** Neither side has this error, but their changes together do. */
  | { kind: "error"; problem: Problem };

export interface PlacedConflict {
  conflict: Conflict;
  /** What holds it. */
  holder: Pick<Place, "file" | "node" | "path">;
  /** What it is about. */
  place: Place;
}

export function withConflicts(holder: Keys, conflicts: readonly Conflict[]): Keys {
  if (conflicts.length === 0) return holder;
  return { ...holder, [CONFLICTS]: [holder[CONFLICTS] ?? [], conflicts].flat() };
}

const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

function isProblem(value: unknown): boolean {
  const [code, message, values, place] = ["code", "message", "values", "place"].map((key) => dig(value, key));
  const hasNames = [code, message, dig(place, "node") ?? "", dig(place, "file") ?? ""].every(isText);
  return hasNames && isRecord(values) && Array.isArray(dig(place, "path"));
}

/** People edit these files by hand too. */
function isConflict(value: unknown): value is Conflict {
  if (!isRecord(value)) return false;
  const { kind, path, ours, theirs } = value;
  if (kind === "value") return isTexts(path) && (path as Trail).length > 0;
  if (kind === "removed") return SIDES.includes(value.by as Side) && isTexts(value.keeps ?? []);
  if (kind === "order") return [path, ours, theirs].every(isTexts);
  if (kind === "error") return isProblem(value.problem);
  const hasTable = value.table === undefined || TABLES.includes(value.table as Table);
  return (kind === "parent" || (kind === "name" && hasTable && isText(value.name))) && isText(ours) && isText(theirs);
}

function placeOf(conflict: Conflict, holder: PlacedConflict["holder"]): Place {
  if (conflict.kind === "error") return { file: holder.file, ...conflict.problem.place };
  let path: Path = "path" in conflict ? conflict.path : [];
  if (conflict.kind === "name" && conflict.table) path = [conflict.table, conflict.name];
  return { ...holder, path: [...holder.path, ...path] };
}

function* heldBy(keys: unknown, role: Role, holder: PlacedConflict["holder"]): Generator<PlacedConflict> {
  const held = dig(keys, CONFLICTS);
  for (const conflict of Array.isArray(held) ? held.filter(isConflict) : []) {
    yield { conflict, holder, place: placeOf(conflict, holder) };
  }
  for (const [list, itemRole] of Object.entries(ITEM_LISTS[role])) {
    const items = dig(keys, list);
    for (const [index, item] of Array.isArray(items) ? items.entries() : []) {
      yield* heldBy(item, itemRole, { ...holder, path: [...holder.path, list, index] });
    }
  }
}

/** The conflicts that a graph, and the graphs that it carries, still hold. */
export function conflictsIn(graph: Graph, file?: string): PlacedConflict[] {
  const carried = Object.entries(graph.graphs ?? {}).filter(([, each]) => isGraph(each));
  return [
    ...[...walkNodes(graph.root)].flatMap(({ node }) => [...heldBy(node, "node", { file, node: node.id, path: [] })]),
    ...heldBy(graph, "graph", { file, path: [] }),
    ...carried.flatMap(([path, each]) => conflictsIn(each, path)),
  ];
}
