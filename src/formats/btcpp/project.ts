// All the trees of a document, as graphs that link to each other.
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { exactlyIfItFits, Forest } from "../trees/forest.ts";
import { Conversion, type Finish } from "./convert.ts";
import type { Document, Tree } from "./document.ts";
import type { BuiltIn } from "./site.ts";
import { Survey } from "./survey.ts";

export interface Project {
  document: Document;
  version: number;
  builtIns: ReadonlyMap<string, BuiltIn>;
  /** The main tree, and then the others that nothing calls. */
  tops: readonly Tree[];
  /** What the main graph's file will be called. */
  name: string | undefined;
  finish: Finish;
}

export function convertProject(project: Project, problems: Problem[]): { graph: Graph; linked: Map<string, Graph> } {
  const { document, version, builtIns, tops, name, finish } = project;
  const [main, ...others] = tops as [Tree, ...Tree[]];
  return exactlyIfItFits(document.nodes.length, problems, (found, hasLanes) => {
    const survey = new Survey(document, version, new Set(tops));
    const trial = new Conversion(survey, new Forest([]), builtIns);
    trial.graph(main, undefined, undefined, (scope) => trial.declarePalette(scope));
    for (const tree of others) trial.graph(tree, undefined);
    survey.complete();

    const forest = new Forest(found, name, survey.variables, hasLanes);
    const conversion = new Conversion(survey, forest, builtIns);
    const [graph] = conversion.graph(main, undefined, undefined, (scope, top) => {
      conversion.declarePalette(scope);
      finish(scope, top);
    });
    for (const tree of others) forest.place(...conversion.graph(tree, undefined));
    return { graph, linked: forest.linked };
  });
}
