import "./ChangeMarks.css";
import { type ReactNode, useMemo } from "react";
import { own } from "../../../../compiler/graph/values.ts";
import { findState } from "../../../../edits/nodes.ts";
import { useHasChanges } from "../../../project/compare/Changes.tsx";
import { useComparison } from "../../../project/compare/comparison.ts";
import { useConflicts } from "../../../project/compare/conflicts.ts";
import { ICONS } from "../../../project/compare/wording.ts";
import { useDocument } from "../../../project/document/store.ts";
import { placed } from "../drawing/parts.tsx";
import { roundedPath } from "../drawing/paths.ts";
import { overlaps } from "../geometry/rect.ts";
import { buildScene } from "../geometry/scene.ts";
import { shownPicture, useCanvas } from "../store.ts";
import { useWindow } from "../view/viewport.ts";
import { ghostsOn, type Mark, type Marked, marksOn } from "./changes.ts";

function useMarks(): Mark[] {
  const { scene, routes } = useCanvas(shownPicture);
  const opened = useCanvas((canvas) => canvas.opened);
  const file = useDocument(({ trail }) => trail.at(-1)?.path);
  const { other, differences } = useComparison();
  const conflicts = useConflicts();
  const before = file === undefined ? other?.graph : own(other?.graph.graphs, file);
  const old = useMemo(
    () => before && (opened === undefined || findState(before, opened)) && buildScene(before, opened),
    [before, opened],
  );
  return useMemo(() => {
    const isHere = ({ place }: Pick<Marked, "place">): boolean => place.file === file;
    const here = differences.filter(isHere);
    const disputed = conflicts.filter(isHere).map(({ place }): Marked => ({ kind: "conflict", place }));
    const bereft = here.flatMap(({ kind, parent }): Marked[] =>
      kind === "removed" && parent !== undefined ? [{ kind: "changed", place: { node: parent, path: [] } }] : [],
    );
    return [
      ...(old ? ghostsOn(scene, old, here) : []),
      ...marksOn({ scene, routes }, [...disputed, ...here, ...bereft]),
    ];
  }, [scene, routes, old, file, differences, conflicts]);
}

function Marks(): ReactNode {
  const inSight = useWindow((window) => window.area);
  const marks = useMarks().filter(({ area }) => overlaps(area, inSight));
  return (
    <>
      <svg className="canvas-layer change-marks" aria-hidden="true">
        {marks.map(({ key, kind, points }) => points && <path key={key} data-change={kind} d={roundedPath(points)} />)}
      </svg>
      <div className="canvas-layer change-marks" aria-hidden="true">
        {marks.map(({ key, kind, area, ghost }) => {
          const Icon = ICONS[kind];
          return (
            <div key={key} className="change-mark" data-change={kind} style={placed(area)}>
              <Icon size={16} />
              {ghost}
            </div>
          );
        })}
      </div>
    </>
  );
}

/** Outlines on what differs or is disputed. The list under Changes says the same in words. */
export function ChangeMarks(): ReactNode {
  return useHasChanges() && <Marks />;
}
