// What all the timeline's drawing shares: the canvas, the scale and the theme's colours.
import type { TimelineView } from "./view.ts";

const COLOURS = [
  "panel",
  "border",
  "border-strong",
  "text",
  "text-soft",
  "text-faint",
  "accent",
  "on-accent",
  "inverse",
  "inverse-text",
  "false",
  "waiting",
  "waiting-soft",
  "hover",
] as const;
const TINTS = 6;
/** Room before the first tick, so that the playhead is whole there. */
const INSET = 8;

export interface Palette {
  colours: Record<(typeof COLOURS)[number], string>;
  tints: string[];
  font: string;
}

export function paletteOf(element: Element): Palette {
  const style = getComputedStyle(element);
  const read = (name: string): string => style.getPropertyValue(`--${name}`);
  return {
    colours: Object.fromEntries(COLOURS.map((name) => [name, read(name)])) as Palette["colours"],
    tints: Array.from({ length: TINTS }, (_, at) => read(`lane-${at + 1}`)),
    font: style.fontFamily,
  };
}

export class Scale {
  readonly view: TimelineView;
  readonly width: number;

  constructor(view: TimelineView, width: number) {
    this.view = view;
    this.width = width;
  }

  get ticksPerPixel(): number {
    return this.view.span / (this.width - INSET);
  }

  x(tick: number): number {
    return INSET + (tick - this.view.from) / this.ticksPerPixel;
  }

  tickAt(x: number): number {
    return this.view.from + (x - INSET) * this.ticksPerPixel;
  }
}

export interface Brush extends Palette {
  pen: CanvasRenderingContext2D;
  scale: Scale;
  height: number;
  nameOf(id: string): string;
}

export function setFont({ pen, font }: Brush, size: number, weight = 400): void {
  pen.font = `${weight} ${size}px ${font}`;
}

export function fillRound({ pen }: Brush, colour: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, Math.min(4, width / 2));
  pen.fill();
}

/** Writes as much of a text as fits, or nothing if that would be less than two characters. */
export function writeWithin({ pen }: Brush, text: string, colour: string, x: number, y: number, room: number): void {
  if (room < 12) return;
  let shown = text;
  const characters = [...text].slice(0, Math.ceil(room / 3));
  while (pen.measureText(shown).width > room) {
    characters.pop();
    if (characters.length < 2) return;
    shown = `${characters.join("")}…`;
  }
  pen.fillStyle = colour;
  pen.fillText(shown, x, y);
}
