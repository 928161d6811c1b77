// Moving declarations out of graphs and into a shared file.
import { setIn, valueIn } from "../analysis/editing/address.ts";
import { declarationsOf, graphsOf, mapGraphs } from "../analysis/editing/graphs.ts";
import { patch } from "../analysis/editing/records.ts";
import { longCondition } from "../analysis/names/code.ts";
import { mentionsIn } from "../analysis/names/mentions.ts";
import type { Named } from "../analysis/names/names.ts";
import { isError } from "../common/errors.ts";
import { groupBy } from "../common/lists.ts";
import { soundGraph } from "../compiler/graph/file.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import type { Problem } from "../compiler/graph/problem.ts";
import { Report } from "../compiler/graph/report.ts";
import type { Graph, NamedCondition, VariableDeclaration } from "../compiler/graph/types.ts";
import {
  asGraph,
  isShared,
  SHARED_SINCE,
  SHARED_TABLES,
  type SharedTable,
  usedFiles,
  withShared,
} from "../compiler/graph/uses.ts";
import { withNeededVersion } from "../compiler/graph/versions.ts";
import { OWNER_NAME } from "../compiler/language/code.ts";
import { compile } from "../compiler/plan/compile.ts";
import { differingKey } from "../compiler/plan/shared-agreement.ts";

/** Graphs and shared files, by path. */
type Folder = ReadonlyMap<string, Graph>;

type Entry = [table: SharedTable, name: string];

/** A declaration that the graphs at `paths` all write, alike but for notes and a variable's default. */
export interface Repeated {
  table: SharedTable;
  name: string;
  paths: string[];
}

/** A file that a move would give an error, or in which `name` would mean something else. */
export type ShareRefusal = { path: string } & ({ problem: Problem } | { name: string });

const TABLE_OF: Partial<Record<Named["kind"], SharedTable>> = {
  type: "types",
  object: "objects",
  variable: "blackboard",
  event: "events",
  host: "host",
  condition: "conditions",
  curve: "curves",
  query: "queries",
  claim: "claims",
};

export function blankShared(): Graph {
  return asGraph({ statewood: SHARED_SINCE });
}

function entriesOf(graph: Graph): Entry[] {
  return SHARED_TABLES.flatMap((table) => Object.keys(graph[table] ?? {}).map((name): Entry => [table, name]));
}

function compiledAt(folder: Folder, path: string): ReturnType<typeof compile> {
  return compile(folder.get(path), { links: (link) => folder.get(resolveLink(path, link)), orShared: true });
}

function newError(before: readonly Problem[], after: readonly Problem[]): Problem | undefined {
  const keyOf = ({ code, values }: Problem): string => JSON.stringify([code, values.name]);
  const known = new Set(before.map(keyOf));
  return after.find((problem) => isError(problem) && !known.has(keyOf(problem)));
}

/**
 * `after`, with the names that the graph at `path` has gained since `before` declared in the shared file `home`.
 * Nothing if they need something that `home` lacks.
 */
export function declaringIn(before: Graph, after: Graph, path: string | undefined, home: string): Graph | undefined {
  const had = declarationsOf(before, graphsOf(before).get(path)).graph;
  const graph = graphsOf(after).get(path)!;
  const added = entriesOf(graph).filter((entry) => valueIn(had, entry) === undefined);
  const moved = mapGraphs(after, (each, at) =>
    at === path || at === home
      ? added.reduce((rest, entry) => setIn(rest, entry, at === home ? valueIn(graph, entry) : undefined), each)
      : each,
  );
  const problemsIn = (file: Graph): Problem[] => compiledAt(graphsOf(file) as Folder, home).problems;
  return added.length === 0 || newError(problemsIn(before), problemsIn(moved)) ? undefined : moved;
}

/** Only sound declarations can be compared. */
function isSound(graph: Graph): boolean {
  const report = new Report();
  return !!soundGraph(graph, { path: [] }, report) && report.problems.length === 0;
}

