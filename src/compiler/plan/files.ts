import { openGraph, soundGraph } from "../graph/file.ts";
import { checkKeyOrder } from "../graph/key-order.ts";
import { resolveLink } from "../graph/paths.ts";
import { GraphError, type Place } from "../graph/problem.ts";
import type { Report } from "../graph/report.ts";
import type { Graph } from "../graph/types.ts";

/** Linked graphs, as objects or JSON text, by their path from the main graph's folder. */
export type Links = Readonly<Record<string, unknown>> | ((path: string) => unknown);

export interface GraphFile {
  /** Absent for the main graph. */
  path: string | undefined;
  place: Place;
  /** As it was given, and with only its sound parts. */
  source: Graph;
  graph: Graph;
  /** The graphs that it carries, and those carried by the files that led to it. */
  carried: ReadonlyMap<string, unknown>;
}

function byPath(graphs: Readonly<Record<string, unknown>> | undefined, from?: string): [string, unknown][] {
  return Object.entries(graphs ?? {}).map(([path, graph]) => [resolveLink(from, path), graph]);
}

/** Finds, opens and checks the shape of each file once. */
export class Files {
  readonly linked = new Map<string, GraphFile | undefined>();
  private readonly report: Report;
  private readonly supplied: ReadonlyMap<string, unknown>;
  private readonly fetch: ((path: string) => unknown) | undefined;

  constructor(links: Links | undefined, report: Report) {
    this.report = report;
    this.fetch = typeof links === "function" ? links : undefined;
    this.supplied = new Map(typeof links === "function" ? [] : byPath(links));
  }

  open(given: unknown, path?: string, outer?: GraphFile): GraphFile | undefined {
    const place: Place = path === undefined ? { path: [] } : { file: path, path: [] };
    const source = openGraph(given, place, this.report);
    const graph = soundGraph(source, place, this.report);
    if (!graph) return undefined;
    checkKeyOrder(graph, place, this.report);
    const inherited = outer?.carried ?? new Map<string, unknown>();
    const carried = graph.graphs ? new Map([...inherited, ...byPath(graph.graphs, path)]) : inherited;
    return { path, place, source, graph, carried };
  }

  follow(from: GraphFile, link: string, place: Place): GraphFile | undefined {
    const path = resolveLink(from.path, link);
    if (this.linked.has(path)) return this.linked.get(path);
    const given = from.carried.get(path) ?? this.supplied.get(path) ?? this.fetch?.(path);
    if (given === undefined) {
      this.report.add("missing-link", place, { name: path }, () => [...from.carried.keys(), ...this.supplied.keys()]);
      return undefined;
    }
    this.linked.set(path, undefined);
    try {
      this.linked.set(path, this.open(given, path, from));
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      this.report.problems.push(...error.problems);
    }
    return this.linked.get(path);
  }
}
