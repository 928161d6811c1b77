// What is wrong with a graph's scenarios, as far as can be told without playing them.
import { nearest } from "../../compiler/graph/nearest.ts";
import { GraphError, type Problem, problem, within } from "../../compiler/graph/problem.ts";
import { refuse } from "../../compiler/graph/report.ts";
import { GRAPH_SHAPE } from "../../compiler/graph/schema.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { asMisspelling, readScenario } from "./read.ts";

/** With `scenarios` itself misspelt, the file would pass for having none. */
export function misspeltScenarios(graph: Graph): Problem[] {
  const known = Object.keys(GRAPH_SHAPE.keys);
  return Object.keys(graph)
    .filter((name) => !known.includes(name) && nearest(name, known) === "scenarios")
    .map((name) => asMisspelling(problem("unknown-key", { path: [name] }, { name, nearest: "scenarios" })));
}

/** Throws a `GraphError` if the scenario is for a variant that the graph does not have. */
export function variantOf({ scenarios, variants = {} }: Graph, index: number): string | undefined {
  const name = scenarios![index]!.variant;
  if (typeof name !== "string" || own(variants, name)) return name;
  return refuse("unknown-variant", within({ path: ["scenarios", index] }, "variant"), { name }, () =>
    Object.keys(variants),
  );
}

/** `plans` has the plan of each variant that loads. */
export function scenarioProblems(graph: Graph, plans: ReadonlyMap<string | undefined, Plan>): Problem[] {
  const inScenarios = (graph.scenarios ?? []).flatMap((scenario, index) => {
    try {
      const plan = plans.get(variantOf(graph, index));
      const script = plan && readScenario(plan, scenario, { path: ["scenarios", index] });
      return script?.steps.flatMap(({ unknownLeaves }) => unknownLeaves) ?? [];
    } catch (error) {
      if (error instanceof GraphError) return error.problems;
      throw error;
    }
  });
  return [...misspeltScenarios(graph), ...inScenarios];
}
