// What a graph does, written down so that two versions of it can be compared.
import { Arena } from "../../arena/arena.ts";
import { castFor } from "../../arena/testing/play.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import type { Agent } from "../../runtime/api.ts";
import { claimInName } from "../../runtime/claim-keys.ts";
import { load } from "../../runtime/load.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { EVENTS } from "../../runtime/testing/random-code.ts";
import { ACTORS } from "../../runtime/testing/random-decisions.ts";

/** How an edit changes what things are called. */
export interface Naming {
  /** A name that the game uses, as the edited graph has it. */
  inGraph?: (name: string) => string;
  /** A line of the run, with the names that it had before. */
  restored?: (line: string) => string;
}

function standing(agent: Agent): string {
  return JSON.stringify([agent.status, agent.leaves, { ...agent.blackboard }, agent.snapshot().random]);
}

/** A random graph against a game that answers by dice. One call more or less would shift every later answer. */
export function randomRun(
  file: Graph,
  seed: number,
  { inGraph = (name) => name, restored = (line) => line }: Naming = {},
) {
  const lines: string[] = [];
  for (const variant of [undefined, ...Object.keys(file.variants ?? {})]) {
    const dice = new Dice(seed);
    const answers = {
      [inGraph("sees")]: () => dice.chance(0.5),
      [inGraph("gauge")]: () => dice.between(0, 4),
      [inGraph("around")]: () => dice.several(0, 3, () => inGraph(dice.pick(ACTORS))),
      [inGraph("walk")]: () => dice.pick(["running", "running", "success", "failure"]),
    };
    const agent = load(file, {
      variant,
      previews: true,
      interpret: true,
      answer(name, args, { agent: { ticks } }) {
        if (claimInName(name)) return Math.max(0, (ticks % 5) - 2);
        // Reading a field has no effect, so an edit may read one more or less often.
        if (!name.includes(".")) lines.push(`${name}(${args})`);
        return answers[name]?.();
      },
      onLog: (text) => lines.push(text),
      onError: () => lines.push("error"),
    }).spawn({ seed });
    for (let tick = 0; tick < 60; tick++) {
      if (dice.chance(0.4)) agent.blackboard[inGraph("a")] = dice.pick([0, 1, 2, 3, 4, Number.NaN]);
      if (dice.chance(0.3)) agent.blackboard[inGraph("on")] = dice.chance(0.5);
      if (dice.chance(0.15)) agent.blackboard[inGraph("bell")] = true;
      if (dice.chance(0.4))
        agent.send(dice.pick(EVENTS).replace(/^\w+/, inGraph), { [inGraph("damage")]: dice.between(0, 3) });
      if (inGraph("foe") in agent.blackboard)
        agent.blackboard[inGraph("foe")] = dice.pick([null, ...ACTORS.map(inGraph)]);
      if (dice.chance(0.1)) agent.frame(0.01);
      if (agent.status !== "running") agent.reset();
      agent.tick(dice.pick([0.1, 0.1, 0.05, 0.7]));
      lines.push(standing(agent));
    }
  }
  return lines.map(restored);
}

/** An example in its own scene, where a blow now and then takes it through its phases. */
export function arenaRun(file: Graph, { restored = (line) => line }: Naming = {}): string[] {
  const lines: string[] = [];
  const arena = new Arena(castFor(file));
  const { world, actors } = arena;
  for (const actor of actors.values()) {
    const answer = actor.answer.bind(actor);
    actor.answer = (name, args, node) => {
      lines.push(`${name}(${args})`);
      return answer(name, args, node);
    };
  }
  const [{ body, agent }] = actors.values();
  for (let tick = 1; tick <= 150; tick++) {
    if (tick % 15 === 0) world.state.blows.push({ by: "Player", to: body.id, damage: body.maxHp / 8 });
    arena.tick(0.1);
    lines.push(standing(agent), JSON.stringify(world.state.bodies.map(({ x, y, hp }) => [x, y, hp])));
  }
  return lines.map(restored);
}
