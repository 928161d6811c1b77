import { expect, test } from "vitest";
import { check } from "./check.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const nested = (depth, wrap, inner) => times(depth, () => 0).reduce(wrap, inner);
const blackboard = Object.fromEntries([
  ...times(40, (at) => [`b${at}`, { type: "boolean" }]),
  ...times(40, (at) => [`n${at}`, { type: "number" }]),
]);
const pairOn = (when) => ({
  children: [
    { id: "A", transitions: [{ to: "B", when }] },
    { id: "B", transitions: [{ to: "A", when: `!(${when})` }] },
  ],
});

// Each of these takes for ever, or overflows the stack, if some limit is missing.
test.each([
  ["a chain of equalities", pairOn(times(900, (at) => `b${at % 40}`).join("=="))],
  ["choices in choices", pairOn(nested(45, (inner, _, at) => `(${inner} ? b${at % 40} : b1)`, "b0"))],
  ["abs in abs", pairOn(`${nested(45, (inner) => `abs(${inner} - 1)`, "n0")} < 3`)],
  ["a long product", pairOn(`${times(2000, (at) => `n${at % 40}`).join("*")} < 3`)],
  [
    "many relations",
    pairOn(times(200, (at) => `(n${at % 40} + n${(at * 7) % 39} < n${(at * 3) % 37} || b${at % 40})`).join("&&")),
  ],
  [
    "forty regions",
    {
      parallel: true,
      children: times(40, (at) => ({
        id: `R${at}`,
        children: [
          { id: `A${at}`, transitions: [{ to: `B${at}`, when: `b${at}` }] },
          { id: `B${at}`, transitions: [{ to: `A${at}`, after: at + 1 }] },
        ],
      })),
    },
  ],
  [
    "thousands of children",
    { children: times(5000, (at) => ({ id: `S${at}`, canEnter: `n0 == ${at}`, finishWhen: "stateTime > 1" })) },
  ],
])(
  "checking ends, with no warning, on %s",
  (_, root) => {
    const { problems, findings } = check({ statewood: 1, blackboard, root: { id: "Root", ...root } });
    expect([problems, findings.filter(({ severity }) => severity === "warning")]).toEqual([[], []]);
  },
  30_000,
);
