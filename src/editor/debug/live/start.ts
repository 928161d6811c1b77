// Hears from the games that have attached to the server, and keeps their lists of agents fresh.

import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { isRecord } from "../../../compiler/graph/values.ts";
import { type ListedAgent, MOST_LISTED } from "../../../live/protocol.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { isShown, showTab, useDock } from "../../ui/panels.ts";
import { ask, connect, type ServerMessage, useLive } from "./games.ts";
import { doubtEdit, keepPairsOf, noteGraphs, pairIfSame, sendEditsAsSaved } from "./pairing.ts";
import { followGames, leaveWithTheRun, receiveReport } from "./watch.ts";

const LIST_MS = 500;
/** More graphs than this are paired with their files only as their agents are watched. */
const MOST_GRAPHS = 100;

const announced = new Set<string>();

/** While the list is out of sight, the games are asked only which graphs they run. */
function askForLists(): void {
  const { games, query } = useLive.getState();
  const limit = isShown("live") ? MOST_LISTED : 0;
  for (const { game } of games) ask(game, { type: "list", query, limit });
}

function isListed(agent: unknown): agent is ListedAgent {
  return isRecord(agent) && typeof agent.name === "string" && typeof agent.path === "string";
}

/** A game in another language, or of another version, may have problems that this editor has no words for. */
function reasonsOf({ problems, message, code }: Extract<ServerMessage, { type: "refused" }>): string[] {
  if (code === "other-shape") return [t("live.needsBuilding")];
  try {
    return problems.length > 0 ? problems.map((problem: Problem) => String(problemMessage(problem))) : [message];
  } catch {
    return [message];
  }
}

function receiveGames({ games }: Extract<ServerMessage, { type: "games" }>): void {
  const kept = [...useLive.getState().listings].filter(([id]) => games.some(({ game }) => game === id));
  useLive.setState({ games, listings: new Map(kept) });
  keepPairsOf(games);
  followGames(games);
  askForLists();
  for (const { name } of games) {
    const action = { label: t("live.show"), run: () => showTab("live") };
    if (!announced.has(name) && !isShown("live")) notify({ title: t("live.attached", { game: name }), action });
    announced.add(name);
  }
}

function receive(news: ServerMessage): void {
  const { games, listings } = useLive.getState();
  const game = news.type === "games" ? undefined : games.find((each) => each.game === news.game);
  if (news.type === "games") receiveGames(news);
  else if (!game) return;
  else if (news.type === "agents") {
    const listing = { total: news.total, agents: news.agents.slice(0, MOST_LISTED).filter(isListed) };
    useLive.setState({ listings: new Map(listings).set(game.game, listing) });
    noteGraphs(game, news.graphs.slice(0, MOST_GRAPHS).filter(Number.isInteger));
  } else if (news.type === "graph") pairIfSame(game, news.graph, news.source as Graph);
  else if (news.type !== "refused") receiveReport(news);
  else if (news.request !== "list") {
    const isEdit = news.request === "edit";
    if (isEdit && typeof news.graph === "number") doubtEdit(game.game, news.graph);
    const title = t(isEdit ? "live.editRefused" : "live.refused", { game: game.name });
    notify({ tone: "error", title, details: reasonsOf(news) });
  }
}

export function startLive(): void {
  if (useWorkspace.getState().storage.kind !== "server") return;
  leaveWithTheRun();
  sendEditsAsSaved();
  connect(receive);
  setInterval(askForLists, LIST_MS);
  useDock.subscribe((now, before) => isShown("live", now) !== isShown("live", before) && askForLists());
  useLive.subscribe((now, before) => {
    if (now.query !== before.query) askForLists();
  });
}
