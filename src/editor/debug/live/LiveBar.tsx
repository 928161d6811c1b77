import "./Live.css";
import { Radio, Unplug, X } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "../../project/workspace.ts";
import { type TextKey, t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { useSession } from "../run/current.ts";
import { useLive, type WatchedAgent } from "./games.ts";
import { pairKey, sendSaved } from "./pairing.ts";
import { backToLive, stopWatching } from "./watch.ts";

function remarkOn({ game, status }: WatchedAgent, isAway: boolean, hasFile: boolean): TextKey {
  if (!game) return "live.lost";
  if (status !== "live") return `live.${status}`;
  if (game.control && !isAway && !hasFile) return "live.noFile";
  if (game.control) return isAway ? "live.paused" : "live.running";
  return isAway ? "live.runsOn" : "live.watchOnly";
}

function Watching({ watched }: { watched: WatchedAgent }): ReactNode {
  const { game, graph, agent, gameName, status } = watched;
  const pair = useLive(({ pairs }) => (game && graph !== undefined ? pairs.get(pairKey(game.game, graph)) : undefined));
  const hasFile = useWorkspace(({ files }) => {
    const file = pair?.path === undefined ? undefined : files.get(pair.path);
    return file !== undefined && !file.unreadable && !(file.removed && !file.stored);
  });
  const isLive = status === "live";
  const isAway = useSession(({ isFollowing }) => !isFollowing);
  const differs = isLive && pair?.saved !== undefined && pair.saved !== pair.running;
  const isCutOff = useLive((live) => live.isCutOff);
  const remark = t(isCutOff ? "live.cutOff" : differs && !isAway ? "live.differs" : remarkOn(watched, isAway, hasFile));
  return (
    <section className="live-bar" aria-label={t("live.bar")} data-live={isLive}>
      {isLive ? <Radio size={14} /> : <Unplug size={14} />}
      <strong className="truncate">{t("live.title", { agent, game: gameName })}</strong>
      <span className="truncate" role="status" title={remark}>
        {remark}
      </span>
      {differs && game?.control && <Button onClick={() => sendSaved(pair)}>{t("live.send")}</Button>}
      {isLive && isAway && <Button onClick={backToLive}>{t("live.back")}</Button>}
      <IconButton small icon={X} label={t("live.stop")} onClick={stopWatching} />
    </section>
  );
}

/** Above the canvas, while the displayed run is a game's. */
export function LiveBar(): ReactNode {
  const watched = useLive((live) => live.watched);
  return watched && <Watching watched={watched} />;
}
