// A stand-in game for random graphs. What it does depends only on the tick and the journal, so a run can be cut and carried on.
import type { Agent, HostContext, HostFunction, LoadOptions, Task } from "../api.ts";
import { Dice } from "./dice.ts";
import { EVENTS } from "./random-code.ts";
import { ACTORS } from "./random-decisions.ts";

/** The game's object of a name. By default it is the name, which a snapshot can hold. */
type ActorOf = (name: string) => unknown;

/** The options of a game that writes all that happens into `journal`, and throws from about that share of its calls. */
export function randomGame(journal: string[], throwing: number, actorOf: ActorOf = String): LoadOptions {
  function called({ agent, node }: HostContext, name: string, argument = 0): Dice {
    journal.push(`${name} ${argument} from ${node} ${agent.isActive(node)}`);
    const dice = new Dice(agent.ticks * 31 + name.length + (argument | 0) * 7);
    dice.next();
    if (dice.chance(throwing)) throw new Error(name);
    return dice;
  }
  /** The answer, or now and then one that means nothing there. */
  function spoilt<Answer>(dice: Dice, answer: Answer): Answer {
    return dice.chance(throwing / 2) ? (dice.pick(["error", new Error("returned")]) as Answer) : answer;
  }
  function answering<Answer>(name: string, answer: (dice: Dice) => Answer): HostFunction {
    return (ctx, argument) => {
      const dice = called(ctx, name, argument);
      return spoilt(dice, answer(dice));
    };
  }
  const actor = (dice: Dice): unknown => actorOf(dice.pick(ACTORS));
  /** One read more or less shifts every later answer. */
  function field(name: string, answer: (dice: Dice) => unknown): () => unknown {
    return () => {
      const dice = new Dice(journal.push(`read ${name}`));
      dice.next();
      if (dice.chance(throwing / 4)) throw new Error(name);
      // Any value may be an object, so none is wrong there.
      return name === "rival" ? answer(dice) : spoilt(dice, answer(dice));
    };
  }
  function task(measure: (...args: never[]) => number): Task {
    return {
      start: (ctx, ...args) => {
        ctx.data = { polls: 0 };
        called(ctx, "start", measure(...(args as never[])));
      },
      resume: () => undefined,
      update: (ctx, ...args) => {
        const dice = called(ctx, "polled", measure(...(args as never[])) + ctx.data.polls++);
        return spoilt(dice, dice.pick(["running", "running", "running", "success", "failure"] as const));
      },
      cancel: (ctx, ...args) => void called(ctx, "cancelled", measure(...(args as never[]))),
    };
  }
  return {
    fields: {
      Actor: {
        hp: field("hp", (dice) => dice.between(0, 3)),
        awake: field("awake", (dice) => dice.chance(0.7)),
        position: field("position", (dice) => ({ x: dice.between(0, 2), y: 0 })),
        rival: field("rival", (dice) => (dice.chance(0.2) ? null : actor(dice))),
        friends: field("friends", (dice) => dice.several(0, 2, () => actor(dice))),
      },
    },
    onLog: (text) => journal.push(text),
    onError: ({ message }) => journal.push(`error ${message}`),
    host: {
      sees: answering("sees", (dice) => dice.chance(0.5)),
      gauge: answering("gauge", (dice) => dice.between(0, 4)),
      where: answering("where", (dice) => ({ x: dice.between(0, 2), y: 1 })),
      act: (ctx, n) => {
        const dice = called(ctx, "act", n);
        if (dice.chance(0.2)) ctx.blackboard.a = dice.between(0, 4);
        if (dice.chance(0.1)) ctx.agent.send("go");
        if (dice.chance(0.05)) ctx.raise("go");
      },
      around: answering("around", (dice) => dice.several(0, 3, () => actor(dice))),
      walk: task((far: number) => far),
      chase: task((prey: unknown, [x]: number[]) => ACTORS.map(actorOf).indexOf(prey) + x!),
    },
  };
}

/** Gives the agent one tick's worth of inputs, and ticks it through `tick`. */
export function playTick(
  agent: Agent,
  seed: number,
  turn: number,
  tick = (dt: number): void => agent.tick(dt),
  actorOf: ActorOf = String,
): void {
  const dice = new Dice(seed * 1000 + turn);
  dice.next();
  if (dice.chance(0.3)) agent.blackboard.a = dice.pick([0, 1, 2, 3, 4, 1, 2, Number.NaN, Infinity, -0]);
  if (dice.chance(0.2)) agent.blackboard.on = dice.chance(0.5);
  if (dice.chance(0.1)) agent.blackboard.bell = true;
  if (dice.chance(0.1)) agent.blackboard.target = dice.pick([null, "player", 7]);
  if (dice.chance(0.35)) agent.send(dice.pick(EVENTS), { damage: dice.between(0, 3) });
  if (dice.chance(0.25)) agent.send(dice.pick(EVENTS));
  if ("foe" in agent.blackboard) {
    if (dice.chance(0.25)) agent.blackboard.foe = dice.pick([null, ...ACTORS.map(actorOf)]);
    if (dice.chance(0.15)) agent.send("spotted", { who: actorOf(dice.pick(ACTORS)) });
  }
  if (dice.chance(0.1)) agent.frame(0.01);
  if (dice.chance(0.03)) agent.finish();
  if (agent.status !== "running" && dice.chance(0.5)) agent.reset();
  tick(dice.pick([0.1, 0.1, 0.1, 0.05, 0, 0.7]));
}
