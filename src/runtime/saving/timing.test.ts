import { describe, expect, test } from "vitest";
import { load, swap } from "../index.ts";

const late = { event: "seen", to: "Alert", delay: 3, do: "log(event.name, event.who == boss)" };

const sentry = (transitions = [late], first = "Wake") => ({
  statewood: 2,
  blackboard: { boss: { type: "ref" } },
  events: { seen: { payload: [{ name: "who", type: "ref" }] } },
  root: {
    id: "Root",
    children: [
      { id: first, transitions: [{ to: "Idle" }] },
      { id: "Idle", exit: "log(previousState)", transitions },
      { id: "Alert" },
      { id: "Hide" },
    ],
  },
});

/** An agent that was armed at 2 s, with the game's object in the event. */
function armed(graph = sentry()) {
  const log = [];
  const boss = { name: "boss" };
  const loading = (source) => load(source, { onLog: (text) => log.push(text) });
  const agent = loading(graph).spawn({ blackboard: { boss } });
  agent.tick(1);
  agent.send("seen.far", { who: boss });
  agent.tick(1);
  const restored = (source = graph, options = {}) => {
    const snapshot = JSON.parse(JSON.stringify(agent.snapshot({ saveRef: (ref) => ref.name })));
    return loading(source).restore(snapshot, { restoreRef: () => boss, ...options });
  };
  const swapped = (source) => {
    swap(agent, loading(source));
    return agent;
  };
  return { log, restored, swapped };
}

const nextLeaves = (agent, ticks) =>
  Array.from({ length: ticks }, () => {
    agent.tick(1);
    return agent.leaves[0];
  });

describe.each(["restored", "swapped"])("an agent that is %s", (how) => {
  test("keeps an armed transition's clock and event, and its previous state", () => {
    const run = armed();
    const agent = run[how](sentry());
    expect([nextLeaves(agent, 3), run.log, agent.mismatches]).toEqual([
      ["Idle", "Idle", "Alert"],
      ["Wake", "seen.far true"],
      [],
    ]);
  });

  test("keeps it armed when it has moved in the list, or leads elsewhere", () => {
    const other = { event: "noise", to: "Hide", delay: 1 };
    expect(nextLeaves(armed()[how](sentry([other, late])), 3)).toEqual(["Idle", "Idle", "Alert"]);
    expect(nextLeaves(armed()[how](sentry([{ ...late, to: "Hide" }])), 3)).toEqual(["Idle", "Idle", "Hide"]);
  });

  test.each([
    ["for another event", [late], { event: "noise", to: "Hide", delay: 1 }],
    ["that was not armed", [late, { ...late, to: "Hide" }], { ...late, to: "Hide" }],
  ])("says that it is lost, and does not arm a transition %s in its place", (_, before, left) => {
    const agent = armed(sentry(before))[how](sentry([left]));
    expect([nextLeaves(agent, 5).at(-1), agent.mismatches.map(({ code, values }) => [code, values.name])]).toEqual([
      "Idle",
      [["no-longer-fits", "seen.far"]],
    ]);
  });
});

test("a previous state follows a rename", () => {
  const run = armed();
  nextLeaves(run.restored(sentry([late], "Rise"), { renamed: { Wake: "Rise" } }), 3);
  nextLeaves(run.swapped(sentry([late], "Stir")), 3);
  expect(run.log.filter((_, at) => at % 2 === 0)).toEqual(["Rise", "Stir"]);
});

describe("a wait for an event", () => {
  const waiting = (keys) =>
    load({
      statewood: 2,
      root: {
        id: "Root",
        update: "if (tick == 2) { raise('e') }",
        tree: { id: "W", kind: "wait", event: "e", ...keys },
      },
    });

  test.each([1, 2])("remembers whether its event has come, %i ticks in", (ticks) => {
    const agent = waiting().spawn();
    for (let done = 0; done < ticks; done++) agent.tick(1);
    const copy = waiting().restore(JSON.parse(JSON.stringify(agent.snapshot())));
    copy.tick(1);
    expect(copy.status).toBe(ticks === 2 ? "success" : "running");
  });

  test("starts again when an edit gives it seconds", () => {
    const agent = waiting({ event: "never" }).spawn();
    agent.tick(1);
    swap(agent, waiting({ event: "never", seconds: 1 }));
    agent.tick(1);
    agent.tick(1);
    expect(agent.status).toBe("failure");
  });
});
