// A miner who digs, carries and rests. With so little work, all that a tick costs besides shows.
import { type Contender, many, numbers, scatter, total, type Workload } from "./workload.ts";

const newMiner = (index: number): Record<string, number> => ({ load: scatter(index, 19) });

const byHand: Contender = (count) => {
  const miners = many(count, (index) => ({ state: 0, load: newMiner(index).load!, work: 0 }));
  function tick(): void {
    for (const miner of miners) {
      if (miner.state === 0) {
        if (++miner.load >= 20) miner.state = 1;
      } else if (miner.state === 1) {
        miner.work += 1;
        if (--miner.load <= 5) miner.state = 2;
      } else if (--miner.load <= 0) miner.state = 0;
    }
  }
  return { tick, checksum: () => total(miners) };
};

export const tiny: Workload = {
  name: "tiny machine",
  graph: {
    blackboard: numbers("load", "work"),
    root: {
      id: "Root",
      children: [
        { id: "Dig", update: "load++", transitions: [{ to: "Carry", when: "load >= 20" }] },
        { id: "Carry", update: "load--; work += 1", transitions: [{ to: "Rest", when: "load <= 5" }] },
        { id: "Rest", update: "load--", transitions: [{ to: "Dig", when: "load <= 0" }] },
      ],
    },
  },
  values: newMiner,
  byHand,
};
