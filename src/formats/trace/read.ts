// Reads a trace file, or as much of it as is sound.

import { isError } from "../../common/errors.ts";
import { groupBy } from "../../common/lists.ts";
import { isText } from "../../compiler/graph/basic-shapes.ts";
import { LIMITS } from "../../compiler/graph/limits.ts";
import { mapEntries } from "../../compiler/graph/mapping.ts";
import { GraphError, type Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { load } from "../../runtime/load.ts";
import type { RecordedInput, StandingAnswer } from "../../runtime/recording/inputs.ts";
import {
  type Edition,
  type Keyframe,
  type MemberRecording,
  type Piece,
  Recording,
  toPieces,
} from "../../runtime/recording/recording.ts";
import { TRACE_VERSION } from "../../runtime/recording/trace-file.ts";
import { readSnapshot } from "../../runtime/saving/format.ts";
import { decodeAnySize, Undecodable } from "../statewood/decode.ts";
import { Unreadable } from "../statewood/problems.ts";
import { isCount, isSeconds, readFields, readRow } from "./rows.ts";
import { salvage } from "./salvage.ts";

export const TRACE_MEGABYTES_LIMIT = 200;

export type Damage =
  | { code: "too-large"; limit: number }
  | { code: "newer"; version: number; limit: number }
  | { code: "not-text"; problem: Problem }
  | { code: "cut-off"; line: number }
  | { code: "bad-graph"; graph: number; problem: Problem }
  | { code: "bad-keyframe" | "bad-input" | "gap"; tick: number; member?: string }
  | { code: "bad-row"; tick: number; row: string; field: string; member?: string }
  | { code: "no-members" }
  | { code: "empty" };

export interface TraceResult {
  /** Absent if nothing of it can be shown. */
  recording?: Recording;
  /** For a squad, each member that can be shown, under a name of its own. `recording` is the first one's. */
  members?: MemberRecording[];
  damage: Damage[];
}

/** Whether the start or the end of a file names it as a trace, in any encoding. */
export function marksTrace(bytes: Uint8Array): boolean {
  return new TextDecoder("latin1").decode(bytes.filter((byte) => byte !== 0)).includes('"statewoodTrace"');
}

function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The problem that stops a check, if any does. */
function problemOf(check: () => unknown): Problem | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return error.problems.find(isError);
  }
}

/** A run whose variant is a lone name had none of the linked graphs' variants, even if they have one of that name. */
function withoutLinkedVariant(graph: Graph, name: string, depth = 0): Graph {
  if (!isRecord(graph) || !isRecord(graph.graphs) || depth > LIMITS.nesting) return graph;
  const without = (linked: unknown): unknown =>
    mapEntries(withoutLinkedVariant(linked as Graph, name, depth + 1), (value, key) =>
      key === "variants" ? mapEntries(value, (variant, each) => (each === name ? undefined : variant)) : value,
    );
  return { ...graph, graphs: mapEntries(graph.graphs, without) };
}

export function readEdition(written: unknown, index: number, damage: Damage[]): Edition | undefined {
  const { graph, variant, bound, previewed } = isRecord(written) ? written : {};
  const given = (isRecord(graph) ? graph : {}) as unknown as Graph;
  const edition: Edition = {
    graph: typeof variant === "string" ? withoutLinkedVariant(given, variant) : given,
    variant:
      isText(variant) || (Array.isArray(variant) && variant.every(isText))
        ? (variant as Edition["variant"])
        : undefined,
    bound: listIn(bound)
      .filter(isRecord)
      .map(({ id, exits }) => ({ id: typeof id === "string" ? id : "", exits: exits === true })),
    ...(Array.isArray(previewed) && { previewed: previewed.filter((name) => typeof name === "string") }),
  };
  const bind = Object.fromEntries(edition.bound.map(({ id }) => [id, () => {}]));
  const problem = problemOf(() =>
    load(edition.graph, { variant: edition.variant, bind, previews: true, interpret: true }),
  );
  if (problem) damage.push({ code: "bad-graph", graph: index + 1, problem });
  return problem ? undefined : edition;
}

