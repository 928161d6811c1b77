// A sentry that only events move. A quarter of the sentries get one before each tick.
import { assign, createActor, setup } from "xstate";
import { type Contender, many, numbers, scatter, total, type Workload } from "./workload.ts";

const EVENTS = ["noise", "spot", "hit", "lose", "noise", "hit", "calm"];

function event(index: number, tick: number): string | undefined {
  const turn = scatter(index, 28) + tick;
  return turn % 4 === 0 ? EVENTS[(turn >> 2) % EVENTS.length] : undefined;
}

const [IDLE, ALERT, CHASE] = [0, 1, 2] as const;

/** Like statewood, it queues an event and handles it in the next tick. */
const byHand: Contender = (count) => {
  const sentries = many(count, () => ({ state: 0, inbox: [] as string[], work: 0 }));
  let ticks = 0;
  function tick(): void {
    for (let index = 0; index < count; index++) {
      const name = event(index, ticks);
      if (name) sentries[index]!.inbox.push(name);
    }
    ticks++;
    for (const s of sentries) {
      while (s.inbox.length > 0) {
        const name = s.inbox.shift();
        if (name === "hit") s.work += 13;
        if (s.state === IDLE && name === "noise") s.state = ALERT;
        else if (s.state !== CHASE && name === "spot") s.state = CHASE;
        else if (s.state === ALERT && name === "calm") s.state = IDLE;
        else if (s.state === CHASE && name === "lose") s.state = ALERT;
      }
      s.work += s.state === IDLE ? 1 : s.state === ALERT ? 2 : 5;
    }
  }
  return { tick, checksum: () => total(sentries) };
};

const sentry = setup({
  types: { context: {} as { work: number } },
  actions: { work: assign({ work: ({ context }, amount: number) => context.work + amount }) },
});
const works = (params: number): { actions: { type: "work"; params: number } } => ({
  actions: { type: "work", params },
});
const machine = sentry.createMachine({
  context: { work: 0 },
  initial: "Idle",
  on: { hit: works(13) },
  states: {
    Idle: { on: { tick: works(1), noise: "Alert", spot: "Chase" } },
    Alert: { on: { tick: works(2), spot: "Chase", calm: "Idle" } },
    Chase: { on: { tick: works(5), lose: "Alert" } },
  },
});

const xstate: Contender = (count) => {
  const actors = many(count, () => createActor(machine).start());
  let ticks = 0;
  function tick(): void {
    actors.forEach((actor, index) => {
      const type = event(index, ticks);
      if (type) actor.send({ type });
      actor.send({ type: "tick" });
    });
    ticks++;
  }
  return { tick, checksum: () => total(actors.map((actor) => actor.getSnapshot().context)) };
};

export const eventful: Workload = {
  name: "event-heavy",
  graph: {
    blackboard: numbers("work"),
    root: {
      id: "Root",
      listen: [{ event: "hit", do: "work += 13" }],
      children: [
        {
          id: "Idle",
          update: "work += 1",
          transitions: [
            { event: "noise", to: "Alert" },
            { event: "spot", to: "Chase" },
          ],
        },
        {
          id: "Alert",
          update: "work += 2",
          transitions: [
            { event: "spot", to: "Chase" },
            { event: "calm", to: "Idle" },
          ],
        },
        { id: "Chase", update: "work += 5", transitions: [{ event: "lose", to: "Alert" }] },
      ],
    },
  },
  values: () => ({}),
  event,
  byHand,
  peers: { XState: xstate },
};
