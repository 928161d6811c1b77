import { fileForGame } from "../../formats/statewood/game.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { GraphError } from "../../runtime/graph/problem.ts";
import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { showTab } from "../ui/panels.ts";
import { download } from "./disk.ts";
import { toFile } from "./document/set-aside.ts";
import { useDocument } from "./document/store.ts";
import { saveNow } from "./folder/autosave.ts";
import { baseName } from "./folder/paths.ts";
import { changeFile, fileAt, useWorkspace } from "./workspace.ts";

const ERRORS_LISTED = 3;

export function fileStem(): string {
  return baseName(useWorkspace.getState().path).replace(/\.game$/, "");
}

/** Saves without waiting, and a draft too. */
export function saveAtOnce(): void {
  const { path } = useWorkspace.getState();
  if (!fileAt(path)!.stored) changeFile(path, { saved: undefined });
  void saveNow();
}

/** Downloads everything, errors and all, with the linked graphs inside. */
export function saveFile(): void {
  const name = `${fileStem()}.statewood.json`;
  download(name, writeGraph(toFile(useDocument.getState().file)));
  notify({ title: t("file.saved", { name }) });
}

/** Saves what a game needs, and only if a game could load it. */
export function exportForGame(): void {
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
      details: error.problems.slice(0, ERRORS_LISTED).map(problemMessage),
    });
  }
}
