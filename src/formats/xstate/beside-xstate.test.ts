import { expect, test, vi } from "vitest";
import { createActor, createMachine } from "xstate";
import { createMachine as createMachine4, interpret } from "xstate4";
import { cases } from "../../common/testing/soak.ts";
import { load } from "../../runtime/load.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { importWith } from "../convert/run.ts";
import { importXState } from "./import.ts";
import { leavesOf, STEP_MS, steppedClock } from "./testing/actors.ts";
import { EVENTS, GUARDS, randomMachine } from "./testing/random-machine.ts";

// XState 4 remarks on each transition that an earlier one hides.
vi.spyOn(console, "warn").mockImplementation(() => {});

const START = {
  5(config, implementations, clock) {
    const actor = createActor(createMachine(config, implementations), { clock });
    actor.subscribe({ error() {} });
    actor.start();
    return { actor, isDone: () => actor.getSnapshot().status === "done" };
  },
  4(config, implementations, clock) {
    const actor = interpret(createMachine4(config, implementations), { clock }).start();
    return { actor, isDone: () => actor.getSnapshot().done };
  },
};

/** How many steps were compared. */
function compare(seed, version) {
  const { config, actions } = randomMachine(seed, version);
  const { graph, problems } = importWith(importXState, JSON.stringify(config, null, 1), { version });
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  if (problems.length > 0) return 0;

  const dice = new Dice(seed);
  const open = new Map(GUARDS.map((name) => [name, dice.chance(0.5)]));
  const guards = Object.fromEntries(GUARDS.map((name) => [name, () => open.get(name)]));
  const journalOf = (journal) => Object.fromEntries(actions.map((name) => [name, () => void journal.push(name)]));
  const [ours, theirs] = [[], []];
  let loops = false;
  const agent = load(graph, {
    host: { ...guards, ...journalOf(ours) },
    interpret: true,
    onError: () => (loops = true),
  }).spawn();
  if (loops) return 0;
  const clock = steppedClock();
  const { actor, isDone } = START[version](config, { guards, actions: journalOf(theirs) }, clock);
  const events = [];
  for (let step = 0; ; step++) {
    if (isDone()) agent.tick(0);
    const about = `seed ${seed} after ${events}`;
    expect(ours.splice(0), about).toEqual(theirs.splice(0));
    expect(agent.status, about).toBe(isDone() ? "success" : "running");
    if (isDone() || step === 25) return step;
    expect(agent.leaves.toSorted(), about).toEqual(leavesOf(actor.getSnapshot().value).toSorted());

    const type = dice.maybe(0.75, () => dice.pick(EVENTS));
    events.push(type ?? "wait");
    // XState looks at `always` only after an event, and a graph in every tick, so guards change only with an event.
    if (type) open.set(dice.pick(GUARDS), dice.chance(0.5));
    if (type) agent.send(type);
    agent.tick(type ? 0 : STEP_MS / 1000);
    if (loops || !(type || clock.advance())) return step;
    if (type) actor.send({ type });
  }
}

test.each([
  ["5", cases(80, 300)],
  ["4", cases(200, 800)],
])("random machines run the same actions and reach the same states as in XState %s", (version, machines) => {
  let steps = 0;
  for (let seed = 0; seed < machines; seed++) steps += compare(seed, version);
  expect(steps).toBeGreaterThan(machines * 3);
});
