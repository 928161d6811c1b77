import { dirname, isAbsolute, join } from "node:path";
import { isError } from "../common/errors.ts";
import { describePlace, GraphError, type Place, type Problem } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { type CompileOptions, compile, problemsInEveryVariant } from "../compiler/plan/compile.ts";
import { locator } from "../formats/statewood/locate.ts";
import { describeFileCause } from "../formats/statewood/problems.ts";
import { type ReadResult, readGraph } from "../formats/statewood/read.ts";
import { isFile, readBytes } from "./disk.ts";
import { count, tell } from "./output.ts";

const MOST_PROBLEMS_SHOWN = 100;

interface OpenedFile extends ReadResult {
  path: string;
  locate?: ReturnType<typeof locator>;
}

export function linkedPath(from: string, link: string): string {
  return isAbsolute(link) ? link : join(dirname(from), link);
}

/** A graph file on disk, with the files that it links to. */
export class GraphFile {
  readonly path: string;
  /** The files read so far, by the path that a link resolves to; the main file is under `undefined`. */
  private readonly sources = new Map<string | undefined, OpenedFile>();
  private readonly reader: (bytes: Uint8Array) => ReadResult;

  constructor(path: string, reader: (bytes: Uint8Array) => ReadResult = readGraph) {
    this.path = path;
    this.reader = reader;
    this.read(undefined, path);
  }

  /** Reads a linked graph, as the `links` option of `load`. */
  readonly links = (link: string): Graph | undefined => {
    const path = linkedPath(this.path, link);
    const source = this.sources.get(link) ?? (isFile(path) ? this.read(link, path) : undefined);
    if (source && !source.graph) throw new GraphError(source.problems);
    return source?.graph;
  };

  /** The paths of the files that have been read. */
  get paths(): string[] {
    return Array.from(this.sources.values(), (source) => source.path);
  }

  /** The main graph, if it could be read at all. */
  get graph(): Graph | undefined {
    return this.sources.get(undefined)!.graph;
  }

  /** What was wrong with the text of the files that have been read. */
  get problems(): Problem[] {
    return [...this.sources.values()].flatMap((source) => source.problems);
  }

  pathOf({ file }: Place): string {
    return this.sources.get(file)?.path ?? this.path;
  }

  /** The place within its file. */
  inside({ file, node, path }: Place): string {
    // A graph that is carried in another has no file of its own to be named by.
    return describePlace({ file: this.sources.has(file) ? undefined : file, node, path });
  }

  private read(file: string | undefined, path: string): OpenedFile {
    const result = this.reader(readBytes(path));
    const problems = result.problems.map((problem) => ({ ...problem, place: { ...problem.place, file } }));
    const source = { ...result, problems, path };
    this.sources.set(file, source);
    return source;
  }

  /**
   * The graph, if it has no errors as the given variant, or with `every` as itself and as each of its variants.
   * Its errors and warnings go to `say`, which is standard error unless given.
   */
  check(
    { every = false, ...options }: Pick<CompileOptions, "variant" | "invariants"> & { every?: boolean },
    say = tell,
  ): Graph | undefined {
    const { graph } = this;
    const linked = { ...options, links: this.links };
    let found = graph ? compile(graph, linked).problems : [];
    if (graph && every && !hasErrors(found)) found = found.concat(problemsInEveryVariant(graph, linked));
    const problems = this.problems.concat(found);
    this.report(problems, say);
    return hasErrors(problems) ? undefined : graph;
  }

  /** Tells the user each problem once, errors first. */
  report(problems: readonly Problem[], say = tell): void {
    const distinct = new Map(problems.map((each) => [JSON.stringify([each.place, each.message]), each]));
    const sorted = [...distinct.values()].sort((a, b) => a.severity.localeCompare(b.severity));
    say(sorted.slice(0, MOST_PROBLEMS_SHOWN).map((problem) => this.describe(problem)));
    const more = sorted.length - MOST_PROBLEMS_SHOWN;
    if (more > 0) say([`${this.path}: and ${count(more, "more problem")}`]);
  }

  /** `guard.statewood.json:12:40`, which terminals and text editors can jump to. */
  where(place: Place): string {
    const source = this.sources.get(place.file);
    if (!source) return this.path;
    if (source.text !== undefined) source.locate ??= locator(source.text);
    const isWhole = place.node === undefined && place.path.length === 0;
    const position = isWhole ? place : source.locate?.(place);
    return position?.line === undefined ? source.path : `${source.path}:${position.line}:${position.column}`;
  }

  /** Two shared files may each be sound, and meet only in this graph, which their own error would not name. */
  causeOf(problem: Problem): string {
    const meetsHere = problem.code === "uses-disagree" && problem.place.file !== undefined;
    return describeFileCause(problem) + (meetsHere ? ` They meet in ${this.path}.` : "");
  }

  private describe(problem: Problem): string {
    const cause = this.causeOf(problem);
    return [this.where(problem.place), problem.severity, this.inside(problem.place), cause].filter(Boolean).join(": ");
  }
}

function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some(isError);
}
