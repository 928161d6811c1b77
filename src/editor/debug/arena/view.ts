// How a scene sits on its canvas, and the theme's colours for it.
import type { Point } from "../../../arena/geometry.ts";
import type { Scene } from "../../../arena/scene.ts";

const COLOURS = [
  "arena-floor",
  "arena-tile",
  "arena-wall",
  "arena-wall-side",
  "arena-shadow",
  "arena-sight",
  "arena-alarm",
  "arena-chosen",
  "arena-on-chosen",
  "tint-sky",
  "tint-purple",
  "tint-pink",
  "tint-brown",
  "tint-teal",
  "tint-grey",
  "accent",
  "on-accent",
  "raised",
  "border-strong",
  "text",
  "text-soft",
  "waiting",
  "font",
] as const;

export type Colours = Record<(typeof COLOURS)[number], string>;

export function readColours(): Colours {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()])) as Colours;
}

/** A point of the scene is drawn at `origin + point * scale` pixels. */
export interface ArenaView {
  origin: Point;
  scale: number;
}

export function fitView({ width, height }: Scene, canvas: HTMLCanvasElement): ArenaView {
  const { clientWidth, clientHeight } = canvas;
  const scale = Math.min(clientWidth / width, clientHeight / height);
  return { scale, origin: { x: (clientWidth - width * scale) / 2, y: (clientHeight - height * scale) / 2 } };
}

export function scenePoint(
  scene: Scene,
  canvas: HTMLCanvasElement,
  event: { clientX: number; clientY: number },
): Point {
  const { origin, scale } = fitView(scene, canvas);
  const { left, top } = canvas.getBoundingClientRect();
  return { x: (event.clientX - left - origin.x) / scale, y: (event.clientY - top - origin.y) / scale };
}
