// A statechart picks one transition for each leaf, and then drops those that conflict. A graph would go on to the next
// candidate, so where that can happen the next one gets a condition.

import { quote } from "../../compiler/language/tokens.ts";
import { matchesEvent } from "../../compiler/plan/plan.ts";
import type { Assembly } from "./assembly.ts";
import { all, any, isActive, not } from "./code.ts";
import { type ChartState, contains, isBelow, type Move, statesFrom } from "./model.ts";

export type MovesByState = ReadonlyMap<ChartState, readonly Move[]>;

/** `a`, `a.b` and `a.b.c` for `a.b.c`. */
export function prefixesOf(event: string): string[] {
  return [...Array.from(event.matchAll(/\./g), ({ index }) => event.slice(0, index)), event];
}

/** The events of some transitions. "" stands for having none. */
class Triggers {
  private readonly names = new Set<string>();
  private readonly prefixes = new Set<string>();

  add({ written: { events } }: Move): void {
    if (events.length === 0) this.names.add("");
    for (const event of events) {
      this.names.add(event);
      for (const prefix of ["*", ...prefixesOf(event)]) this.prefixes.add(prefix);
    }
  }

  meets({ written: { events } }: Move): boolean {
    if (events.length === 0) return this.names.has("");
    const isMet = (event: string): boolean => ["*", ...prefixesOf(event)].some((prefix) => this.names.has(prefix));
    return events.some((event) => this.prefixes.has(event) || isMet(event));
  }
}

function overlap({ written: { events: a } }: Move, { written: { events: b } }: Move): boolean {
  if (a.length === 0 || b.length === 0) return a.length === b.length;
  return a.some((event) => matchesEvent(b, event)) || b.some((event) => matchesEvent(a, event));
}

/** Whether `move` could be picked, given that the event is one of `other`'s. */
function enabled(move: Move, other: Move): string {
  if (!overlap(move, other)) return "false";
  const { events } = move.written;
  if (other.written.events.every((event) => matchesEvent(events, event))) return move.when;
  // "/" follows "." in every encoding, so the range holds just the names with this prefix.
  const tests = events.map(
    (event) =>
      `event.name == ${quote(event)} || event.name >= ${quote(`${event}.`)} && event.name < ${quote(`${event}/`)}`,
  );
  return all([any(tests), move.when]);
}

/** The moves that an earlier region can beat, each with the outermost parallel state in which that can happen. */
export function findLosers(states: readonly ChartState[], moves: MovesByState): Map<Move, ChartState> {
  const losers = new Map<Move, ChartState>();
  for (const parallel of states.filter((state) => state.kind === "parallel")) {
    const leaves = ({ domain }: Move): boolean => !isBelow(parallel, domain!);
    const [moving, leaving] = [new Triggers(), new Triggers()];
    for (const region of parallel.children) {
      const inside = statesFrom(region).flatMap((state) => moves.get(state)!.filter((move) => move.domain));
      for (const move of inside) {
        if (!losers.has(move) && (leaves(move) ? moving : leaving).meets(move)) losers.set(move, parallel);
      }
      for (const move of inside) {
        moving.add(move);
        if (leaves(move)) leaving.add(move);
      }
    }
  }
  return losers;
}

/** For each move that needs one, the condition that nothing picked before it stands in its way. */
export function findShadows(
  { root, dialect }: Pick<Assembly, "root" | "dialect">,
  moves: MovesByState,
  losers: ReadonlyMap<Move, ChartState>,
): Map<Move, string> {
  const shadows = new Map<Move, string>();
  // In XState one region that takes an event keeps it from the parent. In SCXML it takes all of them.
  const isVeto = dialect !== "scxml";

  function takenBelow(state: ChartState, move: Move): string {
    const taken = state.children.map((child) =>
      any([...moves.get(child)!.map((each) => enabled(each, move)), takenBelow(child, move)]),
    );
    if (state.kind === "parallel" && taken.length > 0) return isVeto ? any(taken) : all(taken);
    return any(taken.map((test, index) => all([isActive(state.children[index]!), test])));
  }

  /** Returns the moves at or below the state that could fail to stop those above. */
  function visit(state: ChartState): Map<Move, ChartState> {
    const risky = new Map(state.children.flatMap((child) => [...visit(child)]));
    if (isVeto && state.kind === "parallel") {
      const inside = state.children.flatMap(statesFrom).flatMap((each) => moves.get(each)!);
      for (const move of inside) if (!losers.has(move)) risky.set(move, state);
    }
    const own = moves.get(state)!;
    for (const [index, move] of own.entries()) {
      for (const [other, parallel] of risky) {
        const conflicts = move.domain && other.domain && contains(move.domain, parallel);
        if (conflicts || !overlap(move, other)) continue;
        const earlier = own
          .slice(0, index)
          .map((each) => (each.written === move.written ? "false" : enabled(each, move)));
        shadows.set(move, not(any([...earlier, takenBelow(state, move)])));
        break;
      }
      if (losers.has(move)) risky.set(move, losers.get(move)!);
    }
    return risky;
  }
  visit(root);
  return shadows;
}
