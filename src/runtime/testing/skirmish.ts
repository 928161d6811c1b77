// A small game whose graph has objects, a map, a curve, a query, a claim and a tag, for the tests of each way to run one.
import type { Graph } from "../../compiler/graph/types.ts";

export const SKIRMISH: Graph = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number" } } },
  owner: "Actor",
  blackboard: {
    target: { type: "Actor" },
    hate: { type: "map<Actor, number>" },
    blows: { type: "number", shared: true },
  },
  host: { foes: { returns: "Actor[]" }, strike: { params: [{ name: "foe", type: "Actor" }] } },
  curves: {
    weak: [
      [0, 1],
      [10, 0],
    ],
  },
  queries: {
    prey: {
      each: "e",
      in: "foes()",
      where: ["e.hp > 0"],
      scores: [{ value: "e.hp", curve: "weak" }, { value: "hate[e]" }],
    },
  },
  claims: { attack: { limit: 1 } },
  root: {
    id: "Root",
    reactive: true,
    children: [
      {
        id: "Attack",
        tags: ["busy"],
        canEnter: "self.hp > 0",
        claim: { name: "attack", key: "prey", as: "target" },
        update: "strike(target); hate[target] += 1; blows++",
        finishWhen: "target.hp <= 0",
      },
      { id: "Circle" },
    ],
  },
};

interface Actor {
  name: string;
  health: number;
}

/** It reads nothing outside itself, so that a test can put its text into a game's script. */
export function skirmishGame() {
  const foes: Actor[] = [
    { name: "wolf", health: 5 },
    { name: "rat", health: 2 },
  ];
  const struck: string[] = [];
  const strike = (ctx: { owner: Actor }, foe: Actor): void => {
    foe.health--;
    struck.push(`${ctx.owner.name} ${foe.name}`);
  };
  const options = { host: { foes: () => foes, strike }, fields: { Actor: { hp: (actor: Actor) => actor.health } } };
  return { options, struck, owners: ["Ann", "Bo"].map((name): Actor => ({ name, health: 1 })) };
}
