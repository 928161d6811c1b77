import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Graph, State } from "../../../compiler/graph/types.ts";
import { GUARD_KEYS, type GuardKey, resultKey } from "./results.ts";

/** What is written at each key that can have a result, in a file's own graph. */
function writtenByKey({ root, conditions = {} }: Graph): Map<string, unknown> {
  const written = new Map<string, unknown>(
    Object.entries(conditions).map(([name, each]) => [resultKey(name, "named"), each]),
  );
  for (const { node } of walkNodes(root)) {
    for (const key of GUARD_KEYS) {
      if (key in node) written.set(resultKey(node.id, key), (node as Partial<Record<GuardKey, unknown>>)[key]);
    }
    for (const [index, transition] of (node as State).transitions?.entries() ?? [])
      written.set(resultKey(node.id, index), transition);
  }
  return written;
}

/** Tells which results an edit leaves standing. They go by position, so one must go when something else takes its place. */
export function survivingResults(before: Graph, after: Graph): (key: string) => boolean {
  const [was, is] = [writtenByKey(before), writtenByKey(after)];
  return (key) => (was.has(key) ? was.get(key) === is.get(key) : before.graphs === after.graphs);
}
