import RBush, { type BBox } from "rbush";
import { bottom, inflate, overlaps, type Rect, right } from "./rect.ts";

function boundsOf(rect: Rect): BBox {
  return { minX: rect.x, minY: rect.y, maxX: right(rect), maxY: bottom(rect) };
}

/** Finds the rectangles near a place without looking at them all. */
export class SpatialIndex<T extends Rect> {
  private readonly tree = new RBush<BBox & { item: T }>();

  constructor(items: Iterable<T> = []) {
    this.tree.load(Array.from(items, (item) => Object.assign(boundsOf(item), { item })));
  }

  add(item: T): void {
    this.tree.insert(Object.assign(boundsOf(item), { item }));
  }

  /** Everything that overlaps or touches the area. */
  near(area: Rect): T[] {
    const reach = inflate(area, 0.5);
    const found = this.tree.search(boundsOf(reach)).map(({ item }) => item);
    return found.filter((item) => overlaps(item, reach));
  }
}
