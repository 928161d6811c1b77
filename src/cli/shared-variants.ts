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
  links: Set<string>;
  /** As `entryOf` names them. */
  entries: Set<string>;
}

const entryOf = (id: string, name: string): string => `${id} › ${name}`;
const lastPart = (id: string): string => id.split("/").at(-1)!;

/** The nodes of a graph in all its variants. Nothing if it has errors. */
function nodesOf({ graph, links }: GraphFile): Nodes | undefined {
  const all = [...compileEveryVariant(graph!, { links })];
  if (all.some(({ plan }) => !plan)) return undefined;
  const nodes = all.flatMap(({ plan }) => [...plan!.byId.values()]);
  const roots = all.flatMap(({ graphs }) => graphs.map(({ root }) => root));
  const entriesOf = (id: string, context = {}): string[] => Object.keys(context).map((name) => entryOf(id, name));
  return {
    links: new Set(nodes.flatMap(({ id, written }) => (written.link === undefined ? [] : id))),
    entries: new Set([
      ...nodes.flatMap(({ id, written }) => entriesOf(id, written.context)),
      ...roots.flatMap(({ id, context }) => entriesOf(id, context)),
    ]),
    ids: new Set(all.flatMap(({ plan }) => [...plan!.byId.keys()])),
    disabled: new Set(all.flatMap(({ plan }) => [...plan!.disabled])),
    roots: new Set(roots.map(({ id }) => id)),
  };
}

/** For each shared file, the ids, links and context entries in its variants that none of its users among `files` has. */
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
      users.some((nodes) => nodes!.ids.has(id) || isDisabled(nodes!.disabled, id) || nodes!.roots.has(lastPart(id)));
    for (const [variant, { disabled = [], context = {}, links = {} }] of Object.entries(sound.variants ?? {})) {
      for (const [key, ids] of Object.entries({ disabled, context: Object.keys(context), links: Object.keys(links) })) {
        const place = within({ path: [] }, "variants", variant, key);
        for (const name of ids.filter((id) => !isKnown(id)))
          report.add("unmatched-node", place, { name }, () => users.flatMap((nodes) => [...nodes!.ids]));
      }
      // What a disabled node holds is not known.
      const isPresent = (id: string): boolean =>
        isKnown(id) && !users.some((nodes) => isDisabled(nodes!.disabled, id) && !nodes!.ids.has(id));
      const place = within({ path: [] }, "variants", variant);
      for (const name of Object.keys(links).filter(isPresent))
        if (!users.some((nodes) => nodes!.links.has(name))) report.add("not-a-link", within(place, "links"), { name });
      for (const id of Object.keys(context).filter(isPresent))
        for (const name of Object.keys(context[id]!)) {
          const has = ({ ids, entries }: Nodes): boolean => entries.has(entryOf(ids.has(id) ? id : lastPart(id), name));
          if (!users.some((nodes) => has(nodes!)))
            report.add("unknown-context", within(place, "context", id, name), { name, id });
        }
    }
    return [file, report.problems];
  });
}
