import { findNode } from "../../../compiler/graph/nodes.ts";

export const SENTRY = {
  statewood: 1,
  blackboard: { hp: { type: "number", default: 10 }, dist: { type: "number" } },
  events: { hit: { payload: { damage: "number" } } },
  host: { play: { params: { clip: "string", speed: "number" } } },
  conditions: { near: "dist < 5" },
  root: {
    id: "Root",
    transitions: [{ id: "die", to: "Dead", when: "hp <= 0" }],
    listen: [{ event: "hit", do: "hp -= event.damage" }],
    children: [
      { id: "Patrol", enter: "play('walk', 1)", transitions: [{ to: "Chase", when: "near" }] },
      {
        id: "Combat",
        children: [
          {
            id: "Chase",
            transitions: [
              { to: "Attack", when: "dist < 1" },
              { to: "Patrol", when: "dist > 8" },
              { to: "Patrol", after: 30 },
            ],
          },
          { id: "Attack", enter: "play('swing', 1)" },
        ],
      },
      { id: "Dead" },
      { id: "Rest", update: "hp += dt" },
    ],
  },
  variants: { Weak: { values: { hp: 3 }, disabled: ["Attack"] } },
  scenarios: [{ name: "chases", steps: [{ set: { dist: 3 } }, { send: ["hit"], expect: { leaves: ["Chase"] } }] }],
  layout: { Patrol: { x: 0, y: 0 }, Chase: { x: 20, y: 40 }, Dead: { x: 300, y: 0 } },
};

/** A copy of a graph, changed in place by a function that is also given a way to find its nodes. */
export function edited(change, graph = SENTRY) {
  const copy = structuredClone(graph);
  change(copy, (id) => findNode(copy, id));
  return copy;
}
