import type { CSSProperties } from "react";
import type { Point } from "../geometry/rect.ts";
import { type Popup, useCanvas } from "../store.ts";
import { currentViewport, focusCanvas } from "../view/viewport.ts";

export function anchoredAt(point: Point): CSSProperties {
  const { x, y, zoom } = currentViewport();
  return { position: "absolute", left: x + point.x * zoom, top: y + point.y * zoom };
}

export function closePopup(popup: Popup): void {
  // An item may have opened another.
  if (useCanvas.getState().popup === popup) useCanvas.setState({ popup: undefined });
}

export function returnFocus(event: Event): void {
  event.preventDefault();
  if (document.activeElement === document.body) focusCanvas();
}
