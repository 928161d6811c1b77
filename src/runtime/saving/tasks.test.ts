import { describe, expect, test, vi } from "vitest";
import { load, swap } from "../index.ts";

const going = (task = "go()", params = {}) => ({
  statewood: 1,
  host: { go: { params, returns: "task" } },
  root: { id: "Root", task },
});

describe("a task's data", () => {
  class Deer {
    herd = [this];
  }

  function restored(data, saving = {}, restoring = {}) {
    const resume = vi.fn();
    const loaded = load(going(), { host: { go: { start: (ctx) => void Object.assign(ctx, { data }), resume } } });
    const agent = loaded.spawn();
    agent.tick(1);
    const snapshot = agent.snapshot(saving);
    expect(JSON.parse(JSON.stringify(snapshot))).toStrictEqual(snapshot);
    const again = loaded.restore(JSON.stringify(snapshot), restoring);
    again.tick(1);
    return { data: resume.mock.calls[0][0].data, mismatches: again.mismatches };
  }

  test.each([[{ best: Infinity, far: [1, Number.NaN, -0], name: "Infinity" }], [-Infinity], [null], [undefined]])(
    "comes back as it was: %o",
    (data) => expect(restored(data)).toEqual({ data, mismatches: [] }),
  );

  test("gives its game objects to saveRef and restoreRef", () => {
    const deer = new Deer();
    const { data, mismatches } = restored(
      { prey: [deer] },
      { saveRef: () => 7 },
      { restoreRef: (id) => id === 7 && deer },
    );
    expect(data.prey[0]).toBe(deer);
    expect(mismatches).toEqual([]);
  });

  test("reports each object that nothing saved", () => {
    const { data, mismatches } = restored({ prey: new Deer(), seen: new Set([1]), steps: 2 });
    expect(data).toEqual({ prey: null, seen: null, steps: 2 });
    expect(mismatches.map(({ code, values }) => [code, values.name])).toEqual([
      ["lost-ref", "ctx.data › prey"],
      ["lost-ref", "ctx.data › seen"],
    ]);
  });

  test("is refused by its place if its plain objects hold each other", () => {
    const ring = {};
    ring.next = ring;
    expect(() => restored(ring)).toThrow(/^Root › ctx.data: expected .* hold each other/);
  });
});

test.each([
  [false, "go(1)", { to: "number" }, [1]],
  [true, "go(1)", { to: "number" }, [1]],
  [false, "go('a', 2)", { to: "string", speed: "number" }, ["a", 2]],
])("a swap that changes a task's parameters starts it again (interpret: %s, %s)", (interpret, task, params, args) => {
  const calls = [];
  const noting =
    (name) =>
    (_, ...given) =>
      void calls.push([name, ...given]);
  const options = { interpret, host: { go: { update: noting("update"), cancel: noting("cancel") } } };
  const agent = load(going("go(3, 4)", { to: "number", speed: "number" }), options).spawn();
  agent.tick(1);
  swap(agent, load(going(task, params), options));
  agent.tick(1);
  agent.tick(1);
  expect(calls).toEqual([
    ["update", 3, 4],
    ["cancel", 3, 4],
    ["update", ...args],
    ["update", ...args],
  ]);
});

test.each([
  ["failed", "failure"],
  ["fail", "failure"],
  ["Running", "failure"],
  ["runing", "failure"],
  ["walk", "failure"],
  [0, "success"],
])("a function that ends its task with %s has the result %s", async (answer, status) => {
  for (const go of [() => answer, async () => answer]) {
    const onError = vi.fn();
    const agent = load(going(), { host: { go }, onError }).spawn();
    agent.tick(1);
    await Promise.resolve();
    agent.tick(1);
    expect(agent.status).toBe(status);
    expect(onError.mock.calls.map(([{ message }]) => message.includes(`returned "${answer}"`))).toEqual(
      status === "failure" ? [true] : [],
    );
  }
});

test("bound code that misspells a status fails its action", () => {
  const onError = vi.fn();
  const graph = { statewood: 1, root: { id: "Root", tree: { id: "Bite", kind: "action" } } };
  const agent = load(graph, { bind: { Bite: { update: () => "fail" } }, onError }).spawn();
  agent.tick(1);
  expect(agent.status).toBe("failure");
  expect(onError.mock.calls[0][0].message).toContain('returned "fail"');
});
