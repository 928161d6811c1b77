// Builds the editor and serves it. Arguments go to `statewood edit`; without a path, it edits the folder graphs/.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { build as buildEditor } from "vite";
import { bundleCli } from "./bundle-cli.ts";

const args = process.argv.slice(2);
const namesPath = args.some((arg, index) => !arg.startsWith("-") && args[index - 1] !== "--port");

await Promise.all([bundleCli("dist/cli.js"), buildEditor({ logLevel: "warn" })]);
if (!namesPath) mkdirSync("graphs", { recursive: true });
const { status } = spawnSync(process.execPath, [resolve("dist/cli.js"), "edit", ...args], {
  stdio: "inherit",
  cwd: namesPath ? process.env.INIT_CWD : "graphs",
});
process.exitCode = status ?? 1;
