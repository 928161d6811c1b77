// Edits to the scene. Each changes one path of the file, so that what the editor cannot read there is kept.

import { Pencil, Swords } from "lucide-react";
import { create } from "zustand";
import { setAt, setKeys, valueAt, valueIn } from "../../../analysis/editing/address.ts";
import { freshName, patch } from "../../../analysis/editing/records.ts";
import { MEASURES } from "../../../arena/body.ts";
import { distance, isInside, type Point, type Rect } from "../../../arena/geometry.ts";
import { type Character, namesIn, PLAYER, readScene, type Scene, starterScene } from "../../../arena/scene.ts";
import type { Path, Place } from "../../../compiler/graph/problem.ts";
import { withArenaEvents } from "../../project/document/arena-offers.ts";
import { editFile, endGesture, useDocument } from "../../project/document/store.ts";
import { openPath } from "../../project/open.ts";
import { useWorkspace } from "../../project/workspace.ts";
import type { Command } from "../../shell/commands/command.ts";
import { useFocusRequest } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { showTab } from "../../ui/panels.ts";
import { setPlaying } from "../../ui/playback.ts";
import { session } from "../run/current.ts";

export type Tool = "select" | "wall" | "waypoint" | "character" | "cover";

interface SceneEditing {
  isEditing: boolean;
  tool: Tool;
  /** From the top of the scene: `["walls", 2]`, `["player"]`, `["characters", 0, "route", 1]`. Empty for the floor. */
  picked: Path;
}

const AT_REST: SceneEditing = { isEditing: false, tool: "select", picked: [] };

export const useSceneEditing = create<SceneEditing>(() => AT_REST);

useDocument.subscribe((now, before) => {
  if (now.opened !== before.opened) useSceneEditing.setState(AT_REST);
});

export function pick(picked: Path): void {
  useSceneEditing.setState({ picked });
}

export function thingAt(scene: Scene, path: Path): (Point | Rect) | undefined {
  const thing = valueIn(scene, path);
  return typeof (thing as Point | undefined)?.x === "number" ? (thing as Point) : undefined;
}

/** The character or the player that a path lies in. */
export function ownerOf(path: Path): Path | undefined {
  return path[0] === "player" ? ["player"] : path[0] === "characters" ? path.slice(0, 2) : undefined;
}

/** Everything in a scene, with what is drawn on top first. */
export function thingsIn({ player, characters = [], cover = [], walls = [] }: Scene): Path[] {
  const figures = [
    ...(player ? [{ path: ["player"], route: player.route }] : []),
    ...characters.flatMap(({ route }, at) => ({ path: ["characters", at], route })),
  ];
  return [
    ...figures.map(({ path }) => path),
    ...figures.flatMap(({ path, route = [] }) => route.flatMap((_, at) => [[...path, "route", at]])),
    ...cover.flatMap((_, at) => [["cover", at]]),
    ...walls.flatMap((_, at) => [["walls", at]]),
  ];
}

export function thingUnder(scene: Scene, point: Point): Path {
  const isHit = (thing: Point | Rect): boolean =>
    "width" in thing ? isInside(point, thing) : distance(point, thing) <= 1.6 * MEASURES.radius * scene.cell;
  return thingsIn(scene).find((path) => isHit(thingAt(scene, path)!)) ?? [];
}

/** To the nearest half cell. */
export function snapped({ cell }: Scene, { x, y }: Point): Point {
  const snap = (value: number): number => Number(((Math.round((2 * value) / cell) * cell) / 2).toPrecision(10));
  return { x: snap(x), y: snap(y) };
}

/** Changes in a row to one thing are one step to undo, until the gesture ends. `undefined` removes a key. */
export function change(path: Path, keys: Record<string, unknown>): void {
  editFile((file) => setKeys(file, { path: ["scene", ...path] }, keys), { coalesce: `scene ${path.join()}` });
}

function listAt(path: Path): unknown[] {
  const list = valueAt(useDocument.getState().file, { path: ["scene", ...path] });
  return Array.isArray(list) ? list : [];
}

function append(path: Path, item: object): void {
  const list = listAt(path);
  const picked = [...path, list.length];
  endGesture();
  editFile((file) => setAt(file, { path: ["scene", ...path] }, [...list, item]), {
    coalesce: `scene ${picked.join()}`,
  });
  pick(picked);
}

/** Puts down what the tool makes. A waypoint goes to whoever is picked or, failing that, to the first character. */
export function place(shown: Scene, tool: Exclude<Tool, "select">, point: Point): void {
  // The displayed scene follows an edit after a moment, and two quick clicks must not take the same name.
  const scene = readScene(useDocument.getState().file.scene).scene ?? shown;
  const at = snapped(scene, point);
  if (tool === "wall") append(["walls"], { ...at, width: scene.cell, height: scene.cell });
  else if (tool === "cover") append(["cover"], { id: freshName(t("arena.tool.cover"), namesIn(scene)), ...at });
  else if (tool === "character") {
    // A squad is made of several that are alike.
    const { picked } = useSceneEditing.getState();
    const model = picked[0] === "characters" ? (thingAt(scene, picked.slice(0, 2)) as Character) : undefined;
    const id = freshName(model?.id.replace(/\d+$/, "") || t("arena.tool.character"), namesIn(scene));
    append(["characters"], patch({ ...model, id, ...at }, { route: undefined }));
  } else {
    const first = thingsIn(scene).find((path) => path[0] === "characters");
    const owner = [ownerOf(useSceneEditing.getState().picked), first, ["player"]].find(
      (path) => path && thingAt(scene, path),
    );
    if (owner) append([...owner, "route"], at);
  }
}

export function remove(path: Path): void {
  editFile((file) => setAt(file, { path: ["scene", ...path] }, undefined));
  pick(path.includes("route") ? ownerOf(path)! : []);
}

/** The scene is edited at its start, in the file that holds it. */
export function setEditing(isEditing: boolean, home = session.state.stage.home): void {
  if (isEditing && home !== useWorkspace.getState().path) openPath(home);
  useSceneEditing.setState({ ...AT_REST, isEditing });
  if (isEditing) {
    showTab("arena");
    showTab("scene");
    session.reset();
  }
  setPlaying(!isEditing);
}

export function showInScene({ path }: Place): void {
  setEditing(true);
  pick(path.slice(1));
}

// The inspector has no field for a place in the scene.
useFocusRequest.subscribe(({ place }) => {
  if (place?.node !== undefined || place?.path[0] !== "scene" || !session.state.stage.cast) return;
  useFocusRequest.setState({ place: undefined });
  showInScene(place);
});

export function addScene(): void {
  session.staging.update({ wanted: undefined });
  editFile((file) => {
    const name = freshName(file.name || t("arena.tool.character"), [PLAYER]);
    const staged = patch(file, { scene: starterScene(name) });
    return withArenaEvents(staged, staged);
  });
  // The run may not have caught up with a file that has only just been given its name.
  setEditing(true, useWorkspace.getState().path);
}

export const arenaCommands = {
  addScene: {
    id: "run.addScene",
    label: "arena.add",
    icon: Swords,
    enabled: () => useDocument.getState().file.scene === undefined,
    run: addScene,
  },
  editScene: {
    id: "run.editScene",
    label: "arena.edit",
    icon: Pencil,
    enabled: () => session.state.stage.cast !== undefined,
    run: () => setEditing(true),
  },
} satisfies Record<string, Command>;
