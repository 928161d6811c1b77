import { forGame } from "../../formats/statewood/game.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { GraphError } from "../../runtime/graph/problem.ts";
import { showTab } from "../app/panels.ts";
import { toFile } from "../document/set-aside.ts";
import { useDocument } from "../document/store.ts";
import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { download } from "./disk.ts";
import { baseName, graphTitle, storeNow, useWorkspace } from "./workspace.ts";

const ERRORS_LISTED = 3;

function fileStem(): string {
  const { fileName } = useWorkspace.getState();
  if (fileName) return baseName(fileName);
  const words = graphTitle(useDocument.getState().file, undefined)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join("-") ?? "graph";
}

/** Saves everything, errors and all. */
export function saveFile(): void {
  const name = `${fileStem()}.statewood.json`;
  download(name, writeGraph(toFile(useDocument.getState().file)));
  useWorkspace.setState({ edited: false });
  void storeNow();
  notify({ title: t("file.saved", { name }) });
}

/** Saves what a game needs, and only if a game could load it. */
export function exportForGame(): void {
  try {
    const name = `${fileStem()}.game.statewood.json`;
    download(name, writeGraph(forGame(toFile(useDocument.getState().file))));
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
