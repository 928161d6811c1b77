import type { TransitionRef } from "../../../../edits/transitions.ts";
import type { Routes } from "../routing/types.ts";
import { rowsTop } from "./card.ts";
import { ROW_HEIGHT } from "./label.ts";
import { distanceTo, offset, type Point, type Rect, shift } from "./rect.ts";
import { anyKey, type Box, type Scene } from "./scene-types.ts";

/** A box and those around it, innermost first. */
export function withFrames(scene: Scene, key: string | undefined): Box[] {
  const box = key === undefined ? undefined : scene.boxes.get(key);
  return box ? [box, ...withFrames(scene, box.frame)] : [];
}

/** The keys of some boxes and of all that they hold. */
export function withContents(scene: Scene, keys: Iterable<string>): Set<string> {
  const all = new Set(keys);
  for (const { key, kind, frame, parent } of scene.boxes.values()) {
    const holder = kind === "tree" ? parent : frame;
    if (holder !== undefined && all.has(holder)) all.add(key);
  }
  return all;
}

/** The innermost box at a point, of those that pass a test. */
export function boxAt(scene: Scene, point: Point, test: (box: Box) => boolean, reach = 0): Box | undefined {
  let found: Box | undefined;
  for (const box of scene.boxes.values()) {
    if (distanceTo(box, point) <= reach && box.depth >= (found?.depth ?? 0) && test(box)) found = box;
  }
  return found;
}

export const holdsStates = (box: Box): boolean => box.height > box.head;

export const canHoldStates = (box: Box): boolean => box.kind === "state" && !box.card.linked;

/** Where each of a state's transitions is written: on an arrow, in its Any pill or in its card. */
export function labelsOf(scene: Scene, routes: Routes, state: string): { transition: TransitionRef; area: Rect }[] {
  const rows = [state, anyKey(state)].flatMap((key) => {
    const box = scene.boxes.get(key);
    return (box?.card.rows ?? []).map(({ transition }, place) => {
      const y = box!.y + rowsTop(box!) + place * ROW_HEIGHT;
      return { transition, area: { x: box!.x, y, width: box!.card.width, height: ROW_HEIGHT } };
    });
  });
  const onArrows = scene.wires.flatMap(({ key, transition }) => {
    const area = transition.node === state ? routes.get(key)?.label : undefined;
    return area ? [{ transition, area }] : [];
  });
  return [...rows, ...onArrows];
}

/** A point of the canvas as `layout` has it for a child of `parent`. */
export function relativeTo(scene: Scene, parent: string | undefined, point: Point): Point {
  const frame = parent === undefined || parent === scene.root ? undefined : scene.boxes.get(parent);
  return offset(frame?.origin ?? { x: 0, y: 0 }, point);
}

/** The scene in the middle of a drag. Parents keep their size, so that a state can be dragged out of one. */
export function withMovedBoxes(scene: Scene, moving: ReadonlySet<string>, by: Point, into?: Pick<Box, "frame">): Scene {
  const boxes = new Map(scene.boxes);
  for (const key of moving) {
    const box = scene.boxes.get(key)!;
    const carried = box.frame !== undefined && moving.has(box.frame);
    const stem = box.parent !== undefined && moving.has(box.parent) ? box.stem : undefined;
    boxes.set(key, { ...shift(box, by), stem, ...(!carried && into) });
  }
  return { ...scene, boxes };
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const keys = Object.keys(a) as (keyof typeof a)[];
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}

/** The new scene, made of the old one's objects wherever they are equal, so that those are not redrawn. */
export function keepUnchanged(old: Scene, scene: Scene): Scene {
  const oldArrows = new Map(old.wires.map((arrow) => [arrow.key, arrow]));
  const kept = <T>(before: T | undefined, after: T): T => (isSame(before, after) ? (before as T) : after);
  return {
    ...scene,
    boxes: new Map([...scene.boxes].map(([key, box]) => [key, kept(old.boxes.get(key), box)])),
    wires: scene.wires.map((arrow) => kept(oldArrows.get(arrow.key), arrow)),
  };
}
