import { findParent } from "../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { TransitionRef } from "../../../edits/transitions.ts";
import { enterLink, isItself, linkedPath } from "../../project/document/links.ts";
import { nodeSelection } from "../../project/document/selection.ts";
import { edit, select, showTrail, useDocument } from "../../project/document/store.ts";
import { supplyLink } from "../../project/supply.ts";
import { project } from "../../project/workspace.ts";
import { useWording } from "../../sentences/voice.ts";
import { inspect } from "../../shell/panels/focus.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { pinStates } from "./edits/states.ts";
import { changeLayout } from "./geometry/layout.ts";
import { withFrames } from "./geometry/scene-queries.ts";
import type { Box } from "./geometry/scene-types.ts";
import { currentScene, useCanvas } from "./store.ts";
import { fitPicture, openState } from "./view/picture.ts";
import { isAsFitted } from "./view/viewport.ts";

/** The boxes of the selected nodes, without those that lie in another of them. */
export function selectedBoxes(): Box[] {
  const scene = currentScene();
  const ids = new Set(useDocument.getState().selection.nodes);
  const boxes = [...ids].flatMap((id) => scene.boxes.get(id) ?? []);
  return boxes.filter((box) => !withFrames(scene, box.frame).some(({ id }) => ids.has(id)));
}

export function toggleCollapsed({ id, card }: Box): void {
  edit((graph) =>
    changeLayout(pinStates(graph, currentScene()), [[id, { collapsed: !card.fold?.hidden || undefined }]]),
  );
}

/** Turns a state's tree from top-down to left-to-right, or back. */
export function turnTree(state: string): void {
  const wasFitted = isAsFitted();
  const scene = currentScene();
  const sideways = ![...scene.boxes.values()].some((box) => box.frame === state && box.sideways);
  edit((graph) => changeLayout(pinStates(graph, scene), [[state, { sideways }]]));
  if (wasFitted) fitPicture(true);
}

/** Goes into a link, a parent or a state's tree. */
export function openBox(box: Box): void {
  if (!box.card.linked) {
    if (box.kind === "tree") toggleCollapsed(box);
    else openState(box.id);
  } else if (!enterLink(box.id)) {
    const { file, trail } = useDocument.getState();
    const path = linkedPath(file, trail, box.id) ?? "";
    const action = { label: t("canvas.supplyLink"), run: () => void supplyLink(path) };
    const linked = project.at(resolveLink(project.state.path, path));
    if (isItself(file, path)) notify({ title: t("canvas.linkToItself") });
    else if (!linked?.unreadable) notify({ title: t("canvas.linkMissing", { path }), action });
    else notify({ title: t("canvas.linkUnreadable", { path }), details: linked.problems.map(problemMessage) });
  }
}

/** Leaves the opened state or, with none, the link; what was left is selected. */
export function goUp(): void {
  const { graph, trail } = useDocument.getState();
  const { opened } = useCanvas.getState();
  if (opened === undefined) showTrail(trail.slice(0, -1));
  else openState(findParent(graph, opened)?.id);
  select(nodeSelection(opened ?? trail.at(-1)!.node));
}

/** What a double-click on a transition does: it opens the condition's form or, for one who reads code, lets it be typed. */
export function openCondition({ node, index }: TransitionRef, type: () => void): void {
  if (useWording.getState().showsCode) type();
  else inspect({ node, path: ["transitions", index, "when"] });
}
