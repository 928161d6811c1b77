// Pure changes to the tree of splits and tab sets that the panels dock in.
// An arrangement holds every panel, so that one which is absent for a while, such as the arena, comes back to its place.
import type { SplitNode, TabsetNode, WorkspaceNode } from "react-resizable-panels";

export type DockNode = WorkspaceNode<null, never>;
export type Tabset = TabsetNode<null, never>;
type Split = SplitNode<null, never>;
export type Side = "left" | "bottom" | "right";

export const CANVAS = "canvas";

export const tabsetsOf = (node: DockNode): Tabset[] =>
  node.type === "tabset" ? [node] : node.children.flatMap(tabsetsOf);

export const panelsOf = (node: DockNode): string[] => tabsetsOf(node).flatMap(({ tabs }) => tabs.map(({ id }) => id));

const holds = (node: DockNode, panel: string): boolean => panelsOf(node).includes(panel);

export const tabsetOf = (root: DockNode, panel: string): Tabset | undefined =>
  tabsetsOf(root).find((tabset) => holds(tabset, panel));

export const selectedIn = ({ selectedId, tabs }: Tabset): string | undefined => selectedId ?? tabs[0]?.id;

/** In percent of its split. */
const sizeOf = ({ size }: DockNode): number => (typeof size === "number" ? size : 50);

const totalSize = (nodes: readonly DockNode[]): number => nodes.reduce((sum, node) => sum + sizeOf(node), 0);
const isOpen = (node: DockNode): boolean => node.type === "split" || !node.collapsed;

export function mapNodes(node: DockNode, change: (node: DockNode) => DockNode): DockNode {
  return change(
    node.type === "tabset" ? node : { ...node, children: node.children.map((child) => mapNodes(child, change)) },
  );
}

export function changeTabsets(root: DockNode, panels: readonly string[], changes: Partial<Tabset>): DockNode {
  return mapNodes(root, (node) =>
    node.type === "tabset" && panels.some((panel) => holds(node, panel)) ? { ...node, ...changes } : node,
  );
}

/** The library leaves collapsed tab sets out of a split's 100%. Here they count, so that expanding one changes no size. */
export function withWholeSplits(root: DockNode): DockNode {
  return mapNodes(root, (node) => {
    if (node.type === "tabset") return node;
    const open = node.children.filter(isOpen);
    const room = 100 - totalSize(node.children.filter((child) => !isOpen(child)));
    const scale = Math.max(10, room) / totalSize(open);
    const children = node.children.map((child) => (isOpen(child) ? { ...child, size: sizeOf(child) * scale } : child));
    return { ...node, children };
  });
}

/** Gives room to the canvas or else to the largest of some siblings, or takes it from there, so that the others keep their size. */
function withSlack(siblings: DockNode[], amount: number): DockNode[] {
  const elastic = siblings.find((node) => holds(node, CANVAS)) ?? siblings.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
  if (elastic && sizeOf(elastic) + amount >= 10)
    return siblings.map((node) => (node === elastic ? { ...node, size: sizeOf(node) + amount } : node));
  const total = totalSize(siblings);
  return siblings.map((node) => ({ ...node, size: sizeOf(node) * Math.max(0.1, 1 + amount / total) }));
}

/** The tree with only some of its panels. */
export function keepPanels(node: DockNode, keeps: (panel: string) => boolean): DockNode | undefined {
  if (node.type === "tabset") {
    const tabs = node.tabs.filter(({ id }) => keeps(id));
    const selectedId = (tabs.find(({ id }) => id === node.selectedId) ?? tabs[0])?.id;
    return selectedId === undefined ? undefined : { ...node, tabs, selectedId };
  }
  const children = node.children.flatMap((child) => keepPanels(child, keeps) ?? []);
  if (children.length < 2) return children[0] && { ...children[0], size: node.size };
  const freed = 100 - totalSize(children);
  return { ...node, children: withSlack(children, freed) };
}

function smallestHolding(node: DockNode, panels: readonly string[]): DockNode {
  const inner = node.type === "split" && node.children.find((child) => panels.every((panel) => holds(child, panel)));
  return inner ? smallestHolding(inner, panels) : node;
}

