import "@xyflow/react/base.css";
import { Background, ReactFlow, ViewportPortal } from "@xyflow/react";
import { type ReactNode, useMemo } from "react";
import { sameTransition } from "../../../project/document/selection.ts";
import { useDocument } from "../../../project/document/store.ts";
import { GRID } from "../geometry/rect.ts";
import type { Box } from "../geometry/scene-types.ts";
import { ChangeMarks } from "../marks/ChangeMarks.tsx";
import { shownPicture, useCanvas } from "../store.ts";
import { hasCards } from "../view/detail.ts";
import { followViewport, useWindow, ZOOM } from "../view/viewport.ts";
import { type Visible, visibleIn } from "../view/visible.ts";
import { ArrowEnds, ArrowView } from "./ArrowView.tsx";
import { type BoxNode, BoxView } from "./BoxView.tsx";
import { CueView } from "./CueView.tsx";
import { LabelView } from "./LabelView.tsx";
import { Notes } from "./Notes.tsx";
import { iconArea } from "./paths.ts";
import { Sketch } from "./Sketch.tsx";

const NODE_TYPES = { box: BoxView };
/** Above the deepest nesting, and below the arrows. */
const CARRIED_LAYER = 100;
const nodes = new WeakMap<Box, BoxNode>();

/** The same node for as long as its box is the same, so that React Flow leaves it alone. */
function nodeOf(box: Box, brief: boolean, carried = false): BoxNode {
  const known = nodes.get(box);
  if (known?.data.brief === brief) return known;
  const { key, x, y, width, height, depth } = box;
  const node: BoxNode = {
    id: key,
    type: "box",
    data: { box, brief },
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles: [],
    zIndex: depth + (carried ? CARRIED_LAYER : 0),
    className: carried ? "carried" : undefined,
  };
  nodes.set(box, node);
  return node;
}

function SelectedEnds({ arrows }: Pick<Visible, "arrows">): ReactNode {
  const selected = useDocument(({ selection }) => selection.transitions);
  return arrows.map(
    ([arrow, route]) =>
      selected.some((each) => sameTransition(each, arrow.transition)) && (
        <ArrowEnds key={arrow.key} arrow={arrow} route={route} />
      ),
  );
}

/** Arrows are not React Flow's edges: their routes depend on every box, and they may cross the screen with neither end on it. */
function Arrows({ arrows, detail }: Visible): ReactNode {
  return (
    <div className="canvas-layer">
      <svg className="canvas-layer" aria-hidden="true">
        {arrows.map(([arrow, route]) => (
          <ArrowView key={arrow.key} arrow={arrow} route={route} />
        ))}
      </svg>
      {hasCards(detail) &&
        arrows.map(
          ([{ key, label }, route]) =>
            label &&
            route.label && (
              <LabelView
                key={key}
                label={label}
                arrow={key}
                area={detail === "icons" ? iconArea(route.points, route.label) : route.label}
              />
            ),
        )}
      <SelectedEnds arrows={arrows} />
    </div>
  );
}

/** The picture. React Flow pans, zooms and holds the boxes; every other gesture is the canvas's own. */
export function Flow(): ReactNode {
  const scene = useCanvas((canvas) => shownPicture(canvas).scene);
  const routes = useCanvas((canvas) => shownPicture(canvas).routes);
  const carried = useCanvas((canvas) => canvas.preview?.carried);
  const arranging = useCanvas((canvas) => canvas.arranging);
  const { area, zoom } = useWindow();
  const visible = useMemo(() => visibleIn({ scene, routes }, area, zoom), [scene, routes, area, zoom]);
  const { boxes, detail } = visible;
  const shown = useMemo(
    () => (arranging ? [] : boxes.map((box) => nodeOf(box, !hasCards(detail), carried?.has(box.key)))),
    [arranging, boxes, detail, carried],
  );
  return (
    <ReactFlow
      nodes={shown}
      nodeTypes={NODE_TYPES}
      data-detail={detail}
      role="presentation"
      minZoom={ZOOM.least}
      maxZoom={ZOOM.most}
      onViewportChange={followViewport}
      zIndexMode="manual"
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      elementsSelectable={false}
      zoomOnDoubleClick={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      zoomActivationKeyCode={null}
    >
      {hasCards(detail) && <Background gap={2 * GRID} size={1.4} color="var(--canvas-dots)" />}
      <ViewportPortal>
        {!arranging && (detail === "sketch" ? <Sketch /> : <Arrows {...visible} />)}
        {!arranging && detail !== "sketch" && <Notes />}
        {!arranging && <ChangeMarks />}
        <CueView />
      </ViewportPortal>
    </ReactFlow>
  );
}
