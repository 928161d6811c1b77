import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RELOADS_ITSELF } from "../runtime/agents/hot-reload.ts";
import { load } from "../runtime/index.ts";
import { isWatched } from "../runtime/inspect.ts";
import { attach } from "./index.ts";
import { REQUESTS } from "./protocol.ts";
import { attachToTest } from "./testing/line.ts";

const graphWith = (pace) => ({
  statewood: 1,
  blackboard: { steps: { type: "number" }, target: { type: "ref" } },
  variants: { far: { values: { steps: 100 } } },
  root: { id: "Root", children: [{ id: "Walk", update: `steps += ${pace}` }] },
});

function crowdOf(count) {
  const group = load(graphWith(1)).group();
  return { group, agents: Array.from({ length: count }, () => group.spawn()) };
}

const LIST = { type: "list", query: "", limit: 200 };
const watch = (agent) => ({ type: "watch", watch: 1, agent });
const namesIn = ([{ agents }]) => agents.map(({ name }) => name);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("only watched agents are traced, and only until their editors leave", () => {
  const { group, agents } = crowdOf(3);
  const { ask, sockets } = attachToTest({ group });
  const traced = () => agents.map(isWatched);
  ask(LIST);
  expect(traced()).toEqual([false, false, false]);
  ask(watch("group #2"));
  ask(watch("group #3"), 2);
  expect(traced()).toEqual([false, true, true]);
  ask({ type: "left" });
  expect(traced()).toEqual([false, false, true]);
  sockets[0].onclose({});
  expect(traced()).toEqual([false, false, false]);
  vi.advanceTimersByTime(1000);
  expect(sockets).toHaveLength(2);
});

test("a name passes to a new agent only if it was one of a kind", () => {
  const graph = load(graphWith(1));
  const cast = () => ["Boss", "Bat", "Bat", "__proto__"].map((name) => graph.spawn({ owner: { name } }));
  let level = cast();
  const { ask, heard } = attachToTest({ level: () => level, nobody: () => undefined });
  expect(namesIn(ask(LIST))).toEqual(["Boss", "Bat", "Bat #2", "__proto__"]);
  ask(watch("Boss"));
  level = cast();
  expect(heard(1100).map(({ type }) => type)).toEqual(["missing", "edition", "piece"]);
  expect(namesIn(ask(LIST))).toEqual(["Boss", "Bat #3", "Bat #4", "__proto__"]);
});

test("the members that hold a claim or wrote a shared value have the names that the editor lists", () => {
  const group = load({
    statewood: 2,
    blackboard: { blows: { type: "number", shared: true } },
    claims: { attack: { limit: 1 } },
    root: {
      id: "Root",
      reactive: true,
      children: [{ id: "Attack", claim: "attack", update: "blows++" }, { id: "Circle" }],
    },
  }).group();
  for (let count = 0; count < 2; count++) group.spawn();
  const { ask, heard } = attachToTest({ grunts: group });
  ask(watch("grunts #2"));
  group.tick(1);
  expect(heard().flatMap(({ inputs = [] }) => inputs)).toEqual([
    ["shared", "blows", 1, "grunts"],
    ["tick", 1, expect.any(Number)],
    ["holders", "attack", 1, ["grunts"]],
  ]);
});

test("without control, every kind of steering is refused", () => {
  const { group, agents } = crowdOf(1);
  const { ask } = attachToTest({ group });
  ask(watch("group"));
  for (const request of [
    { type: "pause" },
    { type: "step" },
    { type: "set", name: "steps", value: 9 },
    { type: "send", name: "hit", payload: {} },
    { type: "edit", graph: 1, source: graphWith(5) },
  ]) {
    expect(ask(request)).toMatchObject([{ type: "refused", request: request.type }]);
  }
  group.tick(1);
  group.tick(1);
  expect(agents[0].blackboard.steps).toBe(2);
});

test("a wrong value, or a name in place of a game object, is refused", () => {
  const { group, agents } = crowdOf(1);
  const { ask } = attachToTest({ group }, { control: true });
  ask(watch("group"));
  for (const [name, value] of [
    ["steps", "many"],
    ["target", "Goblin"],
    ["__proto__", {}],
  ]) {
    expect(ask({ type: "set", name, value })).toMatchObject([{ type: "refused" }]);
  }
  expect({ ...agents[0].blackboard }).toEqual({ steps: 0, target: null });
});

test("a pause holds until its last editor lets go, and leaves alone whom the game had paused", async () => {
  const { group, agents } = crowdOf(3);
  agents[2].pause();
  const { ask, attachment } = attachToTest({ group }, { control: true });
  for (const editor of [1, 2]) for (const request of [watch("group"), { type: "pause" }]) ask(request, editor);
  ask({ type: "resume" }, 2);
  ask({ type: "step" });
  ask({ type: "step" });
  for (let frame = 0; frame < 4; frame++) await group.tick(1);
  expect(agents.map(({ ticks }) => ticks)).toEqual([2, 2, 0]);
  attachment.close();
  expect(agents.map(({ paused }) => paused)).toEqual([false, false, true]);
});

test("the editor's pause is not saved, and neither it nor the game's own ends the other", () => {
  const { group, agents } = crowdOf(3);
  const { ask } = attachToTest({ group }, { control: true });
  for (const request of [watch("group"), { type: "pause" }]) ask(request);
  agents[1].pause();
  agents[2].resume();
  group.tick(1);
  expect(agents.map((agent) => load(graphWith(1)).restore(agent.snapshot()).paused)).toEqual([false, true, false]);
  ask({ type: "resume" });
  group.tick(1);
  expect(agents.map(({ ticks }) => ticks)).toEqual([1, 0, 1]);
});

