// Tests, on the interpreter, of whether a fault has gone from a mended copy. A warning can go while its fault stays.

import type { Scenario } from "../../compiler/graph/types.ts";
import { contains, type Plan, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import { isShown } from "../explorer/cover.ts";
import { Explorer, FULL_WORK } from "../explorer/explore.ts";
import { type Demonstration, rehearse } from "../explorer/scenario.ts";
import { canCoexist, Model, type Subject } from "../model/model.ts";
import { Playback } from "../scenarios/play.ts";
import { DEFAULT_DT } from "../scenarios/read.ts";

/** `shown` makes the fault happen in the graph as it was. */
export type FixCheck = (fixed: Subject, shown: Demonstration | undefined) => boolean;

/** Ten seconds of frames, and then two minutes in long ticks for the slowest of loops. */
const STANDING_STILL = [
  { ticks: 600, dt: DEFAULT_DT },
  { ticks: 480, dt: 0.25 },
];

export const isNoLongerShown: FixCheck = ({ plan }, shown) => {
  const played = shown && rehearse(plan, shown.scenario);
  return !shown || (played !== undefined && !shown.shows(played.trace));
};

/** Some run now enters the state, or takes the transition. */
export function reaches(old: PlanState | PlanTransition): FixCheck {
  return (fixed, shown) => {
    if (shown && isShown(old, rehearse(fixed.plan, shown.scenario)?.trace ?? [])) return true;
    const state = fixed.plan.byId.get("source" in old ? old.source.id : old.id) as PlanState | undefined;
    const goal = "source" in old ? state?.transitions.find(({ index }) => index === old.index) : state;
    if (!goal) return false;
    const explorer = new Explorer(new Model(fixed), FULL_WORK / 4);
    Array.from(explorer.run(() => explorer.reached.has(goal)));
    return explorer.reached.has(goal);
  };
}

/**
 * Whether the agent comes back to one of a loop's states, however slowly, while the inputs of a scenario's last step
 * stand still. A way back through other states is another loop, such as a patrol that passes through these.
 */
export function keepsSwapping(plan: Plan, inputs: Scenario, loop: readonly PlanState[], isForced: boolean): boolean {
  const states = loop.map(({ id }) => plan.byId.get(id) as PlanState);
  const entered = new Set<PlanState>();
  let isStill = false;
  let swaps = false;
  const trace = (entry: TraceEntry): void => {
    if (entry.type !== "enter" || !isStill) return;
    const state = plan.byId.get(entry.node) as PlanState;
    if (states.includes(state)) {
      swaps ||= entered.has(state);
      entered.add(state);
    } else if (states.every((each) => !contains(each, state) && !canCoexist(each, state))) entered.clear();
  };
  const steps = [...inputs.steps, ...STANDING_STILL];
  const playback = new Playback(
    { plan, problems: [], files: new Map(), graphs: [], variants: [] },
    { ...inputs, steps },
    { trace },
  );
  if (isForced) playback.agent.goTo(states[0]!.id);
  for (let at = 0; at < steps.length && !swaps; at++) {
    isStill = at >= inputs.steps.length - 1;
    playback.play(at);
  }
  return swaps || playback.errors.length > 0;
}
