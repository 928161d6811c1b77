import { create } from "zustand";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Place } from "../../../compiler/graph/problem.ts";
import { followTrail, trailTo } from "../../project/document/links.ts";
import { NOTHING, nodeSelection, transitionSelection } from "../../project/document/selection.ts";
import { reveal, select, useDocument } from "../../project/document/store.ts";
import { showTab } from "../../ui/panels.ts";

/** The field that the inspector was last asked to unfold and focus. Each request is a new object. */
export const useFocusRequest = create<{ place: Place | undefined }>(() => ({ place: undefined }));

/** Selects whatever holds a place in the displayed graph, and asks the inspector for its field. */
export function inspect(place: Place): void {
  const { node, path } = place;
  if (node === undefined) select(NOTHING);
  else if (path[0] === "transitions" && typeof path[1] === "number")
    reveal(transitionSelection({ node, index: path[1] }));
  else reveal(nodeSelection(node));
  showTab("inspector");
  useFocusRequest.setState({ place: { ...place } });
}

/** As `inspect`, for a place in any graph of the file: the main one, unless the place names another. */
export function inspectInFile(place: Place): void {
  const trail =
    place.file === undefined ? [] : trailTo(useDocument.getState().file, resolveLink(undefined, place.file));
  if (!trail) return;
  followTrail(trail);
  inspect(place);
}
