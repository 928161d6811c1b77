// The inspector's words for the keys of a file, wherever else the editor has to name one.

import { SCENE_SHAPE } from "../../arena/scene.ts";
import type { Shape } from "../../compiler/graph/basic-shapes.ts";
import type { Path, Place } from "../../compiler/graph/problem.ts";
import { ANY_TREE_SHAPE, GRAPH_SHAPE, STATE_SHAPE } from "../../compiler/graph/schema.ts";
import { own } from "../../compiler/graph/values.ts";
import type { FixLabel } from "../../edits/code-fixes.ts";
import { currentLanguage, type TextKey, t, typeLabel } from "./text.ts";

const NODE_SHAPE: Shape = { keys: { ...ANY_TREE_SHAPE.keys, ...STATE_SHAPE.keys } };
const FILE_SHAPE: Shape = { keys: { ...GRAPH_SHAPE.keys, scene: SCENE_SHAPE } };

/** How the catalogue's keys name the things that a list or a table holds. */
const HOLDERS = new Map([
  ["transitions", "transition"],
  ["timers", "timer"],
  ["conditions", "condition"],
  ["variants", "variant"],
  ["queries", "query"],
  ["scores", "score"],
  ["types", "type"],
  ["claims", "claims"],
  ["invariants", "invariant"],
]);

/** Each language already has a word for one item of these lists, as in "transition 2". */
const COUNTED = ["transitions", "timers", "listen", "children", "scenarios", "steps"];

let kindAt: (place: Place) => string | undefined = () => undefined;

/** A tree node's `when` and `seconds` are labelled by its kind, which only the open file knows. */
export function findKindsWith(find: typeof kindAt): void {
  kindAt = find;
}

function firstText(...keys: string[]): string | undefined {
  const key = keys.find((each) => Object.hasOwn(currentLanguage().catalogue, each));
  return key && t(key as TextKey);
}

/** The label of a key of whatever is at a place; by default, of a state. */
export function keyLabel(key: string, holder: Place = { path: [] }): string {
  const { path } = holder;
  const sort = path.length === 0 ? kindAt(holder) : HOLDERS.get(`${path.at(-2)}`);
  const inObject = path.at(-1) === "keep" || path.at(-1) === "claim" ? [`field.${path.at(-1)}.${key}`] : [];
  const inScene = path[0] === "scene" ? [`arena.key.${key}`] : [];
  return (
    firstText(...inScene, `field.${sort}.${key}`, ...inObject, `field.${key}`, `section.${key}`, `key.${key}`) ?? key
  );
}

function shapeBelow(shape: Shape | undefined, step: Path[number]): Shape | undefined {
  if (!shape) return undefined;
  if ("asList" in shape) return shapeBelow(typeof step === "number" ? shape.asList : shape.otherwise, step);
  if ("asObject" in shape) return shapeBelow(shape.asObject, step);
  if ("node" in shape) return shapeBelow(NODE_SHAPE, step);
  if ("keys" in shape) return own(shape.keys, `${step}`);
  return "list" in shape ? shape.list : "map" in shape ? shape.map : undefined;
}

/** Whether the last step to a place is a key of the format, and not a name that the user chose or misspelt. */
export function endsInKey({ node, path }: Place): boolean {
  const holder = path.slice(0, -1).reduce(shapeBelow, node === undefined ? FILE_SHAPE : NODE_SHAPE);
  return (
    !!holder &&
    ("keys" in holder || "node" in holder || "asObject" in holder) &&
    shapeBelow(holder, path.at(-1)!) !== undefined
  );
}

/** The last step to a place, as the inspector labels it. */
export function stepLabel(place: Place): string {
  const step = `${place.path.at(-1)}`;
  return endsInKey(place) ? keyLabel(step, { ...place, path: place.path.slice(0, -1) }) : step;
}

/** What the inspector calls one of the choices of the key at a place. */
export function choiceLabel(value: string, place: Place): string {
  const choice = `${place.path.at(-1)}.${value}`;
  const sort = HOLDERS.get(`${place.path.at(-3)}`);
  return (endsInKey(place) && firstText(`choice.${sort}.${choice}`, `choice.${choice}`)) || value;
}

/** The same place with labels for keys, which is only for showing. */
export function labelledPlace(place: Place): Place {
  const path = place.path.map((step, at, all) =>
    typeof step === "number" || (COUNTED.includes(step) && typeof all[at + 1] === "number")
      ? step
      : stepLabel({ ...place, path: all.slice(0, at + 1) }),
  );
  return { ...place, path };
}

export function fixText({ kind, values = {}, holder }: FixLabel): string {
  const key = holder && { name: keyLabel(String(values.name), holder) };
  const type = values.type !== undefined && { type: typeLabel(String(values.type)) };
  return t(`fix.${kind}`, { ...values, ...key, ...type });
}
