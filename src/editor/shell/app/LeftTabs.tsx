import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { Outline } from "../../authoring/outline/Outline.tsx";
import { GamesPanel } from "../../debug/live/GamesPanel.tsx";
import { useIsShared } from "../../project/document/store.ts";
import { FilesPanel } from "../../project/files/FilesPanel.tsx";
import { t } from "../../text/text.ts";
import { type LeftTab, showLeftTab, useLeftTab } from "../../ui/panels.ts";
import { CommandButton } from "../commands/CommandControls.tsx";
import { paletteCommands } from "../palette/commands.ts";
import { PanelBoundary } from "../panels/PanelBoundary.tsx";

const VIEWS: [LeftTab, () => ReactNode][] = [
  ["outline", Outline],
  ["files", FilesPanel],
  ["live", GamesPanel],
];

export function LeftTabs(): ReactNode {
  const isShared = useIsShared();
  const views = VIEWS.filter(([tab]) => !isShared || tab !== "outline");
  const shown = useLeftTab(({ tab }) => (isShared && tab === "outline" ? "files" : tab));
  return (
    <Tabs.Root asChild value={shown} onValueChange={(tab) => showLeftTab(tab as LeftTab)}>
      <nav className="pane" aria-label={t(`${shown}.label`)}>
        <div className="tab-bar">
          <Tabs.List>
            {views.map(([tab]) => (
              <Tabs.Trigger key={tab} value={tab}>
                {t(`${tab}.label`)}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <CommandButton command={paletteCommands.search} />
          <CommandButton command={paletteCommands.palette} />
        </div>
        {views.map(([tab, View]) => (
          <Tabs.Content
            key={tab}
            value={tab}
            className="tab-view"
            tabIndex={-1}
            style={{ display: tab === shown ? undefined : "none" }}
          >
            <PanelBoundary>
              <View />
            </PanelBoundary>
          </Tabs.Content>
        ))}
      </nav>
    </Tabs.Root>
  );
}
