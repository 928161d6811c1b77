import "./Live.css";
import { Eye, Gamepad2, Radio } from "lucide-react";
import type { ReactNode } from "react";
import { type GameInfo, type ListedAgent, MOST_LISTED, USUAL_PORT } from "../../../live/protocol.ts";
import { TextInput } from "../../authoring/fields/TextInput.tsx";
import { useWorkspace } from "../../project/workspace.ts";
import { HelpLink } from "../../shell/help/HelpLink.tsx";
import { TOPICS } from "../../shell/help/topics.ts";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { useLive } from "./games.ts";
import { watchAgent } from "./watch.ts";

/** Fewer agents than this are all in sight without a search. */
const SEARCH_FROM = 8;

function HowToAttach(): ReactNode {
  const isServed = useWorkspace(({ storage }) => storage.kind === "server");
  const port = Number(location.port) === USUAL_PORT ? "" : `,\n  port: ${location.port}`;
  return (
    <div className="live-empty">
      <p>{t(isServed ? "live.none" : "live.needsServer")}</p>
      {isServed && (
        <code>{`import { attach }\n  from "statewood/live";\n\nattach({ guards }, {\n  control: true${port}\n});`}</code>
      )}
      <HelpLink topic={TOPICS.live}>{t("help.live")}</HelpLink>
    </div>
  );
}

function AgentRow({ game, agent }: { game: GameInfo; agent: ListedAgent }): ReactNode {
  const isWatched = useLive(({ watched }) => watched?.game?.game === game.game && watched.agent === agent.name);
  const canWatch = agent.graph !== undefined;
  const state = agent.status === "running" ? agent.path : t("live.ended");
  return (
    <li>
      <button
        type="button"
        className="live-agent"
        aria-current={isWatched}
        disabled={!canWatch}
        title={canWatch ? `${agent.name}: ${state}` : t("live.precompiled")}
        onClick={clickHandler(() => isWatched || watchAgent(game, agent.name))}
      >
        {isWatched && <Radio size={12} />}
        <span className="truncate">{agent.name}</span>
        <span className="truncate faint">{state.split(" › ").at(-1)}</span>
      </button>
    </li>
  );
}

function Game({ game }: { game: GameInfo }): ReactNode {
  const listing = useLive(({ listings }) => listings.get(game.game));
  const { total = 0, agents = [] } = listing ?? {};
  return (
    <section aria-label={game.name}>
      <h2>
        <Gamepad2 size={13} />
        <span className="truncate">{game.name}</span>
        {!game.control && <Eye size={12} role="img" aria-label={t("live.watchOnly")} />}
        {listing && <span className="faint numeric">{t("live.agents", { count: total })}</span>}
      </h2>
      <ul>
        {agents.map((agent) => (
          <AgentRow key={agent.name} game={game} agent={agent} />
        ))}
      </ul>
      {agents.length === MOST_LISTED && total > MOST_LISTED && (
        <p className="pane-empty">{t("live.more", { count: MOST_LISTED })}</p>
      )}
    </section>
  );
}

/** The games that have attached, and their agents. */
export function GamesPanel(): ReactNode {
  const games = useLive((live) => live.games);
  const query = useLive((live) => live.query);
  const isCrowded = useLive(({ listings }) => [...listings.values()].some(({ total }) => total >= SEARCH_FROM));
  return (
    <div className="pane-scroll live-games">
      {games.length === 0 && <HowToAttach />}
      {games.length > 0 && (isCrowded || query !== "") && (
        <search>
          <TextInput
            label={t("live.search")}
            placeholder={t("live.search")}
            value={query}
            onChange={(text) => useLive.setState({ query: text })}
          />
        </search>
      )}
      {games.map((game) => (
        <Game key={game.game} game={game} />
      ))}
    </div>
  );
}
