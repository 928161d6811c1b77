import { describe, expect, test, vi } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { readTrace } from "../../formats/trace/read.ts";
import { keepTrace, load } from "../../runtime/index.ts";
import { snapshotText } from "../../runtime/recording/keyframe.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import { PIECE_TICKS } from "../../runtime/recording/recording.ts";
import { writeTrace } from "../../runtime/recording/trace-file.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { playTick, randomGame } from "../../runtime/testing/random-game.ts";
import { randomGraph, versionFor } from "../../runtime/testing/random-graph.ts";
import { Player, playTicks, seekTo } from "./player.ts";
import { cutAt } from "./splice.ts";

const told = (entries) => JSON.stringify(entries.map(({ tick, time, ...entry }) => entry));

function recordRandomRun(seed, turns) {
  const agent = load(randomGraph(seed, versionFor(seed)), randomGame([], seed % 2 ? 0.1 : 0)).spawn({ seed });
  const { recording } = new Recorder(agent);
  const ran = [{ snapshot: snapshotText(agent), entries: "[]" }];
  let entries = [];
  agent.trace((entry) => entries.push(entry));
  for (let turn = 0; turn < turns; turn++) {
    playTick(agent, seed, turn);
    if (recording.end.tick < ran.length) continue;
    ran.push({ snapshot: snapshotText(agent), entries: told(entries) });
    entries = [];
  }
  return { recording, ran };
}

describe("over random graphs, half of them with a game that throws", () => {
  test("seeking to a tick equals having run to it, in memory and from a file", () => {
    let crossings = 0;
    for (let seed = 0; seed < 20; seed++) {
      const { recording, ran } = recordRandomRun(seed, 560);
      const { recording: read, damage } = readTrace(writeTrace(recording));
      const dice = new Dice(seed);
      const last = ran.length - 1;
      const ticks = [0, 1, PIECE_TICKS, PIECE_TICKS + 1, PIECE_TICKS + 2, last, dice.between(0, last)];
      expect(damage).toEqual([]);
      for (const tick of ticks.filter((each) => each <= last)) {
        const { agent, entries } = seekTo(tick % 2 ? recording : read, tick);
        expect({ snapshot: snapshotText(agent), entries: told(entries) }, `seed ${seed}, tick ${tick}`).toEqual(
          ran[tick],
        );
      }
      crossings += recording.pieces.length - 1;
    }
    expect(crossings).toBeGreaterThan(25);
  });

  test("every tick is played as it was run", () => {
    for (let seed = 100; seed < 100 + cases(25, 80); seed++) {
      const { recording, ran } = recordRandomRun(seed, 40);
      const played = Array.from(playTicks(recording, 0, Infinity), ({ agent, entries }) => ({
        snapshot: snapshotText(agent),
        entries: told(entries),
      }));
      expect(played, `seed ${seed}`).toEqual(ran);
    }
  });
});

describe("a game's own code", () => {
  const graph = {
    statewood: 1,
    blackboard: { count: { type: "number" }, foe: { type: "ref" }, alarm: { type: "number", shared: true } },
    host: { nearest: { returns: "ref" }, walk: { returns: "task" } },
    root: {
      id: "Root",
      children: [
        { id: "Seek", enter: "foe = nearest()", task: "walk()", transitions: [{ to: "Fight", when: "count >= 100" }] },
        { id: "Fight", transitions: [{ to: "Rest", on: "done" }] },
        { id: "Rest", update: "count += alarm" },
      ],
    },
  };

  function playGame() {
    class Goblin {}
    class Fight {
      enter(_previous, ctx) {
        ctx.onExit(() => ctx.agent.goTo("Seek"));
        ctx.after(0.2, () => ctx.finish());
        ctx.blackboard.count = Math.floor(ctx.random() * 10);
      }
    }
    const calls = vi.fn();
    const walk = {
      update(ctx) {
        calls();
        ctx.blackboard.count += 30;
      },
      cancel(ctx) {
        ctx.blackboard.foe = { name: "player" };
      },
    };
    const group = load(graph, { host: { nearest: () => new Goblin(), walk }, bind: { Fight } }).group();
    const [agent, other] = [group.spawn(), group.spawn()];
    agent.onChange(() => (agent.blackboard.count += 0.5));
    const kept = keepTrace(agent, { seconds: 30 });
    const seen = [];
    for (let tick = 1; tick <= 1000; tick++) {
      other.blackboard.alarm = tick;
      group.tick(0.1);
      seen[tick] = [agent.path, agent.blackboard.count, agent.blackboard.alarm];
    }
    return { text: kept.write(), seen, calls };
  }

  test("is replayed from the last seconds that were kept, without being called", () => {
    const { text, seen, calls } = playGame();
    const { recording } = readTrace(text);
    expect([recording.dropped, recording.start.tick, recording.end.tick]).toEqual([true, 480, 1000]);
    calls.mockClear();
    const foes = new Set();
    for (const { tick, agent } of playTicks(recording, 481, 1000)) {
      expect([agent.path, agent.blackboard.count, agent.blackboard.alarm], `tick ${tick}`).toEqual(seen[tick]);
      foes.add(agent.blackboard.foe.replace(/\d+/, "N"));
    }
    expect([...foes].sort()).toEqual(["Goblin #N", "player #N"]);
    expect(calls).not.toHaveBeenCalled();
  });
});

