import { getViewportForBounds, type ReactFlowInstance, type Viewport } from "@xyflow/react";
import { create } from "zustand";
import { clamp } from "../../../../common/numbers.ts";
import {
  bottom,
  centre,
  contains,
  inflate,
  manhattan,
  type Point,
  type Rect,
  right,
  type Size,
} from "../geometry/rect.ts";

export const ZOOM = { least: 0.02, most: 2.5, fitted: 1, readable: 0.6 };
const GLIDE_MILLISECONDS = 200;

type Flow = Pick<ReactFlowInstance, "getViewport" | "setViewport">;
/** Kept, since asking the element in each frame of a pan would make the browser lay out the page twice. */
export const useCanvasSize = create<Size>(() => ({ width: 0, height: 0 }));
let lastFit: Viewport | undefined;
let mounted: { flow: Flow; element: HTMLElement } | undefined;

/** The part of the canvas that is worth drawing. It changes in steps, so that most frames of a pan draw nothing. */
export const useWindow = create<{ area: Rect; zoom: number }>(() => ({
  area: { x: 0, y: 0, width: 0, height: 0 },
  zoom: 1,
}));

export function attachViewport(flow: Flow, element: HTMLElement): () => void {
  mounted = { flow, element };
  const measure = (): void => {
    const { width, height } = canvasBounds();
    // It has no size while another panel is maximised.
    if (width > 0 && height > 0) useCanvasSize.setState({ width, height });
  };
  measure();
  const observer = new ResizeObserver(() => {
    measure();
    followViewport();
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
    mounted = undefined;
  };
}

export const currentViewport = (): Viewport => mounted?.flow.getViewport() ?? { x: 0, y: 0, zoom: 1 };
export const canvasBounds = (): DOMRect => mounted?.element.getBoundingClientRect() ?? new DOMRect();

export function focusCanvas(): void {
  mounted?.element.focus({ preventScroll: true });
}

export const hasFocus = (): boolean => document.activeElement === mounted?.element;

export function canvasPoint({ clientX, clientY }: { clientX: number; clientY: number }): Point {
  const [{ x, y, zoom }, { left, top }] = [currentViewport(), canvasBounds()];
  return { x: (clientX - left - x) / zoom, y: (clientY - top - y) / zoom };
}

export function visibleArea({ x, y, zoom }: Viewport = currentViewport()): Rect {
  const { width, height } = useCanvasSize.getState();
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

export function followViewport(viewport: Viewport = currentViewport()): void {
  const view = visibleArea(viewport);
  const { area, zoom } = useWindow.getState();
  if (contains(area, view) && Math.abs(Math.log(viewport.zoom / zoom)) < 0.08) return;
  useWindow.setState({ area: inflate(view, view.width / 4), zoom: viewport.zoom });
}

export function moveViewport(viewport: Viewport, glide = false): void {
  const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
  void mounted?.flow.setViewport(viewport, still ? undefined : { duration: GLIDE_MILLISECONDS, interpolate: "linear" });
}

export function panBy({ x, y }: Point): void {
  const viewport = currentViewport();
  moveViewport({ ...viewport, x: viewport.x + x, y: viewport.y + y });
}

/** Pans no further than it takes for an area to be in sight. */
export function panToShow(area: Rect): void {
  const view = visibleArea();
  const { zoom } = currentViewport();
  const x = Math.max(0, view.x - area.x) - Math.max(0, right(area) - right(view));
  const y = Math.max(0, view.y - area.y) - Math.max(0, bottom(area) - bottom(view));
  if (x || y) panBy({ x: x * zoom, y: y * zoom });
}

function centredOn({ x, y }: Point, zoom: number, { width, height }: Size = canvasBounds()): Viewport {
  return { x: Math.round(width / 2 - x * zoom), y: Math.round(height / 2 - y * zoom), zoom };
}

export const centreOn = (point: Point): void => moveViewport(centredOn(point, currentViewport().zoom));

export function zoomTo(zoom: number): void {
  moveViewport(centredOn(centre(visibleArea()), clamp(zoom, ZOOM.least, ZOOM.most)), true);
}

function fitting(area: Rect, most: number): Viewport {
  const { width, height } = useCanvasSize.getState();
  // The toolbar lies along the bottom.
  return getViewportForBounds(area, width, height, ZOOM.least, most, { x: "20px", top: "20px", bottom: "48px" });
}

export function fitArea(area: Rect, glide = false): void {
  lastFit = area.width > 0 ? fitting(area, ZOOM.fitted) : { x: 0, y: 0, zoom: 1 };
  moveViewport(lastFit, glide);
}

/** Whether the view is still where `fitArea` left it. */
export function isAsFitted(): boolean {
  return lastFit !== undefined && manhattan(lastFit, currentViewport()) < 1;
}

/** Moves only if the area is out of sight, or too small to read. */
export function bringIntoView(area: Rect): void {
  const { zoom } = currentViewport();
  if (contains(visibleArea(), area) && zoom >= ZOOM.readable / 2) return;
  moveViewport(fitting(area, Math.max(zoom, ZOOM.readable)), true);
}
