// The side panel is wider while the arena is in it.

import { defaultSize, panelRefs } from "../../ui/panels.ts";
import { useStage } from "../run/staging.ts";

const SHARE_OF_WINDOW = 0.29;

export function rightPanelWidth({ cast } = useStage.getState()): number {
  return Math.max(defaultSize("right"), cast ? Math.round(window.innerWidth * SHARE_OF_WINDOW) : 0);
}

/** Resizes before the canvas fits a newly opened graph. A width that the user has chosen is left alone. */
export function makeRoomForArena(): () => void {
  return useStage.subscribe((now, before) => {
    const panel = panelRefs.right.current;
    const [from, to] = [rightPanelWidth(before), rightPanelWidth(now)];
    if (panel && from !== to && Math.abs(panel.getSize().inPixels - from) < 3) panel.resize(to);
  });
}
