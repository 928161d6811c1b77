// Commands that change the structure or the look of several things at once.

import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  Ban,
  Circle,
  FileOutput,
  LayoutGrid,
  Ungroup,
} from "lucide-react";
import { type Address, setAt, valueAt } from "../../../analysis/editing/address.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { extractable } from "../../../edits/extract.ts";
import { findState } from "../../../edits/nodes.ts";
import { selectionSize } from "../../project/document/selection.ts";
import { edit, useDocument } from "../../project/document/store.ts";
import { type Action, type Command, command } from "../../shell/commands/command.ts";
import { selectedBoxes } from "./actions.ts";
import { alignBoxes, distributeBoxes } from "./edits/align.ts";
import { COLOURS, changeLayout, cssColour } from "./geometry/layout.ts";
import type { Box } from "./geometry/scene-types.ts";
import { currentScene } from "./store.ts";
import { extractNode, ungroupState } from "./tidying.ts";
import { arrange } from "./view/picture.ts";

function onNode(action: (graph: Graph, id: string) => Action): () => Action {
  return () => {
    const { graph, selection } = useDocument.getState();
    const [id] = selection.nodes;
    return selectionSize(selection) === 1 && id !== undefined && id !== graph.root.id && action(graph, id);
  };
}

function onStates(least: number, action: (boxes: Box[]) => Action): () => Action {
  return () => {
    const boxes = selectedBoxes().filter(({ kind }) => kind === "state");
    return boxes.length >= least && action(boxes);
  };
}

/** Where the selection's `disabled` keys are. */
export function disabledPlaces(): Address[] {
  const { graph, selection } = useDocument.getState();
  return [
    ...selection.nodes.filter((node) => node !== graph.root.id).map((node) => ({ node, path: ["disabled"] })),
    ...selection.transitions.map(({ node, index }) => ({ node, path: ["transitions", index, "disabled"] })),
  ];
}

function switchOff(off: boolean): () => Action {
  return () => {
    const places = disabledPlaces().filter((at) => (valueAt(useDocument.getState().graph, at) === true) !== off);
    return (
      places.length > 0 && (() => edit((old) => places.reduce((rest, at) => setAt(rest, at, off || undefined), old)))
    );
  };
}

export const structureCommands: Command[] = [
  command(
    { label: "edit.ungroup", icon: Ungroup, shortcut: "Mod+Shift+G" },
    onNode((graph, id) => !!findState(graph, id)?.children?.length && (() => ungroupState(id))),
  ),
  command(
    { label: "edit.extract", icon: FileOutput },
    onNode((graph, selected) => {
      const id = extractable(graph, selected);
      return id !== undefined && (() => extractNode(id));
    }),
  ),
  command({ label: "edit.disable", icon: Ban, shortcut: "D" }, switchOff(true)),
  command({ label: "edit.enable", icon: Ban, shortcut: "D" }, switchOff(false)),
];

const ALIGNMENTS = [
  ["left", "x", 0, AlignStartVertical, "Alt+A"],
  ["centre", "x", 0.5, AlignCenterVertical, "Alt+H"],
  ["right", "x", 1, AlignEndVertical, "Alt+D"],
  ["top", "y", 0, AlignStartHorizontal, "Alt+W"],
  ["middle", "y", 0.5, AlignCenterHorizontal, "Alt+V"],
  ["bottom", "y", 1, AlignEndHorizontal, "Alt+S"],
] as const;

const DISTRIBUTIONS = [
  ["x", AlignHorizontalSpaceBetween, "Alt+Shift+H"],
  ["y", AlignVerticalSpaceBetween, "Alt+Shift+V"],
] as const;

export const alignCommands: Command[] = [
  ...ALIGNMENTS.map(([side, axis, share, icon, shortcut]) =>
    command(
      { label: `edit.align.${side}`, icon, shortcut },
      onStates(2, (boxes) => () => edit((old) => alignBoxes(old, currentScene(), boxes, axis, share))),
    ),
  ),
  ...DISTRIBUTIONS.map(([axis, icon, shortcut]) =>
    command(
      { label: `edit.distribute.${axis}`, icon, shortcut },
      onStates(3, (boxes) => () => edit((old) => distributeBoxes(old, currentScene(), boxes, axis))),
    ),
  ),
  command(
    { label: "edit.tidySelection", icon: LayoutGrid },
    onStates(2, (boxes) => {
      const keys = boxes.map(({ key }) => key);
      return boxes.every(({ frame }) => frame === boxes[0]!.frame) && (() => void arrange(true, keys));
    }),
  ),
];

export function colourSelection(color: string | undefined): void {
  const { nodes } = useDocument.getState().selection;
  edit((graph) =>
    changeLayout(
      graph,
      nodes.map((id) => [id, { color }]),
    ),
  );
}

export const colourCommands: Command[] = [...COLOURS, undefined].map((colour) =>
  command(
    { label: `edit.colour.${colour ?? "none"}`, icon: Circle, tint: cssColour(colour) },
    () => useDocument.getState().selection.nodes.length > 0 && (() => colourSelection(colour)),
  ),
);
