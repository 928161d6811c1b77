// Whether a claim costs the same in a squad of any size.
import { createSquad, load } from "../src/runtime/index.ts";
import { printTable } from "./support/table.ts";

const AGENTS = 5000;
const SIZES = [5, 5000] as const;
const TICKS = 40;
const ROUNDS = 7;

/** Each member asks for a place in every tick, and gives it back in the next if it got one. */
function graphWith(claim: object): object {
  return {
    statewood: 2,
    blackboard: { places: { type: "number", const: true }, spot: { type: "number" } },
    claims: { turn: { limit: "places" } },
    root: {
      id: "Root",
      children: [
        { id: "Wait", transitions: [{ to: "Act" }] },
        { id: "Act", claim: { name: "turn", ...claim }, transitions: [{ to: "Wait" }] },
      ],
    },
  };
}

const CASES: Record<string, { claim: object; places(size: number): number }> = {
  refused: { claim: {}, places: () => 0 },
  "taken and given back, with a place for everyone": { claim: {}, places: (size) => size },
  "taken and given back, with a key for each": { claim: { key: "spot" }, places: () => 1 },
};

/** The same number of agents in all, so that only the size of their squads differs. */
function ticker({ claim, places }: (typeof CASES)[string], size: number): () => number {
  const group = load(graphWith(claim)).group();
  const squads = Array.from({ length: AGENTS / size }, () => createSquad());
  for (let at = 0; at < AGENTS; at++) {
    const start = at % 2 ? "Act" : "Wait";
    group.spawn({ squad: squads[Math.floor(at / size)], start, blackboard: { places: places(size), spot: at } });
  }
  return () => {
    const start = performance.now();
    for (let tick = 0; tick < TICKS; tick++) group.tick(1 / 60);
    return ((performance.now() - start) * 1e6) / (TICKS * AGENTS);
  };
}

export function run(): void {
  printTable(
    Object.entries(CASES).map(([name, each]) => {
      const tickers = SIZES.map((size) => ticker(each, size));
      const rounds = Array.from({ length: ROUNDS }, () => tickers.map((measure) => measure()));
      const [small, large] = SIZES.map((_, at) => Math.min(...rounds.map((round) => round[at]!))) as [number, number];
      return {
        claim: name,
        "squads of 5, ns a tick": small,
        "a squad of 5,000, ns a tick": large,
        times: large / small,
      };
    }),
  );
}
