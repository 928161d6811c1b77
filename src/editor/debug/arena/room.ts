// The side panel is wider while the arena is in it.

import { defaultSize, panelRefs } from "../../ui/panels.ts";
import { session, useSession } from "../run/current.ts";

const SHARE_OF_WINDOW = 0.29;

export function rightPanelWidth({ cast } = session.state.stage): number {
  return Math.max(defaultSize("right"), cast ? Math.round(window.innerWidth * SHARE_OF_WINDOW) : 0);
}

/** Resizes before the canvas fits a newly opened graph. A width that the user has chosen is left alone. */
export function makeRoomForArena(): () => void {
  return useSession.subscribe(({ stage: now }, { stage: before }) => {
    if (now === before) return;
    const panel = panelRefs.right.current;
    const [from, to] = [rightPanelWidth(before), rightPanelWidth(now)];
    if (panel && from !== to && Math.abs(panel.getSize().inPixels - from) < 3) panel.resize(to);
  });
}
