// A villager with no transitions: needs interrupt work, and jobs take turns.
import { type Contender, many, numbers, scatter, total, type Workload } from "./workload.ts";

const values = (index: number): { hunger: number; threat: number } => ({
  hunger: scatter(index, 89),
  threat: scatter(index, 211),
});

const [FLEE, EAT, CHOP, CARRY] = [0, 1, 2, 3] as const;

const byHand: Contender = (count) => {
  const villagers = many(count, (index) => {
    const { hunger, threat } = values(index);
    return { state: threat > 200 ? 0 : 2, hunger, threat, load: 0, work: 0 };
  });
  function tick(): void {
    for (const v of villagers) {
      v.hunger++;
      v.threat = (v.threat + 1) % 230;
      let next = v.state;
      switch (v.state) {
        case FLEE:
          v.work += 1;
          break;
        case EAT:
          v.hunger = (v.hunger + 1) % 130;
          v.work += 2;
          break;
        case CHOP:
          v.load++;
          v.work += 3;
          if (v.load >= 25) next = CARRY;
          break;
        default:
          v.load--;
          v.work += 5;
          if (v.load <= 0) next = CHOP;
      }
      v.state = v.threat > 200 ? FLEE : v.hunger > 90 ? EAT : Math.max(next, CHOP);
    }
  }
  return { tick, checksum: () => total(villagers) };
};

export const selecting: Workload = {
  name: "self-selecting tree",
  graph: {
    blackboard: numbers("hunger", "threat", "load", "work"),
    root: {
      id: "Root",
      reactive: true,
      update: "hunger++; threat = (threat + 1) % 230",
      children: [
        { id: "Flee", canEnter: "threat > 200", update: "work += 1" },
        { id: "Eat", canEnter: "hunger > 90", update: "hunger = (hunger + 1) % 130; work += 2" },
        {
          id: "Work",
          next: "cycle",
          children: [
            { id: "Chop", update: "load++; work += 3", finishWhen: "load >= 25" },
            { id: "Carry", update: "load--; work += 5", finishWhen: "load <= 0" },
          ],
        },
      ],
    },
  },
  values,
  byHand,
};
