// Edits that only tidy. Each is made if it keeps the run, and otherwise explained, with an offer to make it anyway.

import { lineage } from "../../../analysis/editing/address.ts";
import { graphsOf, mapGraphs, pathOf } from "../../../analysis/editing/graphs.ts";
import { freshId } from "../../../compiler/editing/edit.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph, TreeKind } from "../../../compiler/graph/types.ts";
import type { Refusal, Tidied } from "../../../edits/equivalence/refusal.ts";
import { type Extracted, extract } from "../../../edits/extract.ts";
import { withMoveNoted } from "../../../edits/former-names.ts";
import { group } from "../../../edits/group.ts";
import { findState, nodeName } from "../../../edits/nodes.ts";
import { ungroup } from "../../../edits/ungroup.ts";
import { onlyChild, unwrap, wrap } from "../../../edits/wrap.ts";
import { shownAtOpening } from "../../project/document/former-names.ts";
import { nodeSelection } from "../../project/document/selection.ts";
import { type Change, edit, editFolder, useDocument } from "../../project/document/store.ts";
import { documentsLinkingTo, renameNodeInFolder } from "../../project/folder/shared-names.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { keyLabel } from "../../text/key-labels.ts";
import { t } from "../../text/text.ts";
import { dismissNotice, notify, useNotice } from "../../ui/notices.ts";
import { startNaming } from "./edits/drafts.ts";
import { pinStates, placeGroup, placeUngrouped } from "./edits/states.ts";
import { emptyTreeNode } from "./edits/trees.ts";
import type { Box } from "./geometry/scene-types.ts";
import { currentScene } from "./store.ts";

type Tidying = "group" | "ungroup" | "wrap" | "unwrap" | "extract";

type Refusable = { refusal?: Refusal };
type Attempt<Result> = (file: Graph, graph: Graph) => Result;

function explain({ reason, node, other, instead, name = "" }: Refusal, graph: Graph): string {
  const shown = (id = ""): string => nodeName(lineage(graph, id)[0] ?? { id });
  const values = { node: shown(node), other: shown(other), instead: shown(instead) };
  return t(`tidy.why.${reason}`, { ...values, name: reason === "ownWork" ? keyLabel(name) : name });
}

/** The path in the folder of the graph that is displayed. */
function shownPath(): string {
  const [{ path }, link] = [useWorkspace.getState(), useDocument.getState().trail.at(-1)];
  return link ? resolveLink(path, link.path) : path;
}

/** Other files run this graph too, through links, and with variants and history of their own. */
function refusalElsewhere(attempt: Attempt<Refusable>): Refusal | undefined {
  for (const { file, graph } of documentsLinkingTo(useWorkspace.getState().files, shownPath())) {
    const { refusal } = attempt(file, graph);
    if (refusal) return refusal;
  }
  return undefined;
}

function tidy<Result extends Refusable>(
  tidying: Tidying,
  attempt: Attempt<Result>,
  apply: (result: Result) => void,
): void {
  const { file, graph } = useDocument.getState();
  const result = attempt(file, graph);
  const refusal = result.refusal ?? refusalElsewhere(attempt);
  const make = (): void => apply(result);
  if (!refusal) {
    make();
    return;
  }
  const notice = {
    title: t(`tidy.${tidying}.refused`),
    details: [explain(refusal, graph)],
    action: {
      label: t(`tidy.${tidying}.anyway`),
      run() {
        withdraw();
        make();
      },
    },
  };
  // The offer was worked out for this graph. Taken after another edit, it would undo that one.
  const stop = useDocument.subscribe((now) => {
    if (now.file !== file || now.graph !== graph) withdraw();
  });
  function withdraw(): void {
    stop();
    if (useNotice.getState().notice === notice) dismissNotice();
  }
  notify(notice);
}

const shownGraph = (): Graph => useDocument.getState().graph;

/** An edit that waits for a name is made again if the graph changes meanwhile. */
function pending(attempt: Attempt<Tidied>, result: Tidied): Change {
  const before = shownGraph();
  return (now) => (now === before ? result : attempt(useDocument.getState().file, now)).graph;
}

export function groupStates(boxes: readonly Box[]): void {
  const [id, scene] = [freshId(shownGraph(), t("canvas.newGroup")), currentScene()];
  const ids = boxes.map((box) => box.id);
  const attempt: Attempt<Tidied> = (file, graph) => group(file, graph, ids, id);
  tidy("group", attempt, (result) => {
    const grouped = pending(attempt, result);
    startNaming(id, (now) => placeGroup(grouped(now), scene, boxes, id));
  });
}

export function ungroupState(id: string): void {
  const select = nodeSelection(...findState(shownGraph(), id)!.children!.map((child) => child.id));
  const attempt: Attempt<Tidied> = (file, graph) => ungroup(file, graph, id);
  tidy("ungroup", attempt, ({ graph }) =>
    edit((old) => placeUngrouped(graph, pinStates(old, currentScene()), id), { select }),
  );
}

export function wrapTreeNode(id: string, kind: TreeKind): void {
  const wrapper = emptyTreeNode(shownGraph(), kind);
  const attempt: Attempt<Tidied> = (file, graph) => wrap(file, graph, id, wrapper);
  tidy("wrap", attempt, (result) => startNaming(wrapper.id, pending(attempt, result), kind === "guard"));
}

export function unwrapTreeNode(id: string): void {
  const select = nodeSelection(onlyChild(shownGraph(), id)!.id);
  const attempt: Attempt<Tidied> = (file, graph) => unwrap(file, graph, id);
  tidy("unwrap", attempt, ({ graph }) => edit(() => graph, { select }));
}

export function extractNode(id: string): void {
  const attempt: Attempt<Extracted> = (file, graph) =>
    extract(file, graph, id, [...useWorkspace.getState().files.keys()]);
  tidy("extract", attempt, ({ file, link, ids }) => {
    const { file: before, graph: outer } = useDocument.getState();
    const opened = shownAtOpening(pathOf(before, outer));
    const known = graphsOf(before);
    const noted = mapGraphs(file, (graph, at) => (known.has(at) ? graph : withMoveNoted(graph, outer, opened)));
    editFolder(() => noted, renameNodeInFolder(useWorkspace.getState().files, shownPath(), ids));
    notify({ title: t("edit.extracted", { name: id, link }) });
  });
}
