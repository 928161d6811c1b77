// The panels, docked as the current arrangement has them.
import "./Dock.css";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import {
  type DisableDropArgs,
  type KeyboardMoveAnnouncementArgs,
  Separator,
  type TabNode,
  type TabRenderProps,
  useParentTabset,
  useParentTabsetState,
  useWorkspaceRef,
  Workspace,
  type WorkspaceChangedMeta,
  type WorkspaceModel,
} from "react-resizable-panels";
import { own } from "../../../compiler/graph/values.ts";
import { t } from "../../text/text.ts";
import type { Arrangement, Panel } from "../../ui/arrangements.ts";
import { IconButton } from "../../ui/Button.tsx";
import {
  CANVAS,
  keepPanels,
  mapNodes,
  panelsOf,
  restorePanels,
  selectedIn,
  type Tabset,
  tabsetOf,
  withUniqueIds,
  withWholeSplits,
} from "../../ui/dock-model.ts";
import { currentArrangement, rearrange, useDock } from "../../ui/panels.ts";
import { HelpLink } from "../help/HelpLink.tsx";
import { TAB_TOPICS, type Topic } from "../help/topics.ts";
import { PanelBoundary } from "../panels/PanelBoundary.tsx";
import { FILTERED, ListFilter } from "./ListTools.tsx";
import { MaximiseButton, PANEL_VIEWS, useOfferedPanels } from "./panel-views.tsx";

type Model = WorkspaceModel<null, never>;
type DockTab = TabNode<null>;

const titleOf = ({ id }: DockTab): string => t(PANEL_VIEWS[id as Panel].title);
const holdsCanvas = (tabset: Tabset | undefined): boolean => !!tabset && panelsOf(tabset).includes(CANVAS);

function displayed({ root, hidden, maximised }: Arrangement, offered: ReadonlySet<string>): Model {
  const kept = keepPanels(root, (panel) => offered.has(panel) && !hidden.includes(panel))!;
  return {
    version: 1,
    maximizedTabsetId: maximised,
    root: mapNodes(kept, (node) =>
      node.type === "split"
        ? node
        : {
            ...node,
            collapsible: !holdsCanvas(node),
            tabs: node.tabs.map(({ id }) => ({ id, data: null, disableClose: true, disableDrag: id === CANVAS })),
          },
    ),
  };
}

function remember({ root, maximizedTabsetId }: Model, { reason }: WorkspaceChangedMeta): void {
  if (reason === "set-model") return;
  rearrange({
    root: withUniqueIds(restorePanels(withWholeSplits(root), currentArrangement().root)),
    maximised: maximizedTabsetId,
  });
}

/** Panels dock beside the canvas, never over it. */
function coversCanvas({ target }: DisableDropArgs<null, never>): boolean {
  if ("edge" in target || ("region" in target && target.region !== "center")) return false;
  return target.tabsetId === tabsetOf(currentArrangement().root, CANVAS)!.id;
}

function announce({ type, tab, target, targetTabset }: KeyboardMoveAnnouncementArgs<null, never>): string {
  if (!target || type === "start" || type === "cancel")
    return t(type === "cancel" ? "panel.move.cancel" : "panel.move.start", { name: titleOf(tab) });
  const where = "edge" in target ? target.edge : "region" in target ? target.region : "center";
  const other = targetTabset?.tabs.map(titleOf).join(", ") ?? t("panel.move.all");
  const place = t(`panel.move.${where}`, { other });
  return type === "drop" ? t("panel.move.drop", { name: titleOf(tab), place }) : place;
}

function Tab({ tab, onClick, onKeyDown, ...props }: TabRenderProps & { tab: DockTab }): ReactNode {
  const { isCollapsed, selectedTabId } = useParentTabsetState()!;
  const { Badge } = PANEL_VIEWS[tab.id as Panel];
  // The library would collapse a panel whose tab is clicked again, and take Space from Play.
  const isOpen = selectedTabId === tab.id && !isCollapsed;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its role is among the props.
    <div
      {...props}
      onClick={isOpen ? undefined : onClick}
      onKeyDown={(event) => event.key !== " " && onKeyDown?.(event)}
    >
      {titleOf(tab)}
      {Badge && <Badge />}
    </div>
  );
}

function Toolbar({ tabset }: { tabset: Tabset }): ReactNode {
  const { isCollapsed, isCollapsible, isMaximized } = useParentTabsetState()!;
  const { collapse, expand } = useParentTabset()!;
  if (holdsCanvas(tabset)) return null;
  const panel = selectedIn(tabset) as Panel;
  const { Tools, title } = PANEL_VIEWS[panel];
  const topic = own<Topic>(TAB_TOPICS, panel);
  return (
    <>
      {(!isCollapsed || isMaximized) && (
        <PanelBoundary>
          {FILTERED.includes(panel) && <ListFilter />}
          {Tools && <Tools />}
          {topic && <HelpLink topic={topic} />}
          <MaximiseButton panel={panel} />
        </PanelBoundary>
      )}
      {isCollapsible && !isMaximized && (
        <IconButton
          small
          icon={isCollapsed ? ChevronUp : ChevronDown}
          label={t(isCollapsed ? "panel.expand" : "panel.collapse", { name: t(title) })}
          onClick={isCollapsed ? expand : collapse}
        />
      )}
    </>
  );
}

function Content({ id }: { id: string }): ReactNode {
  const { View, title, isNavigation } = PANEL_VIEWS[id as Panel];
  // A panel that has lost its use leaves the dock only after this has been drawn.
  if (!useOfferedPanels().has(id)) return null;
  const Pane = isNavigation ? "nav" : "div";
  return (
    <Pane className="pane" data-panel-name={id} aria-label={isNavigation && t(title)}>
      <PanelBoundary>
        <View />
      </PanelBoundary>
    </Pane>
  );
}

const CLASS_NAMES = {
  tabset: (tabset: Tabset) => (holdsCanvas(tabset) ? "tabset tabset-of-canvas" : "tabset"),
  header: "tab-bar",
  toolbar: "tab-tools",
  dropIndicator: "drop-indicator",
  dragPreview: "drag-preview",
};

/** Defined once, since a new function would draw every panel again. */
const BEHAVIOUR = {
  classNames: CLASS_NAMES,
  renderTabContent: ({ id }: DockTab) => <Content id={id} />,
  renderTab: (tab: DockTab, props: TabRenderProps) => <Tab tab={tab} {...props} />,
  renderTabsetToolbar: (tabset: Tabset) => <Toolbar tabset={tabset} />,
  renderSeparator: () => <Separator className="divider" aria-label={t("panel.resize")} />,
  renderDragPreview: titleOf,
  hiddenTabBehavior: ({ id }: DockTab) => (id === CANVAS ? ("keep-mounted" as const) : ("unmount" as const)),
  getKeyboardMoveAnnouncement: announce,
  disableDrop: coversCanvas,
  onModelChanged: remember,
};

export function Dock(): ReactNode {
  const workspace = useWorkspaceRef<null, never>();
  const arrangement = useDock(currentArrangement);
  const offered = useOfferedPanels();
  const model = useMemo(() => displayed(arrangement, offered), [arrangement, offered]);
  useLayoutEffect(() => void workspace.current?.setModel(model), [model, workspace]);
  return (
    <div className="dock">
      <Workspace
        {...BEHAVIOUR}
        workspaceRef={workspace}
        defaultModel={model}
        tabsetMinHeight="64px"
        tabsetMinWidth="190px"
      />
    </div>
  );
}
