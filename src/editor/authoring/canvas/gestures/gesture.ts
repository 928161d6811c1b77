import { manhattan, type Point } from "../geometry/rect.ts";
import { type Cue, useCanvas } from "../store.ts";
import { canvasBounds, canvasPoint, panBy } from "../view/viewport.ts";

/** What a press on the canvas does. Nothing reaches the document before `drop`, so Escape has nothing to take back. */
export interface Gesture {
  /** The button came up where it went down. */
  click?: () => void;
  /** Returns what to show of the outcome. */
  move?: (at: Point) => Cue | undefined;
  drop?: (at: Point) => void;
}

const CLICK_PIXELS = 4;
const EDGE_PIXELS = 8;
const FASTEST_PAN = 14;

/** How fast to pan while the pointer is at or past an edge of the canvas. */
function panSpeed(at: number, low: number, high: number): number {
  const past = Math.max(0, low + EDGE_PIXELS - at) - Math.max(0, at - high + EDGE_PIXELS);
  return Math.sign(past) * Math.min(FASTEST_PAN, Math.abs(past) / 2);
}

/** Follows a pointer from its press until it is released, or Escape is pressed. */
export function track(press: PointerEvent, gesture: Gesture): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let latest = press;
  let dragging = false;
  let shown: Point | undefined;
  let frame = 0;

  const show = (): void => {
    const at = canvasPoint(latest);
    if (shown && manhattan(shown, at) === 0) return;
    shown = at;
    useCanvas.setState({ cue: gesture.move?.(at) ?? {} });
  };
  const everyFrame = (): void => {
    const { left, right, top, bottom } = canvasBounds();
    const speed = { x: panSpeed(latest.clientX, left, right), y: panSpeed(latest.clientY, top, bottom) };
    if (speed.x || speed.y) panBy(speed);
    show();
    frame = requestAnimationFrame(everyFrame);
  };
  const end = (): void => {
    listening.abort();
    cancelAnimationFrame(frame);
    if (shown) useCanvas.setState({ cue: undefined, preview: undefined });
  };

  const onMove = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    latest = event;
    if (dragging || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < CLICK_PIXELS) return;
    dragging = true;
    if (gesture.move) everyFrame();
  };
  const onUp = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    end();
    if (dragging) gesture.drop?.(canvasPoint(event));
    else gesture.click?.();
  };
  const onKey = (event: KeyboardEvent): void => {
    // A shortcut in the middle of a drag would change the graph under it.
    event.preventDefault();
    if (event.key === "Escape") end();
  };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", onUp, options);
  window.addEventListener("pointercancel", end, options);
  window.addEventListener("keydown", onKey, options);
}