function wholeAt(folder: Folder, path: string): ReturnType<typeof withShared> {
  const graph = folder.get(path)!;
  return withShared(
    graph,
    usedFiles(graph, path, (each) => folder.get(each)),
  );
}

function isAlike([table, name]: Entry, first: unknown, second: unknown): boolean {
  const bare = (value: unknown): unknown =>
    table === "blackboard" ? patch(value as VariableDeclaration, { default: undefined }) : value;
  return differingKey(table, name, bare(first), bare(second)) === undefined;
}

/** What several graphs of a folder declare alike, and take from no shared file. */
export function repeatedDeclarations(folder: Folder): Repeated[] {
  const written = [...folder].flatMap(([path, graph]) => {
    if (isShared(graph) || !isSound(graph)) return [];
    const { homeOf } = wholeAt(folder, path);
    const local = entriesOf(graph).filter((entry) => homeOf(...entry) === undefined);
    return local.map((entry) => ({ entry, path, value: valueIn(graph, entry) }));
  });
  return [...groupBy(written, ({ entry }) => entry.join(" ")).values()].flatMap((namesakes) => {
    const { entry } = namesakes[0]!;
    const groups: { value: unknown; paths: string[] }[] = [];
    for (const { value, path } of namesakes) {
      const group = groups.find((each) => isAlike(entry, each.value, value));
      if (group) group.paths.push(path);
      else groups.push({ value, paths: [path] });
    }
    return groups.flatMap(({ paths }) => (paths.length > 1 ? { table: entry[0], name: entry[1], paths } : []));
  });
}

/** An entry and the graph's others that it names, however indirectly, since a shared file has to stand by itself. */
function withNeeds(graph: Graph, first: Entry): { entries: Entry[]; needsOwner: boolean } {
  const mentions = groupBy(mentionsIn(graph), ({ place }) => place.path.slice(0, 2).join(" "));
  const entries = new Map([[first.join(" "), first]]);
  let needsOwner = false;
  for (const key of entries.keys()) {
    for (const { named, place } of mentions.get(key) ?? []) {
      if (place.file !== undefined || place.node !== undefined) continue;
      needsOwner ||= named.name === OWNER_NAME;
      const table = TABLE_OF[named.kind];
      if (table && valueIn(graph, [table, named.name]) !== undefined)
        entries.set(`${table} ${named.name}`, [table, named.name]);
    }
    if (needsOwner && valueIn(graph, ["types", graph.owner ?? ""]) !== undefined)
      entries.set(`types ${graph.owner}`, ["types", graph.owner!]);
  }
  return { entries: [...entries.values()], needsOwner };
}

/** One declaration for several copies, with all their notes, and a variable's commonest default. */
function merged(table: SharedTable, copies: unknown[]): unknown {
  const notes = new Set(copies.flatMap((copy) => valueIn(copy, ["note"]) ?? []));
  const first = table === "conditions" && notes.size > 0 ? longCondition(copies[0] as NamedCondition) : copies[0];
  const noted = notes.size > 0 ? setIn(first, ["note"], [...notes].join("\n")) : first;
  if (table !== "blackboard") return noted;
  const defaults = (copies as VariableDeclaration[]).map((copy) => copy.default);
  const [commonest] = [...groupBy(defaults, (each) => JSON.stringify(each)).values()].sort(
    (a, b) => b.length - a.length,
  );
  // A copy that writes no default has none to keep as its own.
  const shared = defaults.includes(undefined) ? undefined : commonest![0];
  return patch(noted as VariableDeclaration, { default: shared, formerly: undefined });
}

