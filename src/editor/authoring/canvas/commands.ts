import {
  ArrowDown,
  ArrowUp,
  Blocks,
  ChevronsDownUp,
  Code,
  CornerLeftUp,
  Crosshair,
  Crown,
  Flag,
  GitFork,
  Group,
  LayoutGrid,
  LogOut,
  Map as MapIcon,
  Maximize,
  Pencil,
  Plus,
  Repeat,
  RotateCcwSquare,
  Scan,
  SquarePlus,
  StickyNote,
  Ungroup,
  WrapText,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import type { Graph } from "../../../compiler/graph/types.ts";
import { changeNode, findState } from "../../../edits/nodes.ts";
import {
  alwaysWins,
  findTransition,
  rankedIndices,
  reorderTransition,
  setAlwaysWins,
  type TransitionRef,
} from "../../../edits/transitions.ts";
import { canTakeTree, withDecorators } from "../../../edits/trees.ts";
import { onlyChild } from "../../../edits/wrap.ts";
import { nodeSelection, selectionSize, transitionSelection } from "../../project/document/selection.ts";
import { edit, select, useDocument } from "../../project/document/store.ts";
import { toggleCode } from "../../sentences/voice.ts";
import { type Action, type Command, command } from "../../shell/commands/command.ts";
import { goUp, openBox, selectedBoxes, toggleCollapsed, turnTree } from "./actions.ts";
import { newStateRect, startCondition, startNote, startRename, startState, startTransition } from "./edits/drafts.ts";
import { roomFor } from "./edits/room.ts";
import { freeSpot, moveBoxes, shiftInOrder, unnestBox } from "./edits/states.ts";
import { placeLabel, savedLabelPosition } from "./geometry/layout.ts";
import { NOTE } from "./geometry/notes.ts";
import { centre, GRID } from "./geometry/rect.ts";
import { canHoldStates, holdsStates } from "./geometry/scene-queries.ts";
import type { Box } from "./geometry/scene-types.ts";
import { showPalette } from "./palette/actions.ts";
import { currentScene, useCanvas } from "./store.ts";
import { groupStates, unwrapTreeNode } from "./tidying.ts";
import { useViewOptions } from "./view/follow.ts";
import { arrange, fitPicture } from "./view/picture.ts";
import { currentViewport, hasFocus, visibleArea, zoomTo } from "./view/viewport.ts";

const graph = (): Graph => useDocument.getState().graph;

function onSelected(box?: (box: Box) => Action, transition?: (transition: TransitionRef) => Action): () => Action {
  return () => {
    const { selection } = useDocument.getState();
    if (selectionSize(selection) !== 1) return undefined;
    const shown = currentScene().boxes.get(selection.nodes[0] ?? "");
    return shown ? box?.(shown) : selection.transitions[0] && transition?.(selection.transitions[0]);
  };
}

const onTransition = (action: (transition: TransitionRef) => Action): (() => Action) => onSelected(undefined, action);
const palette = (kind: "add" | "wrap", node: string) => () => useCanvas.setState({ popup: { kind, node } });

export function inOrder(places: number): () => Action {
  return onSelected(
    (box) => {
      const changed = shiftInOrder(graph(), withDecorators(graph(), box.id), places);
      return changed !== graph() && (() => edit(() => changed));
    },
    (transition) => {
      const ranked = rankedIndices(findState(graph(), transition.node)!);
      const index = ranked.indexOf(transition.index) + places;
      const options = { select: transitionSelection({ ...transition, index }) };
      return index in ranked && (() => edit((old) => reorderTransition(old, transition, ranked[index]!), options));
    },
  );
}

/** What can be done to the selection, in the groups of its menu. */
export const selectionCommands: Command[][] = [
  [
    command(
      { label: "canvas.rename", icon: Pencil, shortcut: "F2" },
      onSelected((box) => () => startRename(box.id)),
    ),
    command(
      { label: "canvas.editCondition", icon: Pencil, shortcut: "F2" },
      onTransition((ref) => () => startCondition(ref)),
    ),
    command(
      { label: "canvas.open", icon: Scan, shortcut: "Mod+ArrowDown" },
      onSelected((box) => (box.card.linked || (box.kind === "state" && !!box.card.fold)) && (() => openBox(box))),
    ),
    command(
      { label: "canvas.tidyInside", icon: LayoutGrid },
      onSelected((box) => holdsStates(box) && (() => void arrange(true, box.key))),
    ),
    command(
      { label: "canvas.turnTree", icon: RotateCcwSquare, shortcut: "R" },
      onSelected(({ kind, id, frame, card }) =>
        kind === "tree" ? () => turnTree(frame!) : card.marks.includes("tree") && (() => turnTree(id)),
      ),
    ),
    command(
      { label: "canvas.toggleCollapsed", icon: ChevronsDownUp, shortcut: "C" },
      onSelected((box) => box.card.fold && (() => toggleCollapsed(box))),
    ),
  ],
  [
    command(
      { label: "canvas.addInside", icon: SquarePlus },
      onSelected((box) => canHoldStates(box) && (() => startState({ parent: box }))),
    ),
    command(
      { label: "canvas.addLoop", icon: Repeat },
      onSelected((box) => box.kind === "state" && (() => startTransition(box.id, box.id))),
    ),
    command(
      { label: "canvas.addTree", icon: GitFork, shortcut: "A" },
      onSelected((box) => canTakeTree(findState(graph(), box.id)) && palette("add", box.id)),
    ),
    command(
      { label: "canvas.addTreeNode", icon: Plus, shortcut: "A" },
      onSelected((box) => (box.kind === "tree" || box.card.marks.includes("tree")) && palette("add", box.id)),
    ),
    command(
      { label: "canvas.wrap", icon: WrapText, shortcut: "W" },
      onSelected((box) => box.kind === "tree" && palette("wrap", box.id)),
    ),
    command(
      { label: "canvas.unwrap", icon: Ungroup },
      onSelected((box) => onlyChild(graph(), box.id) && (() => unwrapTreeNode(box.id))),
    ),
    command({ label: "canvas.group", icon: Group, shortcut: "Mod+G" }, () => {
      const boxes = selectedBoxes();
      return (
        boxes.length > 0 &&
        boxes.every((box) => box.kind === "state" && box.parent === boxes[0]!.parent) &&
        (() => groupStates(boxes))
      );
    }),
    command(
      { label: "canvas.unnest", icon: LogOut },
      onSelected(
        (box) => box.kind === "state" && box.depth > 0 && (() => edit((old) => unnestBox(old, currentScene(), box))),
      ),
    ),
  ],
  [
    command(
      { label: "canvas.makeInitial", icon: Flag },
      onSelected(
        ({ id, kind, card, parent }) =>
          kind === "state" &&
          !!card.rank &&
          !card.marks.includes("initial") &&
          (() => edit((old) => changeNode(old, parent!, { initial: id }))),
      ),
    ),
    command({ label: "canvas.earlier", icon: ArrowUp, shortcut: "[" }, inOrder(-1)),
    command({ label: "canvas.later", icon: ArrowDown, shortcut: "]" }, inOrder(1)),
    command(
      { label: "canvas.alwaysWins", icon: Crown },
      onTransition((ref) => !alwaysWins(graph(), ref) && (() => edit((old) => setAlwaysWins(old, ref, true)))),
    ),
    command(
      { label: "canvas.resetLabel" },
      onTransition((ref) => {
        const transition = findTransition(graph(), ref)!;
        return (
          savedLabelPosition(graph(), ref.node, transition) &&
          (() => edit((old) => placeLabel(old, ref.node, transition, undefined)))
        );
      }),
    ),
  ],
];

const ZOOM_STEP = 1.25;

export const viewCommands = {
  addState: command({ label: "canvas.addState", icon: Plus, shortcut: "N" }, () => () => {
    startState({ parent: undefined, at: freeSpot(currentScene(), newStateRect(centre(visibleArea()))) });
  }),
  palette: command({ label: "catalogue.open", icon: Blocks, shortcut: "P" }, () => () => showPalette(true)),
  addNote: command({ label: "canvas.addNote", icon: StickyNote, shortcut: "Shift+N" }, () => () => {
    startNote(roomFor(currentScene().root, { width: NOTE.width, height: NOTE.leastHeight })!);
  }),
  tidy: command({ label: "canvas.tidy", icon: LayoutGrid, shortcut: "Shift+T" }, () => () => void arrange(true)),
  fit: command({ label: "canvas.fit", icon: Maximize, shortcut: "F" }, () => () => fitPicture(true)),
  zoomIn: command(
    { label: "canvas.zoomIn", icon: ZoomIn, shortcut: ["+", "="] },
    () => () => zoomTo(currentViewport().zoom * ZOOM_STEP),
  ),
  zoomOut: command(
    { label: "canvas.zoomOut", icon: ZoomOut, shortcut: "-" },
    () => () => zoomTo(currentViewport().zoom / ZOOM_STEP),
  ),
  follow: command({ label: "canvas.follow", icon: Crosshair, shortcut: "Shift+F" }, () => () => {
    useViewOptions.setState(({ follow }) => ({ follow: !follow }));
  }),
  minimap: command({ label: "canvas.minimap", icon: MapIcon, shortcut: "M" }, () => () => {
    useViewOptions.setState(({ minimap }) => ({ minimap: !minimap }));
  }),
  showCode: command({ label: "sentences.toggle", icon: Code, shortcut: "Shift+C" }, () => toggleCode),
  actualSize: command({ label: "canvas.actualSize", shortcut: "0" }, () => () => zoomTo(1)),
  leave: command(
    { label: "canvas.leave", icon: CornerLeftUp, shortcut: "Mod+ArrowUp" },
    () => (useCanvas.getState().opened !== undefined || useDocument.getState().trail.length > 0) && goUp,
  ),
  selectAll: command({ label: "canvas.selectAll", shortcut: "Mod+A" }, () => () => {
    select(nodeSelection(...(findState(graph(), currentScene().root)?.children ?? []).map(({ id }) => id)));
  }),
} satisfies Record<string, Command>;

const nudges = (
  [
    ["Left", -1, 0],
    ["Right", 1, 0],
    ["Up", 0, -1],
    ["Down", 0, 1],
  ] as const
).map(([way, x, y]) =>
  command({ label: `canvas.nudge${way}`, shortcut: `Arrow${way}` }, () => {
    const boxes = hasFocus() ? selectedBoxes().filter((box) => box.kind !== "tree") : [];
    const options = { coalesce: `nudge:${boxes.map(({ key }) => key).join("/")}` };
    return (
      boxes.length > 0 &&
      (() => edit((old) => moveBoxes(old, currentScene(), boxes, { x: x * GRID, y: y * GRID }), options))
    );
  }),
);

export const canvasCommands: Command[] = [...selectionCommands.flat(), ...Object.values(viewCommands), ...nudges];
