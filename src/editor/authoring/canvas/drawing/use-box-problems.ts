import { useMemo } from "react";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { linkedGraphs } from "../../../../edits/needs.ts";
import { linkedPath } from "../../../project/document/links.ts";
import { useProblems, useProblemsAt } from "../../../project/document/problems.ts";
import { useDocument } from "../../../project/document/store.ts";
import type { Box } from "../geometry/scene-types.ts";

/** A node's problems and, for a link, the errors in the graphs behind it, which have no other box on show. */
export function useBoxProblems({ id, card }: Box): readonly Problem[] {
  const here = useProblemsAt(id);
  const all = useProblems((problems) => (card.linked ? problems.all : undefined));
  return useMemo(() => {
    const errors = all?.filter(({ severity, place }) => severity === "error" && place.file !== undefined);
    if (!errors?.length) return here;
    const { file, trail } = useDocument.getState();
    const behind = linkedGraphs(file, undefined, { id, link: linkedPath(file, trail, id) });
    return [...new Set([...here, ...errors.filter(({ place }) => own(behind, place.file!))])];
  }, [all, here, id]);
}
