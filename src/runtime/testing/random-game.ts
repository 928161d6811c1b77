// A stand-in game for random graphs. What it does depends only on the tick, so a run can be cut and carried on.
import type { Agent, HostContext, HostFunction, LoadOptions } from "../api.ts";
import { Dice } from "./dice.ts";
import { EVENTS } from "./random-code.ts";

/** The options of a game that writes all that happens into `journal`, and throws from about that share of its calls. */
export function randomGame(journal: string[], throwing: number): LoadOptions {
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
  return {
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
      walk: {
        start: (ctx, far) => {
          ctx.data = { polls: 0 };
          called(ctx, "start", far);
        },
        resume: () => undefined,
        update: (ctx, far) => {
          const dice = called(ctx, "polled", far + ctx.data.polls++);
          return spoilt(dice, dice.pick(["running", "running", "running", "success", "failure"] as const));
        },
        cancel: (ctx, far) => void called(ctx, "cancelled", far),
      },
    },
  };
}

/** Gives the agent one tick's worth of inputs, and ticks it through `tick`. */
export function playTick(agent: Agent, seed: number, turn: number, tick = (dt: number): void => agent.tick(dt)): void {
  const dice = new Dice(seed * 1000 + turn);
  dice.next();
  if (dice.chance(0.3)) agent.blackboard.a = dice.pick([0, 1, 2, 3, 4, 1, 2, Number.NaN, Infinity, -0]);
  if (dice.chance(0.2)) agent.blackboard.on = dice.chance(0.5);
  if (dice.chance(0.1)) agent.blackboard.bell = true;
  if (dice.chance(0.1)) agent.blackboard.target = dice.pick([null, "player", 7]);
  if (dice.chance(0.35)) agent.send(dice.pick(EVENTS), { damage: dice.between(0, 3) });
  if (dice.chance(0.25)) agent.send(dice.pick(EVENTS));
  if (dice.chance(0.1)) agent.frame(0.01);
  if (dice.chance(0.03)) agent.finish();
  if (agent.status !== "running" && dice.chance(0.5)) agent.reset();
  tick(dice.pick([0.1, 0.1, 0.1, 0.05, 0, 0.7]));
}
