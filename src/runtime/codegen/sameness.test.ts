import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { recordInputs } from "../agents/agent.ts";
import { load } from "../index.ts";
import { Dice } from "../testing/dice.ts";
import { DECLARATIONS } from "../testing/random-code.ts";
import { playTick, randomGame } from "../testing/random-game.ts";
import { randomGraph } from "../testing/random-graph.ts";

const GRAPHS = cases(300, 2000);

/** The generator leaves out what a graph without host functions cannot bring about. */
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

/** Code that reads either name is carried out by the interpreter, so most graphs go without. */
function graphFor(seed) {
  const graph = randomGraph(seed);
  if (seed % 5 === 0) return graph;
  const plain = JSON.parse(JSON.stringify(graph).replaceAll("fromState + toState", "'x'"));
  return seed % 5 === 1 ? withoutGame(plain, seed % 2 === 0) : plain;
}

function play(graph, seed, interpret) {
  const journal = [];
  const loaded = load(graph, { ...randomGame(journal, seed % 2 ? 0.15 : 0), interpret });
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
    run: JSON.stringify([journal, agents.map((agent) => agent.snapshot())], undefined, 1),
  };
}

test("generated code and the interpreter give the same run of every random graph", () => {
  for (let seed = 0; seed < GRAPHS; seed++) {
    const graph = graphFor(seed);
    const { run } = play(graph, seed, true);
    expect(play(graph, seed, false), `seed ${seed}`).toEqual({ interpreted: false, run });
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
