// What the inspector's lists offer.

import { nodeIndex } from "../../../../analysis/editing/address.ts";
import { graphsOf, pathOf } from "../../../../analysis/editing/graphs.ts";
import { knownTags } from "../../../../analysis/names/declared.ts";
import { isTreeNode, walkNodes } from "../../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../../compiler/graph/paths.ts";
import { isShared } from "../../../../compiler/graph/uses.ts";
import { nodeName } from "../../../../edits/nodes.ts";
import { eventsOnOffer } from "../../../project/document/arena-offers.ts";
import { useDocument } from "../../../project/document/store.ts";
import { linkFrom } from "../../../project/folder/paths.ts";
import { useWorkspace } from "../../../project/workspace.ts";
import { t } from "../../../text/text.ts";
import type { PickerItem } from "../../fields/Picker.tsx";

/** The nodes of the displayed graph, or those below one of them. */
export function nodeItems({ inside, trees }: { inside?: string; trees?: boolean } = {}): PickerItem[] {
  const { graph } = useDocument.getState();
  const top = inside === undefined ? graph.root : nodeIndex(graph).get(inside)!.node;
  return [...walkNodes(top)]
    .filter(({ node }) => node.id !== inside && (trees || !isTreeNode(node)))
    .map(({ node, parent }) => ({
      value: node.id,
      label: nodeName(node),
      detail: parent && parent !== top ? nodeName(parent) : undefined,
    }));
}

export function eventItems(): PickerItem[] {
  const events = Array.from(eventsOnOffer(useDocument.getState().file), ([value, { note }]) => ({ value, note }));
  return [...events, { value: "*", detail: t("inspector.anyEvent") }];
}

export function tagItems(): PickerItem[] {
  return knownTags(useDocument.getState().file).map((value) => ({ value }));
}

/** The folder's other graphs and those that the file carries, as links from the displayed graph. */
export function linkItems(): PickerItem[] {
  const { file, graph } = useDocument.getState();
  const { files, path: open } = useWorkspace.getState();
  const inside = pathOf(file, graph);
  const here = inside === undefined ? open : resolveLink(open, inside);
  const inFolder = [...files].map(([path, other]) => [path, other.graph] as const);
  return [...new Map([...inFolder, ...graphsOf(file, open)])].flatMap(([path = open, other]) =>
    path === open || path === here || (other && isShared(other))
      ? []
      : [{ value: linkFrom(here, path), detail: other?.name }],
  );
}
