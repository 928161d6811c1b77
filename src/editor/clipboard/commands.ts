import { ClipboardPaste, Copy, CopyPlus, Scissors } from "lucide-react";
import { nodeIndex } from "../../analysis/editing/address.ts";
import { readGraph } from "../../formats/statewood/read.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { roomFor } from "../canvas/edits/room.ts";
import { withDrawnPositions } from "../canvas/edits/states.ts";
import { buildScene } from "../canvas/geometry/scene.ts";
import { currentScene } from "../canvas/store.ts";
import { type Command, isEnabled } from "../commands/command.ts";
import { editCommands } from "../commands/edit-commands.ts";
import { isInField } from "../commands/shortcuts.ts";
import { openPasted } from "../files/open-picked.ts";
import { outermostNodes } from "../project/document/nodes.ts";
import { selectionSize } from "../project/document/selection.ts";
import { toEditable, toFile } from "../project/document/set-aside.ts";
import { editFile, reveal, useDocument } from "../project/document/store.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { clipOf } from "./clip.ts";
import { canPaste, clipNodes, kindOf, type PastePlace, paste } from "./paste.ts";

/** Stands in for the system's clipboard where the browser keeps a menu from reading that. */
let lastCopied = "";

function selectedClip(): Graph | undefined {
  const { file, graph, selection } = useDocument.getState();
  const clip = clipOf(file, graph, selection);
  return clip && withDrawnPositions(clip, currentScene(), clipNodes(clip));
}

function copiedText(): string {
  lastCopied = writeGraph(toFile(selectedClip()!));
  return lastCopied;
}

/** States go beside the selected state; anything else goes to the selected node. */
function placeFor(clip: Graph): PastePlace {
  const { graph, selection } = useDocument.getState();
  const scene = currentScene();
  const selected = outermostNodes(graph, selection.nodes).at(-1)?.id;
  if (kindOf(clip) !== "states") return { node: selected ?? selection.transitions[0]?.node ?? scene.root };
  const beside = selected !== undefined && selected !== scene.root && scene.boxes.get(selected)?.kind !== "tree";
  const node = beside ? nodeIndex(graph).get(selected)!.parent!.id : scene.root;
  const size = buildScene({ ...clip, root: { id: "/", children: clipNodes(clip) as Graph["root"][] } }).bounds;
  return { node, after: beside ? selected : undefined, at: roomFor(node, size, selected) };
}

function pasteClip(clip: Graph, place: PastePlace = placeFor(clip)): void {
  const { file, graph } = useDocument.getState();
  if (!canPaste(graph, clip, place.node)) {
    notify({ title: t(`edit.pasteNeeds.${kindOf(clip)}`) });
    return;
  }
  const { selection, declared, dropped, ...pasted } = paste(file, graph, clip, place);
  editFile(() => pasted.file, { select: selection });
  reveal(selection);
  const details = [
    ...(declared.length > 0 ? [t("edit.pasteDeclared", { names: declared.join(", ") })] : []),
    ...(dropped > 0 ? [t("edit.pasteDropped", { count: dropped })] : []),
  ];
  if (details.length > 0) notify({ title: t("edit.pasted"), details });
}

function pasteText(text: string): void {
  const { graph } = readGraph(text);
  if (graph) pasteClip(toEditable(graph));
  else void openPasted(text);
}

function copy(): void {
  const text = copiedText();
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
    run() {
      copy();
      editCommands.delete.run();
    },
  },
  copy: {
    id: "edit.copy",
    label: "edit.copy",
    icon: Copy,
    shortcut: "Mod+C",
    keyIsNative: true,
    enabled: hasSelection,
    run: copy,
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
    event.clipboardData?.setData("text/plain", copiedText());
    if (cutting) editCommands.delete.run();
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
