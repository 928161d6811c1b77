import { expect, test } from "vitest";
import { check } from "./check.ts";
import { explainFinding } from "./finding.ts";

function findingsOf(there, back, options) {
  const graph = {
    statewood: 1,
    blackboard: {
      d: { type: "number", default: 9 },
      e: { type: "number" },
      reach: { type: "number", default: 3, const: true },
    },
    host: { sees: { returns: "boolean" } },
    root: {
      id: "Root",
      children: [
        { id: "A", transitions: there.map((each) => ({ to: "B", ...each })) },
        { id: "B", transitions: [{ to: "A", ...back }] },
      ],
    },
  };
  return check(graph, options).findings;
}

test.each([
  [{ when: "d < e + 1" }, { when: "d > e" }, /while (d < e \+ 1, e < d|e < d, d < e \+ 1)\.$/m],
  [{ when: "sees()" }, { when: "d > 2" }, "sees()"],
  [{ when: "d < reach && d > 5" }, {}, "never true, given that reach == 3."],
  [{ when: "sees() || (d < 1 && d > 2)" }, { after: 1 }, /never true: (d < 1 && d > 2|\(d < 1 && d > 2\))$/m],
  [{ when: "stateTime < 1", after: 2 }, {}, "because then stateTime >= 2."],
  [{ when: "d < d" }, {}, '"A → B" (#1) would, but can never be taken.'],
])("a finding names what is behind it: %j", (there, back, expected) => {
  expect(
    findingsOf([there], back)
      .map((each) => explainFinding(each))
      .join("\n"),
  ).toMatch(expected);
});

test("an event that raises itself can be shown", () => {
  const echo = { event: "x", do: "raise('x')" };
  const [{ code, scenario }] = findingsOf([echo], echo, { demonstrate: true });
  expect([code, scenario.steps[0].send]).toEqual(["immediate-loop", ["x"]]);
});

test("exploring tries other seeds when the first draw decides for good", () => {
  const transitions = [
    { to: "B", event: "x", when: "chance(0.5)" },
    { to: "C", event: "x" },
  ];
  const root = { id: "Root", children: [{ id: "A", transitions }, { id: "B" }, { id: "C" }] };
  expect(check({ statewood: 1, root }, { explore: true }).findings.map(({ code }) => code)).toEqual([
    "dead-end",
    "dead-end",
  ]);
});
