// The project of this page.

import { resolveLink } from "../../compiler/graph/paths.ts";
import { isMissingFile, type Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import type { FoundProblem } from "../text/problems.ts";
import { t } from "../text/text.ts";
import type { FolderFile } from "./folder/file.ts";
import { baseName } from "./folder/paths.ts";
import { Project } from "./project.ts";

/** It is given its storage before anything is drawn. */
export const project = new Project(undefined!);

export const useWorkspace = project.store;

export function fileAt(path: string): FolderFile | undefined {
  return project.at(path);
}

export function graphTitle(file: Graph, path: string): string {
  return file.name || baseName(path) || t("file.untitled");
}

/** The problems of the open document, in which a linked file that is there but cannot be read is not called missing. */
export function withUnreadableLinks(problems: readonly Problem[]): FoundProblem[] {
  return problems.map((problem) => {
    if (!isMissingFile(problem)) return problem;
    const file = project.at(resolveLink(project.state.path, `${problem.values.name}`));
    return file?.unreadable ? { ...problem, code: "unreadable-link", unreadable: file.problems } : problem;
  });
}
