import fc from "fast-check";
import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { track } from "./track.ts";

const graphOf = (keys, top = {}) => ({ statewood: 2, ...top, root: { id: "Root", children: [{ id: "A", ...keys }] } });
const ITEMS = {
  transitions: (n) => ({ to: `To ${n}`, when: `hp < ${n}` }),
  timers: (n) => ({ after: n, do: `hp = ${n}` }),
  listen: (n) => ({ event: `e${n}`, do: `hp = ${n}` }),
};

test.each(Object.entries(ITEMS))("an item of %s is found among any others, or is gone", (list, item) => {
  const some = fc.shuffledSubarray([1, 2, 3, 4, 5, 6]);
  fc.assert(
    fc.property(some, some, (had, has) => {
      const tracker = track(graphOf({ [list]: had.map(item) }), graphOf({ [list]: has.map(item) }));
      const found = had.map((_, index) => tracker({ node: "A", path: [list, index] })?.path[1] ?? -1);
      expect(found).toEqual(had.map((each) => has.indexOf(each)));
    }),
    { seed: 1, numRuns: cases(200, 5000) },
  );
});

test("an edit keeps an item that it changes wholly, even beside its twin", () => {
  const [first, twin] = [ITEMS.timers(1), ITEMS.timers(1)];
  const tracker = track(graphOf({ timers: [first, twin] }), graphOf({ timers: [ITEMS.timers(2), twin] }), true);
  expect([0, 1].map((index) => tracker({ node: "A", path: ["timers", index] }).path[1])).toEqual([0, 1]);
});

test("a renamed state or variable is followed, and one that was replaced is not", () => {
  const before = graphOf({ enter: "go()" }, { blackboard: { hp: { type: "number" } } });
  const found = (after) => [{ node: "A", path: [] }, { path: ["blackboard", "hp"] }].map(track(before, after));
  expect(found(graphOf({ id: "Z", enter: "go()" }, { blackboard: { life: { type: "number" } } }))).toEqual([
    { node: "Z", path: [] },
    { path: ["blackboard", "life"] },
  ]);
  expect(found(graphOf({ id: "Z" }, { blackboard: { mood: { type: "string" } } }))).toEqual([undefined, undefined]);
});
