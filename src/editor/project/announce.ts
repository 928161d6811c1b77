// Tells the user what the project did that the canvas does not show.
import { resolveLink } from "../../compiler/graph/paths.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { useDocument } from "./document/store.ts";
import { openPath } from "./open.ts";
import { describeFailure } from "./storage/storage.ts";
import type { ProjectEvent, Reversal } from "./table.ts";
import { project } from "./workspace.ts";

const NAMES_LISTED = 5;

function listed(paths: readonly string[]): { names: string } {
  return { names: [...paths.slice(0, NAMES_LISTED), ...(paths.length > NAMES_LISTED ? ["…"] : [])].join(", ") };
}

/** Says which files a change across the folder could not look into, if there are any. */
export function unreadableRemarks(key: "files.notRelinked" | "file.notRenamedIn"): string[] {
  const paths = [...project.state.files].filter(([, { unreadable }]) => unreadable).map(([path]) => path);
  return paths.length === 0 ? [] : [t(key, listed(paths))];
}

function inDocument(paths: Iterable<string>): string[] {
  const { path } = project.state;
  const linked = Object.keys(useDocument.getState().file.graphs ?? {}).map((key) => resolveLink(path, key));
  return [...paths].filter((each) => each === path || linked.includes(each));
}

function announceReversal(reversal: Reversal): void {
  if (reversal.reopen !== undefined && project.at(reversal.reopen)?.graph) openPath(reversal.reopen);
  const kinds = (["unreadable", "conflicted", "skipped", "restored", "removed", "moved"] as const).filter(
    (kind) => reversal[kind].length > 0,
  );
  if (kinds[0] === "unreadable") notify({ tone: "error", title: t("undo.unreadable", listed(reversal.unreadable)) });
  else {
    const [title, ...details] = kinds.map((kind) => t(`undo.${kind}`, listed(reversal[kind])));
    const isTrouble = kinds[0] === "conflicted" || kinds[0] === "skipped";
    if (title) notify({ tone: isTrouble ? "error" : "info", title, details });
  }
}

export function announce(event: ProjectEvent): void {
  if (event.kind === "reversed") announceReversal(event);
  else if (event.kind === "refused") {
    const title = t(event.operation === "move" ? "files.cannotRename" : "files.cannotDelete", { name: event.path });
    notify({ tone: "error", title, details: [describeFailure(event.failure)] });
  } else if (event.kind === "renamed") {
    const { others } = event;
    const [title, ...details] = [
      ...(others.length > 0 ? [t("file.renamedIn", { count: others.length, ...listed(others) })] : []),
      ...unreadableRemarks("file.notRenamedIn"),
    ];
    if (title) notify({ title, details });
  } else if (event.kind === "reloaded" && event.kept.length > 0) {
    notify({ title: t("file.reloaded", listed(event.kept)), details: [t("file.editOverwritten")] });
  } else {
    const paths = inDocument(event.kind === "reloaded" ? event.paths : event.moves.values());
    if (paths.length > 0) notify({ title: t(`file.${event.kind}`, listed(paths)) });
  }
}
