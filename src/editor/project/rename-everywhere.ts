import type { Named } from "../../analysis/names/names.ts";
import { rename } from "../../analysis/names/rename.ts";
import { resolveLink } from "../../runtime/graph/paths.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { editFile, useDocument, useNodeRename } from "./document/store.ts";
import { renameInFolder, renameNodeInFolder } from "./folder/shared-names.ts";
import { fileAt, setGraphs, useWorkspace } from "./workspace.ts";

type Graphs = ReadonlyMap<string, Graph>;

/** The part of a rename that lies outside the document, by the document as it was before. */
const outside = new WeakMap<Graph, { before: Graphs; after: Graphs }>();

/** Why something cannot have this name, here or in a graph that shares it. */
export function refuseRename(named: Named, to: string): string | undefined {
  if (to === named.name) return undefined;
  const { files, path } = useWorkspace.getState();
  const { refusal } = renameInFolder(files, path, named, to);
  if (!refusal) return undefined;
  const reason = t(`rename.${refusal.reason}`, { name: to });
  return refusal.path === path ? reason : t("file.refusedIn", { name: refusal.path, reason });
}

/** Edits the files that `graphs` has and the document has not, as part of the step that was made from `before`. */
function editOutside(before: Graph, graphs: Graphs): void {
  const { files, path } = useWorkspace.getState();
  const inDocument = [path, ...Object.keys(before.graphs ?? {}).map((key) => resolveLink(path, key))];
  const after = new Map([...graphs].filter(([other]) => !inDocument.includes(other)));
  if (after.size === 0) return;
  outside.set(before, { after, before: new Map([...after.keys()].map((other) => [other, files.get(other)!.graph!])) });
  setGraphs(after);
  notify({ title: t("file.renamedIn", { count: after.size, names: [...after.keys()].join(", ") }) });
}

/** Renames in the document and in the folder's other graphs that share the name, as one undo step. */
export function renameEverywhere(named: Named, to: string): void {
  const { files, path } = useWorkspace.getState();
  const { file } = useDocument.getState();
  const { graphs } = renameInFolder(files, path, named, to);
  editFile((current) => rename(current, named, to));
  editOutside(file, graphs);
}

/** A file that has changed in some other way since is left alone, and named. */
function swap(from: Graphs, to: Graphs): void {
  const left = [...from.keys()].filter((path) => fileAt(path)?.graph !== from.get(path));
  setGraphs([...to].filter(([path]) => !left.includes(path)));
  if (left.length > 0) notify({ tone: "error", title: t("file.notUndoneIn", { names: left.join(", ") }) });
}

/** Makes the rename of a node, and the undo and redo of any rename, reach the other files too. */
export function followRenames(): void {
  useNodeRename.subscribe(({ last }) => {
    const { files, path } = useWorkspace.getState();
    const { before, inside, from, to } = last!;
    editOutside(before, renameNodeInFolder(files, inside === undefined ? path : resolveLink(path, inside), from, to));
  });
  let last = useDocument.getState();
  useDocument.subscribe((now) => {
    const before = last;
    last = now;
    if (now.past === before.past || now.opened !== before.opened) return;
    const isUndo = now.past.length < before.past.length;
    const step = (isUndo ? before.past : now.past).at(-1)?.file;
    const change = step && outside.get(step);
    if (!change) return;
    if (isUndo) swap(change.after, change.before);
    else if (now.file === before.future.at(-1)?.file) swap(change.before, change.after);
    else outside.delete(step);
  });
}
