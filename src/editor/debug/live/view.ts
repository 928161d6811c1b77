// Keeps what is on show in step with a game's growing run, and the game's pause in step with the editor's.
import { Player, stamp } from "../../../analysis/replay/player.ts";
import type { Request } from "../../../live/protocol.ts";
import { setPlaying, usePlayback } from "../playback/playback.ts";
import { advanceReplay } from "../run/local-run.ts";
import { type Remote, useRemote } from "../run/remote.ts";
import { useSituation } from "../run/situation.ts";
import { type RunRecording, replaceRun, showOnTimeline, useTimeline } from "../run/timeline-store.ts";
import { currentSource, publishReplayed, showTick } from "../run/travel.ts";
import { ask } from "./socket.ts";
import { useLive } from "./store.ts";

/** Whether the tick on show stays while more arrive, as it does at a breakpoint. */
let isHeld = false;
let frame = 0;

function isFollowing(): boolean {
  return useLive.getState().isFollowing;
}

function obedientGame(): number | undefined {
  const { game, status } = useLive.getState().watched ?? {};
  return game?.control && status === "live" ? game.game : undefined;
}

function order(request: Request): void {
  const game = obedientGame();
  if (game !== undefined) ask(game, request);
}

function follow(wanted: boolean): void {
  if (wanted !== isFollowing()) order({ type: wanted ? "resume" : "pause" });
  useLive.setState({ isFollowing: wanted });
  isHeld = !wanted && obedientGame() === undefined;
}

/** The game has only a present, so what is done to it is shown there. */
function orderNow(request: Request): void {
  if (useTimeline.getState().isPast && !isFollowing()) showTick(Infinity);
  isHeld = false;
  order(request);
}

const ACTIONS: Omit<Remote, "obeys"> = {
  goOn() {
    isHeld = false;
    if (usePlayback.getState().playing) follow(true);
    else order({ type: "step" });
  },
  set: (name, value) => orderNow({ type: "set", name, value }),
  send: (name, payload) => orderNow({ type: "send", name, payload }),
};

export function offerRemote(): void {
  useRemote.setState({ remote: { ...ACTIONS, obeys: obedientGame() !== undefined } });
}

export function backToLive(): void {
  showTick(Infinity);
  setPlaying(true);
  follow(true);
}

export function showRun(run: RunRecording): void {
  offerRemote();
  replaceRun(run);
  useTimeline.setState({ markers: new Map() });
  // The game may still be held for the agent that was watched before.
  useLive.setState({ isFollowing: false });
  backToLive();
}

/** Shows what was written after the last tick, for which no next tick may be coming. */
function showLatestWrites(player: Player): void {
  const shown = player.entries.length;
  const added = player.playOut().entries.slice(shown);
  stamp(added, player);
  if (added.length > 0) publishReplayed(player, added);
}

function catchUp({ recording }: RunRecording): void {
  const { tick, last, entries, index, edition } = useTimeline.getState();
  const player = currentSource();
  if (!(player instanceof Player && player.reread())) {
    showTick(tick);
    return;
  }
  showOnTimeline({ tick, entries, index, edition });
  if (isHeld || index !== undefined || !(isFollowing() || tick === last)) return;
  const { failure } = useSituation.getState();
  const due = recording.end.tick - tick;
  // However slow the page, a breakpoint must not be left waiting while the game runs on.
  while (player.tick < recording.end.tick && !isHeld) {
    isHeld = advanceReplay(player, recording.end.tick - player.tick) || useSituation.getState().failure !== failure;
  }
  if (!isHeld && (due === 0 || !isFollowing())) showLatestWrites(player);
}

/** After the recording has grown. A busy page draws once for many messages; a hidden one is given no frames. */
export function showGrowth(run: RunRecording): void {
  const show = (): void => {
    if (useRemote.getState().remote && useTimeline.getState().run === run) catchUp(run);
  };
  cancelAnimationFrame(frame);
  if (document.hidden) show();
  else frame = requestAnimationFrame(show);
}

export function followPlayback(): void {
  usePlayback.subscribe(({ playing }, before) => {
    if (playing === before.playing || !useRemote.getState().remote) return;
    if (!playing) follow(false);
    // A replay would never catch up with a game that does not wait for it.
    else if (obedientGame() === undefined) backToLive();
    else if (!useTimeline.getState().isPast) follow(true);
  });
}
