// The errors of the graphs that use the open shared file, which an edit to it may have caused.
import { useMemo } from "react";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import { useProblems } from "../../project/document/problems.ts";
import { useIsShared } from "../../project/document/store.ts";
import { usersOf } from "../../project/folder/links.ts";
import { useFolderErrors } from "../../project/folder-errors.ts";
import { useWorkspace } from "../../project/workspace.ts";

export interface ErrorElsewhere extends Problem {
  /** The file to open, and the error's place in that one's document. */
  origin: { path: string; place: Problem["place"] };
}

/** All that the counts of problems include. */
export function useCountedProblems(): readonly Problem[] {
  return [...useProblems((state) => state.all), ...useErrorsElsewhere()];
}

export function useErrorsElsewhere(): readonly ErrorElsewhere[] {
  const errors = useFolderErrors((state) => state.errors);
  const open = useWorkspace(({ path }) => path);
  const isShared = useIsShared();
  return useMemo(() => {
    const users = isShared && errors.size > 0 ? usersOf(useWorkspace.getState().files, open) : [];
    return users.flatMap((path) =>
      (errors.get(path) ?? []).map(({ place, ...error }) => ({
        ...error,
        place: { ...place, file: place.file === undefined ? path : `${path} › ${resolveLink(path, place.file)}` },
        origin: { path, place },
      })),
    );
  }, [errors, open, isShared]);
}