test("a misspelt option is refused", () => {
  expect(() => attach({}, { controls: true })).toThrow('Did you mean "control"?');
});

test("a game that pauses itself takes exactly one step, however many it is owed", () => {
  const { group, agents } = crowdOf(2);
  let isPaused = false;
  const { ask } = attachToTest({ group }, { control: true, onPause: (paused) => (isPaused = paused) });
  for (const request of [watch("group"), { type: "pause" }, { type: "step" }]) ask(request);
  for (let owed = 0; owed < 5 && !isPaused; owed++) group.tick(1);
  expect(agents.map(({ ticks }) => ticks)).toEqual([1, 1]);
});

test("a step of an agent that no longer ticks does not leave the game running", () => {
  const { group, agents } = crowdOf(2);
  const { ask, heard } = attachToTest({ group }, { control: true });
  agents[0].stop();
  for (const request of [watch("group"), { type: "pause" }, { type: "step" }]) ask(request);
  heard(2000);
  expect(agents[1].paused).toBe(true);
});

test("an edit reaches each variant, and agents that the game spawns later from its old graph", () => {
  const { group, agents } = crowdOf(1);
  const far = load(graphWith(1), { variant: "far" });
  const loners = [far.spawn()];
  const { ask, heard } = attachToTest({ group, loners }, { control: true });
  expect(ask(LIST)[0].graphs).toEqual([1]);
  ask({ type: "edit", graph: 1, source: graphWith(3) });
  ask({ type: "edit", graph: 1, source: graphWith(5) });
  const [refusal] = ask({ type: "edit", graph: 1, source: { ...graphWith(7), variants: {} } });
  expect(refusal.message).toContain("far");
  loners.push(far.spawn());
  agents.push(group.spawn());
  heard(500);
  group.tick(1);
  for (const agent of loners) agent.tick(1);
  expect([...agents, ...loners].map(({ blackboard }) => blackboard.steps)).toEqual([5, 5, 105, 105]);
});

test("a game that was given a shared file describes it with its graph, and takes an edit of it", () => {
  const game = (pace) => ({ statewood: 2, blackboard: { steps: { type: "number" } }, conditions: { pace } });
  const graph = { statewood: 2, uses: ["game"], root: { id: "Root", update: "steps += pace" } };
  const group = load(graph, { links: { game: game("1") } }).group();
  const agent = group.spawn();
  const { ask } = attachToTest({ group }, { control: true });
  ask(LIST);
  expect(ask({ type: "describe", graph: 1 })[0].source).toEqual({ ...graph, graphs: { game: game("1") } });
  ask({ type: "edit", graph: 1, source: { ...graph, graphs: { game: game("4") } } });
  group.tick(1);
  expect(agent.blackboard.steps).toBe(4);
});

test("an edit is left to the bundler where that reloads the graph, so an old one never comes back", () => {
  const group = load(graphWith(1), { [RELOADS_ITSELF]: true }).group();
  const agent = group.spawn();
  const { ask, heard } = attachToTest({ group, others: crowdOf(1).group }, { control: true });
  expect(ask(LIST)[0].graphs).toEqual([1]);
  ask({ type: "edit", graph: 1, source: graphWith(3) });
  heard(500);
  group.tick(1);
  expect(agent.blackboard.steps).toBe(1);
});

test("while the socket is full nothing is sent, and only the latest ticks are kept", () => {
  const { group } = crowdOf(1);
  const { ask, heard, sockets } = attachToTest({ group });
  ask(watch("group"));
  sockets[0].bufferedAmount = 2e6;
  for (let tick = 0; tick < 60_000; tick++) group.tick(1 / 60);
  expect([...heard(), ...ask(LIST)]).toEqual([]);
  sockets[0].bufferedAmount = 0;
  const [oldest] = heard();
  expect(60_000 - oldest.tick).toBeGreaterThanOrEqual(30 * 60);
  expect(60_000 - oldest.tick).toBeLessThan(40 * 60);
});

test("no message makes it throw into the game", () => {
  const { group, agents } = crowdOf(2);
  const { ask, heard, sockets } = attachToTest({ group }, { control: true });
  const fields = ["query", "limit", "graph", "watch", "agent", "name", "value", "payload", "source"];
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom(1, -1, "group", "steps", "constructor", {}));
  const request = fc.record({
    type: fc.constantFrom(...Object.keys(REQUESTS), "constructor"),
    ...Object.fromEntries(fields.map((field) => [field, value])),
  });
  for (const each of fc.sample(request, { seed: 6, numRuns: 3000 })) {
    ask(each);
    group.tick(1);
    heard();
  }
  for (const data of ["", "{", "null", "[]", new ArrayBuffer(2)]) sockets[0].onmessage({ data });
  ask({ type: "left" });
  const { ticks } = agents[1];
  group.tick(1);
  expect(agents[1].ticks).toBe(ticks + 1);
});

test("mistakes in the call are explained", () => {
  const { group } = crowdOf(1);
  expect(() => attach(group)).toThrow("such as { guards }, but found one without the { }");
  expect(() => attach({ guard: load(graphWith(1)) })).toThrow("agents › guard: expected an agent, a group");
  const { ask, errors } = attachToTest({ sprites: [{}] });
  ask(LIST);
  ask(LIST);
  expect(errors.map(String)).toEqual([expect.stringContaining('"sprites" holds something that is not an agent')]);
});
