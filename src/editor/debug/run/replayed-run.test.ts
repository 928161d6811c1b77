import { beforeAll, beforeEach, expect, test } from "vitest";
import { renameNode } from "../../../compiler/editing/edit.ts";
import { changeTransition } from "../../../edits/transitions.ts";
import { readTrace } from "../../../formats/trace/read.ts";
import { keepTrace, load } from "../../../runtime/index.ts";
import { edit, openDocument } from "../../project/document/store.ts";
import { setPlaying } from "../../ui/playback.ts";
import { describeHiddenWrite } from "../timeline/describe.ts";
import { session, startSession, useRun } from "./current.ts";
import { copyAgent, lastWrite, recordedRun } from "./queries.ts";
import { playInputs, replayEdit, showRecording } from "./replays.ts";
import { resultKey } from "./results.ts";

const GRAPH = {
  statewood: 1,
  blackboard: { n: { type: "number" }, seen: { type: "number" } },
  host: { sees: { returns: "boolean" }, walk: { returns: "task", preview: "" } },
  root: {
    id: "Root",
    children: [
      { id: "A", task: "walk()", transitions: [{ to: "B", when: "n > 5" }] },
      { id: "B", enter: "seen++; log('in B')", transitions: [{ to: "C", event: "go" }] },
      { id: "C" },
    ],
  },
};

const steps = (count) => Array.from({ length: count }, () => session.step());
const leaf = () => useRun.getState().paths[0].at(-1);
const when = (text) => edit((graph) => changeTransition(graph, { node: "A", index: 0 }, { when: text }));
const until = (isSo) => expect.poll(() => isSo(session.state), { timeout: 20_000 }).toBe(true);

beforeAll(() => {
  setPlaying(false);
  startSession();
});
beforeEach(() => openDocument(GRAPH));

test("a past tick shows its states, values, tasks and log, and a moment within it shows what had happened by then", () => {
  steps(3);
  session.setVariable("n", 6);
  steps(300);
  session.seek(3);
  expect(useRun.getState()).toMatchObject({ tick: 3, lines: [], tasks: new Map([["A", "walk"]]) });
  expect([leaf(), useRun.getState().blackboard.get("n"), lastWrite(session, "seen")]).toEqual(["A", 0, undefined]);
  session.seek(303);
  expect(useRun.getState().lines.map(({ text }) => text)).toEqual(["in B"]);
  expect([lastWrite(session, "seen"), lastWrite(session, "n")]).toMatchObject([
    { tick: 4, by: { node: "B", hook: "enter" } },
    { tick: 4 },
  ]);
  session.seek(4);
  session.seek(
    4,
    session.state.entries.findIndex(({ type }) => type === "enter"),
  );
  expect([leaf(), useRun.getState().blackboard.get("seen")]).toEqual(["B", 0]);
});

test("edits in the past are each compared with the run before the first, and fixed answers hold for new calls", async () => {
  steps(2);
  session.setAnswer("sees", true);
  steps(2);
  session.setVariable("n", 6);
  steps(2);
  session.seek(3);
  when("sees()");
  session.step();
  await until(({ comparison }) => comparison?.tick === 3);
  expect(session.state.comparison.difference).toMatchObject({ before: ["A"], after: ["B"] });
  expect([...session.state.run.overview.previewed]).toContain("sees");
  when("n >= 6");
  edit((graph) => renameNode(graph, "C", "D"));
  session.step();
  await until(({ comparison }) => comparison.difference === undefined);
});

test("an edit at the end is taken by the run, whose past stays as it was until it is replayed", async () => {
  session.setVariable("n", 2);
  steps(3);
  when("n > 1");
  steps(1);
  session.seek(2);
  expect([leaf(), session.state.isOutdated]).toEqual(["A", true]);
  replayEdit(session);
  await until(({ isOutdated }) => !isOutdated);
  expect([leaf(), session.state.comparison.tick]).toEqual(["B", 1]);
});

test("an event, an answer or a verdict given in the past carries on from there", () => {
  const gestures = [
    () => session.send({ name: "go", payload: {} }),
    () => session.setAnswer("sees", true),
    () => session.setVerdict("A", "success"),
  ];
  for (const gesture of gestures) {
    steps(5);
    session.seek(2, 0);
    gesture();
    const { queued, answers, verdicts } = session.state;
    expect(queued.length + answers.size + verdicts.size, "it is kept, and the later ones are not").toBe(1);
    expect(session.state).toMatchObject({ last: 2, isPast: false, comparison: { cause: "carried" } });
  }
  session.step();
  expect(leaf()).toBe("B");
});

test("a run's inputs play again as a list, and a copy of the agent changes nothing", async () => {
  session.setVariable("n", 6);
  steps(2);
  session.send({ name: "go", payload: {} });
  steps(2);
  const { spawn, turns } = recordedRun(session);
  expect(recordedRun(session, 3, 3).turns[0].inputs.map(({ kind }) => kind)).toEqual(["send", "tick"]);
  playInputs(session, { spawn, inputs: turns.flatMap((turn) => turn.inputs), tick: 2 });
  await until(({ run }) => run.isClosed);
  copyAgent(session).goTo("A");
  expect(leaf()).toBe("B");
  session.step();
  expect(leaf()).toBe("C");
});

test("where a replay has diverged nothing is marked, and no write before its end is taken for the last", async () => {
  const agent = load(GRAPH, { previews: true }).spawn();
  const kept = keepTrace(agent);
  for (let tick = 1; tick <= 300; tick++) {
    if (tick === 40) agent.blackboard.n = 6;
    if (tick === 250) agent.blackboard.n = 7;
    agent.tick(0.01);
  }
  const { recording } = readTrace(kept.write().replace('["set","n",6]', '["set","n",5]'));
  recording.pieces[0].edition.graph = session.loader.good.edition.graph;
  await new Promise((shown) => showRecording(session, recording, 32, shown));
  const marks = () => {
    const { activity, tasks, results } = useRun.getState();
    return [[...activity.keys()], [...tasks.keys()], results.get(resultKey("A", 0))];
  };
  const before = marks();
  expect([before[0], before[1], describeHiddenWrite(undefined)]).toEqual([["Root", "A"], ["A"], undefined]);
  session.step();
  const [activity, tasks, result] = marks();
  expect([activity, tasks]).toEqual([[], []]);
  expect(result).not.toEqual(before[2]);
  session.seek(240);
  expect(marks()).toEqual([[], [], result]);
  session.step();
  expect(marks()).toEqual([["Root", "B"], [], result]);
  session.seek(300);
  expect(describeHiddenWrite(lastWrite(session, "seen")?.tick)).toContain("ticks 33 to 240");
  expect(describeHiddenWrite(lastWrite(session, "n").tick)).toBeUndefined();
});
