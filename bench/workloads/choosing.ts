// A hunter who picks the best of 32 enemies by three scores, in every tick.
import { type Contender, many, scatter, total, type Workload } from "./workload.ts";

const ENEMIES = many(32, (index) => ({
  hp: 5 + scatter(index, 95),
  threat: scatter(index, 11) + 0.5,
  position: { x: scatter(index, 101) + 0.5, y: scatter(index, 103) + 0.5 },
}));

const newHunter = (index: number): Record<string, number> => ({ x: scatter(index, 89), y: scatter(index, 97) });

const byHand: Contender = (count) => {
  const hunters = many(count, (index) => ({ x: newHunter(index).x!, y: newHunter(index).y!, work: 0 }));
  function tick(): void {
    for (const hunter of hunters) {
      let best: (typeof ENEMIES)[number] | undefined;
      let highest = -Infinity;
      for (const enemy of ENEMIES) {
        if (enemy.hp <= 10) continue;
        const dx = hunter.x - enemy.position.x;
        const dy = hunter.y - enemy.position.y;
        const near = 1 - Math.min(Math.sqrt(dx * dx + dy * dy), 200) / 200;
        const score = 2 * near + (1 - Math.min(enemy.hp, 100) / 100) + 0.03 * enemy.threat;
        if (score <= highest) continue;
        best = enemy;
        highest = score;
      }
      hunter.work += best!.hp;
    }
  }
  return { tick, checksum: () => total(hunters) };
};

const falling = (reach: number): [number, number][] => [
  [0, 1],
  [reach, 0],
];

export const choosing: Workload = {
  name: "best of 32",
  graph: {
    statewood: 2,
    types: { Enemy: { fields: { hp: "number", threat: "number", position: "vector" } } },
    blackboard: { x: { type: "number" }, y: { type: "number" }, work: { type: "number" }, target: { type: "Enemy" } },
    host: { enemies: { returns: "Enemy[]" } },
    queries: {
      prey: {
        each: "e",
        in: "enemies()",
        where: ["e.hp > 10"],
        scores: [
          { value: "distance(vec(x, y), e.position)", curve: falling(200), weight: 2 },
          { value: "e.hp", curve: falling(100) },
          { value: "e.threat", weight: 0.03 },
        ],
      },
    },
    root: { id: "Hunter", update: "target = prey; work += target.hp" },
  },
  host: { enemies: () => ENEMIES },
  values: newHunter,
  byHand,
};
