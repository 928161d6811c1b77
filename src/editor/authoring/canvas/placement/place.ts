import type { Changes } from "../../../../analysis/editing/records.ts";
import type { NodeLayout } from "../../../../compiler/graph/types.ts";
import type { LayoutChanges } from "../geometry/layout.ts";
import { type Point, type Size, shift, snapUp, union } from "../geometry/rect.ts";
import { PADDING } from "../geometry/scene.ts";
import { holdsStates, relativeTo, withContents, withFrames } from "../geometry/scene-queries.ts";
import type { Arrow, Box, Scene } from "../geometry/scene-types.ts";
import { type Cluster, placeCluster, type RunElk } from "./cluster.ts";
import { type Packed, pack } from "./pack.ts";

const CLUSTER_GAP = { x: 30, y: 30 };

/** An arrow as the layout of one parent sees it: between the two children that hold its ends. */
interface Link {
  from: Box;
  to: Box;
  label?: Size;
}

interface Plan {
  contents: Map<string | undefined, Box[]>;
  links: Map<string | undefined, Link[]>;
  /** The room that a box needs above and below it, for loops and for arrows to its parent. */
  margins: Map<string, { top: number; bottom: number; width: number }>;
  /** Parents that arrows pass into or out of. */
  crossed: Set<string>;
}

function push<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function planFor(scene: Scene): Plan {
  const plan: Plan = { contents: new Map(), links: new Map(), margins: new Map(), crossed: new Set() };
  for (const box of scene.boxes.values()) if (box.kind !== "tree") push(plan.contents, box.frame, box);
  const reserve = (box: Box, side: "top" | "bottom", { label }: Arrow): void => {
    const margin = plan.margins.get(box.key) ?? { top: 0, bottom: 0, width: 0 };
    margin[side] += snapUp((label?.height ?? 0) + 20);
    margin.width = Math.max(margin.width, snapUp(label?.width ?? 0));
    plan.margins.set(box.key, margin);
  };
  for (const arrow of scene.wires) {
    const [from, to] = [withFrames(scene, arrow.from).reverse(), withFrames(scene, arrow.to).reverse()];
    let depth = 0;
    while (from[depth] && from[depth] === to[depth]) depth++;
    const [a, b] = [from[depth], to[depth]];
    // The root's pill sits above the states, where it does not push the first of them to the end of a chain.
    if (a && b && (a.kind !== "any" || a.frame !== undefined))
      push(plan.links, a.frame, { from: a, to: b, label: arrow.label });
    else if (!a || !b) reserve(a ?? b ?? from.at(-1)!, a || b ? "bottom" : "top", arrow);
    for (const box of [...from.slice(depth, -1), ...to.slice(depth, -1)]) plan.crossed.add(box.key);
  }
  return plan;
}

/** Splits siblings into the groups that arrows join, each in the order of the file. */
function groupsOf(boxes: Box[], links: Link[]): { boxes: Box[]; links: Link[] }[] {
  const neighbours = new Map<Box, Box[]>();
  for (const { from, to } of links) {
    push(neighbours, from, to);
    push(neighbours, to, from);
  }
  const groupOf = new Map<Box, { boxes: Box[]; links: Link[] }>();
  for (const box of boxes) {
    if (!groupOf.has(box)) {
      const group = { boxes: [], links: [] };
      const members = new Set([box]);
      for (const member of members) {
        groupOf.set(member, group);
        for (const next of neighbours.get(member) ?? []) members.add(next);
      }
    }
    groupOf.get(box)!.boxes.push(box);
  }
  for (const link of links) groupOf.get(link.from)!.links.push(link);
  return [...new Set(groupOf.values())];
}

/**
 * Positions for everything inside one parent (or, with none, on the whole canvas), with room for the labels.
 * Parents are laid out from the inside out, each on its own.
 */
