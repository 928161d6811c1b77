// A run as a chain of pieces, each a keyframe and the inputs that followed it. Any piece can be played by itself.
import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import { InputLog } from "./input-log.ts";
import type { RecordedInput, StandingAnswer } from "./inputs.ts";

/** The ticks between keyframes, and so about the most that reaching a tick has to replay. */
export const PIECE_TICKS = 240;

/** The ticks between checksums. It divides PIECE_TICKS, so that the end of each piece is checked. */
export const CHECKSUM_TICKS = 16;

/** A graph as it was loaded, with its linked graphs inside. */
export interface Edition {
  graph: Graph;
  variant?: VariantChoice;
  /** The nodes that had game code bound to them, and whether that code had an `exit`. */
  bound: readonly { id: string; exits: boolean }[];
  /** The questions that the game had no code for. Release 1.0 did not say, so its replays are not checked. */
  previewed?: readonly string[];
}

export interface Spawn {
  seed: number;
  blackboard?: Record<string, unknown>;
}

/** A place in a recording. Unlike the agent's own clock, it carries on through a reset. */
export interface Position {
  tick: number;
  time: number;
}

export interface Keyframe {
  /** How the agent was spawned, or its snapshot as JSON. */
  agent: Spawn | string;
  standing: readonly StandingAnswer[];
  /** What the world around the agent saved of itself. */
  world?: unknown;
  /** A replay made it, and not the game. */
  isReplayed?: boolean;
}

/** Each piece but the first opens with a tick: what led up to that tick closes the piece before. */
export interface Piece {
  start: Position;
  end: Position;
  edition: Edition;
  /** Without one, the piece is reached by playing through from an earlier one. */
  keyframe: Keyframe | undefined;
  log: InputLog;
  /** Its inputs were recorded on another graph, so its checksums and answers need not fit. */
  isEdited?: boolean;
}

/** How much history is kept. */
export interface Bounds {
  seconds?: number;
  bytes?: number;
}

function sizeOf({ keyframe, log }: Piece): number {
  return 400 + log.size + (typeof keyframe?.agent === "string" ? keyframe.agent.length * 2 : 0);
}

export class Recording {
  readonly pieces: Piece[];
  /** Whether older pieces were let go. */
  dropped: boolean;

  /** The first piece has a keyframe. */
  constructor(pieces: Piece[], dropped = false) {
    this.pieces = pieces;
    this.dropped = dropped;
  }

  get start(): Position {
    return this.pieces[0]!.start;
  }

  get end(): Position {
    return this.pieces.at(-1)!.end;
  }

  /** The index of the piece that ran a tick. */
  indexOf(tick: number): number {
    let [low, high] = [0, this.pieces.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.pieces[middle]!.start.tick < tick) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Takes the next piece, from a recorder or from a game that sends them, and lets go of what is past the bounds. */
  add(piece: Piece, { seconds = Infinity, bytes = Infinity }: Bounds = {}): void {
    const { pieces } = this;
    pieces.at(-1)!.log.shrink();
    pieces.push(piece);
    let size = bytes === Infinity ? 0 : pieces.reduce((sum, each) => sum + sizeOf(each), 0);
    while (pieces[1]?.keyframe && (size > bytes || piece.end.time - pieces[1].start.time >= seconds)) {
      size -= sizeOf(pieces.shift()!);
      this.dropped = true;
    }
  }
}

/** One member's part of a squad's trace. All count their ticks and their time from the same start. */
export interface MemberRecording {
  name: string;
  recording: Recording;
}

/** Cuts inputs into pieces of the usual length. Only the first has a keyframe, if any does. */
export function toPieces(
  inputs: Iterable<RecordedInput>,
  start: Position,
  edition: Edition,
  keyframe: Keyframe | undefined,
): Piece[] {
  let piece: Piece = { start, end: start, edition, keyframe, log: new InputLog() };
  const pieces = [piece];
  for (const input of inputs) {
    if (input.kind === "tick") {
      const { end } = piece;
      if (end.tick - piece.start.tick === PIECE_TICKS) {
        piece.log.shrink();
        piece = { start: end, end, edition, keyframe: undefined, log: new InputLog() };
        pieces.push(piece);
      }
      piece.end = { tick: end.tick + 1, time: end.time + input.dt };
    }
    piece.log.add(input);
  }
  piece.log.shrink();
  return pieces;
}
