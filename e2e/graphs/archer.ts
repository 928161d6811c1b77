import type { Graph } from "../../src/compiler/graph/types.ts";

/** It picks the wolf for being near. The rat is weaker, and the ghost is ruled out. */
export const ARCHER: Graph = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number", position: "vector" } } },
  owner: "Actor",
  objects: {
    wolf: { hp: 9, position: [2, 0, 0] },
    boar: { hp: 7, position: [5, 0, 0] },
    rat: { hp: 2, position: [8, 0, 0] },
    ghost: { position: [1, 0, 0] },
  },
  blackboard: { target: { type: "Actor" }, foes: { type: "Actor[]", default: ["wolf", "boar", "rat", "ghost"] } },
  curves: {
    frail: [
      [0, 1],
      [5, 0.25],
      [10, 0],
    ],
  },
  queries: {
    prey: {
      each: "e",
      in: "foes",
      where: ["e.hp > 0"],
      scores: [
        {
          label: "Near",
          value: "distance(self.position, e.position)",
          curve: [
            [0, 1],
            [10, 0],
          ],
          weight: 2,
        },
        { label: "Weak", value: "e.hp", curve: "frail" },
      ],
      keep: { item: "target", bonus: 0.1 },
    },
  },
  claims: { attack: { limit: 2 } },
  root: { id: "Root", children: [{ id: "Aim", claim: "attack", update: "target = prey" }] },
};
