import type { ReactNode } from "react";
import type { Named } from "../../../../analysis/names/names.ts";
import { rename } from "../../../../analysis/names/rename.ts";
import { editFolder } from "../../../project/document/store.ts";
import {
  type FolderRename,
  isWrittenIn,
  readingForRename,
  refusalAt,
  renameInFolder,
} from "../../../project/folder/shared-names.ts";
import { project } from "../../../project/workspace.ts";
import { t } from "../../../text/text.ts";
import { Delay } from "../../../ui/delay.ts";
import { notify } from "../../../ui/notices.ts";
import { TextInput } from "../../fields/TextInput.tsx";
import { travel } from "../../fields/undoable.ts";

const SLICE_MS = 25;
const nextSlice = new Delay();

/** Uses the time between keystrokes, so that Enter has less to do. True if there was nothing left for later. */
function readAhead(work: Generator<void>): boolean {
  const until = performance.now() + SLICE_MS;
  while (!work.next().done) {
    if (performance.now() <= until) continue;
    nextSlice.start(0, () => readAhead(work));
    return false;
  }
  return true;
}

function describeRefusal(refusal: FolderRename["refusal"], to: string): string | undefined {
  if (!refusal) return undefined;
  const reason = t(`rename.${refusal.reason}`, { name: to });
  return refusal.path === project.state.path ? reason : t("file.refusedIn", { name: refusal.path, reason });
}

/** Why something cannot have this name. A keystroke does not wait for a large folder to be read. */
function refuseRename(named: Named, to: string): string | undefined {
  if (to === named.name) return undefined;
  const { files, path } = project.state;
  const asksOthers = isWrittenIn(files, to) && readAhead(readingForRename(files, path));
  if (!asksOthers && !nextSlice.isWaiting) nextSlice.start(0, () => readAhead(readingForRename(files, path)));
  const refusal = asksOthers ? renameInFolder(files, path, named, to).refusal : refusalAt(files, path, named, to);
  return describeRefusal(refusal, to);
}

/** Renames in the document and in the folder's other graphs that share the name, as one undo step, unless one refuses. */
function renameEverywhere(named: Named, to: string): boolean {
  const { files, path } = project.state;
  nextSlice.cancel();
  const { graphs, refusal } = renameInFolder(files, path, named, to);
  if (refusal) {
    notify({ title: describeRefusal(refusal, to)!, tone: "error" });
    return false;
  }
  const bearer = named.kind === "variable" || named.kind === "context" ? named.kind : undefined;
  const others = editFolder((file) => rename(file, named, to), graphs, {
    renamedVariable: bearer && { bearer, from: named.name, to },
  });
  project.tell({ kind: "renamed", others });
  return true;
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
    if (renameEverywhere(named, text.trim())) onRenamed?.(text.trim());
  };
  return <TextInput {...{ label, refuse, onEnd }} value={named.name} onTravel={travel} />;
}
