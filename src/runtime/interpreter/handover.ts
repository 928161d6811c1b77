import type { PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import { badge, LANE_SIZE } from "../../compiler/plan/slots.ts";
import { bearer } from "./active.ts";
import { applyMoves, type Move } from "./change.ts";
import { HAS_LISTENERS } from "./mode.ts";
import type { Run } from "./run.ts";
import { Selection } from "./select.ts";

/** Has the interpreter make a selection that is too rare to be worth generating. */
export function interpret(run: Run, select: (selection: Selection) => boolean): boolean {
  const selection = new Selection(run);
  const found = select(selection);
  for (const { state } of selection.chosen) run.compiled!.chosen[state.lane] = badge(state);
  return found;
}

function chosenBelow(run: Run, { children, parallel, lane }: PlanState): Move["chosen"] {
  if (children.length === 0) return [];
  const chosen = parallel ? children : [bearer(run, run.compiled!.chosen[lane + LANE_SIZE]!)!];
  return chosen.flatMap((state) => [{ state, via: "target" as const }, ...chosenBelow(run, state)]);
}

/** Has the interpreter carry out what generated code chose, where it is listened to or reads `fromState`. */
export function apply(run: Run, moves: readonly (PlanTransition | Pick<Move, "domain">)[]): void {
  applyMoves(
    run,
    moves.map((move) => ({
      domain: move.domain,
      chosen: move.domain ? chosenBelow(run, move.domain) : [],
      cause: { kind: "transition" },
      transition: "source" in move ? move : undefined,
    })),
  );
}

// The phases of taking a transition.
export const EXITING = 1;
export const DOING = 2;
export const ENTERING = 4;

/** Takes the first `count` together. Their domains lie apart, so each can exit and enter by itself. */
export function takeAll(
  run: Run,
  taken: PlanTransition[],
  count: number,
  take: (rank: number, phase: number) => void,
): void {
  if (run.plan.readsChange || run.mode & HAS_LISTENERS) apply(run, taken.slice(0, count));
  else if (count === 1) take(taken[0]!.rank, EXITING | DOING | ENTERING);
  else {
    const inPlace = run.candidates;
    for (let next = 0; next < count; next++) {
      const start = taken[next]!.domain?.index ?? 0;
      let at = next;
      for (; at > 0 && (inPlace[at - 1]!.domain?.index ?? 0) > start; at--) inPlace[at] = inPlace[at - 1]!;
      inPlace[at] = taken[next]!;
    }
    for (let at = count - 1; at >= 0; at--) take(inPlace[at]!.rank, EXITING);
    for (let at = 0; at < count; at++) take(taken[at]!.rank, DOING);
    for (let at = 0; at < count; at++) take(inPlace[at]!.rank, ENTERING);
  }
}
