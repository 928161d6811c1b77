import { clamp } from "../../../common/numbers.ts";
import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Graph, State } from "../../../compiler/graph/types.ts";
import type { NodeOrTransition, Refusal, RefusalReason, TraceEntry } from "../../../runtime/trace.ts";

export type ResultKind = "true" | "false" | "waiting" | "blocked" | "unchecked";

/** How a guard, a named condition or a transition last came out. */
export interface LastResult {
  kind: ResultKind;
  /** Whether it comes from the latest ticks. */
  fresh: boolean;
  /** While waiting: from 0 to 1. */
  progress?: number;
  reason?: RefusalReason;
  by?: NodeOrTransition;
}

export const GUARD_KEYS = ["canEnter", "claim", "cooldown", "when", "finishWhen", "canExit"] as const;
export type GuardKey = (typeof GUARD_KEYS)[number];

const UNCHECKED: LastResult = { kind: "unchecked", fresh: false };

const CLAIM_RESULTS = {
  free: { kind: "true", fresh: true },
  taken: { kind: "true", fresh: true },
  full: { kind: "blocked", fresh: true, reason: "claim" },
  noKey: { kind: "false", fresh: true },
} satisfies Record<string, LastResult>;

/** Progress moves in steps, so that a long wait does not redraw its label on every tick. */
const PROGRESS_STEPS = 40;

export function resultKey(node: string, part: GuardKey | number | "named"): string {
  return `${part}:${node}`;
}

function fromRefusal({ reason, by, left, length }: Refusal, seen: LastResult | undefined): LastResult {
  const explained = { fresh: true, reason, by };
  if (reason === "when") return { kind: "false", fresh: true };
  if (reason === "held" || reason === "canExit" || reason === "cannotEnter") return { kind: "blocked", ...explained };
  // These two stop a transition before its condition is tested, unless it was tested in order to hold a state.
  if (reason === "outranked" || reason === "arrived") return { kind: seen?.kind ?? "unchecked", ...explained };
  const done = length ? clamp(1 - (left ?? 0) / length, 0, 1) : 0;
  return { kind: "waiting", progress: Math.round(done * PROGRESS_STEPS) / PROGRESS_STEPS, ...explained };
}

function isSame(a: LastResult, b: LastResult): boolean {
  const sameCulprit = a.by?.node === b.by?.node && a.by?.transition === b.by?.transition;
  return a.kind === b.kind && a.fresh === b.fresh && a.progress === b.progress && a.reason === b.reason && sameCulprit;
}

/** The last result of everything that was checked. A result keeps its identity until it changes. */
export class ResultTable {
  readonly #results = new Map<string, LastResult>();
  #freshKeys: readonly string[] = [];

  get(key: string): LastResult {
    return this.#results.get(key) ?? UNCHECKED;
  }

  /** Takes the entries of one or more ticks. Whatever they do not mention stops being fresh. */
  update(entries: readonly TraceEntry[]): void {
    const latest = this.#latestIn(entries);
    for (const key of this.#freshKeys) {
      if (!latest.has(key)) this.#fade(key);
    }
    for (const [key, result] of latest) {
      if (!isSame(result, this.get(key))) this.#results.set(key, result);
    }
    this.#freshKeys = [...latest.keys()];
  }

  keepOnly(keeps: (key: string) => boolean): void {
    for (const key of this.#results.keys()) if (!keeps(key)) this.#results.delete(key);
  }

  #latestIn(entries: readonly TraceEntry[]): Map<string, LastResult> {
    const latest = new Map<string, LastResult>();
    const testedAt = new Map<string, number>();
    for (const entry of entries) {
      if (entry.type === "transition") {
        latest.set(resultKey(entry.node, entry.transition), { kind: "true", fresh: true });
      } else if (entry.type === "condition") {
        const key =
          entry.key === "named"
            ? resultKey(entry.name!, "named")
            : resultKey(entry.node, entry.transition ?? entry.key);
        latest.set(key, { kind: entry.result ? "true" : "false", fresh: true });
        testedAt.set(key, entry.tick);
      } else if (entry.type === "claim" && entry.status !== "givenBack") {
        latest.set(resultKey(entry.node, "claim"), CLAIM_RESULTS[entry.status]);
      } else if (entry.type === "refusal" && (entry.transition !== undefined || entry.reason === "cooldown")) {
        const key = resultKey(entry.node, entry.transition ?? "cooldown");
        const known = latest.get(key) ?? this.get(key);
        // Between two checks the last answer is of more use than a clock that flickers.
        if (entry.reason === "every" && known.fresh && known.kind === "false") latest.set(key, known);
        else latest.set(key, fromRefusal(entry, testedAt.get(key) === entry.tick ? known : undefined));
      }
    }
    return latest;
  }

  #fade(key: string): void {
    const result = this.get(key);
    // A clock that nothing is watching has no progress to show.
    if (result.kind === "waiting") this.#results.delete(key);
    else this.#results.set(key, { ...result, fresh: false });
  }
}

/** What is written at each key that can have a result, in a file's own graph. */
function writtenByKey({ root, conditions = {} }: Graph): Map<string, unknown> {
  const written = new Map<string, unknown>(
    Object.entries(conditions).map(([name, each]) => [resultKey(name, "named"), each]),
  );
  for (const { node } of walkNodes(root)) {
    for (const key of GUARD_KEYS) {
      if (key in node) written.set(resultKey(node.id, key), (node as Partial<Record<GuardKey, unknown>>)[key]);
    }
    for (const [index, transition] of (node as State).transitions?.entries() ?? [])
      written.set(resultKey(node.id, index), transition);
  }
  return written;
}

/** Tells which results an edit leaves standing. They go by position, so one must go when something else takes its place. */
export function survivingResults(before: Graph, after: Graph): (key: string) => boolean {
  const [was, is] = [writtenByKey(before), writtenByKey(after)];
  return (key) => (was.has(key) ? was.get(key) === is.get(key) : before.graphs === after.graphs);
}
