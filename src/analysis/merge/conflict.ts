// A merge leaves each conflict in the file, on the node, item or graph that it concerns, so that it follows later edits.
import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { Path, Place, Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { diffValue } from "../diff/diff.ts";
import { entryPath, TABLES, type Table } from "../diff/respell.ts";
import { dig, ITEM_LISTS, isGraph, type Keys, queryItems, type Role, type Trail } from "../diff/values.ts";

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
  /** One side removed it while the other changed or used it. `keeps` are nodes inside that both sides have. A declaration has a `path`. */
  | { kind: "removed"; by: Side; keeps?: string[]; path?: Trail }
  /** Each side added a node or an item with the id `ours`. Both are there, and theirs, which holds this, has the id `theirs`. */
  | { kind: "added"; ours: string; theirs: string; keeps?: string[] }
  /** The names of a node or, with `table`, of a declaration. `name` is the one that it has for now. */
  | { kind: "name"; table?: Table; name: string; ours: string; theirs: string }
  | { kind: "parent"; ours: string; theirs: string }
  | { kind: "order"; path: Trail; ours: string[]; theirs: string[] }
  | Notice;

/** A conflict with no sides to choose from. Somebody has to look, and perhaps to edit. */
type Notice =
  /** One side wrote a call for the parameters `was`, and the other changed them. */
  | { kind: "call"; by: Side; place: Place; name: string; was: string[]; now: string[] }
  /** One side used a name, which the other has given to something nearer, or to another node. */
  | { kind: "hidden"; by: Side; place: Place; name: string }
  /** Neither side has this error, but their changes together do. */
  | { kind: "error"; problem: Problem };

export type Choice = Exclude<Conflict, Notice>;

export function hasSides(conflict: Conflict): conflict is Choice {
  return !["call", "hidden", "error"].includes(conflict.kind);
}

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

function isPlace(value: unknown): boolean {
  return [dig(value, "node") ?? "", dig(value, "file") ?? ""].every(isText) && Array.isArray(dig(value, "path"));
}

function isProblem(value: unknown): boolean {
  const [code, message, values, place] = ["code", "message", "values", "place"].map((key) => dig(value, key));
  return isText(code) && isText(message) && isRecord(values) && isPlace(place);
}

/** People edit these files by hand too. */
function isConflict(value: unknown): value is Conflict {
  if (!isRecord(value)) return false;
  const { kind, path, ours, theirs } = value;
  if (kind === "value") return isTexts(path) && (path as Trail).length > 0;
  if (kind === "removed") return SIDES.includes(value.by as Side) && [value.keeps ?? [], path ?? []].every(isTexts);
  if (kind === "added") return isText(ours) && isText(theirs) && isTexts(value.keeps ?? []);
  if (kind === "call" || kind === "hidden") {
    const hasLists = kind === "hidden" || [value.was, value.now].every(isTexts);
    return hasLists && SIDES.includes(value.by as Side) && isText(value.name) && isPlace(value.place);
  }
  if (kind === "order") return [path, ours, theirs].every(isTexts);
  if (kind === "error") return isProblem(value.problem);
  const hasTable = value.table === undefined || TABLES.includes(value.table as Table);
  return (kind === "parent" || (kind === "name" && hasTable && isText(value.name))) && isText(ours) && isText(theirs);
}

function placeOf(conflict: Conflict, holder: PlacedConflict["holder"]): Place {
  if (conflict.kind === "error") return { file: holder.file, ...conflict.problem.place };
  if (!hasSides(conflict)) return { ...conflict.place, file: conflict.place.file ?? holder.file };
  let path: Path = ("path" in conflict && Array.isArray(conflict.path) && conflict.path) || [];
  if (conflict.kind === "name" && conflict.table) path = entryPath(conflict.table, conflict.name);
  return { ...holder, path: [...holder.path, ...path] };
}

/** A conflict as people are told it. One that holds a query's whole list is told by the values in which its choices differ. */
export function disagreementsIn(placed: PlacedConflict): PlacedConflict[] {
  const { conflict, holder, place } = placed;
  if (conflict.kind !== "value" || !SIDES.every((side) => queryItems(conflict[side] ?? [], conflict.path)))
    return [placed];
  const parts = Array.from(diffValue(conflict.theirs, conflict.ours, conflict.path, place), (each) => ({
    conflict: {
      kind: each.kind === "reordered" ? "order" : "value",
      path: each.place.path.map(String),
      ours: each.after,
      theirs: each.before,
    } as Conflict,
    holder,
    place: each.place,
  }));
  return parts.length > 0 ? parts : [placed];
}

/** The conflicts that one graph, node or item holds itself. */
export function conflictsOf(keys: unknown): Conflict[] {
  const held = dig(keys, CONFLICTS);
  return Array.isArray(held) ? held.filter(isConflict) : [];
}

function* heldBy(keys: unknown, role: Role, holder: PlacedConflict["holder"]): Generator<PlacedConflict> {
  for (const conflict of conflictsOf(keys)) {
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
