import { ClipboardPaste, Copy, CopyPlus, Scissors } from "lucide-react";
import { lineage, nodeIndex } from "../../../analysis/editing/address.ts";
import { mapGraphs, pathOf } from "../../../analysis/editing/graphs.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { isShared } from "../../../compiler/graph/uses.ts";
import { clipOf } from "../../../edits/clip.ts";
import { type Cut, cutNodes, cutTransitions, putBack } from "../../../edits/cut.ts";
import { outermostNodes } from "../../../edits/nodes.ts";
import { canPaste, clipNodes, kindOf, type PastePlace, paste } from "../../../edits/paste.ts";
import { toEditable, toFile } from "../../../edits/set-aside.ts";
import { withDecorators } from "../../../edits/trees.ts";
import { readGraph } from "../../../formats/statewood/read.ts";
import { writeGraph } from "../../../formats/statewood/write.ts";
import { type Selection, selectionSize } from "../../project/document/selection.ts";
import { edit, editFile, reveal, useDocument } from "../../project/document/store.ts";
import { openPasted } from "../../project/files/open-picked.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { type Command, isEnabled } from "../../shell/commands/command.ts";
import { editCommands } from "../../shell/commands/general-commands.ts";
import { isInField } from "../../shell/commands/shortcuts.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { roomFor } from "../canvas/edits/room.ts";
import { placePasted, withDrawnPositions } from "../canvas/edits/states.ts";
import type { Point } from "../canvas/geometry/rect.ts";
import { buildScene } from "../canvas/geometry/scene.ts";
import { currentScene } from "../canvas/store.ts";

/** Stands in for the system's clipboard where the browser keeps a menu from reading that. */
let lastCopied = "";

/** The latest cut, with the text that it put on the clipboard and the graph that it was made in. */
let lastCut: (Cut & { text: string; home: string }) | undefined;

type Place = PastePlace & { at?: Point };

function currentHome(): string {
  return JSON.stringify([useWorkspace.getState().path, useDocument.getState().trail.at(-1)?.path]);
}

function selectedClip(selection: Selection = useDocument.getState().selection): Graph | undefined {
  const { file, graph } = useDocument.getState();
  const clip = clipOf(file, graph, selection);
  return clip && withDrawnPositions(clip, currentScene(), clipNodes(clip));
}

function copiedText(selection?: Selection): string {
  lastCut = undefined;
  lastCopied = writeGraph(toFile(selectedClip(selection)!));
  return lastCopied;
}

/** Removes the selection, and gives its text. A tree node's decorators are removed with it, so they are in that too. */
function cutText(): string {
  const { graph: before, selection } = useDocument.getState();
  const text = copiedText({ ...selection, nodes: selection.nodes.map((id) => withDecorators(before, id)) });
  editCommands.delete.run();
  lastCut = { before, after: useDocument.getState().graph, text, home: currentHome() };
  return text;
}

/** With nothing selected, a cut goes back to where it was, if that place is in the picture. */
function pasteInPlace(cut: Cut): boolean {
  const { graph, selection } = useDocument.getState();
  const nodes = cutNodes(cut);
  const transitions = nodes.length > 0 ? [] : cutTransitions(cut).map(({ node, index }) => ({ node, index }));
  const homes = [...nodes.map(({ parent }) => parent!.id), ...transitions.map(({ node }) => node)];
  const isShown = (id: string): boolean => lineage(graph, id).some((each) => each.id === currentScene().root);
  const restored = selectionSize(selection) === 0 && homes.every(isShown) && putBack(graph, cut);
  if (!restored) return false;
  const select = { nodes: nodes.map(({ node }) => node.id), transitions };
  edit(() => restored, { select });
  reveal(select);
  return true;
}

/** States go beside the selected state; anything else goes to the selected node. */
function placeFor(clip: Graph): Place {
  const sequenceName = t("canvas.kind.sequence");
  const { graph, selection } = useDocument.getState();
  const scene = currentScene();
  const selected = outermostNodes(graph, selection.nodes).at(-1)?.id;
  if (kindOf(clip) !== "states")
    return { node: selected ?? selection.transitions[0]?.node ?? scene.root, sequenceName };
  const beside = selected !== undefined && selected !== scene.root && scene.boxes.get(selected)?.kind !== "tree";
  const node = beside ? nodeIndex(graph).get(selected)!.parent!.id : scene.root;
  const size = buildScene({ ...clip, root: { id: "/", children: clipNodes(clip) as Graph["root"][] } }).bounds;
  return { node, after: beside ? selected : undefined, at: roomFor(node, size, selected), sequenceName };
}

