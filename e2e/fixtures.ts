import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";
import { bundleCliBeside } from "../scripts/bundle-cli.ts";
import { serve } from "../src/cli/testing/serve.ts";
import type { Graph } from "../src/compiler/graph/types.ts";
import { defaultArrangement, type Panel } from "../src/editor/ui/arrangements.ts";
import { changeTabsets } from "../src/editor/ui/dock-model.ts";
import { writeGraph } from "../src/formats/statewood/write.ts";

export { expect };

export const SITE = process.env.STATEWOOD_SITE ?? "dist/editor";

function folderAt(root: string) {
  return {
    root,
    /** Writes text and bytes as they are, and a graph as the editor would. */
    write(files: Record<string, Buffer | string | object>): void {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(root, name)), { recursive: true });
        const isRaw = typeof content === "string" || Buffer.isBuffer(content);
        writeFileSync(join(root, name), isRaw ? content : writeGraph(content as Graph));
      }
    },
    read: (name: string): string => (existsSync(join(root, name)) ? readFileSync(join(root, name), "utf8") : ""),
    list: (): string[] =>
      readdirSync(root, { recursive: true, encoding: "utf8" })
        .filter((name) => name.endsWith(".json"))
        .map((name) => name.replaceAll("\\", "/"))
        .sort(),
  };
}

function showCode(): void {
  try {
    localStorage["statewood.wording"] ??= JSON.stringify({ state: { showsCode: true }, version: 1 });
  } catch {
    // A blank page has no storage.
  }
}

function storeDock(dock: object): void {
  try {
    localStorage["statewood.dock"] ??= JSON.stringify({ state: dock, version: 1 });
  } catch {
    // As above.
  }
}

interface Fixtures {
  /** Debug, or Draw with some of its collapsed panels open, as if the user had left it so. */
  panels: "debug" | { open: Panel[] } | undefined;
  arranged: undefined;
  /** The folder that the editor is served over: empty at first, and the test's own. */
  folder: ReturnType<typeof folderAt>;
  server: { url: string; stop: () => Promise<void>; start: (root?: string) => Promise<void> };
  /** Errors that the test brings about on purpose. */
  expectedErrors: RegExp | undefined;
  browserErrors: string[];
  /** Most tests type code and read it back, so they start with the code shown. The editor itself starts with sentences. */
  wording: "code" | "sentences";
}

/** Playwright's `test` against `statewood edit`. It also fails when any page of the test logs an error or throws one. */
export const test = base.extend<Fixtures, { command: string }>({
  command: [
    async ({ browserName: _ }, use) => {
      if (!existsSync(join(SITE, "index.html"))) throw new Error(`There is no editor in ${SITE}. Run "npm run build".`);
      if (!process.env.STATEWOOD_SITE) return use(resolve("dist/cli.js"));
      const command = await bundleCliBeside(SITE);
      await use(command);
      rmSync(dirname(command), { recursive: true });
    },
    { scope: "worker" },
  ],
  folder: async ({ command: _ }, use) => {
    const home = mkdtempSync(join(tmpdir(), "statewood-"));
    mkdirSync(join(home, "游戏 AI"));
    await use(folderAt(join(home, "游戏 AI")));
    rmSync(home, { recursive: true });
  },
  server: async ({ command, folder }, use, { parallelIndex }) => {
    const port = process.env.STATEWOOD_PORT ? Number(process.env.STATEWOOD_PORT) + parallelIndex : 0;
    let running = await serve(command, [folder.root, "--port", `${port}`]);
    const start = async (root = folder.root) => {
      running = await serve(command, [root, "--port", new URL(running.url).port]);
    };
    await use({ url: running.url, start, stop: () => running.kill() });
    await running.kill();
  },
  baseURL: ({ server }, use) => use(server.url),
  wording: ["code", { option: true }],
  context: async ({ context, wording }, use) => {
    if (wording === "code") await context.addInitScript(showCode);
    await use(context);
  },
  panels: [undefined, { option: true }],
  arranged: [
    async ({ context, panels }, use) => {
      const open = typeof panels === "object" ? panels.open : [];
      const draw = { root: changeTabsets(defaultArrangement("draw").root, open, { collapsed: false }) };
      if (panels) await context.addInitScript(storeDock, { current: panels === "debug" ? panels : "draw", draw });
      await use(undefined);
    },
    { auto: true },
  ],
  expectedErrors: [undefined, { option: true }],
  browserErrors: [
    async ({ context, expectedErrors }, use) => {
      const errors: string[] = [];
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      context.on("weberror", (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
      await use(errors);
      expect(
        errors.filter((error) => !expectedErrors?.test(error)),
        "errors in the browser",
      ).toEqual([]);
    },
    { auto: true },
  ],
});
