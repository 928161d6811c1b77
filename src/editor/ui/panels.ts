import { createRef, type RefObject } from "react";
import type { Layout, LayoutStorage, PanelImperativeHandle } from "react-resizable-panels";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { remembered } from "./preferences.ts";

export type Side = "left" | "bottom" | "right";
export type Tab =
  | "timeline"
  | "conditions"
  | "log"
  | "breakpoints"
  | "scenarios"
  | "problems"
  | "balance"
  | "variants"
  | "sheet"
  | "report"
  | "changes";

export const panelRefs: Record<Side, RefObject<PanelImperativeHandle | null>> = {
  left: createRef(),
  bottom: createRef(),
  right: createRef(),
};

export const usePanels = create<{ tab: Tab; hintDismissed: boolean }>()(
  persist(() => ({ tab: "timeline" as Tab, hintDismissed: false as boolean }), remembered("panels")),
);

/** The size in pixels that each panel had when it was last hidden. The layout forgets it at a reload. */
const useOpenSizes = create<Partial<Record<Side, number>>>()(persist(() => ({}), remembered("open-sizes")));

const useLayouts = create<Partial<Record<string, Layout>>>()(persist(() => ({}), remembered("layouts")));

/** Keeps one split's layout with the other preferences. The library's own record would have no version. */
export function layoutStorage(id: string): LayoutStorage {
  return {
    getItem: () => JSON.stringify(useLayouts.getState()[id]) ?? null,
    setItem: (_key, text) => useLayouts.setState({ [id]: JSON.parse(text) }),
  };
}

export function defaultSize(side: Side): number {
  const roomy = window.innerWidth >= 1600;
  return (roomy ? { left: 280, bottom: 224, right: 340 } : { left: 232, bottom: 184, right: 284 })[side];
}

export function expandPanel(side: Side): void {
  const panel = panelRefs[side].current;
  if (panel?.isCollapsed()) panel.resize(useOpenSizes.getState()[side] ?? defaultSize(side));
}

export function togglePanel(side: Side): void {
  const panel = panelRefs[side].current;
  if (!panel || panel.isCollapsed()) expandPanel(side);
  else {
    useOpenSizes.setState({ [side]: panel.getSize().inPixels });
    panel.collapse();
  }
}

export type LeftTab = "outline" | "files" | "live";

export const useLeftTab = create<{ tab: LeftTab }>()(
  persist(() => ({ tab: "outline" as LeftTab }), remembered("left-tab")),
);

export function showLeftTab(tab: LeftTab): void {
  useLeftTab.setState({ tab });
  expandPanel("left");
}

export function showTab(tab: Tab): void {
  usePanels.setState({ tab });
  expandPanel("bottom");
}
