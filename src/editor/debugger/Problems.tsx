import { CircleAlert, FolderOpen, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../runtime/graph/problem.ts";
import { inspectInFile } from "../document/focus.ts";
import { useProblems } from "../document/problems.ts";
import { QuickFixes } from "../fields/QuickFixes.tsx";
import { problemCause, problemPlace } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { Button } from "../ui/Button.tsx";
import { LongList } from "../ui/LongList.tsx";
import { supplyLink } from "../workspace/supply.ts";
import { matches, useFilters } from "./filters.ts";

function Row({ problem }: { problem: Problem }): ReactNode {
  const { severity, code, place, values } = problem;
  const Icon = severity === "error" ? CircleAlert : TriangleAlert;
  return (
    <div className="problem">
      <button type="button" className="debug-row" onClick={() => inspectInFile(place)}>
        <Icon size={13} role="img" aria-label={t(`problems.${severity}`)} data-severity={severity} />
        <span>
          <strong>{problemPlace(place)}</strong> {problemCause(problem)}
        </span>
      </button>
      <QuickFixes problem={problem} />
      {code === "missing-link" && (
        <Button icon={FolderOpen} onClick={() => void supplyLink(`${values.name}`)}>
          {t("problems.supply")}
        </Button>
      )}
    </div>
  );
}

/** What is wrong with the file, errors first. */
export function Problems(): ReactNode {
  const all = useProblems((state) => state.all);
  const text = useFilters((filters) => filters.text);
  const problems = all
    .filter(({ message }) => matches(text, message))
    .sort((a, b) => a.severity.localeCompare(b.severity));
  return (
    <LongList
      label={t("tabs.problems")}
      items={problems}
      keyOf={(_, index) => index}
      empty={t(all.length > 0 ? "tabs.noMatch" : "problems.empty")}
    >
      {(problem) => <Row problem={problem} />}
    </LongList>
  );
}
