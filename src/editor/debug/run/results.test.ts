import { expect, test } from "vitest";
import { ResultTable, resultKey } from "./results.ts";

const KEY = resultKey("Patrol", 0);
const at = { node: "Patrol", transition: 0, tick: 1, time: 1 };
const tested = (result) => ({ type: "condition", key: "when", result, ...at });
const refused = (reason, clock) => ({ type: "refusal", reason, ...clock, ...at });

function after(...frames) {
  const table = new ResultTable();
  for (const entries of frames) table.update(entries);
  return table.get(KEY);
}

test("a refusal says what became of a true condition", () => {
  expect(after([tested(true), refused("canExit")])).toMatchObject({ kind: "blocked", reason: "canExit" });
  expect(after([tested(true), refused("for", { left: 1.5, length: 2 })])).toMatchObject({
    kind: "waiting",
    progress: 0.25,
  });
  expect(after([tested(true)], [refused("outranked")])).toMatchObject({ kind: "unchecked", reason: "outranked" });
});

test("a result that is not repeated fades, but stays between two checks", () => {
  expect(after([tested(false)], [])).toEqual({ kind: "false", fresh: false });
  expect(after([tested(false)], [refused("every", { left: 1, length: 2 })])).toEqual({ kind: "false", fresh: true });
});

test("a result that has not changed is the same object, so that nothing is redrawn", () => {
  const table = new ResultTable();
  table.update([tested(false)]);
  const first = table.get(KEY);
  table.update([tested(false), refused("when")]);
  expect(table.get(KEY)).toBe(first);
});
