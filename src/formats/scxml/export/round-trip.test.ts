import { expect, test } from "vitest";
import { cases } from "../../../common/testing/soak.ts";
import { walkNodes } from "../../../compiler/graph/nodes.ts";
import { load } from "../../../runtime/load.ts";
import { Dice } from "../../../runtime/testing/dice.ts";
import { randomGraph } from "../../../runtime/testing/random-graph.ts";
import { exportWith, importWith } from "../../convert/run.ts";
import { importScxml } from "../import.ts";
import { exportScxml } from "./export.ts";

const EVENTS = ["go", "hit", "hit.fire", "命中"];
const TEXTS = ["'<b>&amp;'", `'"]]>'`, "'it\\'s -->'", "'血\\n量'"];

/** A graph of the things that SCXML has. */
function randomChart(seed) {
  const dice = new Dice(seed);
  const states = [];
  const number = () =>
    dice.pick(["n", "m", "2", "n + 1", "(n - m) * 2 % 7", "-n", "clamp(m, 0, 3)", "list[m]", "(on ? n : 3)"]);
  const isActive = () => `active('${dice.pick(states.slice(1)).id}')`;
  const condition = () =>
    dice.pick([
      () => `${number()} > ${number()}`,
      () => "!on or near(m)",
      () => `text == ${dice.pick(TEXTS)}`,
      isActive,
    ])();
  const statement = () =>
    dice.pick([
      () => `${dice.pick(["n", "m"])} = ${number()}`,
      () => `on = ${condition()}`,
      () => `text = ${dice.pick(TEXTS)}`,
      () => `if (${condition()}) { m++ } else if (on) { n -= 1 } else { log(n, text, on) }`,
      () => `if (fuel > 0) { fuel--; raise('${dice.pick(EVENTS)}') }`,
      () => `if (fuel > 0) { fuel--; raise('hit', ${number()}) }`,
    ])();

  function grow(depth) {
    const state = { id: `s${states.length}` };
    states.push(state);
    if (depth > 0 && (depth > 2 || dice.chance(0.55))) return state;
    state.children = dice.several(2, 3, () => grow(depth + 1));
    if (dice.chance(0.25)) return Object.assign(state, { parallel: true });
    const initial = dice.maybe(0.4, () => dice.pick([...walkNodes(state)].slice(1)).node.id);
    return Object.assign(state, { initial, history: dice.maybe(0.3, () => dice.pick(["shallow", "deep"])) });
  }
  const root = grow(0);
  const timed = dice.pick(states);
  for (const state of states) {
    if (state === root && dice.chance(0.5)) continue;
    state.enter = `log('enter ${state.id}'); ${statement()}`;
    state.exit = `log('exit ${state.id}')`;
    state.transitions = dice.several(0, 2, () => {
      const to = dice.pick(states.slice(1)).id;
      if (dice.chance(0.1)) return { to, on: "immediate", when: `fuel > 0 && (${condition()})`, do: "fuel--" };
      return {
        to: dice.maybe(0.85, () => to),
        event: dice.pick([...EVENTS, ["go", "命中"]]),
        when: dice.maybe(0.4, () => (dice.chance(0.2) ? "event.damage > 1" : condition())),
        reenter: dice.chance(0.3),
        history: dice.maybe(0.2, () => dice.pick(["shallow", "deep", "none"])),
        do: dice.maybe(0.5, statement),
      };
    });
    if (state !== timed) continue;
    if (dice.chance(0.5)) state.timers = [{ [dice.pick(["after", "every"])]: 0.5, do: statement() }];
    else state.transitions.push({ to: dice.pick(states.slice(1)).id, after: dice.pick([0.5, "1 / 2"]), reenter: true });
  }
  if (!root.parallel && dice.chance(0.3)) {
    root.children.push({ id: "End", final: "success" });
    root.children[0].transitions.push({ to: "End", event: "命中", when: "n > 1" });
  }
  const blackboard = {
    n: { type: "number", default: 1 },
    m: { type: "number" },
    fuel: { type: "number", default: 12 },
    on: { type: "boolean" },
    text: { type: "string", default: "<" },
    list: { type: "number[]", default: [4, 5] },
  };
  const conditions = { near: { when: "n < range + 1", params: { range: "number" } } };
  return JSON.parse(
    JSON.stringify({ statewood: 1, blackboard, conditions, events: { hit: { payload: { damage: "number" } } }, root }),
  );
}

function play(graph, seed) {
  const dice = new Dice(seed);
  const journal = [];
  const agent = load(graph, { interpret: true, onLog: (line) => journal.push(line) }).spawn();
  for (let turn = 0; turn < 25; turn++) {
    const event = dice.maybe(0.7, () => dice.pick(EVENTS));
    if (event) agent.send(event, event === "hit" && "hit" in (graph.events ?? {}) ? { damage: turn % 4 } : undefined);
    agent.tick(event ? 0 : 0.25);
    const { n, m, on, text } = agent.blackboard;
    journal.push(`${event}: ${agent.status} ${agent.leaves} ${[n, m, on, text]}`);
  }
  return journal;
}

test("a graph that is exported without a warning behaves the same when it is imported again", () => {
  let compared = 0;
  for (let seed = 0; seed < cases(100, 400); seed++) {
    const graph = randomChart(seed);
    const { text, problems } = exportWith(exportScxml, graph);
    expect(
      problems.filter(({ severity }) => severity === "error"),
      `seed ${seed}`,
    ).toEqual([]);
    if (problems.length > 0) continue;
    const imported = importWith(importScxml, text);
    expect(imported.problems, `seed ${seed}`).toEqual([]);
    expect(play(imported.graph, seed), `seed ${seed}`).toEqual(play(graph, seed));
    compared++;
  }
  expect(compared).toBeGreaterThan(cases(50, 200));
}, 60_000);

test("any graph at all gives SCXML that can be read, and a report", () => {
  for (let seed = 0; seed < 60; seed++) {
    const { text, problems } = exportWith(exportScxml, randomGraph(seed));
    expect(problems.length, `seed ${seed}`).toBeGreaterThan(0);
    const errors = importWith(importScxml, text).problems.filter(({ severity }) => severity === "error");
    expect(errors, `seed ${seed}`).toEqual([]);
  }
}, 60_000);
