import { HAS_LISTENERS } from "../../compiler/plan/mode.ts";
import type { PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import { LANE_SIZE, stateTag } from "../../compiler/plan/slots.ts";
import { stateOfTag } from "./active.ts";
import { applyMoves, type Move } from "./change.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { Selection } from "./select.ts";

/** Has the interpreter make a selection that is too rare to be worth generating. */
export function interpret(exec: ExecutionContext, select: (selection: Selection) => boolean): boolean {
  const selection = new Selection(exec);
  const found = select(selection);
  for (const { state } of selection.chosen) exec.compiled!.chosen[state.lane] = stateTag(state);
  return found;
}

function chosenBelow(exec: ExecutionContext, { children, parallel, lane }: PlanState): Move["chosen"] {
  if (children.length === 0) return [];
  const chosen = parallel ? children : [stateOfTag(exec, exec.compiled!.chosen[lane + LANE_SIZE]!)!];
  return chosen.flatMap((state) => [{ state, via: "target" as const }, ...chosenBelow(exec, state)]);
}

/** Has the interpreter carry out what generated code chose, where it is listened to or reads `fromState`. */
export function apply(exec: ExecutionContext, moves: readonly (PlanTransition | Pick<Move, "domain">)[]): void {
  applyMoves(
    exec,
    moves.map((move) => ({
      domain: move.domain,
      chosen: move.domain ? chosenBelow(exec, move.domain) : [],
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
  exec: ExecutionContext,
  taken: PlanTransition[],
  count: number,
  take: (rank: number, phase: number) => void,
): void {
  if (exec.plan.readsChange || exec.mode & HAS_LISTENERS) apply(exec, taken.slice(0, count));
  else if (count === 1) take(taken[0]!.rank, EXITING | DOING | ENTERING);
  else {
    const inPlace = exec.candidates;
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
