// Draws in the scene's units, with line widths and text in pixels.

import type { Point, Rect } from "../../../../arena/geometry.ts";
import { clamp } from "../../../../common/numbers.ts";
import { overlaps } from "../../../authoring/canvas/geometry/rect.ts";
import type { ArenaView, Colours } from "../view.ts";

/** A plate that has risen more rows than this would no longer seem to belong to its character. */
const MOST_ROWS = 2;

type Side = "above" | "below";

/** Where `wanted` can lie, there or straight to that side, without covering one of `taken`. */
export function freePlace(
  wanted: Rect,
  taken: readonly Rect[],
  side: Side = "above",
  rows = MOST_ROWS,
): Rect | undefined {
  const reach = rows * (wanted.height + 1);
  for (let place = wanted; place.y >= 0 && Math.abs(place.y - wanted.y) <= reach; ) {
    const covered = taken.find((other) => overlaps(place, other));
    if (!covered) return place;
    place = { ...place, y: side === "above" ? covered.y - place.height - 1 : covered.y + covered.height + 1 };
  }
  return undefined;
}

export interface Ink {
  fill?: string | CanvasGradient;
  stroke?: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}

export class Pen {
  readonly colours: Colours;
  readonly scale: number;
  private readonly context: CanvasRenderingContext2D;
  private readonly bounds: { width: number; height: number };
  private readonly plates: Rect[] = [];

  /** Clears the canvas, and keeps all drawing to a floor of that size. */
  constructor(canvas: HTMLCanvasElement, floor: Pen["bounds"], { origin, scale }: ArenaView, colours: Colours) {
    const ratio = window.devicePixelRatio;
    const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d")!;
    this.context = context;
    this.colours = colours;
    this.scale = scale;
    this.bounds = { width: floor.width * scale, height: floor.height * scale };
    context.reset();
    context.setTransform(ratio, 0, 0, ratio, origin.x * ratio, origin.y * ratio);
    context.roundRect(0, 0, this.bounds.width, this.bounds.height, 8);
    context.clip();
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  }

  /** That many pixels, in the scene's units. */
  pixels(count: number): number {
    return count / this.scale;
  }

  arc({ x, y }: Point, radius: number, ink: Ink, from = 0, to = 2 * Math.PI): void {
    const { scale } = this;
    if (!(radius > 0 && Number.isFinite(radius))) return;
    this.paint(ink, (context) => context.arc(x * scale, y * scale, radius * scale, from, to));
  }

  line(points: readonly Point[], ink: Ink, isClosed = false): void {
    this.paint(ink, (context) => {
      for (const { x, y } of points) context.lineTo(x * this.scale, y * this.scale);
      if (isClosed) context.closePath();
    });
  }

  /** As one shape, so that where they overlap nothing shows. */
  boxes(rects: readonly Rect[], ink: Ink, corner = 0): void {
    const { scale } = this;
    this.paint(ink, (context) => {
      for (const { x, y, width, height } of rects) {
        context.roundRect(x * scale, y * scale, width * scale, height * scale, corner);
      }
    });
  }

  /** A colour that thins out with the distance from a point. */
  glow({ x, y }: Point, radius: number, colour: string): CanvasGradient {
    const { scale } = this;
    const gradient = this.context.createRadialGradient(x * scale, y * scale, 0, x * scale, y * scale, radius * scale);
    gradient.addColorStop(0, colour);
    gradient.addColorStop(1, `${colour}40`);
    return gradient;
  }

  text(text: string, { x, y }: Point, colour: string, size: number, alpha = 1): void {
    const { context, scale } = this;
    Object.assign(context, { font: `600 ${size}px ${this.colours.font}`, fillStyle: colour, globalAlpha: alpha });
    context.fillText(text, x * scale, y * scale);
  }

  /** No plate will cover this round thing. */
  keepClear({ x, y }: Point, radius: number): void {
    const { scale } = this;
    const size = 2 * radius * scale;
    this.plates.push({ x: (x - radius) * scale, y: (y - radius) * scale, width: size, height: size });
  }

  /**
   * Text on a plate, `gap` above a point or, if that is crowded, below it. It is moved to stay on the floor and off the
   * earlier plates, and left out if that would take it far, unless it `isNeeded`: then a line leads to it. Returns where it is.
   */
  label(text: string, at: Point, gap: number, colour: string, plate: Ink, isNeeded = false): Rect | undefined {
    const { context, scale, bounds, plates } = this;
    context.font = `600 10px ${this.colours.font}`;
    const [width, height] = [context.measureText(text).width + 10, 16];
    const x = clamp(at.x * scale - width / 2, 2, bounds.width - width - 2);
    const onFloor = (y: number): Rect => ({ x, y: clamp(y, 2, bounds.height - height - 2), width, height });
    // A health bar lies just below a character.
    const [over, under] = [onFloor((at.y - gap) * scale - height), onFloor((at.y + gap) * scale + 3)];
    const rows = isNeeded ? Infinity : MOST_ROWS;
    const [above, below] = [freePlace(over, plates, "above", rows), freePlace(under, plates, "below", rows)];
    const fitsBelow = below && below.y + height <= bounds.height;
    const isBelowNearer = fitsBelow && (!above || below.y - under.y + height < over.y - above.y);
    const place = isBelowNearer ? below : above;
    if (!place) return undefined;
    plates.push(place);
    const edge = isBelowNearer ? place.y : place.y + height;
    if (isNeeded && Math.abs(place.y - (isBelowNearer ? under : over).y) > height / 2) {
      const start = { x: at.x, y: at.y + (isBelowNearer ? gap : -gap) };
      this.line([start, { x: at.x, y: edge / scale }], { stroke: this.colours["text-soft"] });
    }
    this.paint(plate, () => context.roundRect(x, place.y, width, place.height, 5));
    this.text(text, { x: (x + width / 2) / scale, y: (place.y + 8.5) / scale }, colour, 10);
    return { x: x / scale, y: place.y / scale, width: width / scale, height: place.height / scale };
  }

  private paint(ink: Ink, trace: (context: CanvasRenderingContext2D) => void): void {
    const { context } = this;
    const { fill, stroke, width = 1, dash = [], alpha = 1 } = ink;
    context.beginPath();
    trace(context);
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (!stroke) return;
    Object.assign(context, { strokeStyle: stroke, lineWidth: width });
    context.setLineDash(dash);
    context.stroke();
  }
}
