import "./ReportView.css";
import { TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { describeCause, type Problem } from "../../../compiler/graph/problem.ts";
import { noteOf } from "../../../formats/convert/report.ts";
import type { ImporterOptions } from "../../../formats/convert/types.ts";
import { Select } from "../../authoring/fields/Select.tsx";
import { HelpLink } from "../../shell/help/HelpLink.tsx";
import { topicOfFormat } from "../../shell/help/topics.ts";
import { inspectInFile } from "../../shell/panels/focus.ts";
import { problemCause, problemMessage, problemPlace } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { LongList } from "../../ui/LongList.tsx";
import { matches, useFilters } from "../../ui/search.ts";
import { openPath } from "../open.ts";
import { useWorkspace } from "../workspace.ts";
import { type Found, placesOfNotes } from "./import.ts";
import { type Report, useReport } from "./store.ts";

async function choose(report: Report, choice: ImporterOptions): Promise<void> {
  const { importAgain } = await import("./import.ts");
  await importAgain(report, choice, openPath);
}

function Chooser({ report, option }: { report: Report; option: "version" | "main" }): ReactNode {
  const choice = report.origin?.[option];
  if (!choice || choice.options.length < 2) return null;
  const { format } = report;
  const label = t(
    `import.${option === "main" && (format === "table" || format === "mermaid" || format === "xstate") ? format : option}`,
  );
  return (
    <span className="report-choice">
      {label}
      <Select
        label={label}
        value={choice.chosen}
        choices={choice.options.map((value) => ({ value, label: value }))}
        onChange={(value) => void choose(report, { [option]: value })}
      />
    </span>
  );
}

function Row({ problem, found }: { problem: Problem; found: Found | undefined }): ReactNode {
  const { line, file } = problem.place;
  const where = [line && file, line && t("import.line", { line }), found && problemPlace(found.place)]
    .filter(Boolean)
    .join(" · ");
  const show = (): void => {
    if (found && (found.file === useWorkspace.getState().path || openPath(found.file))) inspectInFile(found.place);
  };
  return (
    <div className="problem">
      <button type="button" className="debug-row" disabled={!found} onClick={show}>
        <TriangleAlert size={13} role="img" aria-label={t("problems.warning")} data-severity="warning" />
        <span>
          <strong>{where}</strong> {problemCause(problem)}
        </span>
      </button>
    </div>
  );
}

/** What the open file's last import or export did not carry over. */
export function ReportView(): ReactNode {
  const report = useReport();
  const text = useFilters((filters) => filters.text);
  const places = useMemo(() => placesOfNotes(report?.graphs ?? new Map()), [report]);
  if (!report) return null;
  const { name, problems, graphs, origin } = report;
  const find = (problem: Problem): Found | undefined =>
    origin
      ? places.get(noteOf(problem.place, describeCause(problem)).split("\n")[0]!)
      : { file: [...graphs.keys()][0]!, place: problem.place };
  return (
    <>
      <div className="report-bar">
        <span role="status">
          <strong>{t(origin ? "import.done" : "file.exported", { name })}</strong>
          {graphs.size > 1 && ` · ${t("import.linked", { count: graphs.size - 1 })}`}
          {problems.length > 0 && ` · ${t("import.warnings", { count: problems.length })}`}
        </span>
        <Chooser report={report} option="version" />
        <Chooser report={report} option="main" />
        <HelpLink topic={topicOfFormat(report.format, origin ? "from" : "to")} />
      </div>
      <LongList
        label={t("tabs.report")}
        items={text ? problems.filter((problem) => matches(text, problemMessage(problem))) : problems}
        keyOf={(_, index) => index}
        empty={t(problems.length > 0 ? "tabs.noMatch" : "import.whole")}
      >
        {(problem) => <Row problem={problem} found={find(problem)} />}
      </LongList>
    </>
  );
}