test("what the game does or throws when it hears a log line is replayed at that line", () => {
  const graph = {
    statewood: 1,
    blackboard: { heard: { type: "number" }, seen: { type: "number" } },
    root: { id: "Root", update: "log('quiet'); log('loud'); seen = heard; log(tick); seen += 100" },
  };
  const onLog = (text, agent) => {
    if (text === "loud") agent.blackboard.heard++;
    if (text === "2") throw new Error("The log is full.");
  };
  const agent = load(graph, { onLog, onError: () => {} }).spawn();
  const { recording } = new Recorder(agent);
  const seen = [1, 2, 3].map(() => {
    agent.tick(1);
    return agent.blackboard.seen;
  });
  expect(seen).toEqual([101, 2, 103]);
  const { recording: read } = readTrace(writeTrace(recording));
  expect([1, 2, 3].map((tick) => seekTo(read, tick).agent.blackboard.seen)).toEqual(seen);
});

test.each([
  [{ name: "wolf" }, "wolf"],
  ["wolf", { name: "wolf" }],
])("an object is not replayed as the text that is its name: %o, %o", (first, second) => {
  const graph = {
    statewood: 1,
    blackboard: { first: { type: "ref" }, second: { type: "ref" }, same: { type: "boolean" } },
    root: { id: "Root", update: "same = first == second" },
  };
  const agent = load(graph).spawn({ blackboard: { first, second } });
  const { recording } = new Recorder(agent);
  agent.tick(1);
  expect(seekTo(recording, 1).agent.blackboard.same).toBe(false);
});

test("a trace file keeps enough of a world to bring it to any tick", () => {
  const agent = load({ statewood: 1, root: { id: "Root" } }).spawn();
  let position = 0;
  const recorder = new Recorder(agent, { saveWorld: () => position });
  for (let tick = 1; tick <= 600; tick++) {
    position += tick;
    recorder.note({ kind: "world", value: tick });
    agent.tick(0.1);
  }
  const { pieces } = readTrace(writeTrace(recorder.recording)).recording;
  const { keyframe, start, log } = pieces.findLast((piece) => piece.keyframe && piece.start.tick < 500);
  const steps = log.read().filter(({ kind, value }) => kind === "world" && value <= 500);
  expect(start.tick).toBeGreaterThan(0);
  expect(steps.reduce((sum, { value }) => sum + value, keyframe.world)).toBe((500 * 501) / 2);
});

test("a run that is cut and carried on leaves the original whole", () => {
  const graph = load({ statewood: 1, blackboard: { n: { type: "number" } }, root: { id: "Root", update: "n++" } });
  const agent = graph.spawn();
  const { recording } = new Recorder(agent, { spawn: { seed: 1 } });
  for (let tick = 0; tick < 300; tick++) agent.tick(0.1);
  const player = new Player(recording).playTo(250);
  const copy = graph.restore(snapshotText(player.agent));
  const branch = new Recorder(copy, { after: cutAt(recording, player) }).recording;
  copy.blackboard.n = 0;
  copy.tick(0.1);
  expect([recording, branch].map((each) => seekTo(each, 251).agent.blackboard.n)).toEqual([251, 1]);
  expect([recording.end.tick, branch.end.tick]).toEqual([300, 251]);
});

test("an agent that is written to but never ticked does not fill its recording, and loses nothing", () => {
  const agent = load({ statewood: 1, blackboard: { n: { type: "number" } }, root: { id: "Root" } }).spawn();
  const { recording } = new Recorder(agent);
  for (let n = 0; n <= 300_000; n++) agent.blackboard.n = n + 0.5;
  agent.tick(0.1);
  expect(recording.pieces[0].log.size).toBeLessThan(1e6);
  expect(seekTo(recording, 1).agent.blackboard.n).toBe(300_000.5);
});

test("maps of the game's objects, and an each that is under way, replay from a keyframe in a file", () => {
  const map = "map<ref, number>";
  const child = {
    id: "Pause",
    kind: "action",
    enter: "hate[e] += noise()[e]",
    finishWhen: "tick % 7 == 0 and random() < 0.5",
  };
  const graph = {
    statewood: 2,
    blackboard: { hate: { type: map } },
    host: { noise: { returns: map } },
    root: {
      id: "Root",
      tree: { id: "Ever", kind: "repeat", child: { id: "All", kind: "each", each: "e", in: "noise()", child } },
    },
  };
  const foes = ["orc", "elf", "imp"].map((name) => ({ name }));
  const agent = load(graph, { host: { noise: () => new Map(foes.map((foe, at) => [foe, at + 1])) } }).spawn({
    seed: 1,
  });
  const kept = keepTrace(agent, { nameRef: ({ name }) => name });
  const ticks = PIECE_TICKS + 50;
  for (let tick = 0; tick < ticks; tick++) agent.tick(0.01);
  const { recording, damage } = readTrace(kept.write());
  expect([damage, recording.pieces.length]).toEqual([[], 2]);
  expect(seekTo(recording, ticks).agent.blackboard.hate).toEqual(
    agent.blackboard.hate.map(([{ name }, value]) => [name, value]),
  );
});

test("a player goes on into ticks that were recorded after it began", () => {
  const agent = load({
    statewood: 1,
    blackboard: { n: { type: "number" } },
    root: { id: "Root", update: "n++" },
  }).spawn();
  const { recording } = new Recorder(agent);
  agent.tick(1);
  const player = seekTo(recording, 1);
  agent.tick(1);
  expect(player.playTo(2).agent.blackboard.n).toBe(2);
});
