// A random graph uses so many features at once that little in it can be tidied. These are thinned out, each to its
// own degree, so that edits also meet the graphs on the edge of what they can keep.
import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph, State } from "../../compiler/graph/types.ts";
import { listOf } from "../../compiler/graph/values.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { randomGraph, statesIn, versionFor } from "../../runtime/testing/random-graph.ts";

const WORK = [
  "update",
  "sense",
  "frame",
  "timers",
  "listen",
  "tree",
  "task",
  "canExit",
  "cooldown",
  "final",
  "finishWhen",
];
const OTHER = ["init", "canEnter", "score", "context", "history", "initial"];
const PURE = ["on", "!on", "low", "a > 2", "bell", "tick % 5 < 2"];

/** With `isBare`, no parent does work of its own. */
export function variedGraph(seed: number, isBare = false): Graph {
  const graph = randomGraph(seed, versionFor(seed));
  const dice = new Dice(seed + 0.5e6);
  const share = (): number => dice.pick([0, 0.5, 1, 1]);
  const dropped = [...WORK, ...OTHER].map((key) => [key, share()] as const);
  const [bare, quiet, pure, unwired, local, untimed, reactive, finishing, guarded] = Array.from({ length: 9 }, share);
  if (graph.statewood === 2) dropped.push(["claim", share()], ["tags", share()]);
  const { root } = graph;
  const states = statesIn(root);
  const homeOf = (state: State) => states.find(({ children }) => children?.includes(state)) ?? root;
  const crosses = (state: State, to: string): boolean =>
    ![...homeOf(state).children!, ...(state.children ?? [])].some(({ id }) => id === to);

  for (const state of states) {
    if (dice.chance(quiet)) Object.assign(state, { enter: `log('+${state.id}')`, exit: `log('-${state.id}')` });
    for (const [key, chance] of dropped)
      if (dice.chance(chance) && (state !== root || key !== "context")) delete state[key];
    if (state !== root && !state.children && !dice.chance(finishing)) state.finishWhen = dice.pick(PURE);
    if (state !== root && !dice.chance(guarded)) state.canEnter = dice.pick(PURE);
    if (dice.chance(pure) && state.canEnter) state.canEnter = dice.pick(PURE);
    if (dice.chance(pure) && state.score) state.score = dice.pick([2, "a", "tick % 3", "3 - a"]);
    if (state.children && !state.parallel && state.select !== "random" && !dice.chance(reactive)) state.reactive = true;
    if (state.children && (isBare || dice.chance(bare)))
      for (const key of ["enter", "exit", ...WORK]) delete state[key];
    if (isBare && state.children && state !== root) {
      const outer = homeOf(state);
      for (const key of ["canEnter", "context", "history"]) if (dice.chance(0.85)) delete state[key];
      for (const key of ["parallel", "select", "next", "reactive"]) state[key] = outer[key];
      if (dice.chance(0.2)) state.next = "sequence";
    }
    if (!state.task) delete state.follow;
    if (state.cooldown === undefined) delete state.cooldownFrom;
    state.transitions = state.transitions!.filter(
      ({ to }) => !dice.chance(unwired * 0.7) && !(dice.chance(local) && listOf(to).some((id) => crosses(state, id))),
    );
    for (const each of state.transitions) {
      if (dice.chance(untimed)) for (const key of ["after", "every", "for", "delay", "do"]) delete each[key];
      if (isBare) each.to = listOf(each.to)[0];
      if (each.when && each.on !== "immediate" && dice.chance(pure)) each.when = dice.pick(PURE);
    }
  }
  const nodes = [...walkNodes(root)].slice(1).map(({ node }) => node);
  if (dice.chance(0.1)) dice.pick(nodes).disabled = true;
  if (dice.chance(0.25)) graph.variants = { lean: { disabled: dice.several(1, 2, () => dice.pick(nodes).id) } };
  return JSON.parse(JSON.stringify(graph));
}
