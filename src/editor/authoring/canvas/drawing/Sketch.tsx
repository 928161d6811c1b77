import { type CSSProperties, type ReactNode, useMemo } from "react";
import { useRun } from "../../../debug/run/current.ts";
import { runPrefix, useDocument } from "../../../project/document/store.ts";
import { holdsStates } from "../geometry/scene-queries.ts";
import type { Scene } from "../geometry/scene-types.ts";
import { shownPicture, useCanvas } from "../store.ts";
import { useWindow } from "../view/viewport.ts";
import { rectPath, straightPath } from "./paths.ts";

function outlines(scene: Scene, ids: readonly string[]): string {
  return ids
    .flatMap((id) => scene.boxes.get(id) ?? [])
    .map(rectPath)
    .join("");
}

/** The active and the selected boxes, for a sketch or the minimap. */
export function Highlights({ scene }: { scene: Scene }): ReactNode {
  const prefix = useDocument(runPrefix);
  const selected = useDocument(({ selection }) => selection.nodes);
  const activity = useRun((run) => run.activity);
  const active = [...activity.keys()].filter((id) => id.startsWith(prefix)).map((id) => id.slice(prefix.length));
  return (
    <>
      <path className="sketch-active" d={outlines(scene, active)} />
      <path className="sketch-selected" d={outlines(scene, selected)} />
    </>
  );
}

/** A large graph from far away, as a handful of paths. A drag moves only the highlights. */
export function Sketch(): ReactNode {
  const scene = useCanvas((canvas) => canvas.scene);
  const routes = useCanvas((canvas) => canvas.routes);
  const zoom = useWindow((window) => window.zoom);
  const shown = useCanvas((canvas) => shownPicture(canvas).scene);
  const [parents, cards] = useMemo(() => {
    const boxes = [...scene.boxes.values()];
    return [boxes.filter(holdsStates), boxes.filter((box) => !holdsStates(box))].map((list) =>
      list.map(rectPath).join(""),
    );
  }, [scene]);
  const arrows = useMemo(() => [...routes.values()].map(({ points }) => straightPath(points)).join(""), [routes]);
  return (
    <div style={{ "--pixel": `${1 / zoom}px` } as CSSProperties}>
      <svg className="canvas-layer sketch" aria-hidden="true">
        <path className="sketch-parents" d={parents} />
        <path className="sketch-arrows" d={arrows} />
        <path className="sketch-cards" d={cards} />
      </svg>
      <svg className="canvas-layer sketch" aria-hidden="true">
        <Highlights scene={shown} />
      </svg>
    </div>
  );
}
