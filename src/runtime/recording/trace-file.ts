// A recording as a trace file. docs/traces.md describes it key for key.
import { encodeNumber } from "../saving/values.ts";
import { FIELDS, type RecordedInput } from "./inputs.ts";
import type { Edition, MemberRecording, Piece, Recording } from "./recording.ts";

export const TRACE_VERSION = 1;

/** JSON has no NaN, Infinity or -0, and a text that spelled one would read back as text. */
function spellNumbers(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(spellNumbers);
  const spelled = typeof value === "number" ? encodeNumber(value) : undefined;
  return typeof spelled === "string" ? { number: spelled } : value;
}

export function toRow(input: RecordedInput): unknown[] {
  const row = [input.kind, ...FIELDS[input.kind].map((field) => spellNumbers(Reflect.get(input, field)))];
  while (row.at(-1) === undefined) row.pop();
  return row;
}

/** A piece as JSON that stands by itself, given the place of its graph in a list. */
function writePiece({ start, keyframe, log, isEdited }: Piece, graph: number, member?: number): string {
  const { agent, standing, world } = keyframe ?? {};
  const from = typeof agent === "string" ? { snapshot: JSON.parse(agent) } : { spawn: agent };
  return JSON.stringify({
    member,
    ...start,
    graph,
    edited: isEdited,
    ...from,
    ...(standing?.length && { standing: standing.map(toRow) }),
    world,
    inputs: log.read().map(toRow),
  });
}

/** The graphs come first and each piece has a line, so that a file that is cut off still has its beginning. */
function writeFile(head: object, runs: readonly Recording[], shown = (edition: Edition): Edition => edition): string {
  const editions = [...new Set(runs.flatMap(({ pieces }) => pieces.map((piece) => piece.edition)))];
  const graphs = editions.map((edition) => JSON.stringify(shown(edition)));
  const lines = runs.flatMap(({ pieces }, member) =>
    pieces.map((piece) => writePiece(piece, editions.indexOf(piece.edition), "members" in head ? member : undefined)),
  );
  const keys = JSON.stringify({ statewoodTrace: TRACE_VERSION, ...head }).slice(1, -1);
  return `{${keys},\n"graphs":[\n${graphs.join(",\n")}\n],\n"pieces":[\n${lines.join(",\n")}\n]}\n`;
}

export function writeTrace(recording: Recording, shown?: (edition: Edition) => Edition): string {
  return writeFile({ dropped: recording.dropped }, [recording], shown);
}

export function writeSquadTrace(members: readonly MemberRecording[]): string {
  return writeFile(
    { members: members.map(({ name, recording }) => ({ name, dropped: recording.dropped })) },
    members.map(({ recording }) => recording),
  );
}
