// Remembers where in a trace each thing was last decided. Nothing is worked out until somebody asks why.

import type { Graph } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { declaringRoot, type Plan } from "../../compiler/plan/plan.ts";
import type { NodeOrTransition, Ranking, TraceEntry } from "../../runtime/trace.ts";
import { variableKey } from "../replay/overview.ts";

/** A plan, with the texts that the offsets in its trace refer to. */
export interface Sources {
  plan: Plan;
  /** Whether game code is bound to some of its nodes. */
  isBound: boolean;
  /** The main graph, or the linked one at a path. */
  graphAt(file: string | undefined): Graph | undefined;
}

/** A named condition or a query as it is written, by its name in a trace. */
export function declaredAs<Table extends "conditions" | "queries">(
  { plan, graphAt }: Sources,
  table: Table,
  name: string,
): NonNullable<Graph[Table]>[string] | undefined {
  const root = declaringRoot(plan, name);
  return root && (own<unknown>(graphAt(root.place.file)?.[table], name.slice(name.lastIndexOf("/") + 1)) as never);
}

export type EntryOf<Type extends TraceEntry["type"]> = Extract<TraceEntry, { type: Type }>;

/** One entry among the others of its tick, which hold the evidence for it. */
export interface Mark<Entry extends TraceEntry = TraceEntry> {
  entry: Entry;
  entries: readonly TraceEntry[];
  at: number;
  sources: Sources;
  /** How the states that began its tick finished had done so. */
  finishes: ReadonlyMap<string, MarkOf<"finish">>;
  /** As its tick began: the shared variables that another member wrote last, with that member's name. */
  writers: ReadonlyMap<string, string>;
}

export type MarkOf<Type extends TraceEntry["type"]> = Mark<EntryOf<Type>>;

type Match<Entry> = (entry: Entry) => boolean;

/** The nearest earlier entry of the same tick that matches, unless one that `stops` the search comes first. */
export function before<Type extends TraceEntry["type"]>(
  { entries, at: from, sources, finishes, writers }: Omit<Mark, "entry">,
  type: Type,
  matches: Match<EntryOf<Type>>,
  stops?: Match<TraceEntry>,
): MarkOf<Type> | undefined {
  for (let at = from - 1; at >= 0; at--) {
    const entry = entries[at] as EntryOf<Type>;
    if (entry.type === type && matches(entry)) return { entry, entries, at, sources, finishes, writers };
    if (stops?.(entry)) break;
  }
  return undefined;
}

/** The nearest later entry of the same tick that matches. */
export function after<Type extends TraceEntry["type"]>(
  mark: Mark,
  type: Type,
  matches: Match<EntryOf<Type>>,
): MarkOf<Type> | undefined {
  for (let at = mark.at + 1; at < mark.entries.length; at++) {
    const entry = mark.entries[at] as EntryOf<Type>;
    if (entry.type === type && matches(entry)) return { ...mark, entry, at };
  }
  return undefined;
}

/** The other member of the squad that gave a variable the value that it has at a mark, if one did. */
export function memberWhoWrote(mark: Omit<Mark, "entry">, name: string): string | undefined {
  if (!((mark.sources.plan.blackboard.get(name)?.shared ?? -1) >= 0)) return undefined;
  const write = before(mark, "write", (entry) => entry.name === name && entry.holder === undefined);
  return write ? write.entry.member : mark.writers.get(name);
}

export function isLater(a: Mark, b: Mark): boolean {
  return a.entries === b.entries ? a.at > b.at : a.entry.tick > b.entry.tick;
}

export function isAbout({ node, transition }: NodeOrTransition): Match<NodeOrTransition> {
  return (entry) => entry.node === node && entry.transition === transition;
}

function subjectOf(entry: TraceEntry): string | undefined {
  switch (entry.type) {
    case "condition":
      return entry.key === "named" ? `named:${entry.name}` : `${entry.transition ?? entry.key}:${entry.node}`;
    case "transition":
    case "refusal":
      return entry.transition === undefined ? entry.node : `${entry.transition}:${entry.node}`;
    case "query":
      return entry.ranking.name;
    case "write":
      return variableKey(entry.name, entry.holder);
    case "event":
      return entry.name;
    case "enter":
    case "exit":
    case "stay":
    case "score":
    case "finish":
    case "tree":
      return entry.node;
    default:
      return undefined;
  }
}

/** A ranking, with when it was made and from what. */
export type DatedRanking = Pick<MarkOf<"query">, "entry" | "sources">;

const originals = new WeakMap<Ranking, DatedRanking>();

/** Where a reused ranking was worked out, if one index was given both. */
export function originalOf(reused: Ranking): DatedRanking | undefined {
  return originals.get(reused);
}

const NO_FINISHES: Mark["finishes"] = new Map();
const NO_WRITERS: Mark["writers"] = new Map();

