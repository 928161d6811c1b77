import type { Graph } from "../../../compiler/graph/types.ts";
import type { Agent } from "../../../runtime/api.ts";
import { load } from "../../../runtime/load.ts";
import { Dice } from "../../../runtime/testing/dice.ts";

/** Names that are syntax, markup or a keyword in some format. */
export const AWKWARD_NAMES = [
  ...['say "hi"', "it's", "a[0]", "[*]", "<b>bold<b>", "<img src=x onerror=alert(1)>", "a --> b", "a;b", "a: b", "{x}"],
  ...[
    "#35;",
    "&amp;",
    "50%% off",
    "a # b",
    "`tick`",
    "**bold**",
    "_x20_",
    "go direction LR",
    "direction",
    "LR",
    "x<<fork>>",
  ],
  ...["state", "note", "class", "click", "root", "root_start", "end", "as", "style a:#f;", "<br>", "back\\slash"],
  ...["constructor", "__proto__", "巡逻", "😀", "Walk", "Run", "Hide", "Wait"],
];

/** The leaves and status at spawn and after each of thirty ticks, before which `act` does something at random. */
export function walk(graph: Graph, seed: number, act: (agent: Agent, dice: Dice) => void): string[] {
  const agent = load(graph, { previews: true, interpret: true }).spawn();
  const dice = new Dice(seed);
  return Array.from({ length: 31 }, (_, tick) => {
    if (tick > 0) {
      act(agent, dice);
      agent.tick(0.1);
    }
    return JSON.stringify([agent.leaves, agent.status]);
  });
}

export function shuffled<T>(items: readonly T[], dice: Dice): T[] {
  return items
    .map((item) => ({ item, key: dice.next() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
