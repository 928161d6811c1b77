import { useMemo } from "react";
import { layerDisabling } from "../../../../analysis/editing/variants.ts";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import { linkedGraphs } from "../../../../edits/needs.ts";
import { linkedPath } from "../../../project/document/links.ts";
import { useProblems, useProblemsAt } from "../../../project/document/problems.ts";
import "./boxes.css";
import type { Node, NodeProps } from "@xyflow/react";
import { Plus } from "lucide-react";
import { memo, type ReactNode } from "react";
import { TREE_KINDS } from "../../../../compiler/graph/tree-kinds.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { useActivity, useTreeStatus } from "../../../debug/run/hooks.ts";
import { runPrefix, useDocument, useVariant } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { holdsStates } from "../geometry/scene-queries.ts";
import type { Box } from "../geometry/scene-types.ts";
import { CanvasMarks } from "../marks/CanvasMarks.tsx";
import { useCanvas } from "../store.ts";
import { nameSize } from "../view/detail.ts";
import { useWindow } from "../view/viewport.ts";
import { Badge, CardView } from "./CardView.tsx";
import { STATUS_ICONS } from "./icons.ts";
import { ProblemMark, tinted } from "./parts.tsx";
import { roundedPath } from "./paths.ts";

export type BoxNode = Node<{ box: Box; brief: boolean }, "box">;
type BoxProps = BoxNode["data"];

/** The attributes that every kind of box has. */
function useBoxAttributes({ key, id, kind, parent, card, colour }: Box): object {
  const selected = useDocument(({ selection }) => kind !== "any" && selection.nodes.includes(id));
  const variant = useVariant(({ name }) => name);
  const leftOut = useDocument(
    (document) => variant !== undefined && !!layerDisabling(document.file, variant, runPrefix(document) + id),
  );
  const targeted = useCanvas(({ cue }) => cue?.box === key);
  return {
    className: "box",
    style: colour && tinted(colour),
    "data-tinted": !!colour,
    "data-box": key,
    "data-kind": kind,
    "data-parent": parent,
    "data-selected": selected,
    "data-targeted": targeted,
    "data-disabled": card.disabled || leftOut,
  };
}

/** From far away a box shows only its name, as large as fits. */
function LargeName({ box }: { box: Box }): ReactNode {
  const { card, height, depth } = box;
  const open = height > card.height;
  // The name of an inner parent keeps to its title, or it would run into those around it.
  const room = open ? (depth === 0 ? height / 3 : card.height) : height * 0.8;
  const fontSize = useWindow(({ zoom }) => nameSize(box, zoom, room));
  return (
    <span className="card-name large-name truncate" style={{ fontSize }}>
      {card.title}
    </span>
  );
}

function StateBox({ box, brief }: BoxProps): ReactNode {
  const activity = useActivity(box.id);
  const problems = useBoxProblems(box);
  const open = box.height > box.card.height;
  // A box that hides the active leaf stands in for it.
  const filled = !open && box.kind === "state" && activity !== "inactive";
  return (
    <div
      {...useBoxAttributes(box)}
      data-activity={activity}
      data-open={open}
      data-filled={filled}
      data-stacked={!!box.card.fold?.hidden || box.card.linked}
    >
      {brief ? <LargeName box={box} /> : <CardView box={box} />}
      <div className="box-border" data-grip="border" title={t("canvas.connectHelp")} />
      {holdsStates(box) && <div className="box-resize" data-grip="resize" title={t("canvas.resize")} />}
      <ProblemMark problems={problems} />
      <CanvasMarks node={box.id} />
    </div>
  );
}

function AnyBox({ box, brief }: BoxProps): ReactNode {
  return (
    <div {...useBoxAttributes(box)} title={t("canvas.anyHelp")} data-empty={box.card.rows.length === 0}>
      {brief ? <LargeName box={box} /> : <CardView box={box} />}
      <div className="box-border" data-grip="border" />
    </div>
  );
}

/** The line from a tree node's parent. */
function Stem({ box: { stem }, status }: { box: Box; status?: string }): ReactNode {
  if (!stem) return null;
  return (
    <svg className="stem" data-status={status} aria-hidden="true">
      <path d={roundedPath(stem)} />
    </svg>
  );
}

function TreeBox({ box, brief }: BoxProps): ReactNode {
  const { status, fresh } = useTreeStatus(box.id) ?? {};
  const problems = useBoxProblems(box);
  const { holds } = TREE_KINDS[box.treeKind!];
  const add = (): void => useCanvas.setState({ popup: { kind: "add", node: box.id } });
  return (
    <>
      <Stem box={box} status={status} />
      <div
        {...useBoxAttributes(box)}
        data-holds={holds}
        data-stack={box.stack}
        data-sideways={box.sideways}
        data-status={status}
        data-fresh={fresh}
      >
        {brief ? (
          <LargeName box={box} />
        ) : (
          <CardView box={box}>
            {status && <Badge icon={STATUS_ICONS[status]} kind="status" text={t(`canvas.status.${status}`)} />}
          </CardView>
        )}
        {holds === "children" && (
          <button
            type="button"
            className="box-add"
            tabIndex={-1}
            aria-label={t("canvas.addTreeNode")}
            title={t("canvas.addTreeNode")}
            onClick={add}
          >
            <Plus size={11} strokeWidth={2.6} />
          </button>
        )}
        <ProblemMark problems={problems} />
        <CanvasMarks node={box.id} />
      </div>
    </>
  );
}

const VIEWS = { state: StateBox, root: StateBox, any: AnyBox, tree: TreeBox };

export const BoxView = memo(function BoxView({ data }: NodeProps<BoxNode>): ReactNode {
  const View = VIEWS[data.box.kind];
  return <View {...data} />;
});

/** A node's problems and, for a link, the errors in the graphs behind it, which have no other displayed box. */
function useBoxProblems({ id, card }: Box): readonly Problem[] {
  const here = useProblemsAt(id);
  const all = useProblems((problems) => (card.linked ? problems.all : undefined));
  return useMemo(() => {
    const errors = all?.filter(({ severity, place }) => severity === "error" && place.file !== undefined);
    if (!errors?.length) return here;
    const { file, trail } = useDocument.getState();
    const behind = linkedGraphs(file, undefined, { id, link: linkedPath(file, trail, id) });
    return [...new Set([...here, ...errors.filter(({ place }) => own(behind, place.file!))])];
  }, [all, here, id]);
}
