// What stands beside the tabs of the lists.
import "./lists.css";
import { Crosshair, Eraser, MessageSquareText } from "lucide-react";
import type { ReactNode } from "react";
import { session } from "../../debug/run/current.ts";
import { useCountedProblems } from "../../debug/tabs/errors-elsewhere.ts";
import { worstSeverity } from "../../project/document/problems.ts";
import { t } from "../../text/text.ts";
import type { Panel } from "../../ui/arrangements.ts";
import { IconButton } from "../../ui/Button.tsx";
import { isShown, useDock } from "../../ui/panels.ts";
import { useFilters } from "../../ui/search.ts";

export const FILTERED: readonly Panel[] = [
  "conditions",
  "log",
  "problems",
  "balance",
  "variants",
  "sheet",
  "changes",
  "report",
];

// A filter left over from another list would hide the rows that the user was sent to see.
const shownLists = (dock: ReturnType<typeof useDock.getState>): string =>
  FILTERED.filter((panel) => isShown(panel, dock)).join();
useDock.subscribe((now, before) => shownLists(now) !== shownLists(before) && useFilters.setState({ text: "" }));

export function ListFilter(): ReactNode {
  const text = useFilters((filters) => filters.text);
  return (
    <input
      className="list-filter"
      aria-label={t("tabs.filter")}
      placeholder={t("tabs.filter")}
      value={text}
      onChange={({ currentTarget }) => useFilters.setState({ text: currentTarget.value })}
    />
  );
}

export function ConditionTools(): ReactNode {
  const onlyActive = useFilters((filters) => filters.onlyActive);
  return (
    <IconButton
      small
      icon={Crosshair}
      label={t("conditions.onlyActive")}
      aria-pressed={onlyActive}
      onClick={() => useFilters.setState({ onlyActive: !onlyActive })}
    />
  );
}

export function LogTools(): ReactNode {
  const onlyLines = useFilters((filters) => filters.onlyLines);
  return (
    <>
      <IconButton
        small
        icon={MessageSquareText}
        label={t("log.onlyLines")}
        aria-pressed={onlyLines}
        onClick={() => useFilters.setState({ onlyLines: !onlyLines })}
      />
      <IconButton small icon={Eraser} label={t("log.clear")} onClick={() => session.display.clearLog()} />
    </>
  );
}

export function ProblemBadge(): ReactNode {
  const problems = useCountedProblems();
  if (problems.length === 0) return null;
  return (
    <span className="numeric" data-severity={worstSeverity(problems)}>
      {problems.length}
    </span>
  );
}
