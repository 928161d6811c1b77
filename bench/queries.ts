// Whether a query costs time in step with its candidates, and what its trace holds.
import { load, type TraceEntry } from "../src/runtime/index.ts";
import { printTable } from "./support/table.ts";

const SIZES = [10, 100, 1000, 10_000];
const CANDIDATES_A_ROUND = 200_000;
const ROUNDS = 7;

const falling = (reach: number): number[][] => [
  [0, 1],
  [reach, 0],
];

export function hunter(update: string): object {
  const scores = [
    { value: "distance(self.position, e.position)", curve: falling(200), weight: 2 },
    { value: "e.hp", curve: falling(100) },
  ];
  return {
    statewood: 2,
    types: { Actor: { fields: { hp: "number", position: "vector" } } },
    owner: "Actor",
    blackboard: { target: { type: "Actor" } },
    host: { enemies: { returns: "Actor[]" } },
    queries: {
      bestTarget: { each: "e", in: "enemies()", where: ["e.hp > 10"], scores, keep: { item: "target", bonus: 0.1 } },
    },
    root: { id: "Hunter", update },
  };
}

/** Nanoseconds for each candidate, in the fastest round. */
function cost(update: string, size: number, trace?: (entry: TraceEntry) => void): number {
  const enemies = Array.from({ length: size }, (_, at) => ({
    hp: (at * 37) % 100,
    position: [(at * 53) % 101, (at * 71) % 103, 0],
  }));
  const agent = load(hunter(update), { host: { enemies: () => enemies } }).spawn({
    owner: { position: [0, 0, 0] },
    trace,
  });
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    for (let tick = 0; tick < CANDIDATES_A_ROUND / size; tick++) agent.tick(1 / 60);
    return performance.now() - start;
  });
  return (Math.min(...rounds) * 1e6) / CANDIDATES_A_ROUND;
}

export function run(): void {
  printTable(
    SIZES.map((size) => {
      let listed = 0;
      const traced = cost("target = bestTarget", size, (entry) => {
        if (entry.type === "query") listed = entry.ranking.candidates.length;
      });
      return {
        candidates: size,
        "the winner, ns each": cost("target = bestTarget", size),
        "ranked, ns each": cost("target = ranked(bestTarget)[0]", size),
        "traced, ns each": traced,
        "listed in the trace": listed,
      };
    }),
  );
}
