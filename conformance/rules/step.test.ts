import { expect, test } from "vitest";
import { graph, launch, state, to } from "./testing/rig.ts";

test("clean-ups run after exit, newest first, while the state is still active, and only once", () => {
  const seen = [];
  const host = {
    keep: (context, label) =>
      context.onExit(() => seen.push(`${run.drain()} ${label} ${run.agent.isActive("B")}`.trim())),
  };
  const b = state("B", { enter: "if (tick == 1) { keep('old'); keep('new') }" }, to("A"));
  const run = launch(
    graph(state("Root", state("A", to("B")), b), { host: { keep: { params: { label: "string" } } } }),
    { host },
  );
  run.ticks(4);
  expect(seen).toEqual(["-B new true", "old true"]);
});
