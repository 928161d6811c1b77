import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { bundleCli } from "../../../scripts/bundle-cli.ts";

export const graph = (root = {}, keys = {}) => ({ statewood: 1, ...keys, root: { id: "Root", ...root } });

/** Bundles the command as it ships, and gives each test an empty folder to run it in. */
export function createSandbox() {
  const home = mkdtempSync(join(tmpdir(), "statewood-"));
  const sandbox = {
    command: join(home, "cli.mjs"),
    folder: "",
    /** Writes text and bytes as they are, and anything else as JSON. */
    save(files) {
      for (const [name, content] of Object.entries(files)) {
        const path = join(sandbox.folder, name);
        mkdirSync(dirname(path), { recursive: true });
        const isRaw = typeof content === "string" || content instanceof Uint8Array;
        writeFileSync(path, isRaw ? content : JSON.stringify(content, null, 2));
      }
    },
    run(line) {
      const args = [sandbox.command, ...line.split(" ").filter(Boolean)];
      const env = { ...process.env, XDG_CACHE_HOME: join(home, "cache") };
      const { status, stdout, stderr } = spawnSync(process.execPath, args, {
        cwd: sandbox.folder,
        env,
        encoding: "utf8",
      });
      return { status, stdout, stderr };
    },
  };
  beforeAll(() => bundleCli(sandbox.command));
  beforeEach(() => {
    sandbox.folder = mkdtempSync(join(home, "游戏 AI-"));
  });
  afterAll(() => rmSync(home, { recursive: true }));
  return sandbox;
}
