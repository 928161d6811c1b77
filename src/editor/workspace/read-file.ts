import { readGraph } from "../../formats/statewood/read.ts";
import { FILE_BYTES_LIMIT } from "../../runtime/graph/limits.ts";
import type { NamedGraph } from "../document/carry.ts";
import { toEditable } from "../document/set-aside.ts";
import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";

export interface ReadFile extends NamedGraph {
  /** What the reader has to tell the user about it. */
  remarks: string[];
}

export function refuseFile(name: string, reasons: readonly string[]): undefined {
  notify({ tone: "error", title: t("file.cannotOpen", { name }), details: [...reasons, t("file.untouched")] });
}

/** Reads a graph, or tells the user why it cannot. */
export function readSource(name: string, source: Uint8Array | string): ReadFile | undefined {
  const { graph, problems, comments } = readGraph(source);
  const remarks = problems.map(problemMessage);
  if (!graph) return refuseFile(name, remarks);
  if (comments > 0) remarks.push(t("file.comments", { count: comments }));
  return { name, graph: toEditable(graph), remarks };
}

/** Reads a file from the user's disk, or tells the user why it cannot. */
export function readFile(file: File): Promise<ReadFile | undefined> {
  // One byte past the limit is enough for the reader to refuse it.
  return file
    .slice(0, FILE_BYTES_LIMIT + 1)
    .arrayBuffer()
    .then(
      (bytes) => readSource(file.name, new Uint8Array(bytes)),
      () => refuseFile(file.name, [t("file.notReadable")]),
    );
}
