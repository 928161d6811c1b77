import { mkdirSync, readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { createSandbox, graph } from "../testing/sandbox.ts";
import { serve } from "../testing/serve.ts";

const sandbox = createSandbox();

beforeAll(() => {
  const site = join(dirname(sandbox.command), "editor");
  mkdirSync(site);
  writeFileSync(join(site, "index.html"), "<head></head>");
});

async function start(...args) {
  const server = await serve(sandbox.command, [...args, "--port", "0"], sandbox.folder);
  onTestFinished(server.kill);
  const page = await (await fetch(server.url)).text();
  const folder = JSON.parse(decodeURIComponent(/content="(.*?)"/.exec(page)[1]));
  const ask = (route, options) =>
    fetch(`${server.url}api/${route}`, { ...options, headers: { "statewood-folder": folder.id } });
  return { ...server, folder, ask, list: async () => (await ask("files")).json() };
}

test("edit is the default command, over a folder or over the folder of a file", async () => {
  sandbox.save({ "游戏 AI/a.statewood.json": graph(), "游戏 AI/plain.json": graph(), "游戏 AI/other.json": graph() });
  const paths = async (server) => (await server.list()).map(({ path }) => path);
  expect(await paths(await start())).toEqual(["游戏 AI/a.statewood.json"]);
  expect(await paths(await start("游戏 AI"))).toEqual(["a.statewood.json"]);
  const onFile = await start("edit", "游戏 AI/plain.json");
  expect([onFile.folder.start, await paths(onFile)]).toEqual(["plain.json", ["a.statewood.json", "plain.json"]]);
});

test("a taken port, a wrong port and a missing folder are each said plainly", async () => {
  const { port } = new URL((await start()).url);
  expect(sandbox.run(`--port ${port}`)).toEqual({
    status: 1,
    stdout: "",
    stderr: `error: cannot listen on port ${port}: it is already in use by another program. Choose another with --port.\n`,
  });
  expect(sandbox.run("edit --port 70000")).toMatchObject({ status: 2, stderr: expect.stringContaining("0 to 65535") });
  expect(sandbox.run("edit gone")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no such file or folder"),
  });
});

test("killed in the middle of saves, the server leaves every file whole and loses none that it confirmed", async () => {
  const names = ["a", "b", "c"].map((name) => `${name}.statewood.json`);
  const version = (number) => JSON.stringify(graph({ note: `${number} `.repeat(1_000_000) }, { number }));
  sandbox.save(Object.fromEntries(names.map((name) => [name, version(0)])));
  const confirmed = new Map(names.map((name) => [name, 0]));
  let saves = 0;
  for (let round = 0; round < 8; round++) {
    const server = await start();
    const files = await server.list();
    expect(readdirSync(sandbox.folder).sort(), "nothing is left of the last kill").toEqual(names);
    // The folder changes only while a write is under way, so that is when the kill comes.
    let changes = 0;
    const watcher = watch(sandbox.folder, () => ++changes > round * 2 && server.kill());
    const saveUntilKilled = async ({ path, revision }) => {
      const number = ++saves;
      const answer = await server
        .ask(`file?path=${path}&revision=${revision}`, { method: "PUT", body: version(number) })
        .catch(() => {});
      if (!answer) return;
      expect(answer.status).toBe(204);
      confirmed.set(path, number);
      await saveUntilKilled({ path, revision: answer.headers.get("statewood-revision") });
    };
    await Promise.all(files.map(saveUntilKilled));
    watcher.close();
    await server.kill();
    for (const name of names) {
      const text = readFileSync(join(sandbox.folder, name), "utf8");
      const { number } = JSON.parse(text);
      expect(text === version(number)).toBe(true);
      expect(number).toBeGreaterThanOrEqual(confirmed.get(name));
    }
  }
  expect(Math.max(...confirmed.values())).toBeGreaterThan(0);
});
