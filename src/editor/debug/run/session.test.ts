import { afterEach, expect, test, vi } from "vitest";
import { createStore } from "zustand";
import { attachToTest } from "../../../live/testing/line.ts";
import { load } from "../../../runtime/index.ts";
import { Feed, readPiece } from "../live/feed.ts";
import { LiveRun } from "../live/live-run.ts";
import { RunSession } from "./session.ts";

const graph = (when = "n > 5 || sees()", host = { sees: { returns: "boolean" } }) => ({
  statewood: 1,
  blackboard: { n: { type: "number" } },
  host,
  root: { id: "Root", children: [{ id: "A", transitions: [{ to: "B", when }] }, { id: "B" }] },
});

function open(file) {
  const session = new RunSession({
    playback: createStore(() => ({ playing: false, speed: 1, tickRate: 60 })),
    openFile: () => ({ files: new Map(), path: "a.statewood.json", scene: undefined }),
    flushEdit() {},
    showProblems() {},
    showVariant() {},
    showTimeline() {},
  });
  session.load(file, undefined, "file");
  return session;
}

/** The displayed tick, the last tick, the active leaf and `n`. */
function displayed(session) {
  const { paths, blackboard } = session.display.store.getState();
  return [session.state.tick, session.state.last, paths[0].at(-1), blackboard.get("n")];
}

afterEach(() => vi.useRealTimers());

test("two sessions of one graph share no input, tick, pause, plot or edit", () => {
  const file = graph();
  const [one, two] = [open(file), open(file)];
  const asked = [];
  two.pauseWhen(({ tick }) => void asked.push(tick));
  one.plots.toggle("n");
  one.setAnswer("sees", true);
  one.setVariable("n", 2);
  for (const session of [one, two, one, two, one]) session.step();
  expect([displayed(one), displayed(two), asked]).toEqual([
    [3, 3, "B", 2],
    [2, 2, "A", 0],
    [1, 2],
  ]);
  expect([one.state.plots.length, two.state.plots.length]).toEqual([1, 0]);

  one.seek(1);
  two.load(graph("true"), undefined, "edit");
  two.step();
  two.togglePlaying();
  expect([displayed(one), displayed(two)]).toEqual([
    [1, 3, "B", 2],
    [3, 3, "B", 0],
  ]);
  expect([one.playback.playing, two.playback.playing]).toEqual([false, true]);
  expect([one.state.isOutdated, two.state.isOutdated]).toEqual([false, true]);
});

test("an edit forgets the answer of a host function that now gives another type", () => {
  const session = open(graph());
  session.step();
  session.setAnswer("sees", true);
  session.load(graph("sees() > 0", { sees: { returns: "number" } }), undefined, "edit");
  session.step();
  expect([session.state.answers.size, displayed(session)]).toEqual([0, [2, 2, "A", 0]]);
});

test("a game's run sends inputs to the game, leaves edits to it, and goes on locally once it is let go", () => {
  vi.useFakeTimers();
  const file = graph("n > 5", {});
  const session = open(file);
  const agent = load(file).spawn();
  const { ask, heard, attachment } = attachToTest({ agent });
  const [{ edition }, first] = ask({ type: "watch", watch: 1, agent: "agent" });
  const feed = new Feed(readPiece(first, edition), () => {});
  const [sent, game] = [[], { control: true }];
  const live = new LiveRun(session, { allowsControl: () => game.control, send: ({ type }) => sent.push(type) });
  live.start(feed.run);
  agent.tick(1);
  agent.tick(1);
  for (const { inputs } of heard()) feed.addInputs(inputs);
  attachment.close();
  live.catchUp();
  expect([displayed(session), session.state.can]).toEqual([[2, 2, "A", 0], { control: true, simulate: false }]);

  session.setVariable("n", 6);
  session.send({ name: "go", payload: {} });
  session.step();
  session.load(graph("true", {}), undefined, "edit");
  game.control = false;
  session.setVariable("n", 7);
  expect([displayed(session), sent]).toEqual([
    [2, 2, "A", 0],
    ["resume", "set", "send", "pause", "step"],
  ]);

  live.stop();
  session.step();
  expect([displayed(session), session.state.can.simulate]).toEqual([[3, 3, "B", 0], true]);
});