function pasteClip(clip: Graph, place: Place): void {
  const { file, graph } = useDocument.getState();
  if (!canPaste(graph, clip, place.node)) {
    notify({ title: t(`edit.pasteNeeds.${kindOf(clip)}`) });
    return;
  }
  const { selection, declared, dropped, ...pasted } = paste(file, graph, clip, place);
  const path = pathOf(file, graph);
  const placed = (each: Graph, at?: string): Graph =>
    at === path && kindOf(clip) === "states" ? placePasted(each, selection.nodes, place.node, place.at) : each;
  editFile(() => mapGraphs(pasted.file, placed), { select: selection });
  reveal(selection);
  const details = [
    ...(declared.length > 0 ? [t("edit.pasteDeclared", { names: declared.join(", ") })] : []),
    ...(dropped > 0 ? [t("edit.pasteDropped", { count: dropped })] : []),
  ];
  if (details.length > 0) notify({ title: t("edit.pasted"), details });
}

function pasteText(text: string): void {
  // Windows changes the line ends of text on its clipboard.
  const cut = lastCut?.text === text.replaceAll("\r\n", "\n") && lastCut.home === currentHome() ? lastCut : undefined;
  if (cut && pasteInPlace(cut)) return;
  const { graph } = readGraph(text);
  const clip = graph && !isShared(graph) && toEditable(graph);
  if (clip && isShared(useDocument.getState().file)) notify({ title: t("shared.noStates") });
  else if (clip) pasteClip(clip, { ...placeFor(clip), cut });
  else void openPasted(text);
}

function toClipboard(text: string): void {
  // A page that may not write there still has `lastCopied`.
  navigator.clipboard?.writeText(text).catch(() => undefined);
}

const hasSelection = (): boolean => selectionSize(useDocument.getState().selection) > 0;

export const clipboardCommands = {
  cut: {
    id: "edit.cut",
    label: "edit.cut",
    icon: Scissors,
    shortcut: "Mod+X",
    keyIsNative: true,
    enabled: editCommands.delete.enabled,
    run: () => toClipboard(cutText()),
  },
  copy: {
    id: "edit.copy",
    label: "edit.copy",
    icon: Copy,
    shortcut: "Mod+C",
    keyIsNative: true,
    enabled: hasSelection,
    run: () => toClipboard(copiedText()),
  },
  paste: {
    id: "edit.paste",
    label: "edit.paste",
    icon: ClipboardPaste,
    shortcut: "Mod+V",
    keyIsNative: true,
    run: () => void (navigator.clipboard?.readText() ?? Promise.reject()).catch(() => lastCopied).then(pasteText),
  },
  duplicate: {
    id: "edit.duplicate",
    label: "edit.duplicate",
    icon: CopyPlus,
    shortcut: "Mod+D",
    enabled: editCommands.delete.enabled,
    run() {
      const clip = selectedClip()!;
      const place = placeFor(clip);
      pasteClip(clip, { ...place, besideNode: true });
    },
  },
} satisfies Record<string, Command>;

/** The keys come as the browser's own events, which need no permission. Returns the function that stops it. */
export function listenToClipboard(): () => void {
  const listening = new AbortController();
  const onCopy = (event: ClipboardEvent): void => {
    const cutting = event.type === "cut";
    if (isInField(document.activeElement) || getSelection()?.toString()) return;
    if (!isEnabled(cutting ? clipboardCommands.cut : clipboardCommands.copy)) return;
    event.preventDefault();
    const text = cutting ? cutText() : copiedText();
    event.clipboardData?.setData("text/plain", text);
  };
  // On Linux the middle button pastes as it comes up, but here it pans.
  let byMiddleButton = false;
  const noteCause = (event: Event): void => {
    byMiddleButton = (event as PointerEvent).button === 1;
  };
  const onPaste = (event: ClipboardEvent): void => {
    if (isInField(document.activeElement) || event.defaultPrevented || byMiddleButton) return;
    event.preventDefault();
    pasteText(event.clipboardData?.getData("text/plain") ?? "");
  };
  window.addEventListener("pointerup", noteCause, listening);
  window.addEventListener("keydown", noteCause, listening);
  window.addEventListener("copy", onCopy, listening);
  window.addEventListener("cut", onCopy, listening);
  window.addEventListener("paste", onPaste, listening);
  return () => listening.abort();
}
