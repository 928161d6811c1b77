import "./fields.css";
import type { ReactNode } from "react";
import { graphsOf, mapGraphs } from "../../../analysis/editing/graphs.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { QuickFix } from "../../../edits/code-fixes.ts";
import { applyFix, quickFixes } from "../../../edits/quick-fixes.ts";
import { hostOffers } from "../../project/document/arena-offers.ts";
import { editFile, useDocument } from "../../project/document/store.ts";
import { fixText } from "../../text/key-labels.ts";
import { t } from "../../text/text.ts";

/** The text of a field, which need not be in the document yet. */
export interface Draft {
  code: string;
  onChange: (code: string) => void;
}

/** A button for each way to mend a problem. */
export function QuickFixes({ problem, draft }: { problem: Problem; draft?: Draft }): ReactNode {
  const file = useDocument((state) => state.file);
  const graph = graphsOf(file).get(problem.place.file);
  const options = { code: draft?.code, offers: hostOffers(file), actionName: t("canvas.kind.action") };
  const fixes = graph ? quickFixes(file, graph, problem, options) : [];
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
          key={fixText(fix.label)}
          type="button"
          className="quick-fix truncate"
          // The field keeps the focus, so that typing can go on.
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => {
            event.stopPropagation();
            apply(fix);
          }}
        >
          {fixText(fix.label)}
        </button>
      ))}
    </span>
  );
}
