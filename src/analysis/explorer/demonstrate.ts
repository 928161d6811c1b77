import { type Formula, type Unknown, unknownsOf } from "../logic/formula.ts";
import { DEFAULT_DT } from "../scenarios/play.ts";
import { inputsFor } from "./cases.ts";
import type { Explorer, Goal } from "./explore.ts";
import { type Demonstration, demonstrationOf, movesTo, type Shows } from "./scenario.ts";

const WAITS = [2, 30, 240, 1200];

interface Showing {
  goal: Goal;
  /** Made true once the goal is reached. */
  wanted?: Formula;
  events?: string[];
  shows: Shows;
  /** It is a state of affairs, and not something that happens in one tick. */
  lasts?: boolean;
}

/** The harness names a call as a scenario does, and a field by the event that carries it. */
function asInput(unknown: Unknown, hasEvent: boolean): Unknown {
  const field = hasEvent && unknown.source === "interpreter" ? unknown.label.match(/^event\.(.+)/)?.[1] : undefined;
  return field === undefined
    ? { ...unknown, label: unknown.label.replace(/\(\)$/, "") }
    : { ...unknown, source: "field", name: field, node: 0 };
}

/** A scenario that gets to a goal, and then waits until the trace shows something. */
export function showAfter(
  explorer: Explorer,
  { goal, wanted = true, events = [], shows, lasts }: Showing,
): Demonstration | undefined {
  const { model, harness } = explorer.tools;
  const moment = explorer.reached.get(goal);
  if (!moment) return undefined;
  harness.restore(moment.checkpoint);
  const isSettable = unknownsOf(wanted).every(({ variable }) => variable?.node === undefined);
  const inputs = (isSettable && inputsFor([wanted], (unknown) => harness.current(unknown))) || [];
  const given = Array.from(inputs, ([unknown, value]) => [asInput(unknown, events.length > 0), value] as const);
  const move = harness.prepare(new Map(given), events);
  const tasks = model.plan.hosts.filter(({ returns }) => returns === "task");
  const endings = (tasks.length > 0 ? ["success", "failure"] : []).map((result) => [
    ...move.host,
    ...tasks.map(({ name }): [string, unknown] => [name, result]),
  ]);
  for (const ticks of WAITS) {
    for (const host of [move.host, ...endings]) {
      const moves = [...movesTo(moment), { ...move, dt: DEFAULT_DT, ticks, host }];
      const shown = demonstrationOf(model, moves, shows, lasts);
      if (shown) return shown;
    }
  }
  return undefined;
}
