// What one or more runs reached, counted from their traces.

import type { Plan } from "../../compiler/plan/plan.ts";
import type { NodeOrTransition, TraceEntry } from "../../runtime/trace.ts";

function add(totals: Map<string, number>, key: string, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

export function coverageKey({ node, transition }: NodeOrTransition): string {
  return `${transition ?? ""}:${node}`;
}

interface Tally {
  total: number;
  missed: NodeOrTransition[];
}

/** Plain data, which a worker can send. */
export interface Totals {
  /** By `coverageKey`. */
  counts: ReadonlyMap<string, number>;
  /** The time spent in each state. */
  seconds: ReadonlyMap<string, number>;
}

export class Coverage {
  readonly #counts = new Map<string, number>();
  readonly #seconds = new Map<string, number>();
  readonly #enteredAt = new Map<string, number>();
  readonly #running = new Set<string>();

  /** A trace listener. */
  readonly take = (entry: TraceEntry): void => {
    if (entry.type === "transition") add(this.#counts, coverageKey(entry), 1);
    else if (entry.type === "enter") {
      add(this.#counts, coverageKey(entry), 1);
      this.#enteredAt.set(entry.node, entry.time);
    } else if (entry.type === "exit") this.#leave(entry.node, entry.time);
    // The action made for a state's task goes by the state's id, and is counted already.
    else if (entry.type === "tree" && !this.#enteredAt.has(entry.node)) {
      if (!this.#running.has(entry.node)) add(this.#counts, coverageKey(entry), 1);
      if (entry.status === "running") this.#running.add(entry.node);
      else this.#running.delete(entry.node);
    }
  };

  /** Notes the states that were active at the start of a trace that begins after the spawn. */
  resume(states: Iterable<string>, time: number): void {
    for (const node of states) this.take({ type: "enter", node, cause: { kind: "spawn" }, tick: 0, time });
  }

  /** Closes a run, so that another can follow. */
  endRun(time: number): void {
    for (const state of this.#enteredAt.keys()) this.#leave(state, time);
    this.#running.clear();
  }

  /** How often a state was entered, a transition taken or a tree node started. */
  count(subject: NodeOrTransition): number {
    return this.#counts.get(coverageKey(subject)) ?? 0;
  }

  /** `now` is the time of a run that has not been closed. */
  totals(now = 0): Totals {
    const seconds = new Map(this.#seconds);
    for (const [state, since] of this.#enteredAt) add(seconds, state, Math.max(0, now - since));
    return { counts: new Map(this.#counts), seconds };
  }

  tallies({ states, byId }: Plan): Record<"states" | "transitions" | "treeNodes", Tally> {
    const tally = (all: NodeOrTransition[]): Tally => ({
      total: all.length,
      missed: all.filter((each) => !this.count(each)),
    });
    return {
      states: tally(states.map(({ id }) => ({ node: id }))),
      transitions: tally(
        states.flatMap(({ id, transitions }) => transitions.map(({ index }) => ({ node: id, transition: index }))),
      ),
      treeNodes: tally([...byId.values()].filter(({ kind }) => kind !== "state").map(({ id }) => ({ node: id }))),
    };
  }

  #leave(state: string, time: number): void {
    add(this.#seconds, state, Math.max(0, time - (this.#enteredAt.get(state) ?? time)));
    this.#enteredAt.delete(state);
  }
}
