// The server, and an editor that lists a game's agents and watches one, in a process apart from that game.
import { tmpdir } from "node:os";
import { WebSocket } from "ws";
import { Folder } from "../../src/cli/server/folder.ts";
import { startServer } from "../../src/cli/server/server.ts";
import { EDITOR_PATH, MOST_LISTED } from "../../src/live/protocol.ts";

const { origin, host, port } = new URL((await startServer(tmpdir(), new Folder(tmpdir()), 0)).url);
const socket = new WebSocket(`ws://${host}${EDITOR_PATH}`, { origin });
let game: number | undefined;
let limit = 0;
let ticks = 0;

function ask(request: object): void {
  if (game !== undefined) socket.send(JSON.stringify({ ...request, game }));
}

socket.on("message", (data) => {
  const { games, inputs = [] } = JSON.parse(String(data));
  ticks += inputs.filter(([kind]: string[]) => kind === "tick").length;
  if (!games) return;
  game = games[0]?.game;
  ask({ type: "watch", watch: 1, agent: "soldiers #5000" });
});
setInterval(() => ask({ type: "list", query: "", limit }), 500);

// Each message says whether the list is in sight from now on, and is answered with the ticks received so far.
process.on("message", (isListing) => {
  limit = isListing ? MOST_LISTED : 0;
  process.send!(ticks);
});
process.on("disconnect", () => process.exit());
socket.on("open", () => process.send!(Number(port)));
