import { beforeAll, beforeEach, expect, test } from "vitest";
import { renameNode } from "../../../compiler/editing/edit.ts";
import { changeTransition } from "../../../edits/transitions.ts";
import { edit, openDocument } from "../../project/document/store.ts";
import { setPlaying } from "../playback/playback.ts";
import { setVariable, startLocalRun, stepRun } from "./local-run.ts";
import { playInputs, replayEdit } from "./replays.ts";
import { useRun } from "./run-store.ts";
import { sendEvent, setAnswer, setVerdict, useSituation } from "./situation.ts";
import { useTimeline } from "./timeline-store.ts";
import { copyAgent, lastWrite, recordedRun, seek } from "./travel.ts";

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

const steps = (count) => Array.from({ length: count }, stepRun);
const leaf = () => useRun.getState().paths[0].at(-1);
const when = (text) => edit((graph) => changeTransition(graph, { node: "A", index: 0 }, { when: text }));
const until = (isSo) => expect.poll(() => isSo(useTimeline.getState()), { timeout: 20_000 }).toBe(true);

beforeAll(() => {
  setPlaying(false);
  startLocalRun();
});
beforeEach(() => openDocument(GRAPH));

test("a past tick shows its states, values, tasks and log, and a moment within it shows what had happened by then", () => {
  steps(3);
  setVariable("n", 6);
  steps(300);
  seek(3);
  expect(useRun.getState()).toMatchObject({ tick: 3, lines: [], tasks: new Map([["A", "walk"]]) });
  expect([leaf(), useRun.getState().blackboard.get("n"), lastWrite("seen")]).toEqual(["A", 0, undefined]);
  seek(303);
  expect(useRun.getState().lines.map(({ text }) => text)).toEqual(["in B"]);
  expect([lastWrite("seen"), lastWrite("n")]).toMatchObject([
    { tick: 4, by: { node: "B", hook: "enter" } },
    { tick: 4 },
  ]);
  seek(4);
  seek(
    4,
    useTimeline.getState().entries.findIndex(({ type }) => type === "enter"),
  );
  expect([leaf(), useRun.getState().blackboard.get("seen")]).toEqual(["B", 0]);
});

test("edits in the past are each compared with the run before the first, and fixed answers hold for new calls", async () => {
  steps(2);
  setAnswer("sees", true);
  steps(2);
  setVariable("n", 6);
  steps(2);
  seek(3);
  when("sees()");
  stepRun();
  await until(({ comparison }) => comparison?.tick === 3);
  expect(useTimeline.getState().comparison.difference).toMatchObject({ before: ["A"], after: ["B"] });
  expect([...useTimeline.getState().run.overview.previewed]).toContain("sees");
  when("n >= 6");
  edit((graph) => renameNode(graph, "C", "D"));
  stepRun();
  await until(({ comparison }) => comparison.difference === undefined);
});

test("an edit at the end is taken by the run, whose past stays as it was until it is replayed", async () => {
  setVariable("n", 2);
  steps(3);
  when("n > 1");
  steps(1);
  seek(2);
  expect([leaf(), useTimeline.getState().isOutdated]).toEqual(["A", true]);
  replayEdit();
  await until(({ isOutdated }) => !isOutdated);
  expect([leaf(), useTimeline.getState().comparison.tick]).toEqual(["B", 1]);
});

test("an event, an answer or a verdict given in the past carries on from there", () => {
  const gestures = [
    () => sendEvent({ name: "go", payload: {} }),
    () => setAnswer("sees", true),
    () => setVerdict("A", "success"),
  ];
  for (const gesture of gestures) {
    steps(5);
    seek(2, 0);
    gesture();
    const { queued, answers, verdicts } = useSituation.getState();
    expect(queued.length + answers.size + verdicts.size, "it is kept, and the later ones are not").toBe(1);
    expect(useTimeline.getState()).toMatchObject({ last: 2, isPast: false, comparison: { cause: "carried" } });
  }
  stepRun();
  expect(leaf()).toBe("B");
});

test("a run's inputs play again as a list, and a copy of the agent changes nothing", async () => {
  setVariable("n", 6);
  steps(2);
  sendEvent({ name: "go", payload: {} });
  steps(2);
  const { spawn, turns } = recordedRun();
  expect(recordedRun(3, 3).turns[0].inputs.map(({ kind }) => kind)).toEqual(["send", "tick"]);
  playInputs({ spawn, inputs: turns.flatMap((turn) => turn.inputs), tick: 2 });
  await until(({ run }) => run.isClosed);
  copyAgent().goTo("A");
  expect(leaf()).toBe("B");
  stepRun();
  expect(leaf()).toBe("C");
});
