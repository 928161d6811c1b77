import "./BottomPanel.css";
import { Crosshair, Eraser, MessageSquareText } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ComponentType, ReactNode } from "react";
import { TuningSheet } from "../../authoring/sheet/TuningSheet.tsx";
import { Breakpoints } from "../../debug/breakpoints/Breakpoints.tsx";
import { Balance } from "../../debug/checker/Balance.tsx";
import { session } from "../../debug/run/current.ts";
import { FailureBadge, Scenarios } from "../../debug/scenarios/Scenarios.tsx";
import { Conditions } from "../../debug/tabs/Conditions.tsx";
import { Log } from "../../debug/tabs/Log.tsx";
import { Problems } from "../../debug/tabs/Problems.tsx";
import { VariantTable } from "../../debug/tabs/VariantTable.tsx";
import { Timeline } from "../../debug/timeline/Timeline.tsx";
import { TimelineTools } from "../../debug/timeline/TimelineTools.tsx";
import { Changes, useHasChanges } from "../../project/compare/Changes.tsx";
import { useProblems, worstSeverity } from "../../project/document/problems.ts";
import { useDocument, useIsShared } from "../../project/document/store.ts";
import { ReportView } from "../../project/import/ReportView.tsx";
import { useReport } from "../../project/import/store.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { clickHandler, IconButton } from "../../ui/Button.tsx";
import { expandPanel, showTab, type Tab, usePanels } from "../../ui/panels.ts";
import { useFilters } from "../../ui/search.ts";
import { HelpLink } from "../help/HelpLink.tsx";
import { TAB_TOPICS } from "../help/topics.ts";

const VIEWS: Record<Tab, ComponentType> = {
  timeline: Timeline,
  conditions: Conditions,
  log: Log,
  breakpoints: Breakpoints,
  scenarios: Scenarios,
  problems: Problems,
  balance: Balance,
  variants: VariantTable,
  sheet: TuningSheet,
  changes: Changes,
  report: ReportView,
};

const NEED_NO_RUN: readonly Tab[] = ["problems", "sheet", "changes"];

// A filter left over from another list would hide the rows that the user was sent to see.
usePanels.subscribe(() => useFilters.setState({ text: "" }));

function Tools({ tab }: { tab: Tab }): ReactNode {
  const { text, onlyActive, onlyLines } = useFilters();
  if (tab === "breakpoints" || tab === "scenarios") return null;
  return (
    <>
      <input
        className="list-filter"
        aria-label={t("tabs.filter")}
        placeholder={t("tabs.filter")}
        value={text}
        onChange={({ currentTarget }) => useFilters.setState({ text: currentTarget.value })}
      />
      {tab === "conditions" && (
        <IconButton
          small
          icon={Crosshair}
          label={t("conditions.onlyActive")}
          aria-pressed={onlyActive}
          onClick={() => useFilters.setState({ onlyActive: !onlyActive })}
        />
      )}
      {tab === "log" && (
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
      )}
    </>
  );
}

function ProblemBadge(): ReactNode {
  const problems = useProblems((state) => state.all);
  if (problems.length === 0) return null;
  return (
    <span className="numeric" data-severity={worstSeverity(problems)}>
      {problems.length}
    </span>
  );
}

export function BottomPanel(): ReactNode {
  const hasVariants = useDocument((state) => state.file.variants !== undefined);
  const offered: Partial<Record<Tab, boolean>> = {
    variants: hasVariants,
    sheet: useWorkspace(({ files }) => files.size > 1) || hasVariants,
    report: !!useReport(),
    changes: useHasChanges(),
  };
  const isShared = useIsShared();
  const tabs = (Object.keys(VIEWS) as Tab[]).filter(
    (tab) => (offered[tab] ?? true) && (!isShared || NEED_NO_RUN.includes(tab)),
  );
  const current = usePanels(({ tab }) => (tabs.includes(tab) ? tab : tabs[0]!));
  const View = VIEWS[current];
  return (
    <Tabs.Root className="pane bottom-panel" value={current} onValueChange={(tab) => showTab(tab as Tab)}>
      <div className="tab-bar">
        <Tabs.List aria-label={t("tabs.label")}>
          {tabs.map((tab) => (
            <Tabs.Trigger key={tab} value={tab} onClick={clickHandler(() => expandPanel("bottom"))}>
              {t(`tabs.${tab}`)}
              {tab === "problems" && <ProblemBadge />}
              {tab === "scenarios" && <FailureBadge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <div className="tab-tools">
          {current === "timeline" ? <TimelineTools /> : <Tools tab={current} />}
          <HelpLink topic={TAB_TOPICS[current]} />
        </div>
      </div>
      <Tabs.Content className="tab-view" value={current} tabIndex={-1}>
        <View />
      </Tabs.Content>
    </Tabs.Root>
  );
}
