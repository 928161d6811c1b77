// Linked graphs share their variables, events and host functions, and only one declaration of each name is used.
// Where the others differ from it, a graph would run differently from how it reads.
import { listParameters } from "../graph/parameters.ts";
import { type Place, type ProblemValues, within } from "../graph/problem.ts";
import type { Report } from "../graph/report.ts";
import type { Amount, Graph } from "../graph/types.ts";
import { isShared } from "../graph/uses.ts";
import { defaultValue, fromLiteral, parseType, UNKNOWN } from "../graph/value-types.ts";
import { own } from "../graph/values.ts";
import { referencesIn } from "../language/binder.ts";
import { tokenize } from "../language/tokens.ts";
import type { GraphFile } from "./files.ts";
import type { GraphInstance } from "./outline.ts";

type Section = "blackboard" | "events" | "host" | "claims";
type Named = readonly { name: string }[];

/** One key of a declaration: how a message shows it, and what has to be equal if that is more. */
interface Setting {
  shown: string;
  meaning?: string;
}

const plain = (value: unknown): Setting => ({ shown: JSON.stringify(value) });

/** What a named condition, a curve or a query consists of, as code. */
function definitionOf({ conditions, curves, queries }: Graph, name: string): string[] {
  const condition = own(conditions, name);
  if (condition !== undefined) return [typeof condition === "string" ? condition : condition.when];
  const query = own(queries, name);
  const scores = query?.scores?.flatMap(({ value, curve, weight }) => [value, curve, weight]) ?? [];
  const parts = query
    ? [query.in, ...(query.where ?? []), ...scores, query.combine, query.keep?.item, query.keep?.bonus]
    : [own(curves, name)];
  return parts.flatMap((part) => (part === undefined ? [] : typeof part === "string" ? part : JSON.stringify(part)));
}

/** Spacing does not count. The named conditions, curves and queries that code reads do, since each file has its own. */
function code(written: Amount | undefined, graph: Graph): Setting {
  if (written === undefined) return { shown: "—" };
  const texts = [String(written)];
  const read = new Set<string>();
  for (const text of texts) {
    for (const { symbol } of referencesIn(text, { condition: (name) => ({ origin: "condition", name }) }, UNKNOWN)) {
      if (symbol.origin === "condition" && !read.has(symbol.name)) texts.push(...definitionOf(graph, symbol.name));
      if (symbol.origin === "condition") read.add(symbol.name);
    }
  }
  const words = texts.flatMap((text) => ["=", ...tokenize(text).map((token) => token.text)]);
  return { shown: JSON.stringify(written), meaning: words.join(" ") };
}

/** The keys of a declaration that an outer graph's declaration may overrule. */
function settingsOf(graph: Graph, section: Section, name: string): Record<string, Setting> {
  if (section === "events") return { buffer: code(graph.events![name]!.buffer, graph) };
  if (section === "claims") return { limit: code(graph.claims![name]!.limit, graph) };
  if (section === "host") {
    const { preview, params } = graph.host![name]!;
    const defaults = listParameters(params).map((param) =>
      param.default === undefined ? "—" : fromLiteral(parseType(param.type), param.default),
    );
    return { preview: code(preview, graph), params: plain(defaults) };
  }
  const { type: written, default: literal, ...flags } = graph.blackboard![name]!;
  const type = parseType(written);
  return {
    default: plain(fromLiteral(type, literal) ?? defaultValue(type)),
    const: plain(flags.const ?? false),
    shared: plain(flags.shared ?? false),
  };
}

export const nameOf = ({ path, source }: GraphFile): string =>
  path !== undefined ? `"${path}"` : isShared(source) ? "this-file" : "main-graph";

/** The values of the problem "order-disagrees". */
export function orderValues(name: string, mine: Named, used: Named, usedFile: GraphFile): ProblemValues {
  const [here, there] = [mine, used].map((list) => list.map((each) => each.name).join(", "));
  return { name, here: here!, there: there!, other: nameOf(usedFile) };
}

/** Whether a name that both lists have is at another position in each. A mere change of name moves no argument. */
function hasMoved(first: Named, second: Named): boolean {
  const positions = new Map(first.map(({ name }, index) => [name, index]));
  return second.some(({ name }, index) => (positions.get(name) ?? index) !== index);
}

/** The part of `list` that `other` has too. A graph may declare just the fields that it reads. */
function inCommon(list: Named, other: Named): Named {
  const names = new Set(other.map(({ name }) => name));
  return list.filter(({ name }) => names.has(name));
}

/** Compares a later declaration of a name, whose type agrees, with the one that is used. */
export class Agreement {
  private readonly instancesOf = new Map<GraphFile, GraphInstance[]>();
  private readonly report: Report;

  constructor(instances: readonly GraphInstance[], report: Report) {
    this.report = report;
    for (const instance of instances) {
      if (!this.instancesOf.has(instance.file)) this.instancesOf.set(instance.file, []);
      this.instancesOf.get(instance.file)!.push(instance);
    }
  }

  check(section: Section, name: string, file: GraphFile, used: GraphFile): void {
    const place = file.placeOf(section, name);
    const isOverruled = used.path === undefined || this.isOverruled(section, name, file);
    this.checkOrder(section, name, file, used, isOverruled, place);
    if (isOverruled) return;
    const theirs = settingsOf(used.graph, section, name);
    for (const [key, { shown, meaning = shown }] of Object.entries(settingsOf(file.graph, section, name))) {
      const other = theirs[key]!;
      if (meaning === (other.meaning ?? other.shown)) continue;
      const values = { name, key, file: nameOf(file), here: shown, other: nameOf(used), there: other.shown };
      // A game runs no preview, so it is not kept from loading.
      this.report.add(key === "preview" ? "previews-disagree" : "links-disagree", within(place, key), values);
    }
  }

  /** Whether every use of the file lies inside a graph that declares the name too. */
  private isOverruled(section: Section, name: string, file: GraphFile): boolean {
    return this.instancesOf.get(file)!.every((instance) => {
      let { outer } = instance;
      while (outer && !own<unknown>(outer.file.graph[section], name)) outer = outer.outer;
      return outer !== undefined;
    });
  }

  /**
   * A file's calls are written for its own order, so an outer declaration does not settle this. It does for a payload
   * that the file only reads, and each `raise` is checked where it is written.
   */
  private checkOrder(
    section: Section,
    name: string,
    file: GraphFile,
    used: GraphFile,
    isOverruled: boolean,
    place: Place,
  ): void {
    if (section === "blackboard" || section === "claims" || (section === "events" && isOverruled)) return;
    const listIn = ({ graph }: GraphFile): Named =>
      listParameters(section === "host" ? graph.host![name]!.params : graph.events![name]!.payload).filter(Boolean);
    const [mine, theirs] = [listIn(file), listIn(used)];
    const differs =
      section === "host" ? hasMoved(mine, theirs) : hasMoved(inCommon(mine, theirs), inCommon(theirs, mine));
    const at = within(place, section === "host" ? "params" : "payload");
    if (differs) this.report.add("order-disagrees", at, orderValues(name, mine, theirs, used));
  }
}
