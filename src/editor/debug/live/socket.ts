// The editor's line to the games, through the server.
import { EDITOR_PATH, type GameInfo, REPORTS, type Report, type Request, readMessage } from "../../../live/protocol.ts";
import { useLive } from "./store.ts";

const RECONNECT_MS = 1000;
const SHAPES = { ...REPORTS, games: { games: "list" } } as const;

export type News = (Report & { game: number }) | { type: "games"; games: GameInfo[] };

let socket: WebSocket | undefined;

export function ask(game: number, request: Request): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...request, game }));
}

export function connect(listener: (news: News) => void): void {
  socket = new WebSocket(`ws://${location.host}${EDITOR_PATH}`);
  socket.onopen = () => useLive.setState({ isCutOff: false });
  socket.onmessage = ({ data }) => {
    const news = readMessage<News>(data, SHAPES);
    if (news) listener(news);
  };
  socket.onclose = () => {
    useLive.setState({ isCutOff: true });
    listener({ type: "games", games: [] });
    setTimeout(connect, RECONNECT_MS, listener);
  };
}