export function readKeyframe({
  snapshot,
  spawn,
  standing: rows,
  world,
}: Record<string, unknown>): Keyframe | undefined {
  const standing = listIn(rows).map(readRow);
  if (!standing.every((input): input is StandingAnswer => input?.kind === "standing")) return undefined;
  if (isRecord(spawn) && typeof spawn.seed === "number") {
    const blackboard = isRecord(spawn.blackboard) ? spawn.blackboard : undefined;
    return { agent: { seed: spawn.seed, blackboard }, standing, world };
  }
  const isSound = isRecord(snapshot) && !problemOf(() => readSnapshot(snapshot, undefined));
  return isSound ? { agent: JSON.stringify(snapshot), standing, world } : undefined;
}

/** The inputs up to the first that is damaged. A tick that may lack some of its calls is left out too. */
function readInputs(rows: unknown[], isCut: boolean): { inputs: RecordedInput[]; isWhole: boolean } {
  const read = rows.map(readRow);
  const bad = read.indexOf(undefined);
  const inputs = (bad < 0 ? read : read.slice(0, bad)) as RecordedInput[];
  const isWhole = bad < 0 && !isCut;
  if (!isWhole)
    inputs.length = Math.max(
      0,
      inputs.findLastIndex(({ kind }) => kind === "tick"),
    );
  return { inputs, isWhole };
}

function damagedRow(rows: unknown[], tick: number): Damage {
  const row = rows.find((each) => !readRow(each));
  // What is nested in a row may be deeper than the stack.
  const text = JSON.stringify(row, (key, value) => (key !== "" && Object(value) === value ? "…" : value));
  return {
    code: "bad-row",
    tick,
    row: text.length > 80 ? `${text.slice(0, 80)}…` : text,
    field: String(readFields(row)),
  };
}

/** Sorts the pieces into stretches, each of which can be played from its start to its end. */
function readStretches(
  written: unknown[],
  editions: (Edition | undefined)[],
  cut: unknown,
  damage: Damage[],
): Piece[][] {
  const stretches: Piece[][] = [];
  let open: Piece[] | undefined;
  for (const each of written) {
    const fields = isRecord(each) ? each : {};
    const { tick, time, graph, inputs: rows } = fields;
    const edition = isCount(graph) ? editions[graph] : undefined;
    const end = open?.at(-1)?.end.tick;
    if (!isCount(tick) || !isSeconds(time) || !edition || !Array.isArray(rows)) {
      const isTold = each === cut || (isCount(graph) && graph < editions.length && !edition);
      if (!isTold) damage.push({ code: "bad-input", tick: end ?? (isCount(tick) ? tick : 0) });
      open = undefined;
      continue;
    }
    const { inputs, isWhole } = readInputs(rows, each === cut);
    const keyframe = readKeyframe(fields);
    if (!keyframe && (end === undefined || "snapshot" in fields)) damage.push({ code: "bad-keyframe", tick });
    const pieces = toPieces(inputs, { tick, time }, edition, keyframe);
    if (fields.edited === true) for (const piece of pieces) piece.isEdited = true;
    if (!isWhole && each !== cut) damage.push(damagedRow(rows, pieces.at(-1)!.end.tick));
    if (open && tick === end && inputs[0]?.kind === "tick") open.push(...pieces);
    else {
      open = keyframe && pieces;
      if (open) stretches.push(open);
    }
    if (!isWhole) open = undefined;
  }
  return stretches;
}

function lengthOf(stretch: readonly Piece[]): number {
  return stretch.at(-1)!.end.tick - stretch[0]!.start.tick;
}

