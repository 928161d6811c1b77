import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { createSquad, load } from "../../runtime/index.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { EVENTS } from "../../runtime/testing/random-code.ts";
import { ACTORS } from "../../runtime/testing/random-decisions.ts";
import { randomGraph } from "../../runtime/testing/random-graph.ts";
import { check } from "./check.ts";
import { plainGraph } from "./testing/plain.ts";

/** A game that does whatever the checker allows it to. */
function playAtRandom(graph, seed, trace) {
  const dice = new Dice(seed);
  const number = () => dice.pick([-1, 0, 1, 2, 2.5, 3, 4, 7]);
  let answers = new Map();
  const fresh = {
    sees: () => dice.chance(0.5),
    gauge: number,
    where: () => [number(), number()],
    act: () => null,
    around: () => dice.several(0, 3, () => dice.pick(ACTORS)),
    chase: () => dice.pick(["running", "success", "failure"]),
    walk: () => dice.pick(["running", "success", "failure"]),
  };
  const answer = (name, args) => {
    const key = `${name}${args}`;
    if (!answers.has(key)) answers.set(key, fresh[name]());
    return answers.get(key);
  };
  const values = () => ({
    a: number(),
    b: number(),
    on: dice.chance(0.5),
    bell: dice.chance(0.3),
    word: dice.pick(["", "go"]),
    squad: number(),
    ...(graph.types && { foe: dice.pick([null, ...ACTORS]) }),
  });
  const [loaded, squad] = [load(graph, { previews: true, answer, onError() {} }), createSquad()];
  // A second member holds claims, tells and writes what is shared.
  const members = (graph.claims ? [0, 1] : [0]).map((at) =>
    loaded.spawn({ seed: seed + at, squad, trace, blackboard: at ? undefined : values() }),
  );
  for (let tick = 0; tick < 40; tick++) {
    answers = new Map();
    for (const agent of members) {
      if (dice.chance(0.5)) Object.assign(agent.blackboard, values());
      while (dice.chance(0.3)) agent.send(dice.pick(EVENTS), { damage: number() });
      agent.tick(dice.pick([0.016, 0.1, 0.4]));
    }
  }
}

test.each([
  ["every feature of version 1", randomGraph, cases(8, 100), 1 / 2],
  // Less can be ruled out here, since fields, claims and queries may be anything.
  ["every feature of version 2", (seed) => randomGraph(seed, 2), cases(12, 100), 1 / 4],
  ["no chance", plainGraph, cases(40, 500), 1 / 2],
])("no random run of a graph with %s does what was called impossible", (_, graphOf, count, leastPerGraph) => {
  let claims = 0;
  for (let seed = 0; seed < count; seed++) {
    const graph = graphOf(seed);
    const impossible = new Map();
    for (const { code, key, node, place } of check(graph).findings) {
      const [hook, index] = place.path;
      if (code === "unreachable" || code === "starved") impossible.set(`node ${node}`, key);
      else if (code === "shadowed") impossible.set(`transition ${node} ${index}`, key);
      else if (code === "locked") impossible.set(`canExit ${node} undefined`, key);
      else if (code === "never-true" && key !== "never-true.part")
        impossible.set(`${hook === "transitions" ? place.path[2] : hook} ${node} ${index}`, key);
    }
    claims += impossible.size;
    const broken = new Set();
    const trace = ({ type, node, transition, key, result }) => {
      const deed =
        type === "enter" || type === "tree"
          ? `node ${node}`
          : type === "transition"
            ? `transition ${node} ${transition}`
            : type === "condition" && result && `${key} ${node} ${transition}`;
      if (impossible.has(deed)) broken.add(`${deed}: ${impossible.get(deed)}`);
    };
    for (let run = 0; run < 8; run++) playAtRandom(graph, seed * 100 + run, trace);
    expect.soft([seed, [...broken]]).toEqual([seed, []]);
  }
  expect(claims).toBeGreaterThan(count * leastPerGraph);
});
