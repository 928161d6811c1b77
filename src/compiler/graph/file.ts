import type { Shape } from "./basic-shapes.ts";
import { positionAt, repeatedKeys } from "./json-text.ts";
import { FILE_BYTES_LIMIT, FORMAT_VERSION, LIMITS } from "./limits.ts";
import { nearMiss } from "./nearest.ts";
import { type Place, within } from "./problem.ts";
import { type Report, refuse, show } from "./report.ts";
import { GRAPH_SHAPE, shapeOfNode } from "./schema.ts";
import { ShapeChecker } from "./shape.ts";
import type { Graph } from "./types.ts";
import { asGraph, asWritten, isShared, SHARED_KEYS, SHARED_SINCE } from "./uses.ts";
import { isRecord } from "./values.ts";

function isTooLarge(text: string): boolean {
  let bytes = text.length;
  if (bytes * 3 <= FILE_BYTES_LIMIT) return false;
  for (let index = 0; index < text.length && bytes <= FILE_BYTES_LIMIT; index++) {
    const unit = text.charCodeAt(index);
    const isSurrogate = unit >> 11 === 0x1b;
    if (unit > 0x7f) bytes += unit < 0x800 || isSurrogate ? 1 : 2;
  }
  return bytes > FILE_BYTES_LIMIT;
}

function parseJson(marked: string, place: Place, report: Report): unknown {
  if (isTooLarge(marked)) refuse("file-too-large", place, { limit: LIMITS.fileMegabytes });
  const text = marked.replace(/^\uFEFF/, "");
  if (text.trim() === "") refuse("empty", place);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const detail = (error as Error).message;
    // Engines word this as they like; V8 gives an offset, unless the text simply ended.
    const offset = /end of/i.test(detail) ? text.length : Number(/position (\d+)/.exec(detail)?.[1]);
    const position = Number.isNaN(offset) ? {} : positionAt(text, offset);
    refuse("bad-json", { ...place, ...position }, { detail });
  }
  report.problems.push(...repeatedKeys(text, place));
  return value;
}

/** The graph in `source`, an object or JSON text, unchecked. Refuses what is not a graph of a known version. */
export function openGraph(source: unknown, place: Place, report: Report): Graph {
  if (ArrayBuffer.isView(source)) refuse("wrong-type", place, { expected: "any-text", found: "raw-bytes" });
  const graph = typeof source === "string" ? parseJson(source, place, report) : source;
  if (!isRecord(graph) || graph.statewood === undefined) refuse("not-a-graph", place);
  const version = graph.statewood;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    refuse("newer-version", within(place, "statewood"), { version, limit: FORMAT_VERSION });
  }
  if (!Number.isInteger(version) || (version as number) < 1) {
    refuse("wrong-type", within(place, "statewood"), {
      expected: "format-version",
      version: FORMAT_VERSION,
      found: show(version),
    });
  }
  return graph as unknown as Graph;
}

function soundShared(file: Graph, checker: ShapeChecker, place: Place, report: Report): Graph {
  const entries = Object.entries(asWritten(file)).filter(([name]) => {
    const isIgnored = Object.hasOwn(GRAPH_SHAPE.keys, name) && !SHARED_KEYS.includes(name);
    if (isIgnored) report.add("not-shared", within(place, name), { name });
    return !isIgnored;
  });
  const shape: Shape = { keys: GRAPH_SHAPE.keys };
  return asGraph(checker.sound(Object.fromEntries(entries), shape, place) as Graph);
}

/** The parts of a file that have the right shape, with the rest reported. Nothing if its root is unsound. */
export function soundGraph(graph: Graph, place: Place, report: Report): Graph | undefined {
  const checker = new ShapeChecker(report, shapeOfNode, graph.statewood);
  const hasMisspeltRoot = Object.entries(graph).some(([key, value]) => isRecord(value) && nearMiss(key, ["root"]));
  if (isShared(graph) && graph.statewood >= SHARED_SINCE && !hasMisspeltRoot)
    return soundShared(graph, checker, place, report);
  return checker.sound(isShared(graph) && hasMisspeltRoot ? asWritten(graph) : graph, GRAPH_SHAPE, place) as
    | Graph
    | undefined;
}
