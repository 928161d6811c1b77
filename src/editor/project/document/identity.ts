// React keys that stay with a node, an item or an entry when it is renamed or moved, so that its open fields do too.
import type { Tracker } from "../../../analysis/diff/track.ts";
import { type Address, addressKey } from "../../../analysis/editing/address.ts";

let known = new Map<string, { at: Address; identity: number }>();
let count = 0;

/** Of whatever is now at a place in the displayed graph. */
export function identityAt(at: Address): number {
  const key = addressKey(at);
  if (!known.has(key)) known.set(key, { at, identity: ++count });
  return known.get(key)!.identity;
}

/** Without a tracker, another graph is displayed, and nothing is as it was. */
export function trackIdentities(tracker: Tracker | undefined): void {
  const entries = [...known.values()].flatMap(({ at: old, identity }) => {
    const at = tracker?.(old);
    return at ? [[addressKey(at), { at, identity }] as const] : [];
  });
  known = new Map(entries);
}
