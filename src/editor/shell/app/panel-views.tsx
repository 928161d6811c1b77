// What each panel shows, and when there is anything for it to show.
import { Maximize2, Minimize2 } from "lucide-react";
import { type ComponentType, type ReactNode, useMemo } from "react";
import { Canvas } from "../../authoring/canvas/Canvas.tsx";
import { Inspector } from "../../authoring/inspector/Inspector.tsx";
import { Outline } from "../../authoring/outline/Outline.tsx";
import { SharedPage, UsedBy } from "../../authoring/shared/SharedPage.tsx";
import { SheetTools } from "../../authoring/sheet/SheetTools.tsx";
import { TuningSheet } from "../../authoring/sheet/TuningSheet.tsx";
import { ArenaPanel, ArenaTools, ScenePanel } from "../../debug/arena/ArenaPanel.tsx";
import { useSceneEditing } from "../../debug/arena/editing.ts";
import { Breakpoints } from "../../debug/breakpoints/Breakpoints.tsx";
import { Balance } from "../../debug/checker/Balance.tsx";
import { Controls } from "../../debug/controls/Controls.tsx";
import { GamesPanel } from "../../debug/live/GamesPanel.tsx";
import { LiveBar } from "../../debug/live/LiveBar.tsx";
import { useSession } from "../../debug/run/current.ts";
import { FailureBadge, Scenarios } from "../../debug/scenarios/Scenarios.tsx";
import { Conditions } from "../../debug/tabs/Conditions.tsx";
import { Log } from "../../debug/tabs/Log.tsx";
import { Problems } from "../../debug/tabs/Problems.tsx";
import { VariantTable } from "../../debug/tabs/VariantTable.tsx";
import { Timeline } from "../../debug/timeline/Timeline.tsx";
import { TimelineTools } from "../../debug/timeline/TimelineTools.tsx";
import { Why, WhyTools } from "../../debug/why/Why.tsx";
import { Changes, useHasChanges } from "../../project/compare/Changes.tsx";
import { useDocument, useIsShared } from "../../project/document/store.ts";
import { FilesPanel } from "../../project/files/FilesPanel.tsx";
import { ReportView } from "../../project/import/ReportView.tsx";
import { useReport } from "../../project/import/store.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { type TextKey, t } from "../../text/text.ts";
import { PANELS, type Panel } from "../../ui/arrangements.ts";
import { IconButton } from "../../ui/Button.tsx";
import { isMaximised, toggleMaximised, useDock } from "../../ui/panels.ts";
import { panelCommands } from "../commands/general-commands.ts";
import { shortcutLabel } from "../commands/shortcuts.ts";
import { PanelBoundary } from "../panels/PanelBoundary.tsx";
import { CanvasMenu } from "./CanvasMenu.tsx";
import { Hint } from "./Hint.tsx";
import { ConditionTools, LogTools, ProblemBadge } from "./ListTools.tsx";
import { PathBar } from "./PathBar.tsx";

export function MaximiseButton({ panel }: { panel: Panel }): ReactNode {
  const fillsWindow = useDock((dock) => isMaximised(panel, dock));
  return (
    <IconButton
      small
      data-maximise
      icon={fillsWindow ? Minimize2 : Maximize2}
      label={t(fillsWindow ? "panel.restore" : "panel.maximise")}
      shortcut={shortcutLabel(panelCommands.maximise)}
      onClick={() => toggleMaximised(panel)}
    />
  );
}

function Stage(): ReactNode {
  const isShared = useIsShared();
  return (
    <>
      <PanelBoundary>
        <LiveBar />
        {!isShared && (
          <PathBar>
            <Hint />
            <MaximiseButton panel="canvas" />
          </PathBar>
        )}
      </PanelBoundary>
      <main className="stage">
        {isShared ? (
          <SharedPage />
        ) : (
          <Canvas>
            <CanvasMenu />
          </Canvas>
        )}
      </main>
    </>
  );
}

interface PanelView {
  title: TextKey;
  View: ComponentType;
  /** Beside the tabs, while it is displayed. */
  Tools?: ComponentType;
  /** On its tab. */
  Badge?: ComponentType;
  /** A landmark for screen readers. */
  isNavigation?: true;
}

export const PANEL_VIEWS: Record<Panel, PanelView> = {
  outline: { title: "outline.label", View: Outline, isNavigation: true },
  files: { title: "files.label", View: FilesPanel, isNavigation: true },
  live: { title: "live.label", View: GamesPanel, isNavigation: true },
  controls: { title: "tabs.controls", View: Controls },
  canvas: { title: "menu.canvas", View: Stage },
  timeline: { title: "tabs.timeline", View: Timeline, Tools: TimelineTools },
  conditions: { title: "tabs.conditions", View: Conditions, Tools: ConditionTools },
  log: { title: "tabs.log", View: Log, Tools: LogTools },
  breakpoints: { title: "tabs.breakpoints", View: Breakpoints },
  scenarios: { title: "tabs.scenarios", View: Scenarios, Badge: FailureBadge },
  problems: { title: "tabs.problems", View: Problems, Badge: ProblemBadge },
  balance: { title: "tabs.balance", View: Balance },
  variants: { title: "tabs.variants", View: VariantTable },
  sheet: { title: "tabs.sheet", View: TuningSheet, Tools: SheetTools },
  changes: { title: "tabs.changes", View: Changes },
  report: { title: "tabs.report", View: ReportView },
  arena: { title: "arena.title", View: ArenaPanel, Tools: ArenaTools },
  inspector: { title: "inspector.label", View: Inspector },
  scene: { title: "tabs.scene", View: ScenePanel },
  usedBy: { title: "shared.usedBy", View: UsedBy },
  why: { title: "why.region", View: Why, Tools: WhyTools },
};

/** A shared file has nothing to draw or to run. */
const FOR_SHARED_FILES: readonly Panel[] = ["files", "live", "canvas", "problems", "sheet", "changes", "usedBy"];

/** The panels that have a use for the open file. */
export function useOfferedPanels(): ReadonlySet<string> {
  const isShared = useIsShared();
  const hasVariants = useDocument((state) => state.file.variants !== undefined);
  const hasCast = useSession(({ stage }) => stage.cast !== undefined);
  const offered: Partial<Record<Panel, boolean>> = {
    variants: hasVariants,
    sheet: useWorkspace(({ files }) => files.size > 1) || hasVariants,
    report: !!useReport(),
    changes: useHasChanges(),
    arena: useSession(({ can, stage }) => can.simulate && (hasCast || stage.problems.length > 0)),
    scene: useSceneEditing((editing) => editing.isEditing) && hasCast,
    usedBy: isShared,
  };
  const names = (isShared ? FOR_SHARED_FILES : PANELS).filter((panel) => offered[panel] ?? true).join();
  return useMemo(() => new Set(names.split(",")), [names]);
}
