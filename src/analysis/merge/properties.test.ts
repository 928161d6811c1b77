import fc from "fast-check";
import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { freshId, insertNode, moveNode, removeNode, renameNode } from "../../compiler/editing/edit.ts";
import { nodeIds } from "../../compiler/graph/nodes.ts";
import { GraphError } from "../../compiler/graph/problem.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { readGraph } from "../../formats/statewood/read.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { randomGraph, statesIn } from "../../runtime/testing/random-graph.ts";
import { diffGraphs } from "../diff/diff.ts";
import { conflictsIn, hasSides } from "./conflict.ts";
import { mergeGraphs } from "./merge.ts";
import { resolveAll } from "./resolve.ts";
import { edited, SENTRY } from "./testing/sentry.ts";

/** Each edit that adds something writes `mark` in it, so that a test can look for it. */
const EDITS = [
  (graph, a, _b, mark) => edited((_, node) => (node(a).note = mark), graph),
  (graph, a, _b, mark) => edited((_, node) => (node(a).exit = `log('${mark}')`), graph),
  (graph, a, b, mark) =>
    edited((_, node) => (node(a).transitions = [...(node(a).transitions ?? []), { to: b, label: mark }]), graph),
  (graph, a, _b, mark) => edited((_, node) => Object.assign(node(a).transitions?.[0] ?? {}, { note: mark }), graph),
  (graph, a) => edited((_, node) => node(a).transitions?.reverse(), graph),
  (graph, a) => edited((_, node) => node(a).transitions?.shift(), graph),
  (graph, a) => edited((_, node) => node(a).children?.reverse(), graph),
  (graph, a, _b, mark) => insertNode(graph, a, { id: mark }, 0),
  (graph, a, _b, mark) => insertNode(graph, a, { id: freshId(graph, "State"), note: mark }),
  (graph, a, _b, mark) => renameNode(graph, a, mark),
  (graph, a, b) => moveNode(graph, a, b),
  (graph, a) => removeNode(graph, a),
];

/** An edit may be refused, and so may a choice that no longer fits. Nothing else may be thrown. */
function unlessRefused(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
  }
}

function applyAll(base, steps, side) {
  return steps.reduce((graph, [edit, a, b], at) => {
    const ids = statesIn(graph.root).map(({ id }) => id);
    return unlessRefused(() => edit(graph, ids[a % ids.length], ids[b % ids.length], `mark_${side}_${at}`)) ?? graph;
  }, base);
}

const steps = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.nat()), { minLength: 1, maxLength: 5 });
const versions = fc.tuple(fc.nat(), steps, steps).map(([seed, ours, theirs]) => {
  const base = seed % 2 ? SENTRY : JSON.parse(JSON.stringify(randomGraph(seed)));
  return { base, ours: applyAll(base, ours, "ours"), theirs: applyAll(base, theirs, "theirs") };
});
const holds = (check) => fc.assert(fc.property(versions, check), { seed: 1, numRuns: cases(50, 150) });

test("with one side unchanged, or both changed alike, the result is the changed file to the letter", () => {
  holds(({ base, ours: changed }) => {
    for (const [ours, theirs] of [
      [changed, base],
      [base, changed],
      [changed, structuredClone(changed)],
    ]) {
      expect(writeGraph(mergeGraphs({ base, ours, theirs }).graph)).toBe(writeGraph(changed));
    }
    expect(diffGraphs(changed, structuredClone(changed))).toEqual([]);
  });
});

test("nothing that a side wrote is dropped, the result opens, and a clean one loads", () => {
  const seen = { clean: 0, conflicted: 0 };
  holds((given) => {
    const { graph, conflicts } = mergeGraphs(given);
    const text = writeGraph(graph);
    for (const mark of JSON.stringify(given).match(/mark_\w+/g) ?? []) expect(text).toContain(mark);
    expect(conflictsIn(readGraph(text).graph)).toHaveLength(conflicts.length);
    for (const id of nodeIds(given.ours.root))
      if (nodeIds(given.theirs.root).has(id)) expect(text).toContain(`"${id}"`);
    if (conflicts.length === 0 && compile(given.ours).plan && compile(given.theirs).plan)
      expect(compile(graph).plan).toBeDefined();
    seen[conflicts.length === 0 ? "clean" : "conflicted"]++;
  });
  expect(Math.min(seen.clean, seen.conflicted)).toBeGreaterThan(cases(3, 10));
});

test("which side is ours does not decide whether there is a conflict, and either side settles them all", () => {
  holds(({ base, ours, theirs }) => {
    const [one, other] = [mergeGraphs({ base, ours, theirs }), mergeGraphs({ base, ours: theirs, theirs: ours })];
    expect(one.conflicts.length > 0).toBe(other.conflicts.length > 0);
    for (const side of ["ours", "theirs"]) {
      const resolved = unlessRefused(() => resolveAll(one.graph, side));
      if (resolved) expect(conflictsIn(resolved).filter(({ conflict }) => hasSides(conflict))).toEqual([]);
    }
  });
});

test("a damaged graph is compared and merged like any other", () => {
  const ODD = [undefined, null, 1, "", "__proto__", "Root", [], [null], [{}], {}, { id: "Dead" }];
  const slotsOf = (holder) =>
    holder && typeof holder === "object"
      ? Object.keys(holder).flatMap((key) => [[holder, key], ...slotsOf(holder[key])])
      : [];
  const damaged = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODD)), { maxLength: 4 }).map((changes) => {
    const graph = edited((copy) => {
      const slots = slotsOf(copy).filter(([, key]) => key !== "root");
      for (const [at, value] of changes)
        slots[at % slots.length][0][slots[at % slots.length][1]] = structuredClone(value);
    });
    return JSON.parse(JSON.stringify(graph));
  });
  const property = fc.property(damaged, damaged, damaged, (base, ours, theirs) => {
    expect(diffGraphs(ours, structuredClone(ours))).toEqual([]);
    diffGraphs(base, ours);
    expect(readGraph(writeGraph(mergeGraphs({ base, ours, theirs }).graph)).graph).toBeDefined();
    expect(mergeGraphs({ base, ours, theirs: structuredClone(base) }).graph).toEqual(ours);
  });
  fc.assert(property, { seed: 1, numRuns: cases(60, 300) });
});
