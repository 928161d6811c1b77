import { between, overlaps, type Rect, shift } from "../geometry/rect.ts";
import type { Arrow, Box } from "../geometry/scene-types.ts";
import type { Route } from "../routing/types.ts";
import { reachOf } from "../routing/types.ts";
import type { Picture } from "../store.ts";
import { type Detail, detailAt } from "./detail.ts";

export interface Visible {
  detail: Detail;
  /** Those that are drawn one by one. */
  boxes: Box[];
  arrows: [Arrow, Route][];
}

/** A picture of this many boxes or fewer is drawn whole, wherever the view is. */
const FEW_BOXES = 80;
const MOST_BOXES = 300;
/** In a sketch, a parent of this many pixels has room for its name. */
const NAMED_WIDTH = 48;

function stemOf({ x, y, stem }: Box): Rect | undefined {
  return stem && shift(between(stem[0]!, stem.at(-1)!), { x, y });
}

/** What has to be drawn for an area of the canvas at a zoom. */
export function visibleIn({ scene, routes }: Picture, area: Rect, zoom: number): Visible {
  const inSight = (rect: Rect | undefined): boolean =>
    !!rect && (scene.boxes.size <= FEW_BOXES || overlaps(rect, area));
  const boxes = [...scene.boxes.values()].filter((box) => inSight(box) || inSight(stemOf(box)));
  const detail = detailAt(zoom);
  if (detail === "names" && boxes.length > MOST_BOXES) {
    const named = boxes.filter((box) => box.height > box.head && box.width * zoom >= NAMED_WIDTH);
    return { detail: "sketch", boxes: named.slice(0, MOST_BOXES), arrows: [] };
  }
  const arrows: Visible["arrows"] = [];
  for (const arrow of scene.wires) {
    const route = routes.get(arrow.key);
    if (route && inSight(reachOf(route))) arrows.push([arrow, route]);
  }
  return { detail, boxes, arrows };
}
