import { expect, test, vi } from "vitest";
import { changeTransition } from "../../../edits/transitions.ts";
import { edit, openDocument } from "../../project/document/store.ts";
import { setPlaying } from "../../ui/playback.ts";
import { session, startSession, useRun } from "./current.ts";

test("a step runs the latest edit, even in a graph so slow to check that edits wait for a pause", () => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  setPlaying(false);
  startSession();
  openDocument({
    statewood: 1,
    root: { id: "Root", children: [{ id: "A", transitions: [{ to: "B", when: "false" }] }, { id: "B" }] },
  });
  session.step();
  edit((graph) => changeTransition(graph, { node: "A", index: 0 }, { when: "true" }));
  session.step();
  expect(useRun.getState()).toMatchObject({ tick: 2, paths: [["Root", "B"]] });
});
