// Machines as people write them. Each is both imported and run.

export const GUARD_5 = `
import { and, assign, cancel, enqueueActions, not, or, raise as fire, setup, stateIn } from "xstate";

enum Mood { Calm = "calm", Angry = "angry" }
const LOW = 3;
const TIMES = { search: 3 * 100 } as const;
interface Context { hp: number; marks: string[]; mood: Mood }
type Events = { type: "HIT"; amount: number; by: string } | { type: "SEE" | "LOSE" | "HEAL" | "SWAP" };
const retreat = (to: string) => ({ guard: "isHurt", target: to });
const common = { SWAP: { actions: assign(({ context }) => ({ ...context, a: context.b, b: context.a + 1 })) } };
function isEven({ context: { a } }: { context: any }) {
  if (a < 0) return false;
  const half = a / 2;
  return Math.floor(half) === half;
}

export const machine = setup({
  types: {} as { context: Context; events: Events },
  guards: {
    isHurt: ({ context }) => context.hp <= LOW,
    isAbove: ({ context }, params: { limit: number }) => context.hp > params.limit,
    isReady: and([not("isHurt"), stateIn({ arms: "drawn" })]),
    isEven,
  },
  actions: {
    heal: assign({ hp: ({ context }, { by }: { by: number }) => Math.min(context.hp + by, 10) }),
    remember: assign({ marks: ({ context, event }) => (context.marks.includes(event.by) ? context.marks : [...context.marks, event.by]) }),
  },
  delays: { search: TIMES.search, rest: ({ context }) => (context.a % 3) * 100 + 100 },
}).createMachine({
  id: "guard",
  type: "parallel",
  context: ({ input }) => ({ hp: input?.hp ?? 10, a: 0, b: 5, marks: [], mood: Mood.Calm, home: { x: 1, y: 2 } }),
  on: { ...common },
  states: {
    mind: {
      initial: "patrol",
      on: {
        HIT: {
          actions: [
            assign({ hp: ({ context, event }) => context.hp - event.amount, mood: Mood.Angry }),
            "remember",
            fire(({ context }) => ({ type: "OUCH", left: context.hp })),
          ],
        },
        HEAL: { actions: { type: "heal", params: ({ context }) => ({ by: context.marks.length + 2 }) } },
      },
      states: {
        patrol: {
          entry: assign({ home: ({ context }) => ({ ...context.home, x: context.home.x + 1 }) }),
          on: {
            SEE: [retreat("flee"), { guard: or(["isReady", "isEven"]), target: "chase" }],
            OUCH: { guard: ({ event }) => event.left < 6, target: "flee" },
          },
        },
        chase: { on: { LOSE: "search" }, always: retreat("flee") },
        search: { after: { search: "patrol" }, on: { SEE: { guard: stateIn("#drawn"), target: "chase" } } },
        flee: {
          after: { rest: { guard: { type: "isAbove", params: { limit: 4 } }, target: "patrol" } },
          on: {
            LOSE: {
              target: "patrol",
              actions: enqueueActions(({ context, enqueue, check }) => {
                enqueue({ type: "heal", params: { by: 4 } });
                if (context.hp < 2 && check("isHurt")) enqueue.assign({ mood: Mood.Calm });
                else enqueue.raise({ type: "SWAP" });
              }),
            },
          },
        },
      },
    },
    arms: {
      initial: "sheathed",
      states: {
        sheathed: { on: { OUCH: "drawn" } },
        drawn: {
          id: "drawn",
          entry: fire({ type: "RELAX" }, { delay: 400, id: "relax" }),
          on: { RELAX: "sheathed", OUCH: { actions: [cancel("relax"), fire({ type: "RELAX" }, { delay: 400, id: "relax" })] } },
        },
      },
    },
  },
});
`;

export const GUARD_4 = `
import { actions, assign, Machine } from "xstate";
const { choose, raise, send, cancel } = actions;

const fighting = {
  initial: "swing",
  states: {
    swing: { after: { 200: "recover" } },
    recover: { entry: assign({ swings: (ctx: any) => ctx.swings + 1 }), on: { SEE: "swing" } },
  },
};

export const machine = Machine<any, any, any>(
  {
    id: "guard",
    initial: "patrol",
    context: { hp: <number>10, swings: 0, last: "", brave: false },
    on: { HEAL: { actions: "heal" }, SWAP: { actions: assign((ctx) => ({ brave: !ctx.brave, swings: ctx.hp, hp: ctx.swings })) } },
    states: {
      patrol: { on: { SEE: { target: "fight", cond: { type: "above", limit: 2 } } } },
      fight: {
        ...fighting,
        entry: send("TIRED", { delay: 700, id: "tired" }),
        exit: cancel("tired"),
        on: {
          HIT: { actions: assign({ hp: (ctx, e) => ctx.hp - e.amount, last: (_, event) => event.by }) },
          LOSE: { actions: choose([{ cond: (ctx) => ctx.brave || ctx.last === "orc", actions: [] }, { actions: raise("TIRED") }]) },
          TIRED: "patrol",
        },
        always: { target: "patrol", cond: "isDown" },
      },
    },
  },
  {
    guards: { isDown: (context) => context.hp <= 0, above: (ctx, _, { cond }) => ctx.hp > cond.limit },
    actions: { heal: assign({ hp: (ctx) => ctx.hp + 3 }) },
  },
);
`;
