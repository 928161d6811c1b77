// What is wrong with a graph's scenarios, as far as can be told without playing them.

import { nearest } from "../../compiler/graph/nearest.ts";
import { GraphError, type Problem, problem } from "../../compiler/graph/problem.ts";
import { refuse } from "../../compiler/graph/report.ts";
import { GRAPH_SHAPE } from "../../compiler/graph/schema.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { type Compiled, compile } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { choiceKey } from "../editing/variants.ts";
import { asMisspelling, readScenario } from "./read.ts";

/** With `scenarios` itself misspelt, the file would pass for having none. */
export function misspeltScenarios(graph: Graph): Problem[] {
  const known = Object.keys(GRAPH_SHAPE.keys);
  return Object.keys(graph)
    .filter((name) => !known.includes(name) && nearest(name, known) === "scenarios")
    .map((name) => asMisspelling(problem("unknown-key", { path: [name] }, { name, nearest: "scenarios" })));
}

/** Compiles the graph as each scenario asks, and each choice of variants only once. */
export function scenarioCompiler(graph: Graph, links?: Links): (index: number) => Compiled {
  const byChoice = new Map<string, Compiled>();
  return (index) => {
    const written: unknown = graph.scenarios![index]!.variant;
    // What is no name is reported with the scenario's shape.
    const variant = [written].flat().filter((name) => typeof name === "string");
    if (!byChoice.has(choiceKey(variant))) byChoice.set(choiceKey(variant), compile(graph, { links, variant }));
    const compiled = byChoice.get(choiceKey(variant))!;
    const name = variant.find((each) => !compiled.variants.includes(each));
    if (name === undefined || compiled.problems[0]?.code !== "unknown-variant") return compiled;
    return refuse("unknown-variant", { path: ["scenarios", index, "variant"] }, { name }, () => compiled.variants);
  };
}

/** `plans` has the plans that are at hand, by `choiceKey`. */
export function scenarioProblems(graph: Graph, plans: ReadonlyMap<string, Plan>, links?: Links): Problem[] {
  const compiled = scenarioCompiler(graph, links);
  const inScenarios = (graph.scenarios ?? []).flatMap((scenario, index) => {
    try {
      const plan = plans.get(choiceKey(scenario.variant)) ?? compiled(index).plan;
      const script = plan && readScenario(plan, scenario, { path: ["scenarios", index] });
      return script?.steps.flatMap(({ unknownLeaves }) => unknownLeaves) ?? [];
    } catch (error) {
      if (error instanceof GraphError) return error.problems;
      throw error;
    }
  });
  return [...misspeltScenarios(graph), ...inScenarios];
}