/** What a graph still has to say about a declaration that is now shared. */
function remainder([table, name]: Entry, copy: unknown, shared: unknown): VariableDeclaration | undefined {
  if (table !== "blackboard") return undefined;
  const { type, default: first, formerly } = copy as VariableDeclaration;
  const differs = differingKey(table, name, copy, shared) !== undefined;
  const bare: VariableDeclaration = { type };
  return differs || formerly ? patch(bare, { default: differs ? first : undefined, formerly }) : undefined;
}

/** A name that the file at `path`, with those that it holds, reads otherwise in `after`. */
function changedName(before: Folder, after: Folder, path: string): string | undefined {
  const [was, now] = [compiledAt(before, path), compiledAt(after, path)];
  const [had, has] = [was.graphs[0], now.graphs[0]];
  if (!had || !has) return undefined;
  const mentioned = (name: string): boolean =>
    was.graphs.some((graph) => mentionsIn(graph).some(({ named }) => named.name === name));
  const changed = entriesOf(has).find((entry) => {
    // A name that is new to the graph wins over that of a linked one, and may capture an undeclared use.
    const holders = valueIn(had, entry) === undefined ? was.graphs : [had];
    const earlier = holders.map((graph) => valueIn(graph, entry)).filter((each) => each !== undefined);
    if (earlier.length === 0) return mentioned(entry[1]);
    return earlier.some((each) => differingKey(...entry, each, valueIn(has, entry)) !== undefined);
  });
  const joined = [...now.files].filter(([at]) => !was.files.has(at));
  const variants = joined.flatMap(([, file]) => Object.keys(file.variants ?? {}));
  return changed?.[1] ?? variants.find((name) => was.variants.includes(name));
}

/**
 * The files that change when a repeated declaration moves to the shared file at `home`, which is made if need be.
 * No run changes: if one could, the move is refused. `linkFrom` gives the path that one file writes for another.
 */
export function shareDeclaration(
  folder: Folder,
  { table, name, paths }: Repeated,
  home: string,
  linkFrom: (from: string, to: string) => string,
): { graphs: Map<string, Graph> } | { refusal: ShareRefusal } {
  const after = new Map(folder).set(home, folder.get(home) ?? blankShared());
  const change = (path: string, entry: readonly string[], value: unknown): void =>
    void after.set(path, setIn(after.get(path)!, entry, value));
  const source = folder.get(paths[0]!)!;
  const { entries, needsOwner } = withNeeds(source, [table, name]);
  const there = wholeAt(after, home).graph;
  if (!isSound(there)) return { refusal: { path: home, problem: compiledAt(after, home).problems[0]! } };
  if (needsOwner && there.owner === undefined) change(home, ["owner"], source.owner);
  for (const entry of entries) {
    const copyAt = (path: string): unknown => valueIn(folder.get(path), entry);
    const model = valueIn(there, entry) ?? copyAt(paths[0]!);
    const holders = paths.filter((path) => copyAt(path) !== undefined && isAlike(entry, model, copyAt(path)));
    if (valueIn(there, entry) === undefined) change(home, entry, merged(entry[0], holders.map(copyAt)));
    const shared = valueIn(there, entry) ?? valueIn(after.get(home), entry);
    for (const path of holders) change(path, entry, remainder(entry, copyAt(path), shared));
  }
  for (const path of paths) {
    const graph = after.get(path)!;
    if (usedFiles(graph, path, (each) => after.get(each)).has(home)) continue;
    const { uses = [] } = graph;
    after.set(path, withNeededVersion(graph, { ...graph, uses: [...uses, linkFrom(path, home)] }));
  }
  for (const path of after.keys()) {
    const isOld = folder.has(path);
    const problem = newError(isOld ? compiledAt(folder, path).problems : [], compiledAt(after, path).problems);
    if (problem) return { refusal: { path, problem } };
    const changed = isOld && path !== home ? changedName(folder, after, path) : undefined;
    if (changed !== undefined) return { refusal: { path, name: changed } };
  }
  return { graphs: new Map([...after].filter(([path, graph]) => graph !== folder.get(path))) };
}
