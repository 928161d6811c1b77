import "./curve.css";
import type { ReactNode } from "react";
import type { Curve } from "../../../../compiler/graph/types.ts";
import { type CurveRange, fractionOf, rangeOf } from "../../../../edits/curves.ts";

/** A damaged file can have a point that is not two numbers. Its problem is reported, and the others are drawn. */
export function wholePoints(curve: Curve): Curve {
  return curve.filter((point) => point.length === 2);
}

/** Fills its box. The line goes on level to both sides, as the curve does. */
export function CurveLine({ curve, range }: { curve: Curve; range: CurveRange }): ReactNode {
  const points = curve.map(([x, y]) => [fractionOf(range.x, x), 1 - fractionOf(range.y, y)]);
  const line = points.length > 0 ? [[0, points[0]![1]], ...points, [1, points.at(-1)![1]]].join(" ") : "";
  return (
    <svg className="curve-line" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <polygon points={`0,1 ${line} 1,1`} />
      <polyline points={line} />
    </svg>
  );
}

/** A curve at the size of a word. */
export function CurveThumbnail({ curve }: { curve: Curve }): ReactNode {
  const whole = wholePoints(curve);
  return (
    <span className="curve-thumbnail">
      <CurveLine curve={whole} range={rangeOf(whole)} />
    </span>
  );
}
