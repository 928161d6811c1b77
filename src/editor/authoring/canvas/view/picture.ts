// Keeps the picture in step with the document.
import type { Viewport } from "@xyflow/react";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { findState } from "../../../../edits/nodes.ts";
import type { Selection } from "../../../project/document/selection.ts";
import { type DocumentState, edit, runPrefix, useDocument, useVariant } from "../../../project/document/store.ts";
import { useWording } from "../../../sentences/voice.ts";
import { isInField } from "../../../shell/commands/shortcuts.ts";
import { t } from "../../../text/text.ts";
import { Delay } from "../../../ui/delay.ts";
import { notify } from "../../../ui/notices.ts";
import { trackDraft } from "../edits/drafts.ts";
import { changeLayout } from "../geometry/layout.ts";
import { contains, inflate, type Rect, union } from "../geometry/rect.ts";
import { buildScene } from "../geometry/scene.ts";
import { keepUnchanged } from "../geometry/scene-queries.ts";
import type { Scene } from "../geometry/scene-types.ts";
import { runElk } from "../placement/elk.ts";
import { placeScene, placeSiblings } from "../placement/place.ts";
import { RouteScheduler } from "../routing/scheduler.ts";
import { reachOf } from "../routing/types.ts";
import { type CanvasState, currentScene, useCanvas } from "../store.ts";
import { asInstance } from "./instance.ts";
import {
  bringIntoView,
  currentViewport,
  fitArea,
  isAsFitted,
  moveViewport,
  useCanvasSize,
  useWindow,
  visibleArea,
} from "./viewport.ts";

const scheduler: RouteScheduler = new RouteScheduler((routes) => {
  useCanvas.setState({ routes, routing: scheduler.busy });
  // Arrows that arrive late may reach past the states, for which the view was fitted.
  if (!scheduler.busy && fitted === currentScene() && isAsFitted()) fitPicture();
});
let fitted: Scene | undefined;
/** Where the user was looking in each graph and opened state of this file. */
const viewports = new Map<string, Viewport>();
let shownView: string | undefined;

/** A picture that takes longer than this to work out waits for a pause in the typing. */
const QUICK_REDRAW_MS = 8;
const PAUSE_MS = 250;
const LEAST_MARGIN = 8;
let redrawCost = 0;
const pause = new Delay();

function redrawWhenFree(): void {
  const typing = useDocument.getState().gesture && isInField(document.activeElement);
  pause.cancel();
  if (typing && redrawCost > QUICK_REDRAW_MS) pause.start(PAUSE_MS + redrawCost, redraw);
  else redraw();
}

function sceneOf(graph: Graph, opened: string | undefined): Scene {
  return buildScene(asInstance(graph, useDocument.getState(), useVariant.getState().name), opened);
}

function redraw(): void {
  const started = performance.now();
  pause.cancel();
  const { graph } = useDocument.getState();
  const { draft, opened, scene: old, arranging } = useCanvas.getState();
  const scene = keepUnchanged(old, sceneOf(draft?.change?.(graph) ?? graph, opened));
  useCanvas.setState({
    scene,
    routes: arranging ? new Map() : scheduler.settle(scene, visibleArea()),
    routing: scheduler.busy,
  });
  redrawCost = performance.now() - started;
}

/** Shows a scene for the moment of a drag. */
export function previewScene(scene: Scene, carried?: ReadonlySet<string>): void {
  useCanvas.setState({ preview: { scene, routes: scheduler.preview(scene, useWindow.getState().area), carried } });
}

export function pictureBounds(): Rect {
  const { scene, routes } = useCanvas.getState();
  return union([scene.bounds, ...[...routes.values()].map(reachOf)]);
}

export function fitPicture(glide = false): void {
  fitted = currentScene();
  fitArea(pictureBounds(), glide);
}

/** Lays out what is displayed, the inside of one parent, or some siblings. Unless the user asked for it, it is not a step to undo. */
export async function arrange(asked: boolean, within?: string | string[]): Promise<void> {
  const { graph } = useDocument.getState();
  const view = shownView;
  try {
    const changes = await (Array.isArray(within)
      ? placeSiblings(currentScene(), runElk, within)
      : placeScene(currentScene(), runElk, currentScene().boxes.get(within ?? "")));
    if (view !== shownView) return;
    // An edit in the meantime may have removed states, whose positions must not be saved.
    if (useDocument.getState().graph.root !== graph.root) return await arrange(asked, within);
    edit((latest) => changeLayout(latest, changes), { undoable: asked });
  } catch (error) {
    if (view !== shownView) return;
    notify({ tone: "error", title: t("canvas.arrangeFailed"), details: [(error as Error).message] });
  }
  useCanvas.setState({ arranging: false });
  redraw();
  if (within === undefined) fitPicture(asked);
}

