import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding } from "../../../analysis/checker/finding.ts";
import { isMissingFile, type Problem } from "../../../compiler/graph/problem.ts";
import { QuickFixes } from "../../authoring/fields/QuickFixes.tsx";
import { useProblems } from "../../project/document/problems.ts";
import { useIsShared } from "../../project/document/store.ts";
import { openPath } from "../../project/open.ts";
import { supplyLink } from "../../project/supply.ts";
import { HelpLink } from "../../shell/help/HelpLink.tsx";
import { topicOfProblem } from "../../shell/help/topics.ts";
import { inspectInFile } from "../../shell/panels/focus.ts";
import { type FoundProblem, findingCause, problemCause, problemMessage, problemPlace } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { LongList } from "../../ui/LongList.tsx";
import { SEVERITY_ICONS } from "../../ui/notices.ts";
import { matches, useFilters } from "../../ui/search.ts";
import { ExploreBar } from "../checker/ExploreBar.tsx";
import { FindingRow } from "../checker/FindingRow.tsx";
import { useFindings } from "../checker/findings.ts";
import { type ErrorElsewhere, useErrorsElsewhere } from "./errors-elsewhere.ts";

function Row({ problem }: { problem: Problem | ErrorElsewhere }): ReactNode {
  const { severity, place, values } = problem;
  const origin = "origin" in problem ? problem.origin : undefined;
  const goTo = (): void => {
    if (!origin || openPath(origin.path)) inspectInFile(origin?.place ?? place);
  };
  const Icon = SEVERITY_ICONS[severity];
  return (
    <div className="problem">
      <button type="button" className="debug-row" onClick={goTo}>
        <Icon size={13} role="img" aria-label={t(`problems.${severity}`)} data-severity={severity} />
        <span>
          <strong>{problemPlace(place)}</strong> {problemCause(problem)}
        </span>
      </button>
      {!origin && <QuickFixes problem={problem} />}
      {!origin && isMissingFile(problem) && (
        <Button icon={FolderOpen} onClick={() => void supplyLink(`${values.name}`)}>
          {t("problems.supply")}
        </Button>
      )}
      <HelpLink topic={topicOfProblem(problem)} />
    </div>
  );
}

/** What is wrong with the file: errors, then warnings, notes, and what has been silenced. */
export function Problems(): ReactNode {
  const problems: readonly FoundProblem[] = useProblems((state) => state.all);
  const findings = useFindings((state) => state.findings);
  const isShared = useIsShared();
  const elsewhere = useErrorsElsewhere();
  const text = useFilters((filters) => filters.text);
  const all = [
    ...problems.filter(({ finding }) => !finding).sort((a, b) => a.severity.localeCompare(b.severity)),
    ...elsewhere,
    ...findings.toSorted((a, b) => Number(!b.silenced) - Number(!a.silenced)),
  ];
  const textOf = (item: Problem | Finding): string =>
    "key" in item ? `${problemPlace(item.place)} ${findingCause(item)} ${item.code}` : problemMessage(item);
  return (
    <>
      {!isShared && <ExploreBar />}
      <LongList
        label={t("tabs.problems")}
        items={text ? all.filter((item) => matches(text, textOf(item))) : all}
        keyOf={(_, index) => index}
        empty={t(all.length > 0 ? "tabs.noMatch" : isShared ? "shared.noProblems" : "problems.empty")}
      >
        {(item) => ("key" in item ? <FindingRow finding={item} /> : <Row problem={item} />)}
      </LongList>
    </>
  );
}
