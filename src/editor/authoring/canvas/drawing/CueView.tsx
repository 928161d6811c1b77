import type { ReactNode } from "react";
import { bottom, type Point, type Rect, right } from "../geometry/rect.ts";
import { useCanvas } from "../store.ts";
import { placed } from "./parts.tsx";
import { headPath, straightPath, trimmed } from "./paths.ts";

function nearestIn(rect: Rect, { x, y }: Point): Point {
  return { x: Math.min(right(rect), Math.max(rect.x, x)), y: Math.min(bottom(rect), Math.max(rect.y, y)) };
}

/** What the drag in hand would do. */
export function CueView(): ReactNode {
  const cue = useCanvas((canvas) => canvas.cue);
  if (!cue) return null;
  const { line, outline, marquee, slot, rank, guides } = cue;
  const start = line && nearestIn(line.from, line.to);
  const points = start && [start, outline ? nearestIn(outline, start) : line.to];
  return (
    <div className="canvas-layer cue">
      {outline && <div className="cue-outline" style={placed(outline)} />}
      {marquee && <div className="cue-marquee" style={placed(marquee)} />}
      {guides?.map((guide) => (
        <div key={`${guide.width} ${guide.height}`} className="cue-guide" style={placed(guide)} />
      ))}
      {slot && <div className="cue-slot" style={placed(slot)} />}
      {rank && (
        <span className="rank" style={{ left: rank.at.x, top: rank.at.y }}>
          {rank.number}
        </span>
      )}
      {points && (
        <svg className="canvas-layer arrow" aria-hidden="true" data-selected="true">
          <path className="arrow-line" d={straightPath(trimmed(points, 0, 6))} />
          <path className="arrow-head" d={headPath(points)} />
        </svg>
      )}
    </div>
  );
}
