import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { bytesOf } from "./disk.ts";
import type { NamedGraph } from "./document/carry.ts";
import { askEncoding, toUtf8 } from "./encoding.ts";
import { draftOf, type FolderFile } from "./folder/file.ts";

export interface ReadFile extends NamedGraph {
  file: FolderFile;
}

export function refuseFile(name: string, reasons: readonly string[]): undefined {
  notify({ tone: "error", title: t("file.cannotOpen", { name }), details: [...reasons, t("file.untouched")] });
}

/** What the reader has to tell the user about a file. */
export function remarksOn({ problems, comments }: FolderFile): string[] {
  return [...problems.map(problemMessage), ...(comments > 0 ? [t("file.comments", { count: comments })] : [])];
}

/** Reads a graph, or tells the user why it cannot. */
export async function readSource(name: string, bytes: Uint8Array): Promise<ReadFile | undefined> {
  const file = draftOf(bytes);
  if (file.graph) return { name, graph: file.graph, file };
  const asked = askEncoding(name, bytes, file.problems);
  if (!asked) return refuseFile(name, remarksOn(file));
  const encoding = await asked;
  return encoding === undefined ? undefined : readSource(name, toUtf8(bytes, encoding));
}

/** Reads a file from the user's disk, or tells the user why it cannot. */
export function readFile(file: File): Promise<ReadFile | undefined> {
  return bytesOf(file).then(
    (bytes) => readSource(file.name, bytes),
    () => refuseFile(file.name, [t("file.notReadable")]),
  );
}
