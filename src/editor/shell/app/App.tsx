import "./App.css";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { Group, type GroupProps, Panel, type PanelProps, Separator, useDefaultLayout } from "react-resizable-panels";
import { Canvas } from "../../authoring/canvas/Canvas.tsx";
import { Inspector } from "../../authoring/inspector/Inspector.tsx";
import { ShareDialog } from "../../authoring/shared/ShareDialog.tsx";
import { SharedPage, UsedBy } from "../../authoring/shared/SharedPage.tsx";
import { rightPanelWidth, WithArena } from "../../debug/arena/ArenaPanel.tsx";
import { Controls } from "../../debug/controls/Controls.tsx";
import { LiveBar } from "../../debug/live/LiveBar.tsx";
import { BuildDialog } from "../../project/build/BuildDialog.tsx";
import { useIsShared } from "../../project/document/store.ts";
import { DropZone } from "../../project/files/DropZone.tsx";
import { EncodingDialog } from "../../project/files/EncodingDialog.tsx";
import { SaveBanners } from "../../project/files/SaveState.tsx";
import { Gallery } from "../../project/gallery/Gallery.tsx";
import { useLocale } from "../../text/language.ts";
import { t } from "../../text/text.ts";
import { defaultSize, layoutStorage, panelRefs, type Side } from "../../ui/panels.ts";
import { Overlays } from "../palette/Overlays.tsx";
import { PanelBoundary } from "../panels/PanelBoundary.tsx";
import { COMMANDS } from "./all-commands.ts";
import { BottomPanel } from "./BottomPanel.tsx";
import { CanvasMenu } from "./CanvasMenu.tsx";
import { Hint } from "./Hint.tsx";
import { LeftTabs } from "./LeftTabs.tsx";
import { NoticeView } from "./NoticeView.tsx";
import { PathBar } from "./PathBar.tsx";
import { TopBar } from "./TopBar.tsx";

/** The row of tabs stays in sight when the bottom panel is collapsed. */
const TABS_HEIGHT = 32;

function Split({ id, ...rest }: GroupProps & { id: string }): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, storage: layoutStorage(id) });
  return <Group id={id} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged} {...rest} />;
}

function SidePanel({ side, ...rest }: PanelProps & { side: Side }): ReactNode {
  return (
    <Panel
      id={side}
      panelRef={panelRefs[side]}
      defaultSize={defaultSize(side)}
      collapsible
      groupResizeBehavior="preserve-pixel-size"
      className="pane"
      {...rest}
    />
  );
}

function Divider(): ReactNode {
  return <Separator className="divider" aria-label={t("panel.resize")} />;
}

export function App(): ReactNode {
  // Text is looked up while rendering, so another language starts the views afresh. The work is in the stores.
  const locale = useLocale();
  const isShared = useIsShared();
  return (
    <Tooltip.Provider key={locale} delayDuration={400} disableHoverableContent>
      <div className="app">
        <PanelBoundary>
          <TopBar />
        </PanelBoundary>
        <Split id="columns" className="app-body">
          <SidePanel side="left" minSize={190} maxSize={480}>
            <Split id="left-rows" orientation="vertical">
              <Panel id="lists" className="pane" defaultSize="42%" minSize={120}>
                <LeftTabs />
              </Panel>
              <Divider />
              <Panel id="controls" className="pane" minSize={96}>
                <PanelBoundary>{!isShared && <Controls />}</PanelBoundary>
              </Panel>
            </Split>
          </SidePanel>
          <Divider />
          <Panel id="middle" minSize={280}>
            <Split id="rows" orientation="vertical">
              <Panel id="stage" className="pane" minSize={140}>
                <PanelBoundary>
                  <SaveBanners />
                  <LiveBar />
                  {!isShared && <PathBar />}
                </PanelBoundary>
                <main className="stage">
                  <PanelBoundary>
                    {isShared ? (
                      <SharedPage />
                    ) : (
                      <Canvas>
                        <CanvasMenu />
                      </Canvas>
                    )}
                  </PanelBoundary>
                </main>
                <Hint />
              </Panel>
              <Divider />
              <SidePanel side="bottom" minSize={96} collapsedSize={TABS_HEIGHT}>
                <PanelBoundary>
                  <BottomPanel />
                </PanelBoundary>
              </SidePanel>
            </Split>
          </Panel>
          <Divider />
          <SidePanel side="right" defaultSize={rightPanelWidth()} minSize={260} maxSize={800}>
            {isShared ? (
              <UsedBy />
            ) : (
              <WithArena>
                <Inspector />
              </WithArena>
            )}
          </SidePanel>
        </Split>
        <PanelBoundary>
          <Overlays commands={COMMANDS} />
          <Gallery />
          <ShareDialog />
          <EncodingDialog />
          <BuildDialog />
        </PanelBoundary>
        <NoticeView />
        <DropZone />
      </div>
    </Tooltip.Provider>
  );
}
