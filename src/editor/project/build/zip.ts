import { toFile } from "../../../edits/set-aside.ts";
import { t } from "../../text/text.ts";
import { download } from "../disk.ts";
import { withoutStaleGraph } from "../folder/file.ts";
import { useWorkspace } from "../workspace.ts";
import type { ZipReport, ZipRequest } from "./zip.worker.ts";

/** Builds the folder as it is displayed, and downloads the result. The returned function cancels that. */
export function downloadBuild(choice: Omit<ZipRequest, "graphs">, onReport: (report: ZipReport) => void): () => void {
  const { files, storage } = useWorkspace.getState();
  const graphs: ZipRequest["graphs"] = new Map();
  for (const [path, file] of files) {
    const { graph } = withoutStaleGraph(file);
    graphs.set(path, graph && toFile(graph));
  }
  const worker = new Worker(new URL("./zip.worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => onReport({ built: 0, failures: [{ cause: t("export.failed") }] });
  worker.onmessage = ({ data: report }: MessageEvent<ZipReport>): void => {
    onReport(report);
    if ("index" in report) return;
    worker.terminate();
    const name = `${storage.name ?? "graphs"}-${choice.target}.zip`;
    if (report.bytes) download(name, new Blob([report.bytes as BlobPart], { type: "application/zip" }));
  };
  worker.postMessage({ ...choice, graphs } satisfies ZipRequest);
  return () => worker.terminate();
}
