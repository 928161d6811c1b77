import { openGraph, soundGraph } from "../graph/file.ts";
import { checkKeyOrder } from "../graph/key-order.ts";
import { LIMITS } from "../graph/limits.ts";
import { resolveLink } from "../graph/paths.ts";
import { GraphError, type Place, within } from "../graph/problem.ts";
import { Report, refuse } from "../graph/report.ts";
import type { Graph } from "../graph/types.ts";
import { isShared, type SharedTable, withShared } from "../graph/uses.ts";
import { own } from "../graph/values.ts";
import { checkSharedAgreement } from "./shared-agreement.ts";

/** Linked graphs and shared files, as objects or JSON text, by their path from the main graph's folder. */
export type Links = Readonly<Record<string, unknown>> | ((path: string) => unknown);

export interface GraphFile {
  /** Absent for the main graph. */
  path: string | undefined;
  place: Place;
  /** As it was given, and with only its sound parts. */
  source: Graph;
  own: Graph;
  /** `own`, with the declarations of the shared files that it uses. */
  graph: Graph;
  /** Those files, however indirectly it uses them. Each comes after those that it uses itself. */
  used: readonly GraphFile[];
  /** Where a declaration of `graph` is written. */
  placeOf(table: SharedTable, name: string): Place;
  /** The graphs that it carries, and those carried by the files that led to it. */
  carried: ReadonlyMap<string, unknown>;
}

function byPath(graphs: Readonly<Record<string, unknown>> | undefined, from?: string): [string, unknown][] {
  return Object.entries(graphs ?? {}).map(([path, graph]) => [resolveLink(from, path), graph]);
}

/** Finds, opens and checks the shape of each file once. */
export class Files {
  readonly linked = new Map<string, GraphFile | undefined>();
  /** The paths of the files that are being opened, outermost first. */
  private readonly opening: string[] = [];
  private readonly report: Report;
  private readonly supplied: ReadonlyMap<string, unknown>;
  private readonly fetch: ((path: string) => unknown) | undefined;
  private readonly readsInvariants: boolean;

  constructor(links: Links | undefined, report: Report, readsInvariants = true) {
    this.report = report;
    this.readsInvariants = readsInvariants;
    this.fetch = typeof links === "function" ? links : undefined;
    this.supplied = new Map(typeof links === "function" ? [] : byPath(links));
  }

  open(given: unknown, path?: string, outer?: GraphFile): GraphFile | undefined {
    const place: Place = path === undefined ? { path: [] } : { file: path, path: [] };
    const ofText = new Report();
    const source = openGraph(given, place, ofText);
    for (const problem of ofText.problems)
      if (this.readsInvariants || problem.place.path[0] !== "invariants") this.report.problems.push(problem);
    const { invariants, ...rest } = source;
    const graph = soundGraph(this.readsInvariants || invariants === undefined ? source : rest, place, this.report);
    if (!graph) return undefined;
    checkKeyOrder(graph, place, this.report);
    const inherited = outer?.carried ?? new Map<string, unknown>();
    const carried = graph.graphs ? new Map([...inherited, ...byPath(graph.graphs, path)]) : inherited;
    const placeOf: GraphFile["placeOf"] = (table, name) => within(place, table, name);
    const file: GraphFile = { path, place, source, own: graph, graph, used: [], placeOf, carried };
    return graph.uses ? this.withUsed(file) : file;
  }

  /** The graph that a link names. */
  follow(from: GraphFile, link: string, place: Place): GraphFile | undefined {
    const file = this.find(from, resolveLink(from.path, link), place, "missing-link");
    if (!file || !isShared(file.source)) return file;
    this.report.add("shared-not-graph", place, { file: `"${file.path}"` });
    return undefined;
  }

  /** Nothing if a file cannot be used: each name from that one would be reported as unknown, and bury the cause. */
  private withUsed(user: GraphFile): GraphFile | undefined {
    const direct = Array.from(user.own.uses!, (written, index) =>
      written === undefined ? undefined : this.use(user, written, within(user.place, "uses", index)),
    );
    if (direct.includes(undefined) || direct.length < user.source.uses!.length) return undefined;
    const used = new Map(direct.flatMap((file) => [...file!.used, file!]).map((file) => [file.path!, file]));
    const listed = { ...user, used: [...used.values()] };
    // What a shared file takes is put together for the graph that uses it.
    if (user.path !== undefined && isShared(user.source)) return listed;
    checkSharedAgreement(listed, this.report);
    const { graph, homeOf } = withShared(user.own, new Map(listed.used.map((file) => [file.path!, file.own])));
    const placeOf: GraphFile["placeOf"] = (table, name) =>
      (own<unknown>(user.own[table], name) === undefined ? used.get(homeOf(table, name)!)! : user).placeOf(table, name);
    return { ...listed, graph, placeOf };
  }

  private use(from: GraphFile, written: string, place: Place): GraphFile | undefined {
    const path = resolveLink(from.path, written);
    const { opening } = this;
    if (opening.includes(path)) {
      this.report.add("uses-cycle", place, { names: [...opening.slice(opening.indexOf(path)), path].join(" → ") });
      return undefined;
    }
    if (opening.length >= LIMITS.nesting) refuse("uses-too-deep", place, { limit: LIMITS.nesting });
    const file = this.find(from, path, place, "missing-shared");
    if (!file || isShared(file.source)) return file;
    this.report.add("uses-graph", place, { name: path });
    return undefined;
  }

  private find(
    from: GraphFile,
    path: string,
    place: Place,
    missing: "missing-link" | "missing-shared",
  ): GraphFile | undefined {
    if (this.linked.has(path)) return this.linked.get(path);
    const given = from.carried.get(path) ?? this.supplied.get(path) ?? this.fetch?.(path);
    if (given === undefined) {
      this.report.add(missing, place, { name: path }, () => [...from.carried.keys(), ...this.supplied.keys()]);
      return undefined;
    }
    this.linked.set(path, undefined);
    this.opening.push(path);
    try {
      this.linked.set(path, this.open(given, path, from));
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      this.report.problems.push(...error.problems);
    }
    this.opening.pop();
    return this.linked.get(path);
  }
}
