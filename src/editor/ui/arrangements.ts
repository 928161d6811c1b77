// The panels, and the two ways in which they are arranged until the user moves them.
import { normalizeWorkspaceModel } from "react-resizable-panels";
import {
  CANVAS,
  changeTabsets,
  type DockNode,
  mapNodes,
  panelsOf,
  restorePanels,
  tabsetOf,
  withUniqueIds,
  withWholeSplits,
} from "./dock-model.ts";
import { readPreference } from "./preferences.ts";

const LISTS = ["outline", "files", "live"] as const;
const BOTTOM = [
  "timeline",
  "conditions",
  "log",
  "breakpoints",
  "scenarios",
  "problems",
  "balance",
  "variants",
  "sheet",
  "changes",
  "report",
] as const;
export const PANELS = [
  ...LISTS,
  "controls",
  CANVAS,
  ...BOTTOM,
  "arena",
  "inspector",
  "scene",
  "usedBy",
  "why",
] as const;

export type Panel = (typeof PANELS)[number];
export const ARRANGEMENTS = ["draw", "debug"] as const;
export type ArrangementName = (typeof ARRANGEMENTS)[number];

export interface Arrangement {
  root: DockNode;
  /** The panels of the sides that have been put away. */
  hidden: string[];
  /** The tab set that fills the window. */
  maximised?: string;
}

function tabset(id: string, size: number, panels: readonly Panel[], collapsed = false): DockNode {
  const tabs = panels.map((panel) => ({ id: panel, data: null }));
  // The left has only lists, and the rest need the width of a form.
  const minWidth = id === "lists" || id === "run" ? undefined : "260px";
  const minHeight = panels.includes("arena") ? "150px" : undefined;
  return { type: "tabset", id, size, collapsed, collapsible: !panels.includes(CANVAS), minWidth, minHeight, tabs };
}

function column(id: string, size: number, ...children: DockNode[]): DockNode {
  return { type: "split", id, size, orientation: "vertical", children };
}

export function defaultArrangement(name: ArrangementName): Arrangement {
  const isDraw = name === "draw";
  const left = column("left", 14.9, tabset("lists", 40, LISTS), tabset("run", 60, ["controls"]));
  const middle = column(
    "middle",
    isDraw ? 64.2 : 50.6,
    tabset("stage", 72, [CANVAS]),
    tabset("bottom", 28, BOTTOM, isDraw),
  );
  const right = isDraw
    ? column(
        "right",
        20.9,
        tabset("world", 25, ["arena"]),
        tabset("forms", 44, ["inspector", "scene", "usedBy"]),
        tabset("reasons", 31, ["why"], true),
      )
    : column(
        "right",
        34.5,
        tabset("world", 55, ["arena", "inspector", "usedBy"]),
        tabset("reasons", 45, ["why", "scene"]),
      );
  return { root: { type: "split", id: "all", orientation: "horizontal", children: [left, middle, right] }, hidden: [] };
}

/** What was stored, without panels that do not exist and with those that it lacks. If it is damaged, the default. */
export function readArrangement(name: ArrangementName, stored: Partial<Arrangement> | undefined): Arrangement {
  const usual = defaultArrangement(name);
  const model = normalizeWorkspaceModel<null, never>(
    { version: 1, root: stored?.root, maximizedTabsetId: stored?.maximised },
    { mapTab: (tab) => (PANELS.includes(tab.id as Panel) ? tab : null) },
  );
  if (!model || !tabsetOf(model.root, CANVAS)) return usual;
  return {
    root: withUniqueIds(restorePanels(withWholeSplits(model.root), usual.root)),
    hidden: Array.isArray(stored?.hidden) ? stored.hidden.filter((panel) => panel !== CANVAS) : [],
    maximised: model.maximizedTabsetId,
  };
}

/** Draw, with the sizes and tabs that version 1.0 stored, whose splits had the same names. */
export function firstArrangement(): Arrangement {
  const { columns, rows, "left-rows": lists } = readPreference<Record<string, Record<string, number>>>("layouts");
  const sizes: Record<string, unknown> = { ...columns, ...rows, lists: lists?.lists, run: lists?.controls };
  const usual = defaultArrangement("draw");
  // A side that was collapsed had no width.
  const closed = (["left", "right"] as const).filter((side) => sizes[side] === 0);
  if (closed.length > 0) for (const id of ["left", "middle", "right"]) delete sizes[id];
  const widths = readPreference<Record<string, number>>("open-sizes");
  for (const side of closed)
    if (Number(widths[side]) > 0) sizes[side] = Math.min(40, (100 * widths[side]!) / innerWidth);
  if (Number(sizes.bottom) < 10) for (const id of ["stage", "bottom"]) delete sizes[id];
  const hidden: string[] = [];
  let root = mapNodes(usual.root, (node) => {
    const size = sizes[node.id];
    if (closed.includes(node.id as "left")) hidden.push(...panelsOf(node));
    return typeof size === "number" && size > 0 ? { ...node, size } : node;
  });
  for (const { tab } of [readPreference<{ tab: string }>("panels"), readPreference<{ tab: string }>("left-tab")]) {
    if (tab && tab !== "timeline") root = changeTabsets(root, [tab], { selectedId: tab, collapsed: false });
  }
  if (readPreference<{ isFolded: boolean }>("arena").isFolded)
    root = changeTabsets(root, ["arena"], { collapsed: true });
  if (readPreference<{ open: boolean }>("why").open) root = changeTabsets(root, ["why"], { collapsed: false });
  return { root, hidden };
}
