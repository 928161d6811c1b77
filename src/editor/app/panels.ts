import { createRef, type RefObject } from "react";
import type { PanelImperativeHandle } from "react-resizable-panels";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { remembered } from "../ui/preferences.ts";

export type Side = "left" | "bottom" | "right";
export type Tab = "conditions" | "log" | "problems" | "variants";

export const panelRefs: Record<Side, RefObject<PanelImperativeHandle | null>> = {
  left: createRef(),
  bottom: createRef(),
  right: createRef(),
};

export const usePanels = create<{ tab: Tab; hintDismissed: boolean }>()(
  persist(() => ({ tab: "conditions" as Tab, hintDismissed: false as boolean }), remembered("panels")),
);

export function expandPanel(side: Side): void {
  panelRefs[side].current?.expand();
}

export function togglePanel(side: Side): void {
  const panel = panelRefs[side].current;
  if (panel?.isCollapsed()) panel.expand();
  else panel?.collapse();
}

export function showTab(tab: Tab): void {
  usePanels.setState({ tab });
  expandPanel("bottom");
}
