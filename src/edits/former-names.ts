// Writes `formerly`. A name that a file did not have when it was opened is in no save, so it is not worth keeping.
import { type Bearer, formerNamesIn, withFormerNames } from "../analysis/editing/former-names.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { withNeededVersion } from "../compiler/graph/versions.ts";

type Lists = ReadonlyMap<string, readonly string[]>;

export interface NameChange {
  bearer: "node" | "variable" | "context";
  from: string;
  to: string;
}

/** Whether what is called `name` now is what had that name at the opening. */
function isOriginal(name: string, now: Lists, opened: Lists): boolean {
  const claims = (lists: Lists): number => [...lists.values()].filter((list) => list.includes(name)).length;
  const had = opened.get(name);
  return !!had && now.get(name)!.every((old) => had.includes(old)) && claims(now) <= claims(opened);
}

/** `after`, with the old name noted if it is in this graph that the rename was made. */
export function withRenameNoted(
  before: Graph,
  after: Graph,
  opened: Graph | undefined,
  { bearer, from, to }: NameChange,
): Graph {
  if (!opened || before === after) return after;
  if (bearer !== "context") return noted(before, after, formerNamesIn(opened, bearer), bearer, from, to);
  // A rename can reach the contexts of several nodes, and each of those may have been renamed itself.
  const [nodes, firstNodes] = [formerNamesIn(after, "node"), formerNamesIn(opened, "node")];
  return [...nodes].reduce((graph, [holder, oldIds]) => {
    const firstId = isOriginal(holder, nodes, firstNodes) ? holder : oldIds.at(-1);
    if (firstId === undefined) return graph;
    return noted(before, graph, formerNamesIn(opened, { holder: firstId }), { holder }, from, to);
  }, after);
}

function noted(before: Graph, after: Graph, first: Lists, bearer: Bearer, from: string, to: string): Graph {
  const [was, now] = [before, after].map((graph) => formerNamesIn(graph, bearer));
  if (!was!.has(from) || was!.has(to) || !now!.has(to)) return after;
  const listed = was!.get(from)!;
  const origin = isOriginal(from, was!, first) ? from : listed.at(-1);
  const had = (origin !== undefined && first.get(origin)) || [];
  // An old name that had come back is an old name again. The name at the opening stays last.
  const all = origin === from ? [...listed, from] : [...had.filter((old) => old === from), ...listed];
  // A node that lists its own id has moved into a link.
  const names = to === origin && had.includes(to) ? all : all.filter((old) => old !== to);
  return withNeededVersion(after, withFormerNames(after, bearer, to, [...new Set(names)]));
}

/** A graph that has just been extracted from `outer`, in which each node lists the id that it had there. */
export function withMoveNoted(inner: Graph, outer: Graph, opened: Graph | undefined): Graph {
  if (!opened) return inner;
  const [was, first] = [formerNamesIn(outer, "node"), formerNamesIn(opened, "node")];
  const moved = [...formerNamesIn(inner, "node")].filter(
    ([id, names]) => id !== inner.root.id && was.has(id) && !names.includes(id) && isOriginal(id, was, first),
  );
  const listed = moved.reduce((graph, [id, names]) => withFormerNames(graph, "node", id, [...names, id]), inner);
  return withNeededVersion(inner, listed);
}
