import { clamp } from "../../../../common/numbers.ts";
import { between, bottom, centre, manhattan, type Point, type Rect, right } from "../geometry/rect.ts";

const CORNER = 8;
const HEAD = { length: 8, halfWidth: 3.8 };

/** The point some way from `from` towards `to`. */
function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

const written = ({ x, y }: Point): string => `${x} ${y}`;

/** The line with something taken off each end. */
export function trimmed(points: readonly Point[], start: number, end: number): Point[] {
  if (points.length < 2) return [...points];
  const inwards = (tip: Point, next: Point, by: number): Point =>
    towards(tip, next, Math.min(by, manhattan(tip, next)));
  return [inwards(points[0]!, points[1]!, start), ...points.slice(1, -1), inwards(points.at(-1)!, points.at(-2)!, end)];
}

export const straightPath = (points: readonly Point[]): string => `M${points.map(written).join("L")}`;
export const rectPath = ({ x, y, width, height }: Rect): string => `M${x} ${y}h${width}v${height}h${-width}z`;

export function roundedPath(points: readonly Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return written(point);
    const radius = Math.min(CORNER, manhattan(before, point) / 2, manhattan(point, after) / 2);
    return `${written(towards(point, before, radius))}Q${written(point)} ${written(towards(point, after, radius))}`;
  });
  return `M${steps.join("L")}`;
}

/** The arrowhead at the end of a line. */
export function headPath(points: readonly Point[]): string {
  if (points.length < 2) return "";
  const tip = towards(points.at(-1)!, points.at(-2)!, 1);
  const base = towards(points.at(-1)!, points.at(-2)!, HEAD.length);
  const spread = HEAD.halfWidth / (HEAD.length - 1);
  const wing = (side: number): Point => ({
    x: base.x + side * spread * (tip.y - base.y),
    y: base.y - side * spread * (tip.x - base.x),
  });
  return `${straightPath([wing(1), tip, wing(-1)])}z`;
}

const ICON_AREA = 30;

/** Where a label goes once it has shrunk to its icon: on its line, which runs along the axes, as near as can be to where it was. */
export function iconArea(points: readonly Point[], label: Rect): Rect {
  const middle = centre(label);
  const nearest = points.slice(1).map((point, index) => {
    const stretch = between(points[index]!, point);
    return { x: clamp(middle.x, stretch.x, right(stretch)), y: clamp(middle.y, stretch.y, bottom(stretch)) };
  });
  const { x, y } = nearest.sort((a, b) => manhattan(a, middle) - manhattan(b, middle))[0] ?? middle;
  return { x: x - ICON_AREA / 2, y: y - ICON_AREA / 2, width: ICON_AREA, height: ICON_AREA };
}
