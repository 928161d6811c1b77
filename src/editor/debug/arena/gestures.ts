// What the pointer and the keys do on the arena's canvas: play, or edit the scene.
import type { KeyboardEvent, PointerEvent } from "react";
import type { Arena } from "../../../arena/arena.ts";
import { distance, isInside, type Point } from "../../../arena/geometry.ts";
import { PLAYER, type Scene } from "../../../arena/scene.ts";
import { endGesture } from "../../project/document/store.ts";
import { setPlaying } from "../../ui/playback.ts";
import { askAboutQuery } from "../narration/question.ts";
import { session } from "../run/current.ts";
import type { DrawnScore } from "./drawing/draw-choices.ts";
import { markRadius } from "./drawing/draw-choices.ts";
import { change, pick, place, remove, snapped, thingAt, thingUnder, useSceneEditing } from "./editing.ts";
import { debugCharacter, steer } from "./run.ts";
import { fitView, scenePoint } from "./view.ts";

type Pointing = PointerEvent<HTMLCanvasElement>;

export interface Gestures {
  onPointerDown(event: Pointing): void;
  onPointerMove(event: Pointing): void;
  onPointerUp(): void;
  onKeyDown(event: KeyboardEvent): void;
  onKeyUp(event: KeyboardEvent): void;
  onBlur(): void;
}

// By position, so that WASD is the same square of keys on every layout and under an input method.
const WAYS = new Map<string, Point>(
  [
    { codes: ["KeyW", "ArrowUp"], way: { x: 0, y: -1 } },
    { codes: ["KeyA", "ArrowLeft"], way: { x: -1, y: 0 } },
    { codes: ["KeyS", "ArrowDown"], way: { x: 0, y: 1 } },
    { codes: ["KeyD", "ArrowRight"], way: { x: 1, y: 0 } },
  ].flatMap(({ codes, way }) => codes.map((code) => [code, way] as const)),
);
const ATTACK = "KeyF";
const SHIFTS = ["ShiftLeft", "ShiftRight"];
const CLICK_PIXELS = 6;

const hasModifier = (event: KeyboardEvent): boolean => event.ctrlKey || event.metaKey || event.altKey;

/**
 * A score, or a candidate itself where a click would do little else. Cover is a place to walk to, and a character with a
 * graph is one to debug, unless it is the winner and Why has yet to be asked about it.
 */
function scoreUnder(arena: Arena, scores: readonly DrawnScore[], point: Point): DrawnScore | undefined {
  const isItself = ({ candidate: { item, rank }, place, isAsked }: DrawnScore): boolean =>
    distance(place, point) <= markRadius(arena.world, place) &&
    (arena.actors.has(item as string) ? rank === 0 && !isAsked : arena.world.body(item) !== undefined);
  return scores.find(({ plate }) => plate && isInside(point, plate)) ?? scores.find(isItself);
}

export function playGestures(current: () => Scene, scores: () => readonly DrawnScore[]): Gestures {
  const held = new Set<string>();
  let isDragging = false;
  const send = (goal = session.source?.arena?.world.state.control?.goal): void => {
    const ways = [...held].flatMap((code) => WAYS.get(code) ?? []);
    const [x, y] = [ways.reduce((sum, way) => sum + way.x, 0), ways.reduce((sum, way) => sum + way.y, 0)];
    const key = SHIFTS.some((code) => held.has(code));
    steer({ ...(x || y ? { move: { x, y } } : { goal }), attack: held.has(ATTACK), key });
  };
  const release = (...codes: string[]): void => {
    if (codes.filter((code) => held.delete(code)).length > 0) send();
  };
  return {
    onPointerDown(event) {
      const point = scenePoint(current(), event.currentTarget, event);
      const slack = CLICK_PIXELS / fitView(current(), event.currentTarget).scale;
      const arena = session.source?.arena;
      const hit = arena?.world.state.bodies.find(
        (body) => arena.actors.has(body.id) && distance(body, point) <= body.radius + slack,
      );
      const score = arena && event.button === 0 ? scoreUnder(arena, scores(), point) : undefined;
      if (score) askAboutQuery(score.query, { item: score.candidate.item });
      else if (hit && event.button === 0) debugCharacter(hit.id);
      else if (arena?.world.body(PLAYER)) {
        isDragging = event.button === 0;
        if (!isDragging) held.add(ATTACK);
        event.currentTarget.setPointerCapture(event.pointerId);
        send(isDragging ? point : undefined);
        setPlaying(true);
      }
    },
    onPointerMove(event) {
      const point = scenePoint(current(), event.currentTarget, event);
      const arena = session.source?.arena;
      if (isDragging) send(point);
      else event.currentTarget.toggleAttribute("data-on-score", !!arena && !!scoreUnder(arena, scores(), point));
    },
    onPointerUp() {
      isDragging = false;
      release(ATTACK);
    },
    onKeyDown(event) {
      const { code } = event;
      const isShift = SHIFTS.includes(code);
      if (hasModifier(event) || !(WAYS.has(code) || code === ATTACK || isShift)) return;
      // Shift alone may be the start of Shift+Tab, which should not take the player from its script.
      if (isShift && !session.source?.arena?.world.state.control) return;
      event.preventDefault();
      if (held.has(code)) return;
      held.add(code);
      send();
      if (!isShift) setPlaying(true);
    },
    onKeyUp: ({ code }) => release(code),
    onBlur: () => release(...held),
  };
}

/** `current` gives the scene as the latest edit left it. */
export function editGestures(current: () => Scene): Gestures {
  let drag: ((point: Point) => void) | undefined;
  const end = (): void => {
    drag = undefined;
    endGesture();
  };
  const picked = (): ReturnType<typeof thingUnder> => useSceneEditing.getState().picked;
  return {
    onPointerDown(event) {
      const scene = current();
      const { tool } = useSceneEditing.getState();
      const start = scenePoint(scene, event.currentTarget, event);
      event.currentTarget.setPointerCapture(event.pointerId);
      if (tool === "select") pick(thingUnder(scene, start));
      else place(scene, tool, start);
      const from = tool === "select" ? thingAt(scene, picked()) : snapped(scene, start);
      if (!from || picked().length === 0) return;
      drag = (point) => {
        const by = snapped(scene, { x: point.x - start.x, y: point.y - start.y });
        const { x, y } = by.x || by.y ? snapped(scene, { x: from.x + by.x, y: from.y + by.y }) : from;
        const size = { width: Math.abs(by.x) || scene.cell, height: Math.abs(by.y) || scene.cell };
        change(picked(), tool === "wall" ? { x: Math.min(x, from.x), y: Math.min(y, from.y), ...size } : { x, y });
      };
    },
    onPointerMove: (event) => drag?.(scenePoint(current(), event.currentTarget, event)),
    onPointerUp: end,
    onKeyDown(event) {
      const scene = current();
      const { tool } = useSceneEditing.getState();
      const [way, thing] = [WAYS.get(event.code), thingAt(scene, picked())];
      if (hasModifier(event)) return;
      if (event.key === "Escape") useSceneEditing.setState({ tool: "select", picked: [] });
      else if (event.key === "Enter" && tool !== "select")
        place(scene, tool, { x: scene.width / 2, y: scene.height / 2 });
      else if (event.key === "Delete" || event.key === "Backspace") thing && remove(picked());
      else if (!way) return;
      else if (thing) {
        const half = scene.cell / 2;
        change(picked(), { ...snapped(scene, { x: thing.x + way.x * half, y: thing.y + way.y * half }) });
      }
      event.preventDefault();
    },
    onKeyUp: endGesture,
    onBlur: end,
  };
}
