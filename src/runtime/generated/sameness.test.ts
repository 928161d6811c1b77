import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { recordInputs } from "../agents/agent.ts";
import { keepTrace, load } from "../index.ts";
import { Dice } from "../testing/dice.ts";
import { DECLARATIONS } from "../testing/random-code.ts";
import { playTick, randomGame } from "../testing/random-game.ts";
import { randomGraph, versionFor } from "../testing/random-graph.ts";

const GRAPHS = cases(400, 4000);

/** The lowering leaves out what a graph without host functions cannot bring about. */
function withoutGame(graph, raises) {
  const text = JSON.stringify({ ...graph, host: undefined }, (key, value) => (key === "task" ? undefined : value))
    .replaceAll("act(", "log(")
    .replaceAll("gauge()", "b")
    .replaceAll("where()", "spot");
  const changed = JSON.parse(raises ? text : text.replaceAll("raise(", "log("));
  changed.blackboard.alarm.shared = raises;
  changed.conditions.sees = { when: "a < range", params: { range: "number" } };
  return changed;
}

function graphFor(seed) {
  const version = versionFor(seed);
  const graph = randomGraph(seed, version);
  return version === 1 && seed % 5 === 1 ? withoutGame(graph, seed % 2 === 0) : graph;
}

/** Code on about half of the states and actions, which ends them, registers callbacks, and now and then throws. */
function randomBinding(graph, seed, journal) {
  const dice = new Dice(seed + 77);
  const nodes = Array.from(walkNodes(graph.root), ({ node }) => node).filter(
    ({ kind = "action", disabled }) => kind === "action" && !disabled && dice.chance(0.5),
  );
  const hook =
    (name, answers) =>
    (...args) => {
      const ctx = args.pop();
      const rolled = new Dice(journal.push(`${name} ${ctx.node} ${args}`));
      rolled.next();
      if (rolled.chance(0.03)) throw new Error(name);
      if (rolled.chance(0.05)) ctx.finish();
      if (rolled.chance(0.05)) ctx.onExit(() => journal.push("cleaned up"));
      if (rolled.chance(0.05)) ctx.after(0.2, "go");
      return answers && rolled.pick(answers);
    };
  const code = ({ kind }) => ({
    ...dice.maybe(0.5, () => ({ enter: hook("enter"), exit: hook("exit") })),
    ...dice.maybe(kind ? 0 : 0.3, () => ({ canEnter: hook("canEnter", [true, true, false]) })),
    ...dice.maybe(kind ? 0 : 0.2, () => ({ canExit: hook("canExit", [true, true, false]) })),
    update: hook("update", [undefined, undefined, "running", "running", "success", "failure", false]),
  });
  return Object.fromEntries(nodes.map((node) => [node.id, code(node)]));
}

function play(graph, seed, interpret) {
  const journal = [];
  const game = randomGame(journal, seed % 2 ? 0.15 : 0);
  const previews = seed % 7 < 2;
  const host = Object.fromEntries(Object.entries(game.host).filter((_, at) => !previews || (seed >> at) % 3 === 0));
  const bind = seed % 3 === 2 ? randomBinding(graph, seed, journal) : undefined;
  const loaded = load(graph, { ...game, host, previews, bind, interpret });
  const group = loaded.group();
  const agents = [group.spawn({ seed }), group.spawn()];
  // Enough for the group to have code of its own.
  for (let idle = seed % 20 === 3 ? 100 : 0; idle > 0; idle--) group.spawn().pause();
  const dice = new Dice(seed);
  for (let turn = 0; turn < 30; turn++) {
    const untrace = dice.maybe(0.05, () => agents[1].trace(() => {}));
    const unlisten = dice.maybe(0.1, () => agents[0].onChange((change) => journal.push(JSON.stringify(change))));
    const unrecord = dice.maybe(0.2, () => recordInputs(agents[0], (input) => journal.push(JSON.stringify(input))));
    playTick(agents[0], seed, turn, turn % 3 ? (dt) => group.tick(dt) : undefined);
    unrecord?.();
    untrace?.();
    unlisten?.();
    journal.push(agents[0].path, agents[1].path);
  }
  return {
    interpreted: loaded.interpreted,
    run: [...journal, ...agents.map((agent) => JSON.stringify(agent.snapshot()))],
  };
}

test("generated code and the interpreter give the same run of every random graph", () => {
  for (let seed = 0; seed < GRAPHS; seed++) {
    const graph = graphFor(seed);
    const { run } = play(graph, seed, true);
    expect(play(graph, seed, false), `seed ${seed}`).toEqual({ interpreted: false, run });
  }
});

test("generated code and the interpreter write the same trace file", () => {
  for (let seed = 100; seed < 100 + cases(30, 1000); seed++) {
    const [generated, interpreted] = [false, true].map((interpret) => {
      const game = randomGame([], seed % 2 ? 0.15 : 0);
      const agent = load(randomGraph(seed, versionFor(seed)), { ...game, interpret }).spawn();
      const kept = keepTrace(agent);
      for (let turn = 0; turn < 20; turn++) playTick(agent, seed, turn);
      return kept.write();
    });
    expect(generated, `seed ${seed}`).toBe(interpreted);
  }
});

test("a graph too wide for one function runs the same from tables", () => {
  const states = Array.from({ length: 300 }, (_, at) => ({
    id: `S${at}`,
    enter: `log(${at})`,
    exit: "a = (a * 7 + 1) % 11",
    canExit: "tick % 4 != 0",
    finishWhen: "a == 3",
    transitions: [
      { to: `S${(at * 17 + 5) % 300}`, when: "a > 4" },
      { event: "go", to: `S${(at + 100) % 300}` },
      { to: "S0", after: 0.5 },
    ],
  }));
  const steps = states.map(({ id, enter }) => ({ id: `Do ${id}`, kind: "action", enter, finishWhen: "chance(0.9)" }));
  const regions = [
    { id: "Machine", next: "cycle", children: states },
    { id: "Tree", tree: { id: "Steps", kind: "sequence", children: steps } },
  ];
  const graph = { statewood: 1, ...DECLARATIONS, root: { id: "Root", parallel: true, children: regions } };
  for (const seed of [1, 2, 3])
    expect(play(graph, seed, false)).toEqual({ interpreted: false, run: play(graph, seed, true).run });
});
