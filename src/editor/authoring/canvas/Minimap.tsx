import { useViewport } from "@xyflow/react";
import { memo, type PointerEvent, type ReactNode } from "react";
import { rectPath } from "./drawing/paths.ts";
import { Highlights } from "./drawing/Sketch.tsx";
import { centre, contains, inflate, type Rect } from "./geometry/rect.ts";
import { holdsStates } from "./geometry/scene-queries.ts";
import type { Scene } from "./geometry/scene-types.ts";
import { useCanvas } from "./store.ts";
import { useViewOptions } from "./view/follow.ts";
import { centreOn, useCanvasSize, visibleArea } from "./view/viewport.ts";

const SIZE = { width: 150, height: 96 };

/** The part of the canvas that the map stands for, and how many of its pixels there are to one of the canvas. */
function mapped({ bounds }: Scene): Rect & { scale: number } {
  const wanted = inflate(bounds, Math.max(bounds.width, bounds.height) / 20);
  const scale = Math.min(SIZE.width / wanted.width, SIZE.height / wanted.height);
  const [width, height, { x, y }] = [SIZE.width / scale, SIZE.height / scale, centre(bounds)];
  return { x: x - width / 2, y: y - height / 2, width, height, scale };
}

const Contents = memo(function Contents({ scene }: { scene: Scene }): ReactNode {
  const { x, y, width, height, scale } = mapped(scene);
  const boxes = [...scene.boxes.values()].filter((box) => box.width * scale >= 2);
  const cards = boxes.filter((box) => !holdsStates(box));
  return (
    <svg
      className="sketch"
      viewBox={`${x} ${y} ${width} ${height}`}
      style={{ ["--pixel" as string]: `${0.7 / scale}px` }}
      aria-hidden="true"
    >
      <path className="sketch-parents" d={boxes.filter(holdsStates).map(rectPath).join("")} />
      <path className="sketch-cards" d={cards.map(rectPath).join("")} />
      <Highlights scene={scene} />
    </svg>
  );
});

/** The whole picture in small, while some of it is out of sight. It is for the pointer: keys have the outline. */
function Shown(): ReactNode {
  const scene = useCanvas((canvas) => canvas.scene);
  useCanvasSize();
  const view = visibleArea(useViewport());
  if (scene.bounds.width === 0 || contains(view, scene.bounds)) return null;
  const area = mapped(scene);
  const goThere = ({ currentTarget, clientX, clientY, pointerId, buttons }: PointerEvent): void => {
    if (buttons !== 1 || useCanvas.getState().cue) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, top } = currentTarget.getBoundingClientRect();
    centreOn({ x: area.x + (clientX - left) / area.scale, y: area.y + (clientY - top) / area.scale });
  };
  const frame = {
    translate: `${(view.x - area.x) * area.scale}px ${(view.y - area.y) * area.scale}px`,
    width: view.width * area.scale,
    height: view.height * area.scale,
  };
  return (
    <div
      className="minimap"
      style={SIZE}
      aria-hidden="true"
      onPointerDown={goThere}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && goThere(event)}
    >
      <Contents scene={scene} />
      <div style={frame} />
    </div>
  );
}

export function Minimap(): ReactNode {
  const wanted = useViewOptions((options) => options.minimap);
  const arranging = useCanvas((canvas) => canvas.arranging);
  return wanted && !arranging && <Shown />;
}
