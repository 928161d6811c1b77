// A graph may lack a node that a shared variant names, so only all the graphs together show that an id is wrong.
import { type Problem, within } from "../compiler/graph/problem.ts";
import { Report } from "../compiler/graph/report.ts";
import { isShared } from "../compiler/graph/uses.ts";
import { compile, compileEveryVariant } from "../compiler/plan/compile.ts";
import { isDisabled } from "../compiler/plan/plan.ts";
import { identity } from "./disk.ts";
import type { GraphFile } from "./graph-file.ts";

interface Nodes {
  ids: Set<string>;
  disabled: Set<string>;
  /** A linked root that gives only its tree is no node of a plan, but a variant can set its context. */
  roots: Set<string>;
}

/** The nodes of a graph in all its variants. Nothing if it has errors. */
function nodesOf({ graph, links }: GraphFile): Nodes | undefined {
  const all = [...compileEveryVariant(graph!, { links })];
  if (all.some(({ plan }) => !plan)) return undefined;
  return {
    ids: new Set(all.flatMap(({ plan }) => [...plan!.byId.keys()])),
    disabled: new Set(all.flatMap(({ plan }) => [...plan!.disabled])),
    roots: new Set(all.flatMap(({ graphs }) => graphs.map(({ root }) => root.id))),
  };
}

/** For each shared file, the ids in its variants that none of its users among `files` has. */
export function unmatchedNodes(files: readonly GraphFile[]): [GraphFile, Problem[]][] {
  const shared = files.filter(({ graph }) => graph?.variants && isShared(graph));
  if (shared.length === 0) return [];
  const graphs = files
    .filter(({ graph }) => graph && !isShared(graph))
    .map((file) => ({ nodes: nodesOf(file), reached: new Set(file.paths.map(identity)) }));
  return shared.map((file) => {
    const report = new Report();
    const path = identity(file.path);
    const users = graphs.filter(({ reached }) => reached.has(path)).map(({ nodes }) => nodes);
    const [sound] = compile(file.graph, { links: file.links, orShared: true }).graphs;
    if (!sound || users.length === 0 || users.includes(undefined)) return [file, []];
    const isKnown = (id: string): boolean =>
      users.some(
        (nodes) => nodes!.ids.has(id) || isDisabled(nodes!.disabled, id) || nodes!.roots.has(id.split("/").at(-1)!),
      );
    for (const [variant, { disabled = [], context = {}, links = {} }] of Object.entries(sound.variants ?? {})) {
      for (const [key, ids] of Object.entries({ disabled, context: Object.keys(context), links: Object.keys(links) })) {
        const place = within({ path: [] }, "variants", variant, key);
        for (const name of ids.filter((id) => !isKnown(id)))
          report.add("unmatched-node", place, { name }, () => users.flatMap((nodes) => [...nodes!.ids]));
      }
    }
    return [file, report.problems];
  });
}
