// What the inspector's lists offer.

import { nodeIndex } from "../../../../analysis/editing/address.ts";
import { knownTags } from "../../../../analysis/names/declared.ts";
import { isTreeNode, walkNodes } from "../../../../compiler/graph/nodes.ts";
import { nodeName } from "../../../../edits/nodes.ts";
import { eventsOnOffer } from "../../../project/document/arena-offers.ts";
import { linkableGraphs } from "../../../project/document/links.ts";
import { useDocument } from "../../../project/document/store.ts";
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

export function linkItems(): PickerItem[] {
  return linkableGraphs().map(([value, other]) => ({ value, detail: other?.name }));
}
