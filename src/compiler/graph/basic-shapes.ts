// What a shape is, and the ones that graphs, snapshots and scenes all use.
import { isRecord, own } from "./values.ts";

/** What a key's code is. An argument has the type of the linked graph's entry, and a preview what its function returns. */
export type CodeKind = "condition" | "number" | "value" | "statements" | "task" | "argument" | "preview";

import type { Phrase } from "./phrases.ts";

export type Shape = (
  | { expected: Phrase | `${number} … ${number}`; fits(value: unknown): boolean; min?: number }
  /** `other` is the form of what may be written besides the choices. */
  | { choices: readonly string[]; other?: Shape & { fits(value: unknown): boolean } }
  | { list: Shape }
  | { map: Shape }
  | ObjectShape
  | { node: "state" | "tree" }
  | { asList: Shape; otherwise: Shape }
  | { asObject: Shape; otherwise: Shape }
) & {
  /** The version of the graph file that added this key or this form. */
  since?: number;
  /** Text here is code, so it is renamed, completed and merged as code. */
  code?: CodeKind;
};

export interface ObjectShape {
  keys: Readonly<Record<string, Shape>>;
  required?: readonly string[];
  /** What a string means where the object can be abbreviated to one. */
  short?: Shape;
}

/** Of a shape with two forms, the one that `value` is written in. */
export function formOf(shape: Shape, value: unknown): Shape {
  if ("other" in shape && !shape.choices.includes(value as string) && shape.other!.fits(value)) return shape.other!;
  if ("asObject" in shape) return isRecord(value) ? shape.asObject : shape.otherwise;
  if (!("asList" in shape)) return shape;
  return Array.isArray(value) ? shape.asList : shape.otherwise;
}

/** The shape of what a list, a map or an object has at `key`. */
export function shapeInside(shape: Shape, key: string): Shape | undefined {
  if ("list" in shape) return shape.list;
  if ("map" in shape) return shape.map;
  return "keys" in shape ? own(shape.keys, key) : undefined;
}

export const isText = (value: unknown): boolean => typeof value === "string";

export const anything: Shape = { expected: "any-value", fits: () => true };
export const text: Shape = { expected: "any-text", fits: isText };
export const number: Shape = { expected: "a-number", fits: Number.isFinite };
export const boolean: Shape = { expected: "a-boolean", fits: (value) => typeof value === "boolean" };
export const whole: Shape = { expected: "whole-number", fits: Number.isInteger, min: 0 };
export const result: Shape = { choices: ["success", "failure"] };
export const status: Shape = { choices: ["running", "success", "failure", "stopped"] };
