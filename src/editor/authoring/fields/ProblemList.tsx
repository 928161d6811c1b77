import "./fields.css";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../../compiler/graph/problem.ts";
import { problemCause, problemMessage } from "../../text/problems.ts";
import { type Draft, QuickFixes } from "./QuickFixes.tsx";

/** The rest show as these are mended. */
const MOST_SHOWN = 3;

interface ProblemListProps {
  problems: readonly Problem[];
  draft?: Draft;
  /** Says where each one is, for those that have no field of their own. */
  placed?: boolean;
}

export function ProblemList({ problems, draft, placed }: ProblemListProps): ReactNode {
  if (problems.length === 0) return null;
  const distinct = [...new Map(problems.toReversed().map((problem) => [problem.message, problem])).values()].reverse();
  return (
    <ul className="field-problems">
      {distinct.slice(0, MOST_SHOWN).map((problem) => (
        <li key={problem.message} data-severity={problem.severity}>
          {problem.severity === "error" ? <CircleAlert size={12} /> : <TriangleAlert size={12} />}
          <div>
            <p>
              {placed ? problemMessage(problem) : problemCause(problem).replace(/^./, (first) => first.toUpperCase())}
            </p>
            <QuickFixes problem={problem} draft={draft} />
          </div>
        </li>
      ))}
    </ul>
  );
}
