// A soldier who patrols, fights and flees, and meets a new orc after each one that he kills.
import { assign, createActor, setup } from "xstate";
import { GameEntity, State, StateMachine } from "yuka";
import { type Contender, many, numbers, scatter, total, type Workload } from "./workload.ts";

export type Soldier = { sight: number; hp: number; orcHp: number; orcDist: number; work: number };

export function newSoldier(index: number): Soldier {
  return {
    sight: 5,
    hp: 10 + scatter(index, 13),
    orcHp: 20 + scatter(index, 29),
    orcDist: 10 + scatter(index, 17),
    work: 0,
  };
}

export const SOLDIER_BLACKBOARD = numbers("sight", "hp", "orcHp", "orcDist", "work");

const PATROL = 0;
const BATTLE = 1;
const ESCAPE = 2;

const byHand: Contender = (count) => {
  const soldiers = many(count, (index) => {
    const { sight, hp, orcHp, orcDist } = newSoldier(index);
    return { state: PATROL, sight, hp, orcHp, orcDist, work: 0 };
  });
  function tick(): void {
    for (const s of soldiers) {
      switch (s.state) {
        case PATROL:
          s.orcDist--;
          s.hp++;
          s.work += 1;
          if (s.orcDist < s.sight && s.orcHp > 0) s.state = BATTLE;
          break;
        case BATTLE:
          s.hp--;
          s.orcHp--;
          s.work += 3;
          if (s.orcHp <= 0) {
            s.orcHp = 37;
            s.orcDist = 18;
            s.state = PATROL;
          } else if (s.hp < 5) s.state = ESCAPE;
          break;
        default:
          s.orcDist++;
          s.work += 7;
          if (s.orcDist > 5 * s.sight) s.state = PATROL;
      }
    }
  }
  return { tick, checksum: () => total(soldiers) };
};

class YukaSoldier extends GameEntity {
  sight: number;
  hp: number;
  orcHp: number;
  orcDist: number;
  work = 0;
  machine: StateMachine<YukaSoldier> = new StateMachine<YukaSoldier>(this);

  constructor({ sight, hp, orcHp, orcDist }: Soldier) {
    super();
    this.sight = sight;
    this.hp = hp;
    this.orcHp = orcHp;
    this.orcDist = orcDist;
    this.machine.add("Patrol", new Patrol()).add("Battle", new Battle()).add("Escape", new Escape()).changeTo("Patrol");
  }
}

class Patrol extends State<YukaSoldier> {
  override execute(s: YukaSoldier): void {
    s.orcDist--;
    s.hp++;
    s.work += 1;
    if (s.orcDist < s.sight && s.orcHp > 0) s.machine.changeTo("Battle");
  }
}

class Battle extends State<YukaSoldier> {
  override execute(s: YukaSoldier): void {
    s.hp--;
    s.orcHp--;
    s.work += 3;
    if (s.orcHp <= 0) {
      s.orcHp = 37;
      s.orcDist = 18;
      s.machine.changeTo("Patrol");
    } else if (s.hp < 5) s.machine.changeTo("Escape");
  }
}

class Escape extends State<YukaSoldier> {
  override execute(s: YukaSoldier): void {
    s.orcDist++;
    s.work += 7;
    if (s.orcDist > 5 * s.sight) s.machine.changeTo("Patrol");
  }
}

const yuka: Contender = (count) => {
  const soldiers = many(count, (index) => new YukaSoldier(newSoldier(index)));
  function tick(): void {
    for (const soldier of soldiers) soldier.machine.update();
  }
  return { tick, checksum: () => total(soldiers) };
};

const machine = setup({ types: { context: {} as Soldier, input: {} as Soldier } }).createMachine({
  context: ({ input }) => input,
  initial: "Patrol",
  states: {
    Patrol: {
      on: {
        tick: { actions: assign(({ context: s }) => ({ orcDist: s.orcDist - 1, hp: s.hp + 1, work: s.work + 1 })) },
      },
      always: { target: "Battle", guard: ({ context: s }) => s.orcDist < s.sight && s.orcHp > 0 },
    },
    Battle: {
      on: { tick: { actions: assign(({ context: s }) => ({ hp: s.hp - 1, orcHp: s.orcHp - 1, work: s.work + 3 })) } },
      always: [
        { target: "Patrol", guard: ({ context: s }) => s.orcHp <= 0, actions: assign({ orcHp: 37, orcDist: 18 }) },
        { target: "Escape", guard: ({ context: s }) => s.hp < 5 },
      ],
    },
    Escape: {
      on: { tick: { actions: assign(({ context: s }) => ({ orcDist: s.orcDist + 1, work: s.work + 7 })) } },
      always: { target: "Patrol", guard: ({ context: s }) => s.orcDist > 5 * s.sight },
    },
  },
});

const xstate: Contender = (count) => {
  const actors = many(count, (index) => createActor(machine, { input: newSoldier(index) }).start());
  const event = { type: "tick" };
  function tick(): void {
    for (const actor of actors) actor.send(event);
  }
  return { tick, checksum: () => total(actors.map((actor) => actor.getSnapshot().context)) };
};

export const flat: Workload = {
  name: "flat machine",
  graph: {
    blackboard: SOLDIER_BLACKBOARD,
    root: {
      id: "Root",
      children: [
        {
          id: "Patrol",
          update: "orcDist--; hp++; work += 1",
          transitions: [{ to: "Battle", when: "orcDist < sight && orcHp > 0" }],
        },
        {
          id: "Battle",
          update: "hp--; orcHp--; work += 3",
          transitions: [
            { to: "Patrol", when: "orcHp <= 0", do: "orcHp = 37; orcDist = 18" },
            { to: "Escape", when: "hp < 5" },
          ],
        },
        { id: "Escape", update: "orcDist++; work += 7", transitions: [{ to: "Patrol", when: "orcDist > 5 * sight" }] },
      ],
    },
  },
  values: newSoldier,
  byHand,
  peers: { yuka, XState: xstate },
};
