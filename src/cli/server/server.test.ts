import { once } from "node:events";
import * as fs from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Folder } from "./folder.ts";
import { type EditorServer, startServer } from "./server.ts";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, fsyncSync: vi.fn(real.fsyncSync) };
});

const A = "a.statewood.json";
let home: string;
let folder: Folder;
let server: EditorServer;

const at = (path) => join(home, "game", path);
const read = (path) => fs.readFileSync(at(path), "utf8");
const revisionOf = (path) => folder.read(path).revision;

beforeEach(async () => {
  home = fs.mkdtempSync(join(tmpdir(), "statewood-"));
  for (const name of ["game/.git", "game/node_modules", "game/敌人 1", "game-2", "site"]) {
    fs.mkdirSync(join(home, name), { recursive: true });
    fs.writeFileSync(join(home, name, A), "other");
  }
  fs.writeFileSync(join(home, "site/index.html"), "<head></head>");
  fs.writeFileSync(at(A), "old");
  fs.writeFileSync(at("notes.txt"), "other");
  folder = new Folder(at(""));
  server = await startServer(join(home, "site"), folder, 0);
});

afterEach(() => {
  server.close();
  fs.rmSync(home, { recursive: true });
});

function begin(method, path, headers = {}) {
  return request(server.url, { method, path, headers: { "statewood-folder": folder.description.id, ...headers } });
}

async function ask(method, path, { body, headers } = {}) {
  const [response] = await once(begin(method, path, headers).end(body), "response");
  return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
}

const file = (path, revision = "") => `/api/file?${new URLSearchParams({ path, revision })}`;
const move = (path, to) => ask("POST", `/api/move?${new URLSearchParams({ path, to, revision: revisionOf(path) })}`);
const put = (path, revision, body = "new") => ask("PUT", file(path, revision), { body });
const failure = ({ text }) => JSON.parse(text).code;
const listed = async () => JSON.parse((await ask("GET", "/api/files")).text).map(({ path }) => path);
const socket = (options) => new WebSocket(`${server.url.replace("http", "ws")}api/changes`, options);

test("graphs are listed, read, written, moved and deleted", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await listed()).toEqual([A, `敌人 1/${A}`]);
  expect(await ask("GET", file(A))).toEqual({ status: 200, text: "old" });
  await put(A, revisionOf(A));
  await put(`new/${A}`, "", "made");
  await move(`new/${A}`, `moved/${A}`);
  await ask("DELETE", file(`敌人 1/${A}`, revisionOf(`敌人 1/${A}`)));
  expect([await listed(), read(A), read(`moved/${A}`)]).toEqual([[A, `moved/${A}`], "new", "made"]);
});

test("the page is told of its folder, and only assets are cached", async () => {
  fs.mkdirSync(join(home, "site/assets"));
  for (const name of ["assets/main-1a.js", "icon.svg"]) fs.writeFileSync(join(home, "site", name), "");
  const headersOf = async (path) => {
    const { headers } = (await once(begin("GET", path).end(), "response"))[0].resume();
    return [headers["content-type"], headers["cache-control"], headers["x-content-type-options"]];
  };
  expect(await Promise.all(["/?graph=a", "/assets/main-1a.js", "/icon.svg"].map(headersOf))).toEqual([
    ["text/html; charset=utf-8", "no-store", "nosniff"],
    ["text/javascript", "max-age=31536000, immutable", "nosniff"],
    ["image/svg+xml", "no-store", "nosniff"],
  ]);
  for (const path of ["/", "/index.html"]) expect((await ask("GET", path)).text).toContain(folder.description.id);
  for (const path of ["/assets", "/%", "/%00"]) expect((await ask("GET", path)).status).toBe(404);
});

test("a folder goes with its last file, unless it holds something else", async () => {
  for (const path of [`a/b/${A}`, `c/${A}`]) await put(path, "");
  fs.writeFileSync(at("c/notes.txt"), "other");
  await move(`a/b/${A}`, `d/${A}`);
  await ask("DELETE", file(`c/${A}`, revisionOf(`c/${A}`)));
  expect(["a", "c", "d"].map((name) => fs.existsSync(at(name)))).toEqual([false, true, true]);
});

test("records lie in a hidden folder that git ignores, and reach nothing outside it", async () => {
  const record = (name) => `/api/record?${new URLSearchParams({ name })}`;
  const names = async () => JSON.parse((await ask("GET", "/api/records")).text);
  expect([await names(), fs.existsSync(at(".statewood"))]).toEqual([[], false]);
  await ask("PUT", record("unsaved-1"), { body: "edit" });
  expect([await names(), (await ask("GET", record("unsaved-1"))).text]).toEqual([["unsaved-1"], "edit"]);
  expect(read(".statewood/.gitignore")).toBe("*\n");
  await ask("DELETE", record("unsaved-1"));

  fs.symlinkSync(at("notes.txt"), at(".statewood/link"));
  for (const name of ["", "../notes.txt", ".gitignore", "link"]) {
    for (const method of ["GET", "PUT", "DELETE"]) expect(failure(await ask(method, record(name)))).toBe("bad-path");
  }
  expect([await names(), read("notes.txt")]).toEqual([[], "other"]);
});

