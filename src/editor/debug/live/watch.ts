// Watching one agent of a game: asking for it, taking in its run, and finding it again after a restart.
import { hasVariants } from "../../../analysis/editing/variants.ts";
import { writeGraph } from "../../../formats/statewood/write.ts";
import { type Damage, readEdition } from "../../../formats/trace/read.ts";
import type { GameInfo, GameReport } from "../../../live/protocol.ts";
import type { Edition, Piece } from "../../../runtime/recording/recording.ts";
import { chooseVariant, useDocument } from "../../project/document/store.ts";
import { draftOf } from "../../project/folder/file.ts";
import { openPath } from "../../project/open.ts";
import { project } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { session, useSession } from "../run/current.ts";
import type { RunRecording } from "../run/state.ts";
import { Feed, readPiece } from "./feed.ts";
import { ask, changeWatched, useLive } from "./games.ts";
import { type GameLink, LiveRun } from "./live-run.ts";
import { exportOf, fileOf, pairWithOpenFile } from "./pairing.ts";

/** Numbers each request to watch, so that what is still on its way for an earlier one is passed over. */
let serial = 0;
let edition: Edition | undefined;
let feed: Feed | undefined;
/** The game's run that is displayed. It stays there when the game goes. */
let shown: { run: RunRecording; source: LiveRun } | undefined;
/** Only the user's own choice of an agent may open a file. */
let mayOpen = false;

const link: GameLink = {
  allowsControl() {
    const { game, status } = useLive.getState().watched ?? {};
    return !!game?.control && status === "live";
  },
  send: (message) => ask(useLive.getState().watched!.game!.game, message),
};

function release(): void {
  const source = shown?.source;
  shown = undefined;
  source?.stop();
}

export function backToLive(): void {
  shown?.source.backToLive();
}

function request(game: GameInfo, agent: string): void {
  edition = feed = undefined;
  changeWatched({ game, status: "waiting" });
  ask(game.game, { type: "watch", watch: ++serial, agent });
}

export function watchAgent(game: GameInfo, agent: string): void {
  const before = useLive.getState().watched?.game;
  if (before && before.game !== game.game) ask(before.game, { type: "unwatch" });
  useLive.setState({ watched: { gameName: game.name, agent, game, graph: undefined, status: "waiting" } });
  mayOpen = true;
  request(game, agent);
}

function unwatch(): void {
  const game = useLive.getState().watched?.game;
  if (game) ask(game.game, { type: "unwatch" });
  serial++;
  edition = feed = undefined;
  useLive.setState({ watched: undefined });
  release();
}

export function stopWatching(): void {
  const wasShown = shown !== undefined;
  unwatch();
  if (wasShown) session.reset();
}

function interrupt(changes: Parameters<typeof changeWatched>[0]): void {
  feed = undefined;
  changeWatched(changes);
  // What the editor may do with the agent has changed.
  session.setSource(session.source);
}

/** Of several games with one name, the latest to connect is likeliest to be the one that was restarted. */
export function followGames(games: readonly GameInfo[]): void {
  const { watched } = useLive.getState();
  if (!watched || games.some(({ game }) => game === watched.game?.game)) return;
  interrupt({ game: undefined, status: "waiting" });
  const again = games.findLast(({ name }) => name === watched.gameName);
  if (again) request(again, watched.agent);
}

/** A graph that the folder lacks is shown as a draft, which joins the folder at its first edit. */
function openFileOf({ graph }: Edition): void {
  const name = graph.name?.replace(/[^\p{L}\p{N} _-]/gu, "") || graph.root.id;
  const path = fileOf(graph) ?? project.add(name, draftOf(new TextEncoder().encode(writeGraph(graph))));
  if (path !== project.state.path) openPath(path, { playing: true });
}

function receiveEdition(report: Extract<GameReport, { type: "edition" }>, game: GameInfo): boolean {
  const damage: Damage[] = [];
  edition = readEdition(report.edition, 0, damage);
  if (!edition) return false;
  if (!feed) {
    // Both of these start a local run, which must not be taken for the user leaving the game's.
    release();
    if (mayOpen) openFileOf(edition);
    mayOpen = false;
    const { variant } = edition;
    chooseVariant(hasVariants(useDocument.getState().file, variant) ? variant : undefined);
  }
  changeWatched({ graph: report.graph });
  pairWithOpenFile(game, report.graph, edition.graph);
  // The editor tells the graph on the canvas from an older one by its identity.
  const open = session.loader.good?.edition.graph;
  if (open && exportOf(open) === exportOf(edition.graph)) edition.graph = open;
  return open !== undefined;
}

function receivePiece(piece: Piece | undefined): boolean {
  if (!piece) return false;
  if (feed?.addPiece(piece)) shown?.source.showGrowth();
  else {
    if (feed) notify({ title: t("live.gap", { tick: piece.start.tick }) });
    feed = new Feed(piece, (played, first) => session.state.run === feed?.run && session.plots.extend(played, first));
    release();
    changeWatched({ status: "live" });
    shown = { run: feed.run, source: new LiveRun(session, link) };
    shown.source.start(feed.run);
  }
  return true;
}

function receiveInputs(rows: readonly unknown[]): boolean {
  if (!feed?.addInputs(rows)) return false;
  shown?.source.showGrowth();
  return true;
}

export function receiveReport(report: Extract<GameReport, { watch: number }> & { game: number }): void {
  const { game } = useLive.getState().watched ?? {};
  if (report.watch !== serial || game?.game !== report.game) return;
  let isSound = true;
  if (report.type === "missing") interrupt({ status: "missing" });
  else if (report.type === "edition") isSound = receiveEdition(report, game);
  else if (report.type === "piece") isSound = receivePiece(edition && readPiece(report, edition));
  else isSound = receiveInputs(report.inputs);
  if (isSound) return;
  unwatch();
  notify({ tone: "error", title: t("live.damaged", { game: game.name }), details: [t("live.damaged.help")] });
}

/** Whatever displays another run ends the watching: another file, a replay, a scenario or a reset. */
export function leaveWithTheRun(): void {
  useSession.subscribe(({ run, progress }) => {
    if (shown && (run !== shown.run || progress !== undefined)) unwatch();
  });
}
