import { bottom, GRID, inflate, type Point, type Rect, right, snapDown, snapUp } from "../geometry/rect.ts";
import { type RouteRequest, type Surroundings, solidPart } from "./surroundings.ts";

/** What occupies a grid point. `ACROSS << axis` is the mark of a line along that axis. */
export const ACROSS = 1;
export const DOWN = 2;
export const WALL = 4;
export const LABEL = 8;

export type Axis = 0 | 1;

// Tolls for one step, which itself costs 10.
const BESIDE_A_WALL = 14;
const BESIDE_A_LINE = 7;
const ALONG_A_BORDER = 60;
const OUTSIDE_ENCLOSURE = 25;

/** The patch of grid in which one arrow is searched for, with what is in its way. */
export class Field {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  readonly marks: Uint8Array;
  /** For each axis, the extra cost of moving along it through each point. */
  readonly tolls: [Uint8Array, Uint8Array];

  constructor(area: Rect, request: RouteRequest, surroundings: Surroundings) {
    this.left = snapDown(area.x);
    this.top = snapDown(area.y);
    this.columns = (snapUp(right(area)) - this.left) / GRID + 1;
    this.rows = (snapUp(bottom(area)) - this.top) / GRID + 1;
    const size = this.columns * this.rows;
    this.marks = new Uint8Array(size);
    this.tolls = [new Uint8Array(size), new Uint8Array(size)];

    const { enclosure } = request;
    if (enclosure) {
      for (const tolls of this.tolls) {
        tolls.fill(OUTSIDE_ENCLOSURE);
        this.eachRow(enclosure, (start, end) => tolls.fill(0, start, end));
      }
    }
    const reach = inflate(area, 2 * GRID);
    for (const box of surroundings.boxes.near(reach)) {
      const solid = solidPart(box, request);
      this.mark(solid, WALL);
      this.tollOutline(inflate(solid, GRID), BESIDE_A_WALL);
      if (solid === box) continue;
      this.tollOutline(box, ALONG_A_BORDER);
      this.tollOutline(inflate(box, GRID), BESIDE_A_WALL);
      this.tollOutline(inflate(box, -GRID), BESIDE_A_WALL);
    }
    for (const line of surroundings.lines.near(reach)) this.addLine(line);
    for (const label of surroundings.labels.near(reach)) this.mark(inflate(label, 3), LABEL);
  }

  addLine(line: Rect): void {
    const axis = line.height === 0 ? 0 : 1;
    this.mark(line, ACROSS << axis);
    const beside =
      axis === 0 ? { ...line, y: line.y - GRID, height: 2 * GRID } : { ...line, x: line.x - GRID, width: 2 * GRID };
    this.toll(beside, axis, BESIDE_A_LINE);
  }

  mark(rect: Rect, mark: number): void {
    const { marks } = this;
    this.eachRow(rect, (start, end) => {
      for (let cell = start; cell < end; cell++) marks[cell]! |= mark;
    });
  }

  /** The index of a grid point, or -1 outside the field. */
  cellAt({ x, y }: Point): number {
    const [column, row] = [(x - this.left) / GRID, (y - this.top) / GRID];
    return column < 0 || row < 0 || column >= this.columns || row >= this.rows ? -1 : row * this.columns + column;
  }

  pointAt(cell: number): Point {
    return { x: this.left + (cell % this.columns) * GRID, y: this.top + Math.floor(cell / this.columns) * GRID };
  }

  private tollOutline(rect: Rect, amount: number): void {
    this.toll({ ...rect, height: 0 }, 0, amount);
    this.toll({ ...rect, y: bottom(rect), height: 0 }, 0, amount);
    this.toll({ ...rect, width: 0 }, 1, amount);
    this.toll({ ...rect, x: right(rect), width: 0 }, 1, amount);
  }

  private toll(rect: Rect, axis: Axis, amount: number): void {
    const tolls = this.tolls[axis];
    this.eachRow(rect, (start, end) => {
      for (let cell = start; cell < end; cell++) tolls[cell] = Math.min(255, tolls[cell]! + amount);
    });
  }

  private eachRow(rect: Rect, visit: (start: number, end: number) => void): void {
    const first = Math.max(0, Math.ceil((rect.x - this.left) / GRID));
    const last = Math.min(this.columns - 1, Math.floor((right(rect) - this.left) / GRID));
    const lowest = Math.min(this.rows - 1, Math.floor((bottom(rect) - this.top) / GRID));
    if (first > last) return;
    for (let row = Math.max(0, Math.ceil((rect.y - this.top) / GRID)); row <= lowest; row++) {
      visit(row * this.columns + first, row * this.columns + last + 1);
    }
  }
}
