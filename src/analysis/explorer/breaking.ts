// Looks for a way to break one invariant.

import type { Expression } from "../../compiler/language/code.ts";
import type { PlanInvariant } from "../../compiler/plan/plan.ts";
import { InvariantWatch, type WatchState } from "../invariants/watch.ts";
import type { Model } from "../model/model.ts";
import { type Doubt, Explorer, type Pursuit, type SearchState } from "./explore.ts";
import type { Move } from "./harness.ts";
import { type Demonstration, demonstrateBreach, movesTo } from "./scenario.ts";

/** How many breaks are played at the usual frame rate, to see whether one happens there too. */
const MOST_REHEARSALS = 40;

export interface InvariantSearch {
  /** Breaks it. Absent if no way was found. */
  shown?: Demonstration;
  /** Why there may be a way all the same. */
  doubts: Doubt[];
}

class Breaker implements Pursuit {
  readonly conditions: Expression[];
  readonly explorer: Explorer;
  shown: Demonstration | undefined;
  private readonly name: string;
  private readonly watch: InvariantWatch;
  private readonly blank: WatchState;
  private rehearsals = 0;

  constructor(model: Model, { name, when, holds, within }: PlanInvariant, work: number) {
    this.name = name;
    this.conditions = when ? [when, holds] : [holds];
    this.watch = new InvariantWatch({
      isSimulated: true,
      only: name,
      onTest: (...test) => this.explorer.tools.decisions.afterTick(...test),
    });
    this.blank = this.watch.save();
    this.explorer = new Explorer(model, work, undefined, this);
    if (within && model.fixed(within) === undefined) this.explorer.doubts.add("values");
  }

  deadline(): number | undefined {
    return this.watch.deadlineOf(this.name);
  }

  save(): WatchState {
    return this.watch.save();
  }

  restore(state: WatchState | undefined): void {
    this.watch.restore(state ?? this.blank);
  }

  look(from: SearchState | undefined, move: Move): void {
    const { watch, explorer, name } = this;
    const { model, harness } = explorer.tools;
    if (!from) watch.follow(harness.agent);
    if (!from || this.shown || watch.test(harness.agent).length === 0) return;
    watch.forgive();
    if (this.rehearsals++ < MOST_REHEARSALS) this.shown = demonstrateBreach(model, [...movesTo(from), move], name);
    // The search skips time in long ticks, and a graph that needs several ticks to respond is not at fault for that.
    if (!this.shown) explorer.doubts.add("timing");
  }
}

/** Yields the share of the work that is spent. */
export function* tryToBreak(model: Model, invariant: PlanInvariant, work: number): Generator<number, InvariantSearch> {
  const breaker = new Breaker(model, invariant, work);
  yield* breaker.explorer.run(() => breaker.shown !== undefined);
  return breaker.shown ? { shown: breaker.shown, doubts: [] } : { doubts: [...breaker.explorer.doubts] };
}
