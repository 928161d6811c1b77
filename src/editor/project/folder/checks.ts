// Finds the errors of every file of a folder, and looks again only at those that a change reaches.
import { choiceKey } from "../../../analysis/editing/variants.ts";
import { scenarioProblems } from "../../../analysis/scenarios/problems.ts";
import { isError } from "../../../common/errors.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { type Compiled, compileEveryVariant } from "../../../compiler/plan/compile.ts";

/** A file as it would be written, or nothing if it has gone or cannot be read. */
export type GraphChanges = ReadonlyMap<string, Graph | undefined>;

/** Only files that have errors are listed. A place is as that file's own document has it. */
export type FolderErrors = ReadonlyMap<string, readonly Problem[]>;

interface Outcome {
  errors: Problem[];
  /** Every path that was looked at, whether or not a file was there. */
  read: string[];
}

export class FolderChecks {
  readonly #graphs = new Map<string, Graph>();
  readonly #outcomes = new Map<string, Outcome>();

  /** Returns the paths that it checked. */
  update(changes: GraphChanges): string[] {
    for (const [path, graph] of changes) {
      if (graph) this.#graphs.set(path, graph);
      else for (const table of [this.#graphs, this.#outcomes]) table.delete(path);
    }
    const isReached = (path: string): boolean =>
      this.#outcomes.get(path)?.read.some((each) => changes.has(each)) ?? true;
    const reached = [...this.#graphs.keys()].filter(isReached);
    for (const path of reached) this.#outcomes.set(path, this.#check(path));
    return reached;
  }

  /** An error inside a file that has errors by itself is left to that file, or one slip would mark the whole folder. */
  get errors(): FolderErrors {
    const hasOwn = (path: string): boolean =>
      !!this.#outcomes.get(path)?.errors.some(({ place }) => place.file === undefined);
    const found = Array.from(this.#outcomes, ([path, { errors }]) => {
      const isTold = ({ place: { file } }: Problem): boolean => file !== undefined && hasOwn(resolveLink(path, file));
      return [path, errors.filter((each) => !isTold(each))] as const;
    });
    return new Map(found.filter(([, errors]) => errors.length > 0));
  }

  #check(path: string): Outcome {
    const graph = this.#graphs.get(path)!;
    const read = [path];
    const links = (link: string): Graph | undefined => {
      read.push(resolveLink(path, link));
      return this.#graphs.get(read.at(-1)!);
    };
    const builds = compileEveryVariant(graph, { links, orShared: true });
    const { plan, problems }: Compiled = builds.next().value;
    if (!plan) return { errors: problems.filter(isError), read };
    // A variant meets the errors of those that it extends again.
    const inVariants = new Map<string, Problem>();
    for (const build of builds)
      for (const each of build.isOwn ? build.problems : []) inVariants.set(each.message, each);
    const inScenarios = scenarioProblems(graph, new Map([[choiceKey(undefined), plan]]), links);
    return { errors: [...problems, ...inVariants.values(), ...inScenarios].filter(isError), read };
  }
}