function lacksLayout(scene: Scene): boolean {
  const states = [...scene.boxes.values()].filter((box) => box.kind === "state");
  return states.length > 1 && states.every((box) => box.adrift === "unplaced");
}

/** Starts afresh on another file, link or opened state. */
function showView(opened: string | undefined): void {
  const document = useDocument.getState();
  if (shownView !== undefined && !useCanvas.getState().arranging) viewports.set(shownView, currentViewport());
  shownView = `${document.opened}:${runPrefix(document)}:${opened ?? ""}`;
  const started = performance.now();
  const scene = sceneOf(document.graph, opened);
  redrawCost = performance.now() - started;
  pause.cancel();
  const arranging = lacksLayout(scene);
  useCanvas.setState({
    opened,
    scene,
    arranging,
    routes: new Map(),
    draft: undefined,
    popup: undefined,
    writing: undefined,
  });
  if (arranging) {
    scheduler.clear();
    void arrange(false);
    return;
  }
  const remembered = viewports.get(shownView);
  if (remembered) moveViewport(remembered);
  useCanvas.setState({
    routes: scheduler.settle(scene, remembered && visibleArea(remembered)),
    routing: scheduler.busy,
  });
  if (!remembered) fitPicture();
}

/** Fills the canvas with the inside of a state or, with none, with the whole graph. */
export function openState(id: string | undefined): void {
  showView(id === useDocument.getState().graph.root.id ? undefined : id);
}

function areasOf({ nodes, transitions }: Selection, { scene, routes }: CanvasState): Rect[] {
  const arrows = scene.wires.filter(({ transition }) =>
    transitions.some(({ node, index }) => node === transition.node && index === transition.index),
  );
  const owners = transitions.filter(({ node }) => !arrows.some(({ transition }) => transition.node === node));
  const keys = [...nodes, ...owners.map(({ node }) => node)].map((id) => scene.shownBy.get(id));
  const boxes = [...keys, ...arrows.map(({ from }) => from)].map((key) => scene.boxes.get(key ?? ""));
  return [...boxes, ...arrows.map(({ key }) => routes.get(key)?.label)].filter((area) => area !== undefined);
}

/** A view that the user has left fitted stays so, as the graph is typed or pasted past its edges or the canvas shrinks. */
function keepFitted(): void {
  if (!isAsFitted()) return;
  if (!contains(visibleArea(), inflate(pictureBounds(), LEAST_MARGIN / currentViewport().zoom))) fitPicture();
}

/** A fitted picture stays in the middle, and takes the room that a larger canvas gives it. One being drawn at 100% stays put. */
function fitNewSize(): void {
  if (isAsFitted() && (fitted === currentScene() || currentViewport().zoom < 1)) fitPicture();
  else keepFitted();
}

function revealSelection(selection: Selection): void {
  if (fitted !== currentScene()) keepFitted();
  if (useCanvas.getState().opened && areasOf(selection, useCanvas.getState()).length === 0) openState(undefined);
  const areas = areasOf(selection, useCanvas.getState());
  if (areas.length > 0) bringIntoView(union(areas));
}

function onDocumentChange(now: DocumentState, before: DocumentState): void {
  const { opened } = useCanvas.getState();
  if (now.opened !== before.opened) viewports.clear();
  if (now.opened !== before.opened || runPrefix(now) !== runPrefix(before)) showView(undefined);
  else if (now.graph !== before.graph) {
    const { draft } = useCanvas.getState();
    if (opened !== undefined && !findState(now.graph, opened)) showView(undefined);
    // A draft may be about states that have gone. Changing it redraws.
    else if (draft && now.graph.root !== before.graph.root)
      useCanvas.setState({ draft: now.reloaded && trackDraft(draft, now.reloaded) });
    else redrawWhenFree();
  }
  if (now.revealed && now.revealed !== before.revealed) revealSelection(now.revealed);
}

/** Draws the open document and follows it. Returns the function that stops it. */
export function followDocument(): () => void {
  shownView = undefined;
  showView(undefined);
  // Whatever the user turns to next must find the picture up to date.
  const catchUp = (): void => {
    if (pause.isWaiting) redraw();
  };
  const listening = new AbortController();
  for (const type of ["pointerdown", "focusout"])
    window.addEventListener(type, catchUp, { capture: true, signal: listening.signal });
  const stops = [
    () => listening.abort(),
    () => pause.cancel(),
    useDocument.subscribe(onDocumentChange),
    useVariant.subscribe(redraw),
    useWording.subscribe(() => {
      redraw();
      keepFitted();
    }),
    useCanvasSize.subscribe(fitNewSize),
    useCanvas.subscribe((now, before) => {
      if (now.draft === before.draft) return;
      redraw();
      // A new state lands where the user points, but a new tree node pushes the rest of its tree aside.
      if (currentScene().boxes.get(now.draft?.select.nodes[0] ?? "")?.kind === "tree") keepFitted();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
