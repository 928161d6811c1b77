// Code that is too long or too deep for one function is written in another way, which small graphs never reach.
import { expect, test } from "vitest";
import { compile } from "../../compiler/plan/compile.ts";
import { printJavaScript } from "../../compiler/printers/javascript/print.ts";
import { load } from "../index.ts";

const blackboard = { a: { type: "number" }, b: { type: "number" } };
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const states = (make) => many(300, (at) => ({ id: `S${at}`, enter: `b = (b * 3 + ${at}) % 1001`, ...make(at) }));
const forever = (child) => ({ tree: { id: "Forever", kind: "repeat", child: { id: "All", ...child } } });
const actions = (make) => many(300, (at) => ({ id: `Do ${at}`, kind: "action", update: "a++", ...make(at) }));

function nested(depth) {
  if (depth === 0) return { id: "Leaf", update: "a++", finishWhen: "a % 3 == 0" };
  const other = { id: `Other ${depth}`, finishWhen: "true", transitions: [{ to: "Leaf", when: "tick % 5 == 0" }] };
  const history = depth % 2 ? "shallow" : undefined;
  return {
    id: `Level ${depth}`,
    canEnter: "a >= 0",
    history,
    reactive: depth % 3 === 0,
    children: [nested(depth - 1), other],
  };
}

/** Each region has a transition out of them all, one into another, and one from outside into it. */
function crossedRegions(count) {
  const enter = (at) => `b = (b * 3 + ${at}) % 1001`;
  const regions = many(count, (at) => ({
    id: `Region ${at}`,
    canEnter: `b % 97 != ${at}`,
    children: [
      { id: `On ${at}`, exit: enter(at), transitions: [{ to: `Off ${(at + 7) % count}`, when: `tick == ${at * 3}` }] },
      { id: `Off ${at}`, enter: enter(-at), transitions: [{ to: "Out", when: "tick % 4 == 0" }] },
    ],
  }));
  const transitions = many(count, (at) => ({
    to: [`Off ${at}`, `Off ${(at + 5) % count}`],
    when: `tick * 7 % ${count} == ${at}`,
  }));
  return {
    children: [
      { id: "All", parallel: true, children: regions },
      { id: "Out", transitions },
    ],
  };
}

const ROOTS = {
  "transitions across regions": crossedRegions(20),
  "a reactive state": {
    reactive: true,
    update: "a++",
    children: states((at) => ({ canEnter: `a * 37 % 300 <= ${at}` })),
  },
  scores: {
    reactive: true,
    select: "utility",
    update: "a++",
    children: states((at) => ({ score: `a * ${at} % 101` })),
  },
  history: {
    transitions: [{ to: "Steps", every: 0.3, reenter: true }],
    children: [{ id: "Steps", history: "shallow", next: "sequence", children: states(() => ({ finishWhen: "true" })) }],
  },
  regions: {
    parallel: true,
    children: states((at) => ({
      children: [
        {
          id: `On ${at}`,
          exit: "a = (a + b) % 97",
          transitions: [{ to: `Off ${at}`, when: `tick % ${(at % 7) + 2} == 0` }],
        },
        { id: `Off ${at}`, enter: `b = (b * 3 + ${at}) % 1001`, transitions: [{ to: `On ${at}`, after: 0.2 }] },
      ],
    })),
  },
  "a reactive sequence": forever({
    kind: "sequence",
    reactive: true,
    children: actions((at) => (at % 100 === 50 ? { finishWhen: `tick % ${at} != 3`, exit: "b++" } : {})),
  }),
  "a parallel node": forever({
    kind: "parallel",
    children: actions((at) => ({ finishWhen: `tick % ${(at % 5) + 1} == 0` })),
  }),
  nesting: { children: [nested(60)] },
  chains: { update: `a = tick${"+1-b".repeat(1200)}; b = a${"%7".repeat(1500)}` },
};

test.each(Object.entries(ROOTS))("%s at a large size: generated code runs as the interpreter does", (_, root) => {
  const [generated, interpreted] = [false, true].map((interpret) => {
    const graph = load({ statewood: 1, blackboard, root: { id: "Root", ...root } }, { interpret });
    expect(graph.interpreted).toBe(interpret);
    const agent = graph.spawn();
    for (let tick = 0; tick < 40; tick++) agent.tick(0.1);
    return agent.snapshot();
  });
  expect(generated).toEqual(interpreted);
});

test("the code for transitions across regions grows in step with them", () => {
  const [small, large] = [20, 80].map((count) => {
    const { plan } = compile({ statewood: 1, blackboard, root: { id: "Root", ...crossedRegions(count) } });
    return printJavaScript(plan, { isSupplied: () => true, bound: () => undefined }).length;
  });
  expect(large / small).toBeLessThan(4.5);
});