test("nothing replaces a revision that the sender has not seen", async () => {
  const stale = revisionOf(A);
  fs.writeFileSync(at(A), "odd");
  const answers = [
    await put(A, stale),
    await put(A, ""),
    await ask("DELETE", file(A, stale)),
    await move(`敌人 1/${A}`, A),
  ];
  expect([answers.map(failure), read(A)]).toEqual([Array(4).fill("changed"), "odd"]);

  fs.fsyncSync.mockImplementationOnce(() => fs.writeFileSync(at(A), "in the middle of the write"));
  expect([failure(await put(A, revisionOf(A))), read(A)]).toEqual(["changed", "in the middle of the write"]);
});

test.each([
  { host: "game.example" },
  { host: "localhost.game.example" },
  { origin: "http://game.example" },
  { origin: "http://127.0.0.1:1" },
  { origin: "null" },
  { "sec-fetch-site": "cross-site" },
])("a request with %o is refused", async (headers) => {
  const answers = [
    await ask("GET", "/", { headers }),
    await ask("GET", file(A), { headers }),
    await ask("PUT", file(A, revisionOf(A)), { headers, body: "new" }),
  ];
  expect([answers.map(({ status }) => status), read(A)]).toEqual([[403, 403, 403], "old"]);
  await expect(once(socket({ headers }), "open")).rejects.toThrow("403");
});

test("a page that was opened on another folder cannot write to this one", async () => {
  const answer = await ask("PUT", file(A, revisionOf(A)), { headers: { "statewood-folder": "another" }, body: "new" });
  expect([failure(answer), read(A)]).toEqual(["other-folder", "old"]);
});

test("only graph files inside the folder are touched, wherever symbolic links lead", async () => {
  fs.symlinkSync(join(home, "game-2"), at("out"));
  fs.symlinkSync(join(home, "game-2", A), at(`out-${A}`));
  fs.symlinkSync(join(home, "game-2/new.statewood.json"), at(`dangling-${A}`));
  fs.symlinkSync(at("notes.txt"), at(`notes-${A}`));
  fs.symlinkSync(at(".git"), at("git"));
  fs.symlinkSync(at(""), at("敌人 1/loop"));
  const spelt = [
    "",
    "notes.txt",
    `../game-2/${A}`,
    `..\\game-2\\${A}`,
    join(home, "game-2", A),
    `.git/${A}`,
    `node_modules/${A}`,
    `\0${A}`,
  ];
  for (const path of [...spelt, `out/${A}`, `out/new/${A}`, `out-${A}`, `dangling-${A}`, `notes-${A}`, `git/${A}`]) {
    const answers = [
      await ask("GET", file(path)),
      await put(path, ""),
      await ask("DELETE", file(path)),
      await move(A, path),
    ];
    expect(answers.map(failure), path).toEqual(Array(4).fill("bad-path"));
  }
  expect(await listed()).toEqual([A, `敌人 1/${A}`]);
  expect(fs.readdirSync(join(home, "game-2"))).toEqual([A]);
  for (const path of [`/../game/${A}`, `/%2e%2e/game/${A}`, `/..%2fgame/${A}`, "/notes.txt"]) {
    expect((await ask("GET", path)).status).toBe(404);
  }
});

// Windows has no such permissions.
test.skipIf(process.platform === "win32")(
  "a write keeps the file's permissions, and a symbolic link inside the folder stays one",
  async () => {
    fs.chmodSync(at(A), 0o660);
    fs.symlinkSync(A, at(`same-${A}`));
    await put(`same-${A}`, revisionOf(A));
    expect([read(A), fs.statSync(at(A)).mode & 0o777, fs.readlinkSync(at(`same-${A}`))]).toEqual(["new", 0o660, A]);
  },
);

test("a read-only file, a full disk, a huge body and half a body each leave the file as it was", async () => {
  const before = fs.readdirSync(at(""));
  const half = begin("PUT", file(A, revisionOf(A)), { "content-length": 100, expect: "100-continue" }).on(
    "error",
    () => {},
  );
  await once(half, "continue");
  await new Promise((sent) => half.write("half", sent));
  half.destroy();

  fs.fsyncSync.mockImplementationOnce(() => {
    throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  });
  expect(failure(await put(A, revisionOf(A)))).toBe("full");
  expect(failure(await put(A, revisionOf(A), Buffer.alloc(21 * 1024 * 1024)))).toBe("too-large");
  fs.chmodSync(at(A), 0o444);
  expect(failure(await put(A, revisionOf(A)))).toBe("read-only");
  expect(failure(await ask("DELETE", file(A, revisionOf(A))))).toBe("read-only");
  expect([read(A), fs.readdirSync(at(""))]).toEqual(["old", before]);
});

test("a change on disk is pushed to the page, even one to an older file of the same size", async () => {
  const client = socket();
  await once(client, "message");
  fs.writeFileSync(at(A), "odd");
  fs.utimesSync(at(A), 1e9, 1e9);
  expect(String((await once(client, "message"))[0])).toBe("changed");
});