function readRecording(
  written: unknown[],
  editions: (Edition | undefined)[],
  cut: unknown,
  dropped: unknown,
  damage: Damage[],
): Recording | undefined {
  const stretches = readStretches(written, editions, cut, damage);
  // Of two that are as long, the later is nearer to whatever the trace was written for.
  const longest = stretches.toSorted((a, b) => lengthOf(a) - lengthOf(b)).at(-1);
  if (stretches.filter((each) => lengthOf(each) > 0).length > 1) {
    damage.push({ code: "gap", tick: stretches[0]!.at(-1)!.end.tick });
  }
  return longest && new Recording(longest, dropped === true || longest !== stretches[0]);
}

function readMembers(
  members: unknown[],
  pieces: unknown[],
  editions: (Edition | undefined)[],
  cut: unknown,
  damage: Damage[],
): MemberRecording[] {
  const byMember = groupBy(pieces, (each) => {
    const member = isRecord(each) ? each.member : undefined;
    return isCount(member) && member < members.length ? member : -1;
  });
  for (const each of byMember.get(-1) ?? []) {
    if (each !== cut) damage.push({ code: "bad-input", tick: isRecord(each) && isCount(each.tick) ? each.tick : 0 });
  }
  const uses = new Map<string, number>();
  return members.flatMap((each, index) => {
    const { name: given, dropped } = isRecord(each) ? each : {};
    const stem = typeof given === "string" && given !== "" ? given : `#${index + 1}`;
    uses.set(stem, (uses.get(stem) ?? 0) + 1);
    const name = uses.get(stem) === 1 ? stem : `${stem} (${uses.get(stem)})`;
    const own: Damage[] = [];
    const recording = readRecording(byMember.get(index) ?? [], editions, cut, dropped, own);
    damage.push(...own.map((found) => ({ ...found, member: name })));
    return recording ? { name, recording } : [];
  });
}

function readText(text: string): TraceResult {
  const { value, line, later } = salvage(text);
  const { statewoodTrace: version, graphs, pieces, dropped, members } = isRecord(value) ? value : {};
  if (Number(typeof version === "object" ? 0 : version) > TRACE_VERSION) {
    return { damage: [{ code: "newer", version: Number(version), limit: TRACE_VERSION }] };
  }
  const damage: Damage[] = line === undefined ? [] : [{ code: "cut-off", line }];
  const editions = listIn(graphs).map((each, index) => readEdition(each, index, pieces || !line ? damage : []));
  const cut = line === undefined ? undefined : listIn(pieces).at(-1);
  const all = [...listIn(pieces), ...later];
  if (!Array.isArray(members)) {
    const recording = readRecording(all, editions, cut, dropped, damage);
    return recording ? { recording, damage } : { damage: [...damage, { code: "empty" }] };
  }
  const read = readMembers(members, all, editions, cut, damage);
  if (read.length > 0) return { recording: read[0]!.recording, members: read, damage };
  return { damage: [...damage, { code: members.length === 0 && all.length === 0 ? "no-members" : "empty" }] };
}

/** A game that crashed may have stopped writing inside a character. */
function textOf(source: Uint8Array | string, encoding: string | undefined): string {
  try {
    return decodeAnySize(source, encoding);
  } catch (error) {
    if (error instanceof Undecodable && error.beforeCut) return error.beforeCut;
    throw error;
  }
}

/** Never throws. */
export function readTrace(source: Uint8Array | string, encoding?: string): TraceResult {
  if (source.length > TRACE_MEGABYTES_LIMIT * 1e6)
    return { damage: [{ code: "too-large", limit: TRACE_MEGABYTES_LIMIT }] };
  try {
    return readText(textOf(source, encoding));
  } catch (error) {
    if (error instanceof Unreadable) return { damage: [{ code: "not-text", problem: error.problem }] };
    // A value nested deeper than the stack.
    if (error instanceof RangeError) return { damage: [{ code: "empty" }] };
    throw error;
  }
}
