import { execFile } from "node:child_process";
import { on, once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, beforeEach, expect, test } from "vitest";
import { WebSocket } from "ws";
import { bundleLibrary } from "../../../scripts/bundle-library.ts";
import { BAD_HELLO, EDITOR_PATH, GAME_PATH } from "../../live/protocol.ts";
import { Folder } from "./folder.ts";
import { type EditorServer, startServer } from "./server.ts";

let home = "";
let server: EditorServer;

beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), "statewood-"));
  server = await startServer(home, new Folder(home), 0);
});

afterEach(() => {
  server.close();
  rmSync(home, { recursive: true });
});

const ownOrigin = () => new URL(server.url).origin;

async function open(path, headers = {}) {
  const socket = new WebSocket(ownOrigin().replace("http", "ws") + path, { headers });
  const messages = on(socket, "message");
  await once(socket, "open");
  const next = async () => JSON.parse((await messages.next()).value[0]);
  return { socket, next, say: (message) => socket.send(JSON.stringify(message)) };
}

async function openPair() {
  const editor = await open(EDITOR_PATH, { origin: ownOrigin() });
  await editor.next();
  const game = await open(GAME_PATH);
  game.say({ type: "hello", protocol: 1, name: "Castle", control: true });
  const [{ game: id }] = (await editor.next()).games;
  editor.say({ type: "pause", game: id });
  return { editor, game, id, editorId: (await game.next()).editor };
}

const admits = (path, headers) =>
  open(path, headers).then(
    () => true,
    (error) => expect(error.message).toContain("403") && false,
  );

test.each([
  [undefined, true],
  ["http://localhost:5173", true],
  ["https://127.0.0.1", true],
  ["http://[::1]:8080", true],
  ["http://game.localhost:3000", true],
  ["null", false],
  ["https://example.com", false],
  ["http://localhost.example.com", false],
  ["http://127.0.0.1.example.com", false],
])("from the origin %s, attaching a game is %s, and watching is refused", async (origin, attaches) => {
  const headers = origin ? { origin } : {};
  expect([await admits(GAME_PATH, headers), await admits(EDITOR_PATH, headers)]).toEqual([attaches, false]);
});

test("a name that has been pointed at this computer is refused", async () => {
  expect(await admits(GAME_PATH, { host: "example.com" })).toBe(false);
  expect(await admits(EDITOR_PATH, { host: "example.com", origin: "http://example.com" })).toBe(false);
});

test("a game cannot steer another, pose as the server, or upset it", async () => {
  const { editor, game, id, editorId } = await openPair();
  const other = await open(GAME_PATH);
  other.say({ type: "hello", protocol: 1, name: "Other", control: false });
  await editor.next();
  other.say({ type: "set", name: "hp", value: 0, game: id, editor: id });
  other.say({ type: "games", games: [], editor: editorId });
  other.socket.send("{");
  other.socket.send(`{"type":"inputs","watch":1,"editor":${editorId},"inputs":${"[".repeat(1e5)}${"]".repeat(1e5)}}`);
  other.say({ type: "missing", watch: 1, editor: editorId, game: id });
  expect(await editor.next()).toMatchObject({ type: "missing", game: id + 1 });
  editor.socket.close();
  expect(await game.next()).toEqual({ type: "left", editor: editorId });
});

test("a game of another version is told so", async () => {
  const game = await open(GAME_PATH);
  game.say({ type: "hello", protocol: 2, name: "Castle", control: true });
  const [code, reason] = await once(game.socket, "close");
  expect([code, String(reason)]).toEqual([BAD_HELLO, expect.stringContaining("protocol 1")]);
});

test("an editor that stops reading is cut off", async () => {
  const { editor, game, editorId } = await openPair();
  editor.socket.pause();
  for (let sent = 0; sent < 40; sent++)
    game.say({ type: "inputs", watch: 1, editor: editorId, inputs: ["x".repeat(1e6)] });
  expect(await game.next()).toEqual({ type: "left", editor: editorId });
  editor.socket.terminate();
});

test("a Node game attaches through the built package, and still exits when it has finished", async () => {
  const installed = join(home, "node_modules/statewood");
  await bundleLibrary(join(installed, "dist"));
  cpSync("package.json", join(installed, "package.json"));
  writeFileSync(
    join(home, "game.mjs"),
    `import { load } from "statewood";
    import { attach } from "statewood/live";
    const cat = load({ statewood: 1, blackboard: { fed: { type: "boolean" } }, root: { id: "Wait" } }).spawn();
    attach({ cat }, { port: ${new URL(server.url).port}, control: true });
    const loop = setInterval(() => (cat.blackboard.fed ? clearInterval(loop) : cat.tick(0.01)), 10);`,
  );
  const editor = await open(EDITOR_PATH, { origin: ownOrigin() });
  await editor.next();
  const ended = promisify(execFile)(process.execPath, ["game.mjs"], { cwd: home, timeout: 30_000 });
  const [{ game }] = (await editor.next()).games;
  editor.say({ type: "watch", watch: 1, agent: "cat", game });
  expect(await editor.next()).toMatchObject({ type: "edition", edition: { graph: { root: { id: "Wait" } } } });
  editor.say({ type: "set", name: "fed", value: true, game });
  expect(await ended).toEqual({ stdout: "", stderr: "" });
});
