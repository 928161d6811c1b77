// Where on the canvas each difference and conflict is shown.
import type { Difference } from "../../../../analysis/diff/diff.ts";
import type { Place } from "../../../../compiler/graph/problem.ts";
import type { MarkKind } from "../../../project/compare/wording.ts";
import type { Point, Rect } from "../geometry/rect.ts";
import type { Scene } from "../geometry/scene-types.ts";
import type { Picture } from "../store.ts";

export interface Mark {
  key: string;
  kind: MarkKind;
  area: Rect;
  /** The route of a marked arrow. */
  points?: Point[];
  /** The name of a node that is no longer there. */
  ghost?: string;
}

export interface Marked {
  kind: MarkKind;
  place: Place;
}

/** One for each box and arrow that is concerned, of the kind that comes first. A folded box stands for all inside it. */
export function marksOn({ scene, routes }: Picture, marked: readonly Marked[]): Mark[] {
  const arrows = new Map(scene.wires.map(({ key, transition }) => [`${transition.index} ${transition.node}`, key]));
  const marks = new Map<string, Mark>();
  const add = (mark: Mark): unknown => marks.has(mark.key) || marks.set(mark.key, mark);
  for (const { kind, place } of marked) {
    const { node = "", path } = place;
    const isWhole = (length: number): boolean => kind === "conflict" || path.length === length;
    const isOnArrow = path[0] === "transitions" && !(kind === "removed" && path.length === 2);
    const arrow = isOnArrow ? arrows.get(`${path[1]} ${node}`) : undefined;
    const route = routes.get(arrow ?? "");
    const box = scene.boxes.get(scene.shownBy.get(node) ?? node);
    if (route?.points[0]) {
      const area = route.label ?? { ...route.points[0], width: 0, height: 0 };
      add({ key: `arrow ${arrow}`, kind: isWhole(2) ? kind : "changed", area, points: route.points });
    } else if (box) {
      const isOwn = kind === "conflict" || (isWhole(0) && box.id === node);
      add({ key: `box ${box.key}`, kind: isOwn ? kind : "changed", area: box });
    }
  }
  return [...marks.values()];
}

/** Removed nodes, where the other version drew them. Those inside a removed or folded one are left to that. */
export function ghostsOn(scene: Scene, old: Scene, differences: readonly Difference[]): Mark[] {
  return differences.flatMap(({ kind, place: { node, path }, parent = "" }): Mark[] => {
    if (kind !== "removed" || node === undefined || path.length > 0) return [];
    const [box, holder] = [old.boxes.get(node), scene.boxes.get(parent)];
    const isInSight = parent === scene.root || (holder && !holder.card.fold?.hidden);
    if (!box || box.adrift === "unplaced" || !isInSight) return [];
    const [was, now] = [old.boxes.get(box.frame ?? "")?.origin, box.frame === undefined ? undefined : holder?.origin];
    const area = was && now ? { ...box, x: box.x + now.x - was.x, y: box.y + now.y - was.y } : box;
    return [{ key: `ghost ${node}`, kind, area, ghost: box.card.title }];
  });
}
