import { toFile } from "../../../edits/set-aside.ts";
import { asExportedFile, EXPORT_FORMATS, exportGraph } from "../../../formats/registry.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { showTab } from "../../ui/panels.ts";
import { download } from "../disk.ts";
import { useDocument } from "../document/store.ts";
import { fileStem, refuseStaleExport } from "../save.ts";
import { useWorkspace, withUnreadableLinks } from "../workspace.ts";
import { addReport } from "./store.ts";

const ERRORS_LISTED = 3;

/** Downloads the open graph in another format, and reports what that left out. */
export async function exportAs(format: string): Promise<void> {
  if (refuseStaleExport()) return;
  const name = fileStem() + EXPORT_FORMATS.find((each) => each.name === format)!.suffix;
  const graph = toFile(useDocument.getState().file);
  const graphs = new Map([[useWorkspace.getState().path, graph]]);
  const { text, problems: found } = await exportGraph(graph, format);
  const problems = withUnreadableLinks(found);
  if (text === undefined) {
    const details = problems.slice(0, ERRORS_LISTED).map(problemMessage);
    notify({ tone: "error", title: t("export.refused", { name }), details });
    return;
  }
  download(name, new Blob([asExportedFile(text, format)], { type: "text/plain" }));
  notify({ title: t("file.exported", { name }) });
  if (problems.length === 0) return;
  addReport({ name, format, problems, graphs });
  showTab("report");
}
