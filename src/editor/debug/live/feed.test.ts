import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { attachToTest } from "../../../live/testing/line.ts";
import { load } from "../../../runtime/index.ts";
import { snapshotText } from "../../../runtime/recording/keyframe.ts";
import { Dice } from "../../../runtime/testing/dice.ts";
import { playTick, randomGame } from "../../../runtime/testing/random-game.ts";
import { randomGraph, versionFor } from "../../../runtime/testing/random-graph.ts";
import { SKIRMISH, skirmishGame } from "../../../runtime/testing/skirmish.ts";
import { Feed, readPiece } from "./feed.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const told = ({ agent, entries }) => [
  snapshotText(agent),
  JSON.stringify(entries.map(({ tick, time, ...rest }) => rest)),
];

test("however a random run is cut into messages, the editor plays each tick as the game ran it", () => {
  let pieces = 0;
  for (let seed = 0; seed < 16; seed++) {
    const agent = load(randomGraph(seed, versionFor(seed)), randomGame([], seed % 2 ? 0.1 : 0)).spawn({ seed });
    const { ask, heard, attachment } = attachToTest({ agent });
    const [{ edition }, first] = ask({ type: "watch", watch: 1, agent: "agent" });
    const [ran, played, entries] = [[], [], []];
    const feed = new Feed(readPiece(first, edition), (tick) => played.push(told(tick)));
    const deliver = () => {
      for (const report of heard()) {
        const isTaken =
          report.type === "piece" ? feed.addPiece(readPiece(report, edition)) : feed.addInputs(report.inputs);
        expect(isTaken).toBe(true);
      }
    };
    agent.trace((entry) => entries.push(entry));
    const dice = new Dice(seed);
    for (let turn = 0; turn < 300; turn++) {
      playTick(agent, seed, turn, (dt) => {
        if (dice.chance(0.3)) deliver();
        if (agent.status !== "running") return;
        agent.tick(dt);
        ran.push(told({ agent, entries: entries.splice(0) }));
      });
    }
    deliver();
    attachment.close();
    expect(played, `seed ${seed}`).toEqual(ran);
    pieces += feed.run.recording.pieces.length - 1;
  }
  expect(pieces).toBeGreaterThan(8);
});

test("damaged inputs, and a piece that does not follow on, are not taken", () => {
  const agent = load({ statewood: 1, root: { id: "Root" } }).spawn();
  const [{ edition }, first] = attachToTest({ agent }).ask({ type: "watch", watch: 1, agent: "agent" });
  const feed = new Feed(readPiece(first, edition), () => {});
  const tick = ["tick", 1];
  expect(feed.addInputs([tick, ["tick", -1]])).toBe(false);
  expect(feed.addInputs(Array(5000).fill(tick))).toBe(false);
  expect(feed.addPiece(readPiece({ ...first, tick: 9, inputs: [tick] }, edition))).toBe(false);
  expect(readPiece({ ...first, snapshot: {} }, edition)).toBeUndefined();
  expect(feed.run.recording.end.tick).toBe(0);
});

test.each([0, 1, 3])("watched from tick %i, objects, maps, queries and claims play as in the game", (start) => {
  for (const name of ["Ann", "Bo"]) {
    const { options, owners } = skirmishGame();
    const group = load(SKIRMISH, options).group();
    const members = owners.map((owner) => group.spawn({ owner }));
    const agent = members.find(({ owner }) => owner.name === name);
    for (let tick = 0; tick < start; tick++) group.tick(1);
    const { ask, heard, attachment } = attachToTest({ group });
    const [{ edition }, first] = ask({ type: "watch", watch: 1, agent: name });
    // The editor knows an object, and a member of the squad, by its name. Only a replay lists the others' writes.
    const seen = ({ agent, entries }) =>
      JSON.stringify(
        [
          agent.leaves,
          agent.hasTag("busy"),
          { ...agent.blackboard },
          entries.filter(({ member }) => !member).map(({ tick, time, holders, ...rest }) => rest),
        ],
        (_key, value) => (value?.health === undefined ? value : value.name),
      );
    const [ran, played, entries] = [[], [], []];
    const feed = new Feed(readPiece(first, edition), (tick) => played.push(seen(tick)));
    agent.trace((entry) => entries.push(entry));
    for (let tick = start; tick < 9; tick++) {
      for (const member of members) {
        member.tick(1);
        if (member === agent) ran.push(seen({ agent, entries: entries.splice(0) }));
      }
      for (const { inputs } of heard()) expect(feed.addInputs(inputs)).toBe(true);
    }
    attachment.close();
    expect(agent.blackboard.blows).toBe(7);
    expect(played).toEqual(ran);
  }
});
