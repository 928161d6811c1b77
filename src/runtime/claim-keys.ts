// How claims tell keys apart, and what stands in for the other members when there is no squad.

import type { Type } from "../compiler/graph/value-types.ts";

/** Text that spells another kind of key is quoted, so that `"1"` and `1` have places of their own. */
function textId(text: string): string {
  return /^(["[]|true$|false$)/.test(text) || String(Number(text)) === text ? `"${text}"` : text;
}

/**
 * Equal keys have one id: an object is its own, and any other value has the text that a scenario spells it with. `null`
 * stays as it is, since it has no places.
 */
export function keyId(type: Type, key: unknown): unknown {
  if (type.kind === "vector" && key !== null) return `[${key}]`;
  if (typeof key === "string") return textId(key);
  return typeof key === "number" || typeof key === "boolean" ? String(key) : key;
}

/** How many other members hold a claim: for any key, or by the id of each key. */
export type OtherCounts = number | readonly (readonly [id: string, count: number])[];

const OTHERS = "others:";

/** The name of the standing answer that has a claim's `OtherCounts`. No host function can have it. */
export function othersName(claim: string): string {
  return OTHERS + claim;
}

/** The claim that a standing answer of this name is about, if it is about one. */
export function claimInName(name: string): string | undefined {
  return name.startsWith(OTHERS) ? name.slice(OTHERS.length) : undefined;
}

export function countFor(counts: unknown, id: unknown): number {
  // A scenario's keys are all text, so each stands for the text and for the value that it spells.
  const isFor = (entry: unknown[] | undefined): boolean => entry?.[0] === id || textId(String(entry?.[0])) === id;
  const count = Array.isArray(counts) ? counts.find(isFor)?.[1] : counts;
  return typeof count === "number" ? count : 0;
}
