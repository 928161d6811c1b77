// A file that cannot be read is reported wherever it is needed, so that nothing goes on with an old version of it.
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { FoundProblem } from "../text/problems.ts";
import { project } from "./workspace.ts";

/** The problems of the open document, in which a linked file that is there but cannot be read is not called missing. */
export function withUnreadableLinks(problems: readonly Problem[]): FoundProblem[] {
  return problems.map((problem) => {
    if (problem.code !== "missing-link") return problem;
    const file = project.at(resolveLink(project.state.path, `${problem.values.name}`));
    return file?.unreadable ? { ...problem, code: "unreadable-link", unreadable: file.problems } : problem;
  });
}