export class TraceIndex {
  readonly #marks = new Map<string, Map<string, Mark>>();
  /** Of the states that are active. These marks have no `finishes`, or each would keep all earlier ticks in memory. */
  readonly #finished = new Map<string, MarkOf<"finish">>();
  /** The latest ranking that each query with `every` has worked out. */
  readonly #kept = new Map<string, DatedRanking>();
  #latest: Mark | undefined;
  #entries: TraceEntry[] = [];
  #finishes = NO_FINISHES;
  readonly #written = new Map<string, string>();
  #writers: Mark["writers"] = NO_WRITERS;

  /** Takes entries in the order that they happened. Ticks may be left out. */
  add(sources: Sources, entries: readonly TraceEntry[]): void {
    for (const entry of entries) {
      const isSpawn = entry.type === "enter" && entry.node === sources.plan.root.id && entry.cause.kind === "spawn";
      if (isSpawn) this.#marks.clear();
      if (isSpawn || entry.tick !== this.#entries[0]?.tick) {
        this.#entries = [];
        this.#writers = this.#written.size > 0 ? new Map(this.#written) : NO_WRITERS;
        this.#finishes = this.#finished.size > 0 ? new Map(this.#finished) : NO_FINISHES;
      }
      const at = this.#entries.push(entry) - 1;
      const mark = { entry, entries: this.#entries, at, sources, finishes: this.#finishes, writers: this.#writers };
      this.#latest = mark;
      if (entry.type === "finish") this.#finished.set(entry.node, { ...mark, entry, finishes: NO_FINISHES });
      else if (entry.type === "enter" || entry.type === "exit") this.#finished.delete(entry.node);
      else if (entry.type === "query") this.#noteRanking({ ...mark, entry });
      else if (entry.type === "write" && entry.member) this.#written.set(entry.name, entry.member);
      else if (entry.type === "write" && entry.holder === undefined) this.#written.delete(entry.name);
      else if (entry.type === "tree" && entry.status !== "aborted") {
        const previous = this.last("tree", entry.node);
        if (previous && previous.entry.status !== "running") this.#keep(`previousTurn:${entry.node}`, previous);
        this.#keep(`ticked:${entry.node}`, mark);
      }
      const subject = subjectOf(entry);
      if (subject !== undefined) this.#keep(subject, mark);
    }
  }

  #noteRanking(mark: MarkOf<"query">): void {
    const { entry, sources } = mark;
    const { name, reused, keptUntil } = entry.ranking;
    const kept = this.#kept.get(name);
    if (!reused && keptUntil !== undefined) this.#kept.set(name, { entry, sources });
    else if (reused && kept && kept.entry.ranking.keptUntil === keptUntil) originals.set(entry.ranking, kept);
    this.#keep(`${entry.hook} ${name}:${entry.node}`, mark);
  }

  #keep(subject: string, mark: Mark): void {
    const { type } = mark.entry;
    if (!this.#marks.has(type)) this.#marks.set(type, new Map());
    this.#marks.get(type)!.set(subject, mark);
  }

  /** The latest entry of a tree node that is not an abort. */
  lastTicked(node: string): MarkOf<"tree"> | undefined {
    return this.last("tree", node, "ticked");
  }

  /** Whether a mark is from after a tree node last started. A turn lasts from there to a result or an abort. */
  isInLastTurn(node: string, mark: Mark): boolean {
    const previousEnd = this.last("tree", node, "previousTurn");
    return !previousEnd || isLater(mark, previousEnd);
  }

  /** The latest entry of a type about a node or an event, or about `part` of a node: a transition or a guard. */
  last<Type extends TraceEntry["type"]>(type: Type, name: string, part?: string | number): MarkOf<Type> | undefined {
    return this.#marks.get(type)?.get(part === undefined ? name : `${part}:${name}`) as MarkOf<Type> | undefined;
  }

  /** The latest entry of each event that has come. */
  events(): MarkOf<"event">[] {
    return [...(this.#marks.get("event")?.values() ?? [])] as MarkOf<"event">[];
  }

  /** The latest entry of each query in each key of each node that has read it, the most recent first. */
  queries(): MarkOf<"query">[] {
    const marks = [...(this.#marks.get("query") ?? [])] as [string, MarkOf<"query">][];
    return marks
      .flatMap(([subject, mark]) => (subject === mark.entry.ranking.name ? [] : mark))
      .sort((a, b) => (isLater(a, b) ? -1 : 1));
  }

  /** The latest entry of the latest tick that matches. */
  find<Type extends TraceEntry["type"]>(type: Type, matches: Match<EntryOf<Type>>): MarkOf<Type> | undefined {
    return this.#latest && before({ ...this.#latest, at: this.#entries.length }, type, matches);
  }
}
