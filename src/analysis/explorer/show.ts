import type { Scenario } from "../../runtime/graph/types.ts";
import { type Formula, unknownsOf } from "../checker/logic/formula.ts";
import { DEFAULT_DT } from "../scenarios/play.ts";
import { inputsFor } from "./cases.ts";
import type { Explorer, Goal } from "./explore.ts";
import { movesTo, type Shows, scenarioOf } from "./scenario.ts";

const WAITS = [2, 30, 240, 1200];

interface Showing {
  goal: Goal;
  /** Made true once the goal is reached. */
  wanted?: Formula;
  events?: string[];
  shows: Shows;
}

/** A scenario that gets to a goal, and then waits until the trace shows something. */
export function showAfter(
  explorer: Explorer,
  { goal, wanted = true, events = [], shows }: Showing,
): Scenario | undefined {
  const { model, rig } = explorer.tools;
  const moment = explorer.reached.get(goal);
  if (!moment) return undefined;
  rig.restore(moment.checkpoint);
  const isSettable = unknownsOf(wanted).every(({ variable }) => variable?.node === undefined);
  const inputs = (isSettable && inputsFor([wanted], (unknown) => rig.current(unknown))) || [];
  const asCalled = Array.from(
    inputs,
    ([unknown, value]) => [{ ...unknown, label: unknown.label.replace(/\(\)$/, "") }, value] as const,
  );
  const move = rig.prepare(new Map(asCalled), events);
  const tasks = model.plan.hosts
    .filter(({ returns }) => returns === "task")
    .map(({ name }): [string, unknown] => [name, "success"]);
  for (const ticks of WAITS) {
    for (const host of tasks.length > 0 ? [move.host, [...move.host, ...tasks]] : [move.host]) {
      const scenario = scenarioOf(model, [...movesTo(moment), { ...move, dt: DEFAULT_DT, ticks, host }], shows);
      if (scenario) return scenario;
    }
  }
  return undefined;
}
