import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useRef,
  useState,
} from "react";
import { createPortal } from "react-dom";
import { occupantAt } from "../../../analysis/replay/lanes.ts";
import { clamp } from "../../../common/numbers.ts";
import { revealRunNode } from "../../project/document/links.ts";
import { t } from "../../text/text.ts";
import { usePlayback } from "../../ui/playback.ts";
import { session, useRun, useSession } from "../run/current.ts";
import { Scale } from "./brush.ts";
import { describeSpot, nameOf, nearestRow } from "./describe.ts";
import { RULER_HEIGHT, type TimelineRow } from "./rows.ts";
import { useDrawing } from "./use-drawing.ts";
import { panBy, showWhole, ticksPerSecond, useView, zoomBy } from "./view.ts";

/** A press this near to a change or an event goes to exactly its tick. */
const SNAP_PIXELS = 4;
export const ZOOM_STEP = 2;

function keyAction({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const { tick, first, last } = session.state;
  const stride = shiftKey ? Math.max(1, Math.round(ticksPerSecond())) : 1;
  const actions: Record<string, () => void> = {
    ArrowLeft: () => session.seek(tick - stride),
    ArrowRight: () => session.seek(tick + stride),
    PageUp: () => session.stepToChange(-1),
    PageDown: () => session.stepToChange(1),
    Home: () => session.seek(first),
    End: () => session.seek(last),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    "0": showWhole,
  };
  return actions[key];
}

function onKeyDown(event: KeyboardEvent): void {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keyAction(event);
  if (action) event.preventDefault();
  action?.();
}

function scaleOf(canvas: Element): Scale {
  return new Scale(useView.getState(), canvas.clientWidth);
}

/** React's own wheel listener is passive, and so could not keep the page from zooming. */
function listenToWheel(canvas: HTMLCanvasElement, scroller: HTMLElement): () => void {
  const onWheel = (event: WheelEvent): void => {
    const { deltaX, deltaY, shiftKey, ctrlKey, metaKey, offsetX } = event;
    const scale = scaleOf(canvas);
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) panBy((deltaX || deltaY) * scale.ticksPerPixel);
    else if (ctrlKey || metaKey || scroller.scrollHeight <= scroller.clientHeight) {
      zoomBy(2 ** (-clamp(deltaY * (ctrlKey ? 4 : 1), -100, 100) / 200), scale.tickAt(offsetX));
    } else return;
    event.preventDefault();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  return () => canvas.removeEventListener("wheel", onWheel);
}

/** The drawing of the run, which is also the slider that chooses the displayed tick. */
export function Scrubber({
  rows,
  scroller,
}: {
  rows: readonly TimelineRow[];
  scroller: RefObject<HTMLElement | null>;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [tip, setTip] = useState<{ x: number; y: number; lines: string[] }>();
  // A screen reader would otherwise be told of every tick.
  const playing = usePlayback((playback) => playback.playing);
  const tick = useSession((timeline) => (playing ? timeline.tick - (timeline.tick % 60) : timeline.tick));
  const states = useRun((run) => run.paths);
  const { first, last } = session.state;
  useDrawing(canvas, scroller, rows);
  useEffect(() => listenToWheel(canvas.current!, scroller.current!), [scroller]);

  const spotOf = ({
    currentTarget,
    clientX,
    clientY,
  }: MouseEvent): { row?: TimelineRow; at: number; reach: number } => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const scale = scaleOf(currentTarget);
    const y = clientY - top + scroller.current!.scrollTop;
    const row =
      clientY - top < RULER_HEIGHT ? undefined : rows.find((each) => y >= each.top && y < each.top + each.height);
    return { row, at: scale.tickAt(clientX - left), reach: SNAP_PIXELS * scale.ticksPerPixel };
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { row, at, reach } = spotOf(event);
    const { events, changes } = session.state.run!.overview;
    const ticks = row?.kind === "events" ? events.ticks : changes;
    setTip(undefined);
    session.seek(ticks[nearestRow(ticks, at, reach) ?? -1] ?? at);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const { row, at, reach } = spotOf(event);
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) {
      setTip({ x: event.clientX, y: event.clientY, lines: describeSpot(row, at, reach * 2) });
    } else if (Math.round(at) !== session.state.tick) session.seek(at);
  };
  const onDoubleClick = (event: MouseEvent): void => {
    const { row } = spotOf(event);
    const id = row?.kind === "lane" && row.lane ? occupantAt(row.lane, session.state.tick) : undefined;
    if (id !== undefined) revealRunNode(id);
  };
  return (
    <>
      <canvas
        ref={canvas}
        role="slider"
        tabIndex={0}
        aria-label={t("timeline.scrubber")}
        aria-description={t("timeline.keys")}
        aria-valuemin={first}
        aria-valuemax={last}
        aria-valuenow={Math.max(first, tick)}
        aria-valuetext={t("timeline.position", {
          tick,
          last,
          states: states.map((path) => nameOf(path.at(-1)!)).join(", "),
        })}
        {...{ onKeyDown, onPointerDown, onPointerMove, onDoubleClick }}
        onPointerLeave={() => setTip(undefined)}
      />
      {tip &&
        tip.lines.length > 0 &&
        createPortal(
          <div className="tooltip timeline-tip" style={{ left: tip.x, top: tip.y }}>
            {tip.lines.join("\n")}
          </div>,
          document.body,
        )}
    </>
  );
}
