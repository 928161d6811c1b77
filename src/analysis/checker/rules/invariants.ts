import { tryToBreak } from "../../explorer/breaking.ts";
import type { Doubt } from "../../explorer/explore.ts";
import type { Model } from "../../model/model.ts";
import type { Draft } from "../finding.ts";

/** What came of looking for a way to break one invariant. */
export interface InvariantOutcome {
  name: string;
  isBroken: boolean;
  /** None if it is broken, or if the search was exhaustive. */
  doubts: Doubt[];
}

/** Each invariant has a search of its own, with its share of `work`. Yields the share that is done. */
export function* invariantFindings(
  model: Model,
  work: number,
  leastWork: number,
): Generator<number, { drafts: Draft[]; outcomes: InvariantOutcome[] }> {
  const { invariants = [] } = model.plan;
  const drafts: Draft[] = [];
  const outcomes: InvariantOutcome[] = [];
  for (const [position, invariant] of invariants.entries()) {
    const search = tryToBreak(model, invariant, Math.max(leastWork, work / invariants.length));
    let step = search.next();
    for (; !step.done; step = search.next()) yield (position + Math.min(1, step.value)) / invariants.length;
    const { shown, doubts } = step.value;
    const { name, node, place } = invariant;
    outcomes.push({ name, isBroken: shown !== undefined, doubts });
    if (!shown) continue;
    drafts.push({
      key: "broken-invariant",
      at: node,
      place: { ...place, path: [] },
      path: place.path,
      values: { name, tick: shown.tick },
      demonstrate: () => shown,
    });
  }
  return { drafts, outcomes };
}
