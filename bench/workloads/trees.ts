// Two behaviour trees: the soldier, decided afresh each tick, and a courier whose walks are tasks that last.
import { BehaviourTree, State } from "mistreevous";
import { newSoldier, SOLDIER_BLACKBOARD } from "./flat.ts";
import { type Contender, many, numbers, scatter, total, type Workload } from "./workload.ts";

const soldierByHand: Contender = (count) => {
  const soldiers = many(count, newSoldier);
  function tick(): void {
    for (const s of soldiers) {
      if (s.orcDist <= 5 * s.sight && s.hp < 5) {
        s.orcDist++;
        s.work += 7;
      } else if (s.orcHp <= 0) {
        s.orcHp = 37;
        s.orcDist = 18;
      } else if (s.orcDist < s.sight) {
        s.hp--;
        s.orcHp--;
        s.work += 3;
      } else {
        s.orcDist -= 2;
        s.hp += 4;
        s.work += 1;
      }
    }
  }
  return { tick, checksum: () => total(soldiers) };
};

function stepped<Character extends { work: number }>(
  definition: string,
  make: (index: number) => Character,
): Contender {
  return (count) => {
    const characters = many(count, make);
    const trees = characters.map((character) => new BehaviourTree(definition, character));
    function tick(): void {
      for (const tree of trees) tree.step();
    }
    return { tick, checksum: () => total(characters) };
  };
}

const soldierInMistreevous = stepped(
  `root { selector {
    sequence { condition [OrcAbout] condition [Hurt] action [Run] }
    sequence { condition [OrcDead] action [Next] }
    sequence { condition [OrcNear] action [Strike] }
    action [Patrol]
  } }`,
  (index) => {
    const s = newSoldier(index);
    const did = (work: number, orcDist: number, hp = 0, orcHp = 0): State => {
      s.work += work;
      s.orcDist += orcDist;
      s.hp += hp;
      s.orcHp += orcHp;
      return State.SUCCEEDED;
    };
    return Object.assign(s, {
      OrcAbout: () => s.orcDist <= 5 * s.sight,
      Hurt: () => s.hp < 5,
      OrcDead: () => s.orcHp <= 0,
      OrcNear: () => s.orcDist < s.sight,
      Run: () => did(7, 1),
      Next: () => did(0, 18 - s.orcDist, 0, 37 - s.orcHp),
      Strike: () => did(3, 0, -1, -1),
      Patrol: () => did(1, -2, 4),
    });
  },
);

const rule = (id: string, conditions: string[], update: string): NonNullable<Workload["graph"]["root"]["tree"]> => ({
  id,
  kind: "sequence",
  children: [
    ...conditions.map((when, at) => ({ id: `${id} ${at}`, kind: "condition" as const, when })),
    { id: `Do ${id}`, kind: "action", update },
  ],
});

const soldierRules = [
  rule("Flee", ["orcDist <= 5 * sight", "hp < 5"], "orcDist++; work += 7"),
  rule("Next", ["orcHp <= 0"], "orcHp = 37; orcDist = 18"),
  rule("Fight", ["orcDist < sight"], "hp--; orcHp--; work += 3"),
  { id: "Patrol", kind: "action" as const, update: "orcDist -= 2; hp += 4; work += 1" },
];

export const instantTree: Workload = {
  name: "behaviour tree",
  graph: {
    blackboard: SOLDIER_BLACKBOARD,
    root: {
      id: "Root",
      tree: { id: "Forever", kind: "repeat", child: { id: "Choose", kind: "selector", children: soldierRules } },
    },
  },
  values: newSoldier,
  byHand: soldierByHand,
  peers: { mistreevous: soldierInMistreevous },
};

const route = (index: number): number => 30 + scatter(index, 37);

/** One tick of a walk. Returns whether it has arrived. */
function stride(walker: { progress: number; work: number }, far: number): boolean {
  walker.work += 1;
  if (++walker.progress < far) return false;
  walker.progress = 0;
  return true;
}

const courierByHand: Contender = (count) => {
  const couriers = many(count, (index) => ({ returning: false, route: route(index), progress: 0, work: 0 }));
  function tick(): void {
    for (const c of couriers) {
      if (!c.returning && stride(c, c.route)) {
        c.work += 11;
        c.returning = true;
      }
      if (c.returning && stride(c, c.route + 9)) c.returning = false;
    }
  }
  return { tick, checksum: () => total(couriers) };
};

const courierInMistreevous = stepped(
  "root { sequence { action [Walk, 0] action [Deliver] action [Walk, 9] } }",
  (index) => {
    const courier = {
      progress: 0,
      work: 0,
      Walk: (extra: number): State => (stride(courier, route(index) + extra) ? State.SUCCEEDED : State.RUNNING),
      Deliver(): State {
        courier.work += 11;
        return State.SUCCEEDED;
      },
    };
    return courier;
  },
);

const errand = [
  { id: "Out", kind: "action" as const, task: "walk(route)" },
  { id: "Deliver", kind: "action" as const, update: "work += 11" },
  { id: "Back", kind: "action" as const, task: "walk(route + 9)" },
];

export const taskTree: Workload = {
  name: "tree with tasks",
  graph: {
    blackboard: numbers("route", "work"),
    host: { walk: { params: { far: "number" }, returns: "task" } },
    root: {
      id: "Root",
      tree: { id: "Forever", kind: "repeat", child: { id: "Errand", kind: "sequence", children: errand } },
    },
  },
  host: { walk: { update: (ctx, far) => (stride(ctx.owner, far) ? "success" : "running") } },
  values: (index) => ({ route: route(index) }),
  byHand: courierByHand,
  peers: { mistreevous: courierInMistreevous },
};
