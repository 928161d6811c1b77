// The arena knows a graph's health, functions, events, and the fields of events and objects by name. When one is renamed in the editor, the
// scene's `names` keeps it connected.
import { isRecord, own } from "../compiler/graph/values.ts";
import { ARENA_EVENTS, ARENA_HOST } from "./host.ts";
import { ARENA_FIELDS } from "./objects.ts";

export const HEALTH = "hp";

const OFFERED = {
  blackboard: [HEALTH],
  host: Object.keys(ARENA_HOST),
  events: Object.keys(ARENA_EVENTS),
  fields: Object.values(ARENA_EVENTS).flatMap((event) =>
    "payload" in event ? event.payload.map(({ name }) => name) : [],
  ),
  objects: [...ARENA_FIELDS.keys()],
};

export type NameTable = keyof typeof OFFERED;

/** In each table, a name in the graph → the arena's name for it. */
export type ArenaNames = Partial<Record<NameTable, Record<string, string>>>;

/** The `names` of a scene or of a character, read without trusting the file. */
export function namesOf(holder: unknown): ArenaNames {
  const names = isRecord(holder) && isRecord(holder.names) ? holder.names : {};
  return Object.fromEntries(Object.entries(names).filter(([, table]) => isRecord(table))) as ArenaNames;
}

export function inArena(names: ArenaNames, table: NameTable, name: string): string {
  return own(names[table], name) ?? name;
}

/** What a graph calls one of the arena's names: the names that it was given, and then its own if that is free. */
export function inGraph(names: ArenaNames, table: NameTable, name: string): string[] {
  return [...new Set([...Object.keys(names[table] ?? {}), name])].filter(
    (each) => inArena(names, table, each) === name,
  );
}

/** A scene or a character, with its `names` following a rename if the arena uses that name. */
export function withName(
  holder: Record<string, unknown>,
  table: NameTable,
  from: string,
  to: string,
): Record<string, unknown> {
  const names = namesOf(holder);
  const meant = inArena(names, table, from);
  if (!OFFERED[table].includes(meant)) return holder;
  const others = Object.entries(names[table] ?? {}).filter(([name]) => name !== from && name !== to);
  const entries = to === meant ? others : [...others, [to, meant]];
  const tables = Object.entries({ ...names, [table]: Object.fromEntries(entries) }).filter(
    ([, each]) => Object.keys(each).length > 0,
  );
  const { names: _, ...rest } = holder;
  return tables.length > 0 ? { ...rest, names: Object.fromEntries(tables) } : rest;
}
