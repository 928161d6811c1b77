import { GraphError } from "../../compiler/graph/problem.ts";
import { toFile } from "../../edits/set-aside.ts";
import { fileForGame } from "../../formats/statewood/game.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { showTab } from "../ui/panels.ts";
import { applyTyping } from "../ui/typing.ts";
import { download } from "./disk.ts";
import { useProblems } from "./document/problems.ts";
import { useDocument } from "./document/store.ts";
import { saveNow } from "./folder/autosave.ts";
import { isUnsaved } from "./folder/file.ts";
import { baseName } from "./folder/paths.ts";
import { remarksOn } from "./read-file.ts";
import { fileAt, project, useWorkspace, withUnreadableLinks } from "./workspace.ts";

const ERRORS_LISTED = 3;

export function fileStem(): string {
  return baseName(useWorkspace.getState().path).replace(/\.game$/, "");
}

/** Saves without waiting, and a draft too. */
export function saveAtOnce(): void {
  applyTyping();
  const { path } = useWorkspace.getState();
  if (!fileAt(path)!.stored) project.change(path, { saved: undefined });
  void saveNow();
}

/** Downloads everything, errors and all, with the linked graphs inside. */
export function saveFile(): void {
  const name = `${fileStem()}.statewood.json`;
  download(name, writeGraph(toFile(useDocument.getState().file)));
  const missing = useProblems.getState().all.filter(({ code }) => code === "unreadable-link");
  notify({ title: t("file.saved", { name }), details: missing.map(problemMessage) });
}

/** Refuses an export, and says so, while what is displayed is only the last good version of the open file. */
export function refuseStaleExport(): boolean {
  const { path } = useWorkspace.getState();
  const file = fileAt(path);
  if (!file?.unreadable || isUnsaved(file)) return false;
  notify({ tone: "error", title: t("file.cannotExportStale", { name: path }), details: remarksOn(file) });
  return true;
}

/** Saves what a game needs, and only if a game could load it. */
export function exportForGame(): void {
  applyTyping();
  if (refuseStaleExport()) return;
  try {
    const name = `${fileStem()}.game.statewood.json`;
    download(name, fileForGame(toFile(useDocument.getState().file)));
    notify({ title: t("file.exported", { name }) });
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    showTab("problems");
    notify({
      tone: "error",
      title: t("file.cannotExport", { count: error.problems.length }),
      details: withUnreadableLinks(error.problems.slice(0, ERRORS_LISTED)).map(problemMessage),
    });
  }
}
