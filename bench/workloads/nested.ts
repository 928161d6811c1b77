// A fighter three levels deep, with timed transitions, one that leaves a whole branch, and one from any state.
import { type Contender, DT, many, numbers, scatter, total, type Workload } from "./workload.ts";

const values = (index: number): { dist: number; hp: number; foe: number } => ({
  dist: 12 + scatter(index, 41),
  hp: 150 + scatter(index, 97),
  foe: 2 + scatter(index, 3),
});

const [PATROL, APPROACH, WINDUP, HIT, RECOVER, DOWN] = [0, 1, 2, 3, 4, 5] as const;

const byHand: Contender = (count) => {
  const fighters = many(count, (index) => {
    const { dist, hp, foe } = values(index);
    return { state: 0, elapsed: 0, dist, hp, foe, work: 0 };
  });
  function tick(): void {
    for (const f of fighters) {
      let next = f.state;
      f.elapsed += DT;
      switch (f.state) {
        case PATROL:
          f.dist--;
          f.work += 1;
          if (f.dist < 10) next = APPROACH;
          break;
        case APPROACH:
          f.hp--;
          f.dist -= 0.5;
          f.work += 2;
          if (f.dist < 2) next = WINDUP;
          break;
        case WINDUP:
          f.hp--;
          if (f.elapsed >= 0.25) next = HIT;
          break;
        case HIT:
          f.hp--;
          f.work += 5;
          if (f.elapsed >= 0.125) next = RECOVER;
          break;
        case RECOVER:
          f.hp--;
          if (f.elapsed >= 0.25) next = WINDUP;
          break;
        default:
          if (f.elapsed >= 0.5) {
            f.hp = 200;
            next = PATROL;
          }
      }
      if (f.hp <= 0) next = DOWN;
      else if (next === f.state && next !== PATROL && next !== DOWN && f.foe <= 0) {
        f.foe = 3;
        f.dist = 40;
        next = PATROL;
      }
      if (next === f.state) continue;
      if (next === RECOVER) f.foe--;
      f.state = next;
      f.elapsed = 0;
    }
  }
  return { tick, checksum: () => total(fighters) };
};

const attack = [
  { id: "Windup", transitions: [{ to: "Hit", after: 0.25 }] },
  { id: "Hit", update: "work += 5", transitions: [{ to: "Recover", after: 0.125 }] },
  { id: "Recover", enter: "foe--", transitions: [{ to: "Windup", after: 0.25 }] },
];

export const nested: Workload = {
  name: "three levels",
  graph: {
    blackboard: numbers("dist", "hp", "foe", "work"),
    root: {
      id: "Root",
      transitions: [{ to: "Down", when: "hp <= 0", priority: 1 }],
      children: [
        { id: "Patrol", update: "dist--; work += 1", transitions: [{ to: "Combat", when: "dist < 10" }] },
        {
          id: "Combat",
          update: "hp--",
          transitions: [{ to: "Patrol", when: "foe <= 0", do: "foe = 3; dist = 40" }],
          children: [
            { id: "Approach", update: "dist -= 0.5; work += 2", transitions: [{ to: "Attack", when: "dist < 2" }] },
            { id: "Attack", children: attack },
          ],
        },
        { id: "Down", transitions: [{ to: "Patrol", after: 0.5, do: "hp = 200" }] },
      ],
    },
  },
  values,
  byHand,
};
