import { GitCommitHorizontal, GitCompareArrows, X } from "lucide-react";
import { command } from "../../shell/commands/command.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { pickFiles } from "../disk.ts";
import { readFile, readSource } from "../read-file.ts";
import { useWorkspace } from "../workspace.ts";
import { compareWith, stopComparing, useComparison } from "./comparison.ts";

async function compareWithFile(): Promise<void> {
  const [picked] = await pickFiles({ multiple: false });
  const read = picked && (await readFile(picked));
  if (read) compareWith(read.name, read.graph);
}

async function compareWithCommit(): Promise<void> {
  const { storage, path } = useWorkspace.getState();
  const bytes = await storage.readCommitted?.(path).catch(() => undefined);
  if (path !== useWorkspace.getState().path) return;
  if (!bytes?.length) return notify({ title: t(bytes ? "compare.notCommitted" : "file.noServer") });
  const read = await readSource(`HEAD:${path}`, bytes);
  if (read) compareWith(read.name, read.graph);
}

export const compareCommands = {
  file: command({ label: "compare.withFile", icon: GitCompareArrows }, () => compareWithFile),
  commit: command(
    { label: "compare.withCommit", icon: GitCommitHorizontal },
    () => useWorkspace.getState().storage.readCommitted && compareWithCommit,
  ),
  stop: command({ label: "compare.stop", icon: X }, () => useComparison.getState().other && stopComparing),
};
