import type { NamedGraph } from "../../edits/carry.ts";
import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { notify, useNotice } from "../ui/notices.ts";
import { bytesOf } from "./disk.ts";
import { askEncoding, toUtf8 } from "./encoding.ts";
import { draftOf, type FolderFile } from "./folder/file.ts";

export interface ReadFile extends NamedGraph {
  file: FolderFile;
}

interface Refusal {
  name: string;
  reasons: readonly string[];
}

/** Set while several files are being opened. */
let gathered: Refusal[] | undefined;

export function refuseFile(name: string, reasons: readonly string[]): undefined {
  if (gathered) gathered.push({ name, reasons });
  else notify({ tone: "error", title: t("file.cannotOpen", { name }), details: [...reasons, t("file.untouched")] });
}

/** Opens several files, and reports all that were refused at the end, where no other message can replace them. */
export async function gatheringRefusals(open: () => Promise<void>): Promise<void> {
  const refusals: Refusal[] = [];
  const { serial } = useNotice.getState();
  gathered = refusals;
  try {
    await open();
  } finally {
    gathered = undefined;
  }
  if (refusals.length === 0) return;
  const latest = useNotice.getState();
  const replaced =
    latest.notice && latest.serial !== serial ? [latest.notice.title, ...(latest.notice.details ?? [])] : [];
  const reasons = refusals.map(({ name, reasons }) => t("file.refusal", { name, reason: reasons.join(" ") }));
  const name = refusals.map((each) => each.name).join(", ");
  notify({ tone: "error", title: t("file.cannotOpen", { name }), details: [...reasons, ...replaced] });
}

/** What the reader has to tell the user about a file. */
export function remarksOn({ problems, comments, denied }: FolderFile): string[] {
  if (denied) return [t("files.denied")];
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
