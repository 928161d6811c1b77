// A folder's tuning as one table: a row for each file and each variant, and a column for each variable that is tuned.
import { SET_ASIDE } from "../analysis/editing/records.ts";
import { outlineOf } from "../analysis/editing/variants.ts";
import { walkNodes } from "../compiler/graph/nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import type { Graph, Literal, VariableDeclaration } from "../compiler/graph/types.ts";
import { asGraph, usedFiles } from "../compiler/graph/uses.ts";
import { defaultValue, parseType } from "../compiler/graph/value-types.ts";
import { isRecord, listOf, own } from "../compiler/graph/values.ts";
import type { Layer } from "../compiler/plan/variant-layers.ts";
import { toEditable } from "../edits/set-aside.ts";
import type { Cell } from "../formats/spreadsheet/csv.ts";
import { GRAPH_SUFFIX } from "../formats/statewood/folder.ts";
import { namesCell, textCell, valueCell } from "./cells.ts";

/** The columns that come before the variables. */
export const HEADINGS = ["graph", "variant", "extends"] as const;

export interface Row {
  path: string;
  /** None for the graph as it is drawn. */
  variant: string | undefined;
}

/** A variable, as one graph sees it. */
export interface Tunable {
  own?: VariableDeclaration;
  /** The declaration that counts if the graph has none, and whether a shared file or a linked graph has it. */
  beyond?: { declaration: VariableDeclaration; by: "uses" | "link" };
  type: string;
}

/** What a graph has, by itself and through the files that it uses and links to. */
interface Scope {
  variables: Map<string, Tunable>;
  variants: Set<string>;
  /** The paths of those files, and its own. */
  files: Set<string>;
}

export function graphName(path: string): string {
  return path.toLowerCase().endsWith(GRAPH_SUFFIX) ? path.slice(0, -GRAPH_SUFFIX.length) : path;
}

function entriesOf<T>(table: Record<string, T> | undefined): [string, T][] {
  return Object.entries(table ?? {}).filter(([name]) => name !== SET_ASIDE);
}

const linksByGraph = new WeakMap<Graph, string[]>();

function linksIn(graph: Graph): string[] {
  if (!linksByGraph.has(graph)) {
    const nodes = Array.from(walkNodes(graph.root), ({ node }) => node);
    const holders = [...nodes, ...entriesOf(graph.variants).map(([, variant]) => variant)] as {
      links?: Record<string, string>;
    }[];
    const replacements = holders.flatMap(({ links }) => entriesOf(links).map(([, path]) => path));
    linksByGraph.set(graph, [...nodes.flatMap(({ link }) => link ?? []), ...replacements]);
  }
  return linksByGraph.get(graph)!;
}

export class Sheet {
  readonly rows: Row[];
  /** The names of the variables. */
  readonly columns: string[];
  readonly paths: readonly string[];
  /** The file at a path from the folder, as `toEditable` gives it. Links and `uses` may lead out of the folder. */
  readonly find: (path: string) => Graph | undefined;
  private readonly scopes = new Map<string, Scope>();
  private readonly layers = new Map<Row, readonly Layer[]>();

  constructor(paths: Iterable<string>, find: Sheet["find"]) {
    this.find = find;
    this.paths = [...paths].sort();
    const columns = new Set<string>();
    this.rows = this.paths.flatMap((path) => {
      const variants = entriesOf(find(path)!.variants);
      for (const [name, { own, beyond }] of this.scopeOf(path).variables)
        if (own?.const || beyond?.declaration.const) columns.add(name);
      for (const [, { values }] of variants) for (const [name] of entriesOf(values)) columns.add(name);
      return [undefined, ...variants.map(([name]) => name)].map((variant) => ({ path, variant }));
    });
    this.columns = [...columns];
  }

  /** The outermost declaration wins, so files are visited level by level. */
  scopeOf(path: string): Scope {
    if (this.scopes.has(path)) return this.scopes.get(path)!;
    const scope: Scope = { variables: new Map(), variants: new Set(), files: new Set() };
    const main = this.find(path)!;
    const carried = new Map<string, Graph>();
    const find = (at: string): Graph | undefined => carried.get(at) ?? this.find(at);
    const take = (file: Graph, by: "uses" | "link"): void => {
      for (const [name] of entriesOf(file.variants)) scope.variants.add(name);
      for (const [name, declaration] of entriesOf(file.blackboard)) {
        const tunable = scope.variables.get(name) ?? { type: declaration.type };
        if (file === main) tunable.own = declaration;
        else tunable.beyond ??= { declaration, by };
        scope.variables.set(name, tunable);
      }
    };
    const reached = new Set([path]);
    for (const at of reached) {
      const file = find(at);
      if (!file) continue;
      for (const [key, inner] of entriesOf(file.graphs))
        if (isRecord(inner)) carried.set(resolveLink(at, key), toEditable(asGraph(inner)));
      const usedByPath = usedFiles(file, at, find);
      const used = [...usedByPath.values()];
      for (const each of [at, ...usedByPath.keys()]) scope.files.add(each);
      // A graph that declares a used variable again gives it its own default.
      for (const each of file === main ? [...used, file] : [file, ...used]) take(each, file === main ? "uses" : "link");
      for (const link of linksIn(file)) reached.add(resolveLink(at, link));
    }
    this.scopes.set(path, scope);
    return scope;
  }

  /** What the row's own file says. */
  valueAt({ path, variant }: Row, name: string): Literal | undefined {
    const { blackboard, variants } = this.find(path)!;
    return variant === undefined ? own(blackboard, name)?.default : own(own(variants, variant)?.values, name);
  }

  basesOf({ path, variant }: Row): readonly string[] {
    return variant === undefined ? [] : listOf(own(this.find(path)!.variants, variant)?.extends);
  }

  /** The value that the row runs with. Nothing if its graph has no such variable. */
  effectiveAt(row: Row, name: string): Literal | undefined {
    const { path, variant } = row;
    if (!this.layers.has(row)) {
      const links = (link: string): Graph | undefined => this.find(resolveLink(path, link));
      this.layers.set(row, (variant !== undefined && outlineOf(this.find(path)!, variant, links)?.layers()) || []);
    }
    const layer = this.layers.get(row)!.findLast((each) => own(each.variant.values, name) !== undefined);
    const tunable = this.scopeOf(path).variables.get(name);
    if (layer || !tunable) return own(layer?.variant.values, name);
    const { own: mine, beyond, type } = tunable;
    const inherited = mine && beyond?.by === "link" ? undefined : beyond?.declaration.default;
    return [mine?.default, inherited, defaultValue(parseType(type))].find((value) => value !== undefined);
  }

  /** The cells of one row, under `HEADINGS` and then `columns`. */
  cellsOf(row: Row): Cell[] {
    return [
      textCell(graphName(row.path)),
      row.variant === undefined ? "" : textCell(row.variant),
      namesCell(this.basesOf(row)),
      ...this.columns.map((name) => valueCell(this.valueAt(row, name))),
    ];
  }

  toTable(): Cell[][] {
    return [[...HEADINGS, ...this.columns], ...this.rows.map((row) => this.cellsOf(row))];
  }
}