/** Puts a node before or after another, along the direction of the split that it was in. */
function insertBeside(within: DockNode, anchor: DockNode, node: DockNode, split: Split, isAfter: boolean): DockNode {
  if (within.type === "split" && within.orientation === split.orientation) {
    const place = within.children.indexOf(anchor);
    if (within === anchor || place >= 0) {
      const children = withSlack(within.children, -sizeOf(node));
      children.splice(within === anchor ? (isAfter ? children.length : 0) : place + Number(isAfter), 0, node);
      return { ...within, children };
    }
  }
  if (within === anchor) {
    const rest = { ...anchor, size: Math.max(10, 100 - sizeOf(node)) };
    return { ...split, size: anchor.size, children: isAfter ? [rest, node] : [node, rest] };
  }
  if (within.type === "tabset") return within;
  return { ...within, children: within.children.map((child) => insertBeside(child, anchor, node, split, isAfter)) };
}

function restoreTabs(root: DockNode, former: Tabset): DockNode {
  const absent = former.tabs.filter(({ id }) => !holds(root, id));
  const companion = former.tabs.find(({ id }) => holds(root, id))!;
  const home = tabsetsOf(root).find(({ id }) => id === former.id) ?? tabsetOf(root, companion.id)!;
  const tabs = [...home.tabs];
  for (const tab of absent) tabs.splice(former.tabs.indexOf(tab), 0, tab);
  // The first tab only stood in for a selected one that was absent.
  const stoodIn = selectedIn(home) === companion.id && absent.some(({ id }) => id === former.selectedId);
  return changeTabsets(root, panelsOf(home), { tabs, selectedId: stoodIn ? former.selectedId : selectedIn(home) });
}

/** Adds the panels that `former` has and `root` lacks, each beside what it was next to. The two share a panel at least. */
export function restorePanels(root: DockNode, former: DockNode): DockNode {
  if (panelsOf(former).every((panel) => holds(root, panel))) return root;
  if (former.type === "tabset") return restoreTabs(root, former);
  const isPresent = (node: DockNode): boolean => panelsOf(node).some((panel) => holds(root, panel));
  const first = former.children.findIndex(isPresent);
  let result = former.children.filter(isPresent).reduce(restorePanels, root);
  const putBack = (place: number, neighbour: number): void => {
    const anchor = smallestHolding(result, panelsOf(former.children[neighbour]!));
    result = insertBeside(result, anchor, former.children[place]!, former, place > neighbour);
  };
  for (let place = first - 1; place >= 0; place--) putBack(place, place + 1);
  for (let place = first + 1; place < former.children.length; place++)
    if (!isPresent(former.children[place]!)) putBack(place, place - 1);
  return result;
}

/** The tree with an id of its own for each node, which putting panels back may have repeated. */
export function withUniqueIds(root: DockNode): DockNode {
  const taken = new Set<string>();
  return mapNodes(root, (node) => {
    let { id } = node;
    while (taken.has(id)) id += "+";
    taken.add(id);
    return { ...node, id };
  });
}

/** The panels on one side of the canvas. */
export function panelsAt(node: DockNode, side: Side): string[] {
  if (node.type === "tabset") return [];
  const place = node.children.findIndex((child) => holds(child, CANVAS));
  const beside = side === "left" ? node.children.slice(0, place) : node.children.slice(place + 1);
  const isAlong = (node.orientation === "vertical") === (side === "bottom");
  return [...(isAlong ? beside.flatMap(panelsOf) : []), ...panelsAt(node.children[place]!, side)];
}

/** Makes a panel that lies above or below others taller, by and up to a percentage of its split. */
export function heighten(root: DockNode, panel: string, by: number, most: number): DockNode {
  return mapNodes(root, (node) => {
    if (node.type === "tabset" || node.orientation !== "vertical") return node;
    const grown = node.children.find((child) => child.type === "tabset" && holds(child, panel));
    const gain = grown ? Math.min(by, most - sizeOf(grown)) : 0;
    if (!grown || gain <= 0) return node;
    const children = withSlack(
      node.children.filter((child) => child !== grown),
      -gain,
    );
    children.splice(node.children.indexOf(grown), 0, { ...grown, size: sizeOf(grown) + gain });
    return { ...node, children };
  });
}
