import "./arrows.css";
import { memo, type ReactNode, useState } from "react";
import { useJustTaken, useTakenCount } from "../../../debug/run/hooks.ts";
import { t } from "../../../text/text.ts";
import type { Arrow } from "../geometry/scene-types.ts";
import type { Route } from "../routing/types.ts";
import { useTransitionSelected } from "./LabelView.tsx";
import { headPath, roundedPath, trimmed } from "./paths.ts";

/** The ends are left to the borders that they touch, from which new arrows are drawn. */
const CLEAR_OF_BORDER = 14;

interface ArrowProps {
  arrow: Arrow;
  route: Route;
}

const identify = ({ key, transition }: Arrow): object => ({
  "data-arrow": key,
  "data-state": transition.node,
  "data-index": transition.index,
});

export const ArrowView = memo(function ArrowView({ arrow, route: { points } }: ArrowProps): ReactNode {
  const selected = useTransitionSelected(arrow.transition);
  const taken = useJustTaken(arrow.transition);
  const count = useTakenCount(arrow.transition);
  // An arrow that scrolls into sight must not flash for what happened long ago.
  const [countAtFirst] = useState(count);
  const [line, head] = [roundedPath(trimmed(points, 0, 6)), headPath(points)];
  return (
    <g
      className="arrow"
      {...identify(arrow)}
      data-selected={selected}
      data-taken={taken}
      data-disabled={arrow.disabled}
    >
      <path className="arrow-reach" d={roundedPath(trimmed(points, CLEAR_OF_BORDER, CLEAR_OF_BORDER))} />
      <path className="arrow-line" d={line} />
      <path className="arrow-head" d={head} />
      {count > 0 && count !== countAtFirst && (
        <g key={count} className="arrow-flash">
          <path className="arrow-line" d={line} />
          <path className="arrow-head" d={head} />
        </g>
      )}
    </g>
  );
});

/** The handles by which a selected arrow is moved to other states. */
export function ArrowEnds({ arrow, route }: ArrowProps): ReactNode {
  const points = trimmed(route.points, CLEAR_OF_BORDER, CLEAR_OF_BORDER);
  return (["from", "to"] as const).map((end) => {
    const { x, y } = points.at(end === "from" ? 0 : -1)!;
    return (
      <div
        key={end}
        className="arrow-end"
        style={{ left: x, top: y }}
        title={t("canvas.moveEnd")}
        data-grip={end}
        {...identify(arrow)}
      />
    );
  });
}
