import { InputLog } from "./input-log.ts";
import type { RecordedInput } from "./inputs.ts";
import { type Edition, type Keyframe, PIECE_TICKS, type Piece, type Position } from "./recording.ts";

/** Pieces of the usual length. Only the first has a keyframe, if any does. */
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
