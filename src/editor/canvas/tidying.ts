// Edits that only tidy. Each is made if it keeps the run, and otherwise explained, with an offer to make it anyway.

import { lineage } from "../../analysis/editing/address.ts";
import type { Refusal } from "../../edits/equivalence/refusal.ts";
import { extract } from "../../edits/extract.ts";
import { group } from "../../edits/group.ts";
import { ungroup } from "../../edits/ungroup.ts";
import { onlyChild, unwrap, wrap } from "../../edits/wrap.ts";
import { freshId } from "../../runtime/graph/edit.ts";
import type { Graph, TreeKind } from "../../runtime/graph/types.ts";
import { findState, nodeName } from "../project/document/nodes.ts";
import { nodeSelection } from "../project/document/selection.ts";
import { edit, editFile, useDocument } from "../project/document/store.ts";
import { useWorkspace } from "../project/workspace.ts";
import { keyLabel } from "../text/key-labels.ts";
import { t } from "../text/text.ts";
import { dismissNotice, notify, useNotice } from "../ui/notices.ts";
import { startNaming } from "./edits/drafts.ts";
import { pinStates, placeGroup, placeUngrouped } from "./edits/states.ts";
import { emptyTreeNode } from "./edits/trees.ts";
import type { Box } from "./geometry/scene-types.ts";
import { currentScene } from "./store.ts";

type Tidying = "group" | "ungroup" | "wrap" | "unwrap" | "extract";

function explain({ reason, node, other, instead, name = "" }: Refusal, graph: Graph): string {
  const shown = (id = ""): string => nodeName(lineage(graph, id)[0] ?? { id });
  const values = { node: shown(node), other: shown(other), instead: shown(instead) };
  return t(`tidy.why.${reason}`, { ...values, name: reason === "ownWork" ? keyLabel(name) : name });
}

function unlessRefused(tidying: Tidying, refusal: Refusal | undefined, make: () => void): void {
  if (!refusal) {
    make();
    return;
  }
  const { graph } = useDocument.getState();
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
  const stop = useDocument.subscribe((now, earlier) =>
    now.file !== earlier.file || now.graph !== graph ? withdraw() : undefined,
  );
  function withdraw(): void {
    stop();
    if (useNotice.getState().notice === notice) dismissNotice();
  }
  notify(notice);
}

export function groupStates(boxes: readonly Box[]): void {
  const { file, graph } = useDocument.getState();
  const [id, scene] = [freshId(graph, t("canvas.newGroup")), currentScene()];
  const ids = boxes.map((box) => box.id);
  const first = group(file, graph, ids, id);
  const grouped = (now: Graph): Graph =>
    (now === graph ? first : group(useDocument.getState().file, now, ids, id)).graph;
  unlessRefused("group", first.refusal, () => startNaming(id, (now) => placeGroup(grouped(now), scene, boxes, id)));
}

export function ungroupState(id: string): void {
  const { file, graph } = useDocument.getState();
  const { graph: flat, refusal } = ungroup(file, graph, id);
  const select = nodeSelection(...findState(graph, id)!.children!.map((child) => child.id));
  unlessRefused("ungroup", refusal, () =>
    edit(() => placeUngrouped(flat, pinStates(graph, currentScene()), id), { select }),
  );
}

export function wrapTreeNode(id: string, kind: TreeKind): void {
  const { file, graph } = useDocument.getState();
  const wrapper = emptyTreeNode(graph, kind);
  const change = (now: Graph): Graph => wrap(useDocument.getState().file, now, id, wrapper).graph;
  unlessRefused("wrap", wrap(file, graph, id, wrapper).refusal, () =>
    startNaming(wrapper.id, change, kind === "guard"),
  );
}

export function unwrapTreeNode(id: string): void {
  const { file, graph } = useDocument.getState();
  const { graph: unwrapped, refusal } = unwrap(file, graph, id);
  unlessRefused("unwrap", refusal, () => edit(() => unwrapped, { select: nodeSelection(onlyChild(graph, id)!.id) }));
}

export function extractNode(id: string): void {
  const { file, graph } = useDocument.getState();
  const { link, refusal, file: changed } = extract(file, graph, id, [...useWorkspace.getState().files.keys()]);
  unlessRefused("extract", refusal, () => {
    editFile(() => changed);
    notify({ title: t("edit.extracted", { name: id, link }) });
  });
}
