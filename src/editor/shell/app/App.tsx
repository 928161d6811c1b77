import "./App.css";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { ShareDialog } from "../../authoring/shared/ShareDialog.tsx";
import { BuildDialog } from "../../project/build/BuildDialog.tsx";
import { DropZone } from "../../project/files/DropZone.tsx";
import { EncodingDialog } from "../../project/files/EncodingDialog.tsx";
import { SaveBanners } from "../../project/files/SaveState.tsx";
import { Gallery } from "../../project/gallery/Gallery.tsx";
import { useLocale } from "../../text/language.ts";
import { Overlays } from "../palette/Overlays.tsx";
import { PanelBoundary } from "../panels/PanelBoundary.tsx";
import { COMMANDS } from "./all-commands.ts";
import { Dock } from "./Dock.tsx";
import { NoticeView } from "./NoticeView.tsx";
import { TopBar } from "./TopBar.tsx";

export function App(): ReactNode {
  // Text is looked up while rendering, so another language starts the views afresh. The work is in the stores.
  const locale = useLocale();
  return (
    <Tooltip.Provider key={locale} delayDuration={400} disableHoverableContent>
      <div className="app">
        <PanelBoundary>
          <TopBar />
          <SaveBanners />
        </PanelBoundary>
        <Dock />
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
