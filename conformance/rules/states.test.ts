import { describe, expect, test } from "vitest";
import { graph, startTree, startWith, state } from "./testing/rig.ts";

const start = (...parts) => startWith({ statewood: 2 }, ...parts);

describe("a task with follow", () => {
  test("may be the task of a linked tree's root", () => {
    const inner = graph({ id: "In", task: "work(a ? 'x' : 'y')", follow: true }, { statewood: 2 });
    const run = startTree({ id: "L", kind: "link", link: "in.json" }, { graphs: { "in.json": inner } });
    run.tick();
    expect([run.tick({ a: true }), run.loaded.warnings]).toEqual(["cancel:y start:x poll:x", []]);
  });
});

describe("cooldownFrom", () => {
  test("without a cooldown is warned of, as follow is without a task", () => {
    const { warnings } = start(state("A", { cooldownFrom: "exit", follow: true })).loaded;
    expect(warnings.map(({ message }) => message)).toEqual([
      'A › follow: "follow" does nothing here.',
      'A › cooldownFrom: "cooldownFrom" does nothing here.',
    ]);
  });
});

describe("previousState", () => {
  test("cannot be read by a condition with every, and is hidden by a user's own name", () => {
    const conditions = { c: { when: "previousState == ''", every: 1 } };
    expect(() => startWith({ conditions })).toThrow('cannot read "previousState"');
    const blackboard = { previousState: { type: "number", default: 3 } };
    const run = startWith({ blackboard }, { update: "log(previousState + 1)" });
    expect(run.tick()).toBe("4");
  });
});
