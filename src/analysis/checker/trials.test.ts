import { describe, expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { Playback } from "../scenarios/play.ts";
import { check } from "./check.ts";
import { applyFix } from "./fixes.ts";
import { plainGraph } from "./testing/plain.ts";
import { plantedGraph } from "./testing/planted.ts";
import { FixTrials } from "./trials.ts";

const seeds = (count) => Array.from({ length: cases(count, 5 * count) }, (_, seed) => seed);
const warningsOf = (graph, options) => check(graph, options).findings.filter(({ severity }) => severity === "warning");

/** The entries of a scenario, and of that many more ticks. */
function traceOf(graph, scenario, ticks = 0) {
  const trace = [];
  const steps = [...scenario.steps, { ticks }];
  const compiled = compile(graph, { variant: scenario.variant });
  const playback = new Playback(compiled, { ...scenario, steps }, { trace: (entry) => trace.push(entry) });
  for (const at of steps.keys()) playback.play(at);
  return trace;
}

/** How often, long after its inputs stopped changing, the agent went straight from one of the states to another. */
function lateSwaps(graph, { scenario, values }) {
  const states = JSON.parse(`[${values.states.replace(", …", "")}]`);
  const entered = traceOf(graph, scenario, 1800).filter(({ type, tick }) => type === "enter" && tick > 900);
  const isSwap = ({ node, cause }) => states.includes(node) && states.includes(cause.node);
  return Math.min(...states.map((id) => entered.filter((entry) => entry.node === id && isSwap(entry)).length));
}

/** Judges each fix on offer by other means than the trials do, and gives their kinds. */
function judge(graph, warnings, finding, trials, seed) {
  const count = (list, { code, node }) => list.filter((each) => each.code === code && each.node === node).length;
  return trials.fixesFor(finding).map((fix) => {
    const fixed = applyFix(graph, fix);
    const where = `seed ${seed}: ${fix.kind} for ${finding.code} at ${finding.node}`;
    const left = warningsOf(fixed);
    expect(compile(fixed).plan, where).toBeDefined();
    expect(count(left, finding), where).toBeLessThan(count(warnings, finding));
    expect(
      left.filter((each) => count(left, each) > count(warnings, each)),
      where,
    ).toEqual([]);
    if (finding.code === "flicker" && finding.scenario) expect(lateSwaps(fixed, finding), where).toBe(0);
    return fix.kind;
  });
}

test.each([
  ["flicker", ["gap", "unless"]],
  ["shadowed", ["priority"]],
  ["unreachable", ["connect", "remove"]],
  ["starved", ["cycle", "reactive"]],
])("a planted %s is offered a fix, and only fixes that work", (fault, kinds) => {
  const offered = new Set();
  for (const seed of seeds(12)) {
    const { graph, nodes } = plantedGraph(seed, fault);
    const warnings = warningsOf(graph, { demonstrate: true });
    const finding = warnings.find(({ code, node }) => code === fault && nodes.includes(node));
    const found = judge(graph, warnings, finding, new FixTrials(graph), seed);
    expect(found, `seed ${seed}`).not.toEqual([]);
    for (const kind of found) offered.add(kind);
  }
  expect(kinds).toEqual(expect.arrayContaining([...offered]));
});

test("in random graphs, each fix on offer ends its fault and brings no other", () => {
  const offered = seeds(25).flatMap((seed) => {
    const graph = plainGraph(seed);
    const warnings = warningsOf(graph, { demonstrate: true });
    const trials = new FixTrials(graph);
    return warnings.flatMap((finding) => judge(graph, warnings, finding, trials, seed));
  });
  expect(new Set(offered).size).toBeGreaterThan(3);
});

describe("a fix that only quiets the checker is not offered", () => {
  const graph = (children, keys) => ({
    statewood: 1,
    blackboard: { d: { type: "number", default: 9 }, shy: { type: "boolean", const: true } },
    root: { id: "Root", children },
    ...keys,
  });
  const state = (id, ...arrows) => ({ id, transitions: arrows.map(([to, when]) => ({ to, when })) });
  const kindsFor = (subject, code) => {
    const finding = check(subject).findings.find((each) => each.code === code);
    return new FixTrials(subject).fixesFor(finding).map(({ kind }) => kind);
  };

  test("a wait that slows a flicker", () => {
    const subject = graph([state("A", ["B", "d < 3"]), state("B", ["A", "d > 2"])]);
    const slowed = applyFix(subject, { kind: "for", node: "B", transition: 0, keys: { for: 0.5 } });
    expect(warningsOf(slowed)).toEqual([]);
    expect(lateSwaps(slowed, warningsOf(subject, { demonstrate: true })[0])).toBeGreaterThan(10);
    expect(kindsFor(subject, "flicker")).toEqual(["gap"]);
  });

  test("a priority that shadows the other transition", () => {
    const subject = graph([state("A", ["B", "d < 3"], ["C", "3 > d"]), state("B"), state("C")]);
    expect(kindsFor(subject, "shadowed")).toEqual(["removeTransition"]);
  });

  test("an interruption that would cut the other states short", () => {
    const timed = (id, keys) => ({ id, finishWhen: "stateTime > 1", ...keys });
    const waiting = timed("C", { canEnter: "d < 1" });
    expect(kindsFor(graph([timed("A"), timed("B"), waiting]), "starved")).toEqual(["cycle"]);
    expect(kindsFor(graph([timed("A", { canEnter: "d < 20" }), timed("B"), waiting]), "starved")).not.toContain(
      "reactive",
    );
    expect(kindsFor(graph([timed("A"), { id: "B" }, waiting]), "never-finishes")).toEqual([]);
    expect(kindsFor(graph([{ id: "B" }, waiting]), "never-finishes")).toEqual(["reactive"]);
  });

  test("removing a state that another variant needs", () => {
    const variants = { Shy: { values: { shy: true } } };
    expect(kindsFor(graph([state("A", ["B", "shy"]), state("B")], { variants }), "unreachable")).toEqual([]);
  });
});

test.each([
  [
    "shadowed",
    (entry, { node, place }) =>
      entry.reason === "outranked" && entry.node === node && entry.transition === place.path[1],
  ],
  ["flicker", (entry, { values }) => entry.type === "enter" && values.states.includes(`"${entry.node}"`)],
  ["locked", (entry, { node }) => entry.reason === "canExit" && entry.by.node === node],
  ["starved", (entry) => entry.type === "enter"],
])("a planted %s is shown at a tick in which it happens", (fault, happens) => {
  const shown = seeds(10).flatMap((seed) => {
    const { graph, nodes } = plantedGraph(seed, fault);
    const finding = warningsOf(graph, { demonstrate: true }).find(
      ({ code, node }) => code === fault && nodes.includes(node),
    );
    if (!finding.scenario) return [];
    return traceOf(graph, finding.scenario).some((entry) => entry.tick === finding.tick && happens(entry, finding));
  });
  expect(shown.length).toBeGreaterThan(6);
  expect(shown).not.toContain(false);
});
