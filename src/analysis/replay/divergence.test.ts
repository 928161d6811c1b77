import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { randomCase } from "../../../conformance/suite/random.ts";
import { cases } from "../../common/testing/soak.ts";
import { isAnswer, scriptOf } from "../../conformance/case.ts";
import { Player as Runner } from "../../conformance/player.ts";
import { readTrace } from "../../formats/trace/read.ts";
import { keepTrace, load } from "../../runtime/index.ts";
import { checksumOf } from "../../runtime/recording/checksum.ts";
import { writeTrace } from "../../runtime/recording/trace-file.ts";
import { Overview } from "./overview.ts";
import { divergencesIn, Player, seekTo } from "./player.ts";
import { withEdition } from "./splice.ts";

const GRAPH = {
  statewood: 2,
  blackboard: { total: { type: "number" }, wave: { type: "number" } },
  host: { gauge: { returns: "number", preview: "1" } },
  root: { id: "Root", update: "total += gauge(); wave = sin(time)" },
};

function trace(change: (pieces) => void = () => {}) {
  const agent = load(GRAPH, { host: { gauge: () => 2 }, interpret: true }).spawn();
  const kept = keepTrace(agent, { seconds: 1000 });
  for (let tick = 0; tick < 600; tick++) agent.tick(0.1);
  const file = JSON.parse(kept.write());
  change(file.pieces);
  const { recording, damage } = readTrace(JSON.stringify(file));
  expect(damage).toEqual([]);
  return recording;
}

/** A tick has three rows: itself, the answer, and the sine. */
const rowOf = (tick: number, offset: number) => 3 * ((tick - 1) % 240) + offset;

describe("a replay on the graph that ran", () => {
  test("finds another state at the next checksum, and is right again after the keyframe", () => {
    const recording = trace(([{ inputs }]) => inputs[rowOf(40, 1)].splice(5, 1, 3));
    expect(divergencesIn(recording)).toEqual([{ cause: "checksum", tick: 48, from: 33, to: 240 }]);
    expect([240, 241].map((tick) => seekTo(recording, tick).agent.blackboard.total)).toEqual([481, 482]);
  });

  test("finds one in the last ticks of a piece", () => {
    const recording = trace(([, { inputs }]) => inputs[rowOf(479, 1)].splice(5, 1, 3));
    expect(divergencesIn(recording)).toEqual([{ cause: "checksum", tick: 480, from: 465, to: 480 }]);
  });

  test("finds a missing answer and an unused one in their own ticks", () => {
    const recording = trace(([first, , last]) => {
      first.inputs.splice(rowOf(40, 1), 1);
      last.inputs.splice(rowOf(481, 1), 0, last.inputs[1]);
    });
    expect(divergencesIn(recording)).toEqual([
      { cause: "missing", name: "gauge", tick: 40, from: 33, to: 240 },
      { cause: "unused", name: "gauge", tick: 481, from: 481, to: Infinity },
    ]);
  });

  test("takes the sine that the game's platform gave", () => {
    const recording = trace(([{ inputs }]) => inputs[rowOf(5, 2)].splice(3, 1, 0.25));
    expect([seekTo(recording, 5).agent.blackboard.wave, divergencesIn(recording)]).toEqual([0.25, []]);
  });
});

test("the timeline has the game's states again after the keyframe, and no breach from before it", () => {
  const graph = {
    statewood: 2,
    host: { sees: { returns: "boolean" } },
    invariants: { quick: { always: "tick < 5 || active('B')" } },
    root: { id: "Root", children: [{ id: "A", transitions: [{ to: "B", when: "sees()" }] }, { id: "B" }] },
  };
  const agent = load(graph, { host: { sees: () => true } }).spawn();
  const kept = keepTrace(agent);
  for (let tick = 0; tick < 300; tick++) agent.tick(0.1);
  const { recording } = readTrace(kept.write().replace('"A",0,true]', '"A",0,false]'));
  const [overview, player] = [new Overview(recording), new Player(recording)];
  do overview.add(player);
  while (player.next());
  const [lane] = overview.lanes.values();
  expect([lane.ticks, lane.ids, overview.breaches.all]).toEqual([[0, 241], ["A", "B"], []]);
});

test("a replay on an edited graph is not tested, even after it is saved", () => {
  const recording = trace();
  const edition = { ...recording.pieces[0].edition, graph: { ...GRAPH, root: { id: "Root" } } };
  const edited = withEdition(recording, edition);
  expect(divergencesIn(edited)).toEqual([]);
  expect(divergencesIn(readTrace(writeTrace(edited)).recording)).toEqual([]);
});

test("the manual's example of a checksum", () => {
  const checksum = checksumOf(load({ statewood: 1, root: { id: "Root" } }).spawn({ seed: 1 }));
  expect(readFileSync("docs/traces.md", "utf8")).toContain(`has the checksum ${checksum}.`);
});

test("no recording of a random game diverges", () => {
  let checksums = 0;
  // A reset after another member saw a flag, and two cancels of one node in a tick.
  const rare = [1010, 2261];
  for (const seed of [...Array(cases(150, 2000)).keys(), ...rare]) {
    const { graphs, inputs } = scriptOf(randomCase(seed, seed % 4 === 1));
    // A game has code for a function or has none, but this one leaves single calls to their previews.
    if (graphs[0].previews) continue;
    const rest = inputs.values();
    const runner = new Runner(
      graphs,
      () => rest,
      ({ graph }, options) => load(graph, options),
    );
    const traces = new Map();
    for (const input of rest) {
      if (!isAnswer(input)) runner.do(input);
      for (const agent of runner.agents.values()) if (!traces.has(agent)) traces.set(agent, keepTrace(agent));
    }
    for (const kept of traces.values()) {
      const { recording, damage } = readTrace(kept.write());
      expect([damage, divergencesIn(recording)], `seed ${seed}`).toEqual([[], []]);
      checksums += recording.pieces[0].log.read().filter((input) => "checksum" in input).length;
    }
  }
  expect(checksums).toBeGreaterThan(150);
});
