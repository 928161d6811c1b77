import { ChevronDown, ChevronRight, Link2, MoveRight } from "lucide-react";
import { type CSSProperties, type MouseEvent, memo, type ReactNode } from "react";
import { isTreeNode } from "../../../compiler/graph/nodes.ts";
import type { State, TreeNode } from "../../../compiler/graph/types.ts";
import { listOf } from "../../../compiler/graph/values.ts";
import { findState, nodeName } from "../../../edits/nodes.ts";
import { useActivity, useTreeStatus } from "../../debug/run/hooks.ts";
import { enterLink } from "../../project/document/links.ts";
import { useProblemsAt } from "../../project/document/problems.ts";
import { toggleSelected, useDocument } from "../../project/document/store.ts";
import { sayClaim, sayText } from "../../sentences/say.ts";
import { useVoice, type Voice } from "../../sentences/voice.ts";
import { textOf } from "../../sentences/words.ts";
import { t } from "../../text/text.ts";
import { openCondition } from "../canvas/actions.ts";
import { KIND_ICONS } from "../canvas/drawing/icons.ts";
import { ProblemMark } from "../canvas/drawing/parts.tsx";
import { cooldownText } from "../canvas/geometry/card.ts";
import { arrowLabel } from "../canvas/geometry/label.ts";
import { useCanvas } from "../canvas/store.ts";
import { canvasPoint } from "../canvas/view/viewport.ts";
import { editRow, goToRow } from "./commands.ts";
import { type Row, selectionOf } from "./rows.ts";
import { setFolded } from "./store.ts";
import { useDragging } from "./use-dragging.ts";

export const ROW_HEIGHT = 24;
export const rowId = (index: number): string => `outline-row-${index}`;
export const placeOfRow = (line: number, depth: number): CSSProperties =>
  ({ top: line * ROW_HEIGHT, "--depth": depth }) as CSSProperties;

/** What sets a node apart that its name does not say. */
function detailOf(node: Partial<State & Omit<TreeNode, "children">>, voice: Voice): string {
  const parts = [
    listOf(node.tags)
      .map((tag) => `#${tag}`)
      .join(" "),
    node.claim && `${t("canvas.line.claim")} ${textOf(sayClaim(node.claim, voice))}`,
    node.event && `${t("canvas.line.event")} ${listOf(node.event).join(", ")}`,
    node.follow && node.task && `${t("canvas.line.follow")} ${sayText(node.task, voice)}`,
    node.cooldownFrom && node.cooldown !== undefined && `${t("canvas.line.cooldown")} ${cooldownText(node)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function NodeText({ row: { node, open } }: { row: Row }): ReactNode {
  const [activity, status] = [useActivity(node.id), useTreeStatus(node.id)?.status];
  const active = activity !== "inactive" || status === "running";
  const detail = detailOf(node as State, useVoice());
  const Fold = open ? ChevronDown : ChevronRight;
  const Icon = isTreeNode(node) ? KIND_ICONS[node.kind] : node.link === undefined ? undefined : Link2;
  return (
    <>
      <span className="outline-fold" data-fold={open !== undefined}>
        {open !== undefined && <Fold size={12} />}
      </span>
      {Icon && <Icon size={12} />}
      <span className="outline-name truncate" data-active={active}>
        {nodeName(node)}
      </span>
      {active && <span className="outline-active" role="img" aria-label={t("outline.active")} />}
      {detail && (
        <span className="outline-when truncate" title={detail}>
          {detail}
        </span>
      )}
    </>
  );
}

function TransitionText({ row: { node, transition } }: { row: Row }): ReactNode {
  const { index, value } = transition!;
  const targets = useDocument(({ graph }) =>
    listOf(value.to)
      .map((id) => nodeName(findState(graph, id) ?? { id }))
      .join(", "),
  );
  useVoice();
  const { text } = arrowLabel(value, { node: node.id, index }, undefined);
  return (
    <>
      <MoveRight size={12} className="outline-fold" />
      <span className="outline-target truncate">{targets}</span>{" "}
      <span className="outline-when truncate" title={text}>
        {text}
      </span>
    </>
  );
}

interface RowProps {
  row: Row;
  index: number;
  /** Its line in the list, which is one further down below a field. */
  line: number;
  selected: boolean;
}

export const RowView = memo(function RowView({ row, index, line, selected }: RowProps): ReactNode {
  const { node, transition, depth, open } = row;
  const problems = useProblemsAt(node.id, transition ? ["transitions", transition.index] : []);
  const dragging = useDragging(row, selected);
  const onFold = ({ target }: MouseEvent): boolean => !!(target as Element).closest("[data-fold=true]");
  const onClick = (event: MouseEvent): void => {
    if (onFold(event)) setFolded([node.id], !!open);
    else if (event.ctrlKey || event.metaKey) toggleSelected(selectionOf([row]));
    else goToRow(row, event.shiftKey);
  };
  const onDoubleClick = (event: MouseEvent): void => {
    if (transition) openCondition({ node: node.id, index: transition.index }, () => editRow(row));
    else if (!onFold(event) && !enterLink(node.id)) editRow(row);
  };
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    if (!selected) goToRow(row);
    useCanvas.setState({ popup: { kind: "menu", at: canvasPoint(event) } });
  };
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and names its row by `aria-activedescendant`.
    <div
      id={rowId(index)}
      className="outline-row"
      role="treeitem"
      aria-level={depth + 1}
      aria-expanded={open}
      aria-selected={selected}
      data-row={row.key}
      data-disabled={(transition?.value ?? node).disabled}
      style={placeOfRow(line, depth)}
      {...dragging}
      {...{ onClick, onDoubleClick, onContextMenu }}
    >
      {transition ? <TransitionText row={row} /> : <NodeText row={row} />}
      <ProblemMark problems={problems} />
    </div>
  );
});
