// Builds a recording, and its summary, from what a game sends.
import { Overview } from "../../../analysis/replay/overview.ts";
import { type Played, Player } from "../../../analysis/replay/player.ts";
import { readKeyframe } from "../../../formats/trace/read.ts";
import { isCount, isSeconds, readRow } from "../../../formats/trace/rows.ts";
import type { GameReport } from "../../../live/protocol.ts";
import { InputLog } from "../../../runtime/recording/input-log.ts";
import type { RecordedInput } from "../../../runtime/recording/inputs.ts";
import { type Edition, PIECE_TICKS, type Piece, Recording } from "../../../runtime/recording/recording.ts";
import { HISTORY, type RunRecording } from "../run/state.ts";

/** History is dropped a piece at a time, so one piece must not grow without end. */
const LONGEST_PIECE = { ticks: 10 * PIECE_TICKS, bytes: 32e6 };

/** False if any row is damaged, in which case none is added. */
function append(piece: Piece, rows: readonly unknown[]): boolean {
  const inputs = rows.map(readRow);
  const ticks = piece.end.tick - piece.start.tick + inputs.filter((input) => input?.kind === "tick").length;
  if (inputs.includes(undefined) || ticks > LONGEST_PIECE.ticks || piece.log.size > LONGEST_PIECE.bytes) return false;
  for (const input of inputs as RecordedInput[]) {
    piece.log.add(input);
    if (input.kind === "tick") piece.end = { tick: piece.end.tick + 1, time: piece.end.time + input.dt };
  }
  return true;
}

/** Nothing if it is damaged. */
export function readPiece(report: Extract<GameReport, { type: "piece" }>, edition: Edition): Piece | undefined {
  const { tick, time, snapshot, standing, inputs } = report;
  const keyframe = readKeyframe({ snapshot, standing });
  const piece = { start: { tick, time }, end: { tick, time }, edition, keyframe, log: new InputLog() };
  return keyframe && isCount(tick) && isSeconds(time) && append(piece, inputs) ? piece : undefined;
}

export class Feed {
  readonly run: RunRecording;
  /** It plays each tick as it arrives, wherever in the run the user is looking. */
  readonly #lead: Player;
  readonly #onTick: (played: Played, first: number) => void;

  constructor(first: Piece, onTick: (played: Played, first: number) => void) {
    const recording = new Recording([first]);
    this.run = { recording, overview: new Overview(recording), isClosed: false };
    this.#onTick = onTick;
    this.#lead = new Player(this.run.recording);
    this.run.overview.add(this.#lead);
    this.#summarise();
  }

  /** False if the piece does not follow on from the last. */
  addPiece(piece: Piece): boolean {
    const { recording, overview } = this.run;
    const { start, end } = recording;
    if (piece.start.tick !== end.tick || piece.end.tick === end.tick) return false;
    recording.add(piece, HISTORY);
    if (recording.start !== start) overview.dropBefore(recording.start.tick);
    return this.#summarise();
  }

  /** False if they are damaged. */
  addInputs(rows: readonly unknown[]): boolean {
    return append(this.run.recording.pieces.at(-1)!, rows) && this.#summarise();
  }

  #summarise(): boolean {
    const { recording, overview } = this.run;
    const lead = this.#lead;
    if (!lead.reread()) return false;
    while (lead.next()) {
      overview.add(lead, lead.previewed);
      this.#onTick(lead, recording.start.tick);
    }
    return true;
  }
}
