// Exports the graphs for the game. Then `start` serves the game beside the editor, and `build` makes a release.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, createServer } from "vite";

const inPackage = (path) => fileURLToPath(new URL(path, import.meta.resolve("statewood/package.json")));
const statewood = inPackage("dist/cli.js");
const [mode, ...editOptions] = process.argv.slice(2);

mkdirSync("graphs", { recursive: true });
mkdirSync("public", { recursive: true });
for (const name of ["dungeon-guard", "boss"]) {
  // The game has its own copies of two of the editor's examples, so edit them freely.
  const graph = `graphs/${name}.statewood.json`;
  if (!existsSync(graph)) copyFileSync(inPackage(`dist/editor/examples/${name}.statewood.json`), graph);
  execFileSync(process.execPath, [statewood, "export", graph, "--to", "json", "-o", `public/${name}.json`]);
}

if (mode === "build") await build();
else {
  const editor = spawn(process.execPath, [statewood, "edit", "graphs", ...editOptions], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  editor.on("exit", (status) => process.exit(status ?? 1));
  process.on("exit", () => editor.kill());
  let printed = "";
  while (!/http:\S+\/ /.test(printed)) printed += await once(editor.stdout, "data");
  const editorUrl = new URL(/http:\S+/.exec(printed)[0]);
  // The editor takes another port when its usual one is busy.
  process.env.VITE_EDITOR_PORT = editorUrl.port;
  const game = await (await createServer({ server: { host: "127.0.0.1" } })).listen(Number(process.env.PORT ?? 5173));
  console.log(`Play at ${game.resolvedUrls.local[0]} and debug at ${editorUrl} in two windows, side by side.`);
}
