import { isRecord } from "../../../compiler/graph/values.ts";

type Written = Record<string, unknown>;

/** A scene as a file has it, with each character changed; the same object if none is. */
export function mapCharacters(scene: unknown, change: (character: Written) => Written): unknown {
  if (!isRecord(scene) || !Array.isArray(scene.characters)) return scene;
  const before: unknown[] = scene.characters;
  const characters = before.map((each) => (isRecord(each) ? change(each) : each));
  return characters.every((each, at) => each === before[at]) ? scene : { ...scene, characters };
}
