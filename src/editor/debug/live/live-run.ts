// A game's agent. Its run is a recording that grows, and what the user asks of it goes to the game.
import { stamp } from "../../../analysis/replay/player.ts";
import type { Literal } from "../../../compiler/graph/types.ts";
import type { EditorRequest } from "../../../live/protocol.ts";
import { ReplayedRun } from "../run/replayed-run.ts";
import type { RunSession } from "../run/session.ts";
import type { Abilities, RunRecording, SentEvent } from "../run/state.ts";

export interface GameLink {
  /** Whether the game is there, and lets the editor control it. */
  allowsControl(): boolean;
  send(request: EditorRequest): void;
}

const CONTROLLED: Abilities = { control: true, simulate: false };
const WATCHED: Abilities = { control: false, simulate: false };

export class LiveRun extends ReplayedRun {
  readonly #game: GameLink;
  readonly #unsubscribe: () => void;
  /** Whether the displayed tick stays while more arrive, as it does at a breakpoint. */
  #isHeld = false;
  #frame = 0;

  constructor(session: RunSession, game: GameLink) {
    super(session);
    this.#game = game;
    this.#unsubscribe = session.host.playback.subscribe(({ playing }, before) => {
      if (playing === before.playing || session.source !== this) return;
      if (!playing) this.#follow(false);
      // A replay would never catch up with a game that does not wait for it.
      else if (!game.allowsControl()) this.backToLive();
      else if (!session.state.isPast) this.#follow(true);
    });
  }

  override get can(): Abilities {
    return this.#game.allowsControl() ? CONTROLLED : WATCHED;
  }

  override get isOpenEnded(): boolean {
    return false;
  }

  /** Replaces the session's run with the game's. */
  start(run: RunRecording): void {
    this.session.replaying.cancel();
    this.session.replaceRun(run);
    // The game may still be held for the agent that was watched before.
    this.session.update({ markers: new Map(), trace: undefined, isFollowing: false });
    this.backToLive();
  }

  /** Lets go of the game. What it has sent stays displayed, as a replay. */
  stop(): void {
    this.#unsubscribe();
    if (this.session.source === this) this.session.setSource(new ReplayedRun(this.session, this.player));
  }

  backToLive(): void {
    this.showTick(Infinity);
    this.session.setPlaying(true);
    this.#follow(true);
  }

  override advance(ticks: number): void {
    const { tick, last } = this.session.state;
    if (tick < last) super.advance(ticks);
    else {
      this.#isHeld = false;
      if (this.session.playback.playing) this.#follow(true);
      else this.#order({ type: "step" });
    }
  }

  /** Only the game can start its agent again. */
  override rewindIfEnded(): void {}

  override set(name: string, value: Literal): void {
    this.#orderNow({ type: "set", name, value });
  }

  override send({ name, payload }: SentEvent): void {
    this.#orderNow({ type: "send", name, payload });
  }

  /** Call it when the recording has grown. A busy page draws once for many messages; a hidden one is given no frames. */
  showGrowth(): void {
    cancelAnimationFrame(this.#frame);
    if (document.hidden) this.catchUp();
    else this.#frame = requestAnimationFrame(() => this.catchUp());
  }

  catchUp(): void {
    const { session, player } = this;
    if (session.source !== this) return;
    const { tick, last, entries, index, edition, failure } = session.state;
    if (!player.reread()) {
      this.showTick(tick);
      return;
    }
    session.showOnTimeline({ tick, entries, index, edition });
    if (this.#isHeld || index !== undefined || !(session.state.isFollowing || tick === last)) return;
    const end = this.run.recording.end.tick;
    // However slow the page, a breakpoint must not be left waiting while the game runs on.
    while (player.tick < end && !this.#isHeld)
      this.#isHeld = this.play(end - player.tick) || session.state.failure !== failure;
    if (!this.#isHeld && (end === tick || !session.state.isFollowing)) this.#showLatestWrites();
  }

  /** Displays what was written after the last tick, for which no next tick may be coming. */
  #showLatestWrites(): void {
    const { player } = this;
    const shown = player.entries.length;
    const added = player.playOut().entries.slice(shown);
    stamp(added, player);
    if (added.length > 0) this.publish(added);
  }

  #follow(isFollowing: boolean): void {
    if (isFollowing !== this.session.state.isFollowing) {
      this.#order({ type: isFollowing ? "resume" : "pause" });
      this.session.update({ isFollowing });
    }
    this.#isHeld = !isFollowing && !this.#game.allowsControl();
  }

  #order(request: EditorRequest): void {
    if (this.#game.allowsControl()) this.#game.send(request);
  }

  /** The game has only a present, so what is done to it is displayed there. */
  #orderNow(request: EditorRequest): void {
    const { isPast, isFollowing } = this.session.state;
    if (isPast && !isFollowing) this.showTick(Infinity);
    this.#isHeld = false;
    this.#order(request);
  }
}
