// Where the panels are, and the ways in which the rest of the editor asks for one.
import { create } from "zustand";
import { persist } from "zustand/middleware";
import {
  type Arrangement,
  type ArrangementName,
  defaultArrangement,
  firstArrangement,
  type Panel,
  readArrangement,
} from "./arrangements.ts";
import { changeTabsets, heighten, panelsAt, type Side, selectedIn, tabsetOf } from "./dock-model.ts";
import { remembered } from "./preferences.ts";

interface DockState extends Record<ArrangementName, Arrangement> {
  current: ArrangementName;
}

function restored(stored: unknown, initial: DockState): DockState {
  if (!stored) return initial;
  const { current, draw, debug } = stored as Partial<DockState>;
  return {
    current: current === "debug" ? current : "draw",
    draw: readArrangement("draw", draw),
    debug: readArrangement("debug", debug),
  };
}

export const useDock = create<DockState>()(
  persist((): DockState => ({ current: "draw", draw: firstArrangement(), debug: defaultArrangement("debug") }), {
    ...remembered<DockState>("dock"),
    merge: restored,
  }),
);

export const currentArrangement = (dock: DockState = useDock.getState()): Arrangement => dock[dock.current];

export function rearrange(changes: Partial<Arrangement>): void {
  useDock.setState((dock) => ({ [dock.current]: { ...currentArrangement(dock), ...changes } }));
}

export function resetArrangement(): void {
  useDock.setState(({ current }) => ({ [current]: defaultArrangement(current) }));
}

export function isShown(panel: Panel, dock: DockState = useDock.getState()): boolean {
  const { root, hidden, maximised } = currentArrangement(dock);
  const tabset = tabsetOf(root, panel)!;
  const isOpen = maximised === undefined ? !tabset.collapsed : maximised === tabset.id;
  return isOpen && selectedIn(tabset) === panel && !hidden.includes(panel);
}

/** Brings a panel into sight, wherever it has been docked. */
export function showTab(panel: Panel): void {
  if (isShown(panel)) return;
  const { root, hidden, maximised } = currentArrangement();
  const side = [panelsAt(root, "left"), panelsAt(root, "right")].find((panels) => panels.includes(panel)) ?? [panel];
  rearrange({
    root: changeTabsets(root, [panel], { selectedId: panel, collapsed: false }),
    hidden: hidden.includes(panel) ? hidden.filter((each) => !side.includes(each)) : hidden,
    maximised: maximised === tabsetOf(root, panel)!.id ? maximised : undefined,
  });
}

/** Collapses a panel that is open and does not share its place with others. Returns whether it did. */
export function collapsePanel(panel: Panel): boolean {
  const { root } = currentArrangement();
  if (!isShown(panel) || tabsetOf(root, panel)!.tabs.length > 1) return false;
  rearrange({ root: changeTabsets(root, [panel], { collapsed: true }) });
  return true;
}

const MOST_OF_HEIGHT = 42;

/** Makes a panel taller by some pixels, while the canvas keeps the larger share. */
export function growPanel(panel: Panel, pixels: number): void {
  // Its split is a little less high than the window.
  const percent = (110 * pixels) / window.innerHeight;
  rearrange({ root: heighten(currentArrangement().root, panel, percent, MOST_OF_HEIGHT) });
}

/** Hides or shows what lies on one side of the canvas. Below it, the row of tabs stays in sight. */
export function toggleSide(side: Side): void {
  const { root, hidden } = currentArrangement();
  const panels = panelsAt(root, side);
  if (side === "bottom") {
    const collapsed = panels.some((panel) => !tabsetOf(root, panel)!.collapsed);
    rearrange({ root: changeTabsets(root, panels, { collapsed }), maximised: undefined });
    return;
  }
  const others = hidden.filter((panel) => !panels.includes(panel));
  rearrange({ hidden: others.length < hidden.length ? others : [...hidden, ...panels], maximised: undefined });
}

export function isMaximised(panel: Panel, dock: DockState = useDock.getState()): boolean {
  const { root, maximised } = currentArrangement(dock);
  return maximised === tabsetOf(root, panel)!.id;
}

export function toggleMaximised(panel: Panel): void {
  rearrange({ maximised: isMaximised(panel) ? undefined : tabsetOf(currentArrangement().root, panel)!.id });
}
