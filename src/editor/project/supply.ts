import type { Graph } from "../../compiler/graph/types.ts";
import { carryLinked, withCarried } from "../../edits/carry.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { pickFiles } from "./disk.ts";
import { editFile, useDocument } from "./document/store.ts";
import { type ReadFile, readFile, remarksOn } from "./read-file.ts";

function carry(file: Graph, added: readonly ReadFile[]): void {
  editFile(() => file);
  notify({
    title: t("file.carried", { names: added.map(({ name }) => name).join(", ") }),
    details: added.flatMap((read) => remarksOn(read.file)),
  });
}

/** Asks for the graph that a link names, and puts it at that path, whatever its own name is. */
export async function supplyLink(path: string): Promise<void> {
  const [picked] = await pickFiles({ multiple: false });
  const read = picked && (await readFile(picked));
  if (read) carry(withCarried(useDocument.getState().file, path, read.graph), [read]);
}

/** Gives these files to the open one if it is missing every one of them. Says whether it did. */
export function supplyIfMissing(offered: readonly ReadFile[]): boolean {
  const { file, unused } = carryLinked(useDocument.getState().file, offered);
  if (unused.length === 0) carry(file, offered);
  return unused.length === 0;
}
