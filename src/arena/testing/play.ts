// Plays an example's scene without an editor, with whatever a test changes in it.
import { readFileSync } from "node:fs";
import { Arena } from "../arena.ts";
import { castScene } from "../cast.ts";
import { distance } from "../geometry.ts";
import { PLAYER, readScene } from "../scene.ts";

export const example = (name: string) => JSON.parse(readFileSync(`public/examples/${name}.statewood.json`, "utf8"));

export const castFor = (graph, changes = {}) => castScene(readScene({ ...graph.scene, ...changes }).scene!, graph);

/** The first character is the one that is watched. */
export function play(name: string, changes = {}) {
  const arena = new Arena(castFor(example(name), changes));
  const [actor] = arena.actors.values();
  const { agent, body } = actor!;
  const player = arena.world.body(PLAYER)!;
  const leaf = () => agent.leaves.join(" + ");
  /** Each leaf that was active after some tick, with the number of ticks that it lasted. */
  const spells = [{ leaf: leaf(), ticks: 0 }];
  /** The tick and the damage of each blow to the player. */
  const blows: { tick: number; damage: number }[] = [];
  const run = (ticks = 1): void => {
    for (let left = ticks; left > 0; left--) {
      const { hp } = player;
      arena.tick();
      if (player.hp < hp) blows.push({ tick: agent.ticks, damage: hp - player.hp });
      spells.at(-1)!.ticks++;
      if (spells.at(-1)!.leaf !== leaf()) spells.push({ leaf: leaf(), ticks: 0 });
    }
  };
  return {
    ...{ arena, agent, body, player, leaf, spells, blows, run },
    leaves: () => spells.map((spell) => spell.leaf),
    gap: () => distance(body, player),
    /** Puts the player that far to the right of the character. */
    standOff: (by: number) => void Object.assign(player, { x: body.x + by, y: body.y }),
    set: (name: string, value) => arena.take({ kind: "set", who: body.id, name, value }),
    hit: (damage: number) => void arena.world.state.blows.push({ by: PLAYER, to: body.id, damage }),
    /** Runs until a state is active, or a test holds, and gives the ticks that it took. */
    until(wanted: string | (() => boolean), most = 3000): number {
      for (let ticks = 0; ticks <= most; ticks++, run()) {
        if (typeof wanted === "string" ? agent.isActive(wanted) : wanted()) return ticks;
      }
      throw new Error(`Never reached ${wanted}. It went through ${spells.map((spell) => spell.leaf).join(", ")}.`);
    },
  };
}

/** An empty floor, with one character at (x, y) facing right and a player who stands still that far to its right. */
export function duel(name: string, [x, y]: [number, number], gap: number, character = {}, changes = {}) {
  const characters = example(name).scene.characters.map((each, at) =>
    at === 0 ? { ...each, x, y, facing: 0, route: undefined, ...character } : each,
  );
  const player = { x: x + gap, y, health: 1000 };
  return play(name, {
    walls: [],
    player,
    characters: characters.filter((each, at) => at === 0 || each.reserve),
    ...changes,
  });
}