export async function placeScene(scene: Scene, runElk: RunElk, within?: Box): Promise<LayoutChanges> {
  const plan = planFor(scene);
  const changes: [string, Changes<NodeLayout>][] = [];

  const sizeOf = async (box: Box): Promise<Size> => {
    if (!holdsStates(box)) return box;
    const inset = PADDING + (plan.crossed.has(box.key) ? 10 : 0);
    const contents = await placeContents(box.key, { x: inset, y: box.head + PADDING });
    const treeWidth = box.head > box.card.height ? box.width : 0;
    const width = Math.max(box.card.width, treeWidth, contents.width + 2 * inset);
    const size = { width, height: box.head + PADDING + contents.height + inset };
    changes.push([box.id, size]);
    return size;
  };

  const placeGroup = async (boxes: Box[], links: Link[]): Promise<Packed> => {
    const margins = boxes.map((box) => plan.margins.get(box.key) ?? { top: 0, bottom: 0, width: 0 });
    const sizes = await Promise.all(boxes.map(sizeOf));
    const indices = new Map(boxes.map((box, index) => [box, index]));
    const cluster: Cluster = {
      sizes: sizes.map(({ width, height }, index) => {
        const margin = margins[index]!;
        return { width: Math.max(width, margin.width), height: height + margin.top + margin.bottom };
      }),
      links: links.map(({ from, to, label }) => ({ from: indices.get(from)!, to: indices.get(to)!, label })),
    };
    const packed = await placeCluster(cluster, runElk);
    const positions = packed.positions.map((at, index) =>
      shift(at, { x: snapUp((cluster.sizes[index]!.width - sizes[index]!.width) / 2), y: margins[index]!.top }),
    );
    return { ...packed, positions };
  };

  const placeContents = async (frame: string | undefined, corner: Point): Promise<Size> => {
    const all = groupsOf(plan.contents.get(frame) ?? [], plan.links.get(frame) ?? []);
    // A root's card or an empty pill with no position of its own stays above the states.
    const isHeading = ({ boxes }: (typeof all)[number]): boolean => boxes.length === 1 && boxes[0]!.kind !== "state";
    for (const { boxes } of all.filter(isHeading)) changes.push(...positioned(scene, boxes[0]!, undefined));
    const groups = all.filter((group) => !isHeading(group));
    const clusters = await Promise.all(groups.map(({ boxes, links }) => placeGroup(boxes, links)));
    const packed = pack(clusters, CLUSTER_GAP);
    groups.forEach(({ boxes }, group) => {
      const start = shift(packed.positions[group]!, corner);
      for (const [index, box] of boxes.entries()) {
        changes.push(...positioned(scene, box, shift(clusters[group]!.positions[index]!, start)));
      }
    });
    return packed;
  };

  await (within ? sizeOf(within) : placeContents(undefined, { x: 0, y: 0 }));
  return changes;
}

/** Positions for some siblings alone, from the corner of the area that they cover now. */
export async function placeSiblings(scene: Scene, runElk: RunElk, keys: readonly string[]): Promise<LayoutChanges> {
  const chosen = keys.flatMap((key) => scene.boxes.get(key) ?? []);
  const all = withContents(scene, keys);
  const boxes = new Map([...scene.boxes].filter(([key]) => all.has(key)));
  for (const box of chosen) boxes.set(box.key, { ...box, frame: undefined });
  const wires = scene.wires.filter(({ from, to }) => all.has(from) && all.has(to));
  const corner = relativeTo(scene, chosen[0]?.frame, union(chosen));
  const changes = await placeScene({ ...scene, boxes, wires }, runElk);
  return [...changes].map(([id, change]) =>
    keys.includes(id) && change.x !== undefined ? [id, shift(change as Point, corner)] : [id, change],
  );
}

function positioned(scene: Scene, box: Box, at: Point | undefined): [string, Changes<NodeLayout>][] {
  if (box.kind === "any") return [[box.id, { any: at }]];
  // Inside a state that was opened, that state's own position belongs to the view outside.
  if (box.id === scene.root && box.parent !== undefined) return [];
  return [[box.id, { x: at?.x, y: at?.y, labels: undefined }]];
}
