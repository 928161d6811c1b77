// Remembers where in a trace each thing was last decided. Nothing is worked out until somebody asks why.
import type { Source, TraceEntry } from "../../runtime/engine/trace.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import type { Plan } from "../../runtime/plan/plan.ts";

/** A plan, with the texts that the offsets in its trace refer to. */
export interface Sources {
  plan: Plan;
  /** The main graph, or the linked one at a path. */
  graphAt(file: string | undefined): Graph | undefined;
}

export type EntryOf<Type extends TraceEntry["type"]> = Extract<TraceEntry, { type: Type }>;

/** One entry among the others of its tick, which hold the evidence for it. */
export interface Mark<Entry extends TraceEntry = TraceEntry> {
  entry: Entry;
  entries: readonly TraceEntry[];
  at: number;
  sources: Sources;
}

export type MarkOf<Type extends TraceEntry["type"]> = Mark<EntryOf<Type>>;

type Match<Entry> = (entry: Entry) => boolean;

/** The nearest earlier entry of the same tick that matches, unless one that `stops` the search comes first. */
export function before<Type extends TraceEntry["type"]>(
  { entries, at: from, sources }: Omit<Mark, "entry">,
  type: Type,
  matches: Match<EntryOf<Type>>,
  stops?: Match<TraceEntry>,
): MarkOf<Type> | undefined {
  for (let at = from - 1; at >= 0; at--) {
    const entry = entries[at] as EntryOf<Type>;
    if (entry.type === type && matches(entry)) return { entry, entries, at, sources };
    if (stops?.(entry)) break;
  }
  return undefined;
}

export function isAbout({ node, transition }: Source): Match<Source> {
  return (entry) => entry.node === node && entry.transition === transition;
}

function subjectOf(entry: TraceEntry): string | undefined {
  switch (entry.type) {
    case "condition":
      return entry.key === "named" ? `named:${entry.name}` : `${entry.transition ?? entry.key}:${entry.node}`;
    case "transition":
    case "refusal":
      return entry.transition === undefined ? entry.node : `${entry.transition}:${entry.node}`;
    case "event":
      return entry.name;
    case "enter":
    case "exit":
    case "stay":
    case "score":
    case "tree":
      return entry.node;
    default:
      return undefined;
  }
}

export class Casebook {
  readonly #marks = new Map<string, Map<string, Mark>>();
  #entries: TraceEntry[] = [];
  #sources: Sources | undefined;

  /** Takes entries in the order that they happened. Ticks may be left out. */
  add(sources: Sources, entries: readonly TraceEntry[]): void {
    for (const entry of entries) {
      const isSpawn = entry.type === "enter" && entry.node === sources.plan.root.id && entry.cause.kind === "spawn";
      if (isSpawn) this.#marks.clear();
      if (isSpawn || entry.tick !== this.#entries[0]?.tick) this.#entries = [];
      this.#sources = sources;
      const at = this.#entries.push(entry) - 1;
      const subject = subjectOf(entry);
      if (subject === undefined) continue;
      if (!this.#marks.has(entry.type)) this.#marks.set(entry.type, new Map());
      this.#marks.get(entry.type)!.set(subject, { entry, entries: this.#entries, at, sources });
    }
  }

  /** The latest entry of a type about a node or an event, or about `part` of a node: a transition or a guard. */
  last<Type extends TraceEntry["type"]>(type: Type, name: string, part?: string | number): MarkOf<Type> | undefined {
    return this.#marks.get(type)?.get(part === undefined ? name : `${part}:${name}`) as MarkOf<Type> | undefined;
  }

  /** The latest entry of each event that has come. */
  events(): MarkOf<"event">[] {
    return [...(this.#marks.get("event")?.values() ?? [])] as MarkOf<"event">[];
  }

  /** The latest entry of the latest tick that matches. */
  find<Type extends TraceEntry["type"]>(type: Type, matches: Match<EntryOf<Type>>): MarkOf<Type> | undefined {
    const entries = this.#entries;
    return this.#sources && before({ entries, at: entries.length, sources: this.#sources }, type, matches);
  }
}
