// All of the engine that generated code may call.
import { defaultValue } from "../graph/values.ts";
import type { PlanNode, PlanState, PlanTransition } from "../plan/plan.ts";
import { LANE_SIZE } from "../plan/slots.ts";
import { finishState } from "./active.ts";
import { applyMoves, cleanUp, type Move } from "./change.ts";
import { check } from "./check.ts";
import { drainTurn, tickApart } from "./compiled.ts";
import { log } from "./evaluate.ts";
import { deliverWaiting, settle } from "./events.ts";
import { fitAnswer, watchPromise } from "./host-calls.ts";
import { clearSeenFlags, markFlags, random, write } from "./memory.ts";
import { type Compiled, type Program, raise } from "./model.ts";
import { sameParts } from "./operators.ts";
import type { Run } from "./run.ts";
import { pick, rememberedChild, Selection } from "./select.ts";
import { outranking, testCompletion } from "./step.ts";
import { cancelTask, pollTask, progressOf } from "./tasks.ts";
import { makeDelayedCalls } from "./tick.ts";
import type { Spot } from "./trace.ts";
import { abort } from "./tree.ts";

function caught(run: Run, thrown: unknown, node: PlanNode, hook: string, list?: Spot["list"], item?: number): void {
  run.at(node, hook, list, item);
  run.caught(thrown);
}

/** Has the interpreter make a selection that is too rare to be worth generating. */
function interpret(run: Run, select: (selection: Selection) => boolean): boolean {
  const selection = new Selection(run);
  const found = select(selection);
  for (const { state } of selection.chosen) run.compiled!.chosen[state.lane] = state.index + 1;
  return found;
}

function chosenBelow(run: Run, { children, parallel, lane }: PlanState): Move["chosen"] {
  if (children.length === 0) return [];
  const chosen = parallel ? children : [run.plan.nodes[run.compiled!.chosen[lane + LANE_SIZE]! - 1] as PlanState];
  return chosen.flatMap((state) => [{ state, via: "target" as const }, ...chosenBelow(run, state)]);
}

/** Has the interpreter carry out what generated code chose: several moves at once, or one that is listened to. */
function apply(run: Run, moves: readonly (PlanTransition | Pick<Move, "domain">)[]): boolean {
  applyMoves(
    run,
    moves.map((move) => ({
      domain: move.domain,
      chosen: move.domain ? chosenBelow(run, move.domain) : [],
      cause: { kind: "transition" },
      transition: "source" in move ? move : undefined,
    })),
  );
  return true;
}

export const SUPPORT = {
  abort,
  apply,
  cancelTask,
  caught,
  check,
  cleanUp,
  clearSeenFlags,
  defaultValue,
  deliverWaiting,
  drainTurn,
  finishState,
  fitAnswer,
  interpret,
  log,
  makeDelayedCalls,
  markFlags,
  outranking,
  pick,
  pollTask,
  progressOf,
  raise,
  random,
  rememberedChild,
  sameParts,
  settle,
  testCompletion,
  tickApart,
  watchPromise,
  write,
};

export type CodeFactory = (support: typeof SUPPORT, program: Program) => Compiled;
