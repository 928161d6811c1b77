import { describe, expect, test } from "vitest";
import { check } from "./check.ts";
import { findingMessage } from "./finding.ts";
import { applyFix } from "./fixes.ts";
import { FixTrials } from "./trials.ts";

const graph = (root, statewood = 2) => ({
  statewood,
  blackboard: { goal: { type: "number" }, open: { type: "boolean" } },
  events: { hit: { payload: { power: "number" } } },
  host: { goTo: { params: { spot: "number" }, returns: "task", preview: "if (taskTime > 9) { finish() }" } },
  conditions: { next: "goal + 1" },
  root: { id: "Root", ...root },
});

function warnings(subject, options = { explore: true }) {
  const { findings, problems } = check(subject, options);
  expect(problems).toEqual([]);
  return findings.filter(({ severity }) => severity === "warning");
}

describe("an argument that changes while its task runs", () => {
  const move = "goal += 1";
  const walk = (keys) => ({ id: "Walk", task: "goTo(goal)", ...keys });
  const act = (id, keys) => ({ id, kind: "action", ...keys });
  const tree = (kind, keys, ...children) => ({ tree: { id: "T", kind, ...keys, children } });
  const [step, pick] = [act("Walk", { task: "goTo(goal)" }), act("Pick", { enter: move })];
  const swapping = [
    { id: "X", transitions: [{ event: "hit", to: "Y" }] },
    { id: "Y", enter: move },
  ];
  const stale = (root) => warnings(graph(root), {}).filter(({ code }) => code === "stale-argument");

  test.each([
    ["a parent's sense", { sense: move, children: [walk()] }],
    ["a listener", { children: [walk({ listen: [{ event: "hit", do: move }] })] }],
    ["a transition that stays", { children: [walk({ transitions: [{ event: "hit", do: move }] })] }],
    ["a named condition", { update: move, children: [walk({ task: "goTo(next)" })] }],
    ["an entry in another region", { parallel: true, children: [walk(), { id: "R", children: swapping }] }],
    ["a parallel node", tree("parallel", {}, step, pick)],
    ["a reactive sequence", tree("sequence", { reactive: true }, pick, step)],
    ["the action's update", tree("sequence", {}, { ...step, update: move })],
  ])("is found through %s", (_, root) => {
    expect(stale(root).map(({ node }) => node)).toEqual(["Walk"]);
  });

  test.each([
    ["it follows", { sense: move, children: [walk({ follow: true })] }],
    ["it says that it does not", { sense: move, children: [walk({ follow: false })] }],
    ["the value is set on the way in", { enter: move, children: [walk({ enter: move, exit: move })] }],
    ["a sibling sets it", { children: [walk(), { id: "Rest", update: move }] }],
    ["the transition restarts it", { children: [walk({ transitions: [{ event: "hit", to: "Walk", do: move }] })] }],
    ["an earlier step sets it", tree("sequence", {}, pick, step)],
    ["the branch that sets it aborts the task", tree("selector", { reactive: true }, pick, step)],
    ["following would draw afresh", { sense: move, children: [walk({ task: "goTo(goal + random())" })] }],
  ])("is no fault if %s", (_, root) => {
    expect(stale(root)).toEqual([]);
  });

  test("is mended by follow, which raises the file's version", () => {
    const old = graph({ sense: move, children: [walk()] }, 1);
    const [finding] = warnings(old);
    expect(findingMessage(finding)).toMatch(/^Walk › task: goTo\(\) keeps the value that "goal" had .* "Root" changes/);
    const fixed = applyFix(old, new FixTrials(old).fixesFor(finding)[0]);
    expect([fixed.statewood, fixed.root.children, warnings(fixed)]).toEqual([2, [walk({ follow: true })], []]);
  });
});

describe("what does happen is not called impossible", () => {
  const from = (transitions, target, keys) => ({
    children: [
      { id: "A", transitions, ...keys },
      { id: "B", ...target },
    ],
  });
  const late = { event: "hit", to: "B", delay: 1 };
  const wait = { id: "W", kind: "wait", event: "hit" };
  const listening = (keys) => from([{ on: "failure", to: "B" }], {}, { tree: { ...wait, ...keys } });
  const impossible = (root) =>
    warnings(graph({ next: "stay", ...root })).filter(({ code }) => /^(unreachable|shadowed|never-)/.test(code));

  test.each([
    ["a guard that contradicts the arming condition", from([{ ...late, when: "open" }], { canEnter: "!open" })],
    [
      "arming past a rival that a canExit stops",
      from([{ event: "hit", to: "A" }, late], {}, { canExit: "stateTime > 5" }),
    ],
    ["a wait that gives up", listening({ seconds: 1 })],
    ["a wait that hears", from([{ on: "success", to: "B" }], {}, { tree: wait })],
    ["a tag", from([{ to: "B", when: "tagged('busy')" }], {}, { tags: ["busy"] })],
    [
      "a previous state",
      from([
        { event: "hit", to: "A" },
        { to: "B", when: "previousState == 'A'" },
      ]),
    ],
    [
      "a payload that a delayed do keeps",
      from(
        [
          { event: "hit", delay: 1, do: "got = event.power" },
          { to: "B", when: "got == 7" },
        ],
        {},
        { context: { got: 0 } },
      ),
    ],
  ])("%s", (_, root) => {
    expect(impossible(root).map(findingMessage)).toEqual([]);
  });

  test("but a wait with no seconds never fails, and a delayed transition can still be shadowed", () => {
    expect(impossible(listening()).map(({ node }) => node)).toContain("B");
    expect(impossible(from([{ event: "hit" }, late])).map(({ code }) => code)).toContain("shadowed");
  });
});

test("a tag that no state has is warned of, unless another graph links here", () => {
  const subject = graph({ tags: ["stunned"], update: "log(tagged('stuned'), tagged('stunned'))" });
  expect(warnings(subject).map(findingMessage)).toEqual([
    'Root › update: No state has the tag "stuned", so this is never true. Did you mean "stunned"?',
  ]);
  expect(warnings(subject, { isLinked: true })).toEqual([]);
});

test("previousState is empty in the do of a transition that leaves the state", () => {
  const keys = (to) =>
    warnings(graph({ children: [{ id: "A", transitions: [{ event: "hit", to, do: "log(previousState)" }] }] })).map(
      ({ key }) => key,
    );
  expect([keys("A"), keys(undefined)]).toEqual([["always-empty.previousState"], []]);
});
