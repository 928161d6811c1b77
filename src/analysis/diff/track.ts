// Finds a node, an item of a list or an entry of a table again in a later version of its graph.

import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { type Address, nodeIndex, valueAt } from "../editing/address.ts";
import { align, contentOf } from "./align.ts";
import { findRenames } from "./renames.ts";
import { type Keys, same } from "./values.ts";

/** Where something is now. Nothing if it has gone, or cannot be told from its neighbours. */
export type Tracker = (at: Address) => Address | undefined;

/** The keys that only the first has, and those that only the second has. */
function exchanged(before: Iterable<string>, after: Iterable<string>): [gone: string[], come: string[]] {
  const [had, has] = [new Set(before), new Set(after)];
  return [[...had].filter((key) => !has.has(key)), [...has].filter((key) => !had.has(key))];
}

function nodeRenames(before: Graph, after: Graph, isOneEdit: boolean): Map<string, string> {
  const [gone, come] = exchanged(nodeIndex(before).keys(), nodeIndex(after).keys());
  if (come.length === 0) return new Map();
  if (isOneEdit && gone.length === 1 && come.length === 1) return new Map([[gone[0]!, come[0]!]]);
  return new Map(
    findRenames(before, after).nodes.flatMap(({ from, to, isCertain }) => (isCertain ? [[from, to]] : [])),
  );
}

function trackItem(before: Keys[], after: Keys[], index: number, isOneEdit: boolean): number | undefined {
  const item = before[index];
  if (!item || after[index] === item) return item && index;
  // An edit shares the items that it leaves alone, which tells even equal ones apart.
  const [had, has] = [new Set(before), new Set(after)];
  if (has.has(item)) return after.indexOf(item);
  const [olds, news] = [before.filter((each) => !has.has(each)), after.filter((each) => !had.has(each))];
  const [doubtful, old] = [new Set<number>(), olds.indexOf(item)];
  const found = news[align(olds, news, doubtful).indexOf(old)];
  const isIt = found && (isOneEdit || !doubtful.has(old) || contentOf(found) === contentOf(item));
  return isIt ? after.indexOf(found) : undefined;
}

function trackEntry(before: Keys, after: Keys, name: string, isOneEdit: boolean): string | undefined {
  if (Object.hasOwn(after, name)) return name;
  const [gone, come] = exchanged(Object.keys(before), Object.keys(after));
  const isRenamed = gone.length === 1 && come.length === 1 && gone[0] === name;
  return isRenamed && (isOneEdit || same(before[name], after[come[0]!])) ? come[0] : undefined;
}

/**
 * One edit changes a thing in place, however much. Between any other two versions, something that is only similar
 * may be another author's, and is not taken for it.
 */
export function track(before: Graph, after: Graph, isOneEdit = false): Tracker {
  let renames: Map<string, string> | undefined;
  const trackNode = (id: string): string | undefined => {
    if (nodeIndex(after).has(id)) return id;
    renames ??= nodeRenames(before, after, isOneEdit);
    return renames.get(id);
  };
  return ({ node: old, path }) => {
    const node = old === undefined ? old : trackNode(old);
    if (old !== undefined && node === undefined) return undefined;
    const [holder, step, ...rest] = path;
    if (holder === undefined || step === undefined) return { node, path };
    const [was, now] = [valueAt(before, { node: old, path: [holder] }), valueAt(after, { node, path: [holder] })];
    let found: string | number | undefined;
    if (Array.isArray(was) && Array.isArray(now) && [...was, ...now].every(isRecord))
      found = trackItem(was, now, Number(step), isOneEdit);
    else if (isRecord(was) && isRecord(now)) found = trackEntry(was, now, String(step), isOneEdit);
    return found === undefined ? undefined : { node, path: [holder, found, ...rest] };
  };
}
