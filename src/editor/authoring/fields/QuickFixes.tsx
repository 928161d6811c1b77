import "./fields.css";
import type { ReactNode } from "react";
import { graphsOf, mapGraphs } from "../../../analysis/editing/graphs.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import { editFile, useDocument } from "../../project/document/store.ts";
import type { QuickFix } from "../refactor/fixes/code-fixes.ts";
import { applyFix, quickFixes } from "../refactor/fixes/quick-fixes.ts";

/** The text of a field, which need not be in the document yet. */
export interface Draft {
  code: string;
  onChange: (code: string) => void;
}

/** A button for each way to mend a problem. */
export function QuickFixes({ problem, draft }: { problem: Problem; draft?: Draft }): ReactNode {
  const file = useDocument((state) => state.file);
  const graph = graphsOf(file).get(problem.place.file);
  const fixes = graph ? quickFixes(file, graph, problem, draft?.code) : [];
  if (fixes.length === 0) return null;
  const apply = (fix: QuickFix): void => {
    if (draft && "code" in fix) draft.onChange(fix.code);
    else
      editFile((current) =>
        mapGraphs(current, (each, path) => (path === problem.place.file ? applyFix(each, problem, fix) : each)),
      );
  };
  return (
    <span className="quick-fixes">
      {fixes.map((fix) => (
        <button
          key={fix.label}
          type="button"
          className="quick-fix truncate"
          // The field keeps the focus, so that typing can go on.
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => {
            event.stopPropagation();
            apply(fix);
          }}
        >
          {fix.label}
        </button>
      ))}
    </span>
  );
}
