import type { ReactNode } from "react";
import type { Named } from "../../../../analysis/names/names.ts";
import { rename } from "../../../../analysis/names/rename.ts";
import { editFolder } from "../../../project/document/store.ts";
import { readingForRename, refusalInFolder, renameInFolder } from "../../../project/folder/shared-names.ts";
import { project, useWorkspace } from "../../../project/workspace.ts";
import { t } from "../../../text/text.ts";
import { Delay } from "../../../ui/delay.ts";
import { TextInput } from "../../fields/TextInput.tsx";
import { travel } from "../../fields/undoable.ts";

const SLICE_MS = 8;
const nextSlice = new Delay();

/** Uses the time between keystrokes, so that Enter has less to do. */
function readAhead(work: Generator<void>): void {
  nextSlice.start(0, () => {
    const until = performance.now() + SLICE_MS;
    while (!work.next().done) if (performance.now() > until) return readAhead(work);
  });
}

/** Why something cannot have this name, here or in a graph that shares it. */
function refuseRename(named: Named, to: string): string | undefined {
  if (to === named.name) return undefined;
  const { files, path } = useWorkspace.getState();
  readAhead(readingForRename(files, path));
  const refusal = refusalInFolder(files, path, named, to);
  if (!refusal) return undefined;
  const reason = t(`rename.${refusal.reason}`, { name: to });
  return refusal.path === path ? reason : t("file.refusedIn", { name: refusal.path, reason });
}

/** Renames in the document and in the folder's other graphs that share the name, as one undo step. */
function renameEverywhere(named: Named, to: string): void {
  const { files, path } = useWorkspace.getState();
  nextSlice.cancel();
  const others = editFolder((file) => rename(file, named, to), renameInFolder(files, path, named, to).graphs, {
    renamedVariable: named.kind === "variable" ? { from: named.name, to } : undefined,
  });
  project.tell({ kind: "renamed", others });
}

interface NameInputProps {
  named: Named;
  label: string;
  onRenamed?: (name: string) => void;
}

/** The name of something declared. Changing it changes every use, when Enter is pressed or the focus leaves. */
export function NameInput({ named, label, onRenamed }: NameInputProps): ReactNode {
  const refuse = (text: string): string | undefined => refuseRename(named, text.trim());
  const onEnd = (text: string): void => {
    renameEverywhere(named, text.trim());
    onRenamed?.(text.trim());
  };
  return <TextInput {...{ label, refuse, onEnd }} value={named.name} onTravel={travel} />;
}
