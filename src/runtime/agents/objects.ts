// Reads the objects that a game passes in, which may be instances of its classes, with getters and methods.
import { nearMiss } from "../../compiler/graph/nearest.ts";

/** Not a comparison with `Object.prototype`, of which each frame of a page has its own. */
export function isPlain(object: object): boolean {
  return Object.getPrototypeOf(Object.getPrototypeOf(object) ?? Object.prototype) === null;
}

/** Its own names and those of its classes, without what every object inherits. */
export function namesOf(object: object): string[] {
  const names = Object.getOwnPropertyNames(object);
  for (
    let above = Object.getPrototypeOf(object);
    above && above !== Object.prototype;
    above = Object.getPrototypeOf(above)
  ) {
    // Another frame of the page has an `Object.prototype` of its own.
    if (!Object.getPrototypeOf(above) && Object.hasOwn(above, "hasOwnProperty")) break;
    for (const name of Object.getOwnPropertyNames(above)) {
      if (name !== "constructor" && !names.includes(name)) names.push(name);
    }
  }
  return names;
}

/** The value of a field or a getter. A method of the object's class is not a value that the game meant to give. */
export function fieldValue(object: object, name: string): unknown {
  const value: unknown = Reflect.get(object, name);
  return typeof value === "function" && !Object.hasOwn(object, name) ? undefined : value;
}

export type NearMiss = { name: string; nearest: string };

/** The given names that nothing declares, and that look like a declared name which was not given. */
export function nearMisses(
  given: readonly string[],
  isDeclared: (name: string) => boolean,
  wanted: Iterable<string>,
): NearMiss[] {
  const missing = [...wanted].filter((name) => !given.includes(name));
  return given.flatMap((name) => {
    const nearest = missing.length === 0 || isDeclared(name) ? undefined : nearMiss(name, missing);
    return nearest === undefined ? [] : { name, nearest };
  });
}
