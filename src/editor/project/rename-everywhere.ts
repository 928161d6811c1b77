import type { Named } from "../../analysis/names/names.ts";
import { rename } from "../../analysis/names/rename.ts";
import { t } from "../text/text.ts";
import { editFolder } from "./document/store.ts";
import { renameInFolder } from "./folder/shared-names.ts";
import { project, useWorkspace } from "./workspace.ts";

/** Why something cannot have this name, here or in a graph that shares it. */
export function refuseRename(named: Named, to: string): string | undefined {
  if (to === named.name) return undefined;
  const { files, path } = useWorkspace.getState();
  const { refusal } = renameInFolder(files, path, named, to);
  if (!refusal) return undefined;
  const reason = t(`rename.${refusal.reason}`, { name: to });
  return refusal.path === path ? reason : t("file.refusedIn", { name: refusal.path, reason });
}

/** Renames in the document and in the folder's other graphs that share the name, as one undo step. */
export function renameEverywhere(named: Named, to: string): void {
  const { files, path } = useWorkspace.getState();
  const others = editFolder((file) => rename(file, named, to), renameInFolder(files, path, named, to).graphs);
  project.tell({ kind: "renamed", others });
}
