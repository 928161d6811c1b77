// Records one watched agent, and hands out what is new.
import type { Agent } from "../runtime/api.ts";
import { Recorder, type RecorderOptions } from "../runtime/recording/recorder.ts";
import type { Edition, Piece } from "../runtime/recording/recording.ts";
import { toRow } from "../runtime/recording/trace-file.ts";
import type { GameReport } from "./protocol.ts";

/** What waits for an editor that has fallen behind. Past this the oldest goes, and the editor sees a gap. */
const BACKLOG = { seconds: 30, bytes: 4e6 };

export class AgentStream {
  readonly agent: Agent;
  readonly stop: () => void;
  private readonly watch: number;
  private readonly pieces: readonly Piece[];
  private sent: { piece: Piece; upTo: number } | undefined;
  private edition: Edition | undefined;

  constructor(watch: number, agent: Agent, naming: Pick<RecorderOptions, "nameRef" | "nameMember">) {
    const { recording, stop } = new Recorder(agent, { ...BACKLOG, ...naming });
    this.watch = watch;
    this.agent = agent;
    this.stop = stop;
    this.pieces = recording.pieces;
  }

  /** Only between ticks, so that the editor is never given half of one. */
  take(graph: number): GameReport[] {
    const { watch, pieces, sent } = this;
    const reports: GameReport[] = [];
    for (const piece of pieces.slice(Math.max(0, sent ? pieces.lastIndexOf(sent.piece) : 0))) {
      const { start, edition, keyframe, log } = piece;
      const isBegun = piece === sent?.piece;
      const inputs = log.read(isBegun ? sent.upTo : 0).map(toRow);
      if (edition !== this.edition) reports.push({ type: "edition", watch, graph, edition });
      if (!isBegun)
        reports.push({ type: "piece", watch, ...start, snapshot: JSON.parse(keyframe!.agent as string), inputs });
      else if (inputs.length > 0) reports.push({ type: "inputs", watch, inputs });
      this.edition = edition;
      this.sent = { piece, upTo: log.end };
    }
    return reports;
  }
}
