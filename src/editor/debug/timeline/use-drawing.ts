import { type RefObject, useEffect } from "react";
import { session, useSession } from "../run/current.ts";
import { paletteOf, Scale } from "./brush.ts";
import { nameOf } from "./describe.ts";
import { drawTimeline } from "./draw.ts";
import type { TimelineRow } from "./rows.ts";
import { useView } from "./view.ts";

/** Redraws the canvas whenever what it shows has changed, at most once a frame and without React. */
export function useDrawing(
  canvasRef: RefObject<HTMLCanvasElement | null>,
  scrollerRef: RefObject<HTMLElement | null>,
  rows: readonly TimelineRow[],
): void {
  useEffect(() => {
    const [canvas, scroller] = [canvasRef.current!, scrollerRef.current!];
    const names = new Map<string, string>();
    const cachedName = (id: string): string => names.get(id) ?? names.set(id, nameOf(id)).get(id)!;
    let palette = paletteOf(canvas);
    let [width, height] = [canvas.clientWidth, scroller.clientHeight];
    let request: number | undefined;
    const draw = (): void => {
      request = undefined;
      const timeline = session.state;
      if (!timeline.run || width < 20 || height === 0) return;
      const ratio = window.devicePixelRatio;
      const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
      if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
      const pen = canvas.getContext("2d")!;
      pen.setTransform(ratio, 0, 0, ratio, 0, 0);
      const brush = { ...palette, pen, height, scale: new Scale(useView.getState(), width), nameOf: cachedName };
      drawTimeline(brush, rows, scroller.scrollTop, timeline);
    };
    const redraw = (): void => {
      request ??= requestAnimationFrame(draw);
    };
    const resizes = new ResizeObserver(() => {
      [width, height] = [canvas.clientWidth, scroller.clientHeight];
      redraw();
    });
    const themes = new MutationObserver(() => {
      palette = paletteOf(canvas);
      redraw();
    });
    resizes.observe(canvas);
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    scroller.addEventListener("scroll", redraw);
    const stops = [useSession.subscribe(redraw), useView.subscribe(redraw)];
    return () => {
      if (request !== undefined) cancelAnimationFrame(request);
      resizes.disconnect();
      themes.disconnect();
      scroller.removeEventListener("scroll", redraw);
      for (const stop of stops) stop();
    };
  }, [canvasRef, scrollerRef, rows]);
}
