// The project of this page.
import type { Graph } from "../../compiler/graph/types.ts";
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
