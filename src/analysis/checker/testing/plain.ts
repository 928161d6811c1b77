// Small random graphs without chance, on which exploring is often exhaustive and so has most to claim.
import type { Graph, State, Transition, TreeNode } from "../../../compiler/graph/types.ts";
import { Dice } from "../../../runtime/testing/dice.ts";
import { DECLARATIONS, EVENTS } from "../../../runtime/testing/random-code.ts";
import { statesIn } from "../../../runtime/testing/random-graph.ts";

const TESTS = [
  "a < 2",
  "a > 1",
  "a >= 3",
  "a < b",
  "on",
  "!on",
  "bell",
  "n >= 2",
  "n == 0",
  "done",
  "!done",
  "sees(2)",
  "stateTime > 0.25",
  "stateTicks > 1",
];
const DEEDS = ["n += 1", "n = 0", "done = true", "done = false", "a = 0", "if (on) { done = true }", "raise('go')"];

export function plainGraph(seed: number): Graph {
  const dice = new Dice(seed);
  let count = 0;
  const test = (): string => dice.several(1, 2, () => dice.pick(TESTS)).join(dice.pick([" && ", " && ", " || "]));
  const deed = (probability: number): string | undefined => dice.maybe(probability, () => dice.pick(DEEDS));
  const tree = (depth: number): TreeNode => {
    const id = `n${count++}`;
    if (depth === 0)
      return dice.pick<TreeNode>([
        { id, kind: "condition", when: test() },
        { id, kind: "action", enter: deed(0.5), finishWhen: dice.maybe(0.5, test) },
      ]);
    if (dice.chance(0.3)) return { id, kind: "guard", when: test(), child: tree(depth - 1) };
    return {
      id,
      kind: dice.pick(["sequence", "selector"] as const),
      reactive: dice.chance(0.4),
      children: dice.several(2, 3, () => tree(depth - 1)),
    };
  };
  const parent = (depth: number): Partial<State> => ({
    children: dice.several(2, 3, () => state(depth - 1)),
    ...dice.pick<Partial<State>>([
      {},
      {},
      { parallel: true },
      { reactive: true },
      { next: "cycle" },
      { next: "sequence" },
      { select: "utility" },
      { history: "shallow" },
    ]),
  });
  const state = (depth: number): State => ({
    id: `S${count++}`,
    canEnter: dice.maybe(0.3, test),
    canExit: dice.maybe(0.15, test),
    finishWhen: dice.maybe(0.3, test),
    score: dice.maybe(0.3, () => dice.pick([2, "a"])),
    enter: deed(0.3),
    exit: deed(0.1),
    ...(depth > 0 && dice.chance(0.35) ? parent(depth) : { tree: dice.maybe(0.15, () => tree(2)) }),
  });
  const root: State = { id: "Root", context: { n: 0, done: false }, ...parent(2) };
  const states = statesIn(root);
  const trigger = (): Transition =>
    dice.pick<Transition>([
      { when: test() },
      { when: test() },
      { when: test(), for: 0.2 },
      { event: dice.pick(EVENTS) },
      { on: "done" },
      { after: 0.3 },
    ]);
  for (const each of states) {
    each.transitions = dice.several(0, 2, () => ({
      to: dice.pick(states.slice(1)).id,
      ...trigger(),
      priority: dice.maybe(0.2, () => 1),
      force: dice.maybe(0.1, () => true),
    }));
  }
  const { blackboard, host, events } = DECLARATIONS;
  return JSON.parse(
    JSON.stringify({
      statewood: 1,
      order: dice.maybe(0.3, () => "check-first"),
      blackboard,
      host,
      events: { hit: events.hit },
      root,
    }),
  );
}
