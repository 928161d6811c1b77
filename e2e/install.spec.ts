// The package as it is installed, from a tarball and from a git URL, in folders with spaces and Chinese in their names.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { marked } from "marked";
import { createServer } from "vite";
import { bundleGame } from "../scripts/bundle-game.ts";
import { bundleLibrary } from "../scripts/bundle-library.ts";
import { targetOf, tokensOf } from "../scripts/docs/pages.ts";
import { expect, test } from "./fixtures.ts";
import { nudge, saved } from "./gestures/files.ts";
import { gitUrl, install, node, npx, pack, snapshot, startNpx } from "./install/npm.ts";

const FIXTURE = "e2e/install/game";
const PROJECTS = { "npm pack": "压缩包 game", "a git URL": "仓库 game" };
const PLAYED = "Chase Chase 巡逻";
const MEGABYTE = 1024 * 1024;

let home = "";
let tarball = "";

/** Each file's bytes, by its path with `/`. */
function filesIn(folder: string): Map<string, Buffer> {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => fs.statSync(join(folder, path)).isFile());
  return new Map(files.map((path) => [path.replaceAll("\\", "/"), fs.readFileSync(join(folder, path))]));
}

const installedFrom = (source: keyof typeof PROJECTS) =>
  filesIn(join(home, PROJECTS[source], "node_modules/statewood"));

/** The game's own files, and our copies of the tools that it would install. */
function furnish(project: string): void {
  for (const name of fs.readdirSync(FIXTURE)) fs.copyFileSync(join(FIXTURE, name), join(project, name));
  for (const name of ["node.mts", "node.cts"]) fs.copyFileSync(join(FIXTURE, "node.ts"), join(project, name));
  fs.mkdirSync(join(project, "node_modules/@types"));
  for (const name of ["vite", "@types/node"]) {
    fs.symlinkSync(resolve("node_modules", name), join(project, "node_modules", name), "junction");
  }
}

function tsc(project: string, files: string[], options: object): Promise<string> {
  const compilerOptions = { strict: true, skipLibCheck: false, target: "es2022", ...options };
  fs.writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  return node(project, resolve("node_modules/typescript/bin/tsc"));
}

// One worker, so that the package is built once for each way.
test.describe.configure({ mode: "serial", timeout: 120_000 });

test.beforeAll(async () => {
  test.setTimeout(480_000);
  home = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "statewood 安装-")));
  const repository = await snapshot(home);
  tarball = await pack(home, repository);
  await install(join(home, PROJECTS["npm pack"]), tarball);
  await install(join(home, PROJECTS["a git URL"]), gitUrl(repository));
  for (const name of Object.values(PROJECTS)) {
    const packages = fs.readdirSync(join(home, name, "node_modules")).filter((each) => !each.startsWith("."));
    expect(packages, "it has no dependencies").toEqual(["statewood"]);
    furnish(join(home, name));
  }
});

test.afterAll(async () => {
  // The clone has all of the project's dependencies.
  test.setTimeout(240_000);
  await fs.promises.rm(home, { recursive: true, maxRetries: 5 });
});

test("publint and attw find nothing wrong", async () => {
  await npx(".", "publint", tarball, "--strict");
  expect(await npx(".", "attw", tarball)).toContain("No problems found");
});

test("both ways give the same bytes, with no sources, maps or paths of the machine", () => {
  const files = installedFrom("npm pack");
  const digests = (each) =>
    [...each].map(([path, bytes]) => `${path} ${createHash("sha1").update(bytes).digest("hex")}`);
  expect(digests(installedFrom("a git URL"))).toEqual(digests(files));

  const paths = [...files.keys()];
  const expected =
    /^((dist|docs|engines\/csharp\/samples)\/|(examples\/dungeon\/)?README|CHANGELOG\.md$|LICENSE$|(package|(snapshot\.)?schema)\.json$)/;
  expect(paths.filter((path) => !expected.test(path))).toEqual([]);
  expect(paths).toEqual(expect.arrayContaining(["LICENSE", "README.md", "schema.json"]));
  expect(paths.filter((path) => /\.map$|(?<!\.d)\.tsx?$|\.test\./.test(path))).toEqual([]);
  const leaks = ["sourceMappingURL=", "statewood 安装-", "git-clone"];
  expect(paths.filter((path) => leaks.some((leak) => files.get(path)!.includes(leak)))).toEqual([]);
  expect(fs.statSync(tarball).size).toBeLessThan(8 * MEGABYTE);
});

test("the links and pictures of the README, and of every other page, lead to files of the package", () => {
  const files = installedFrom("npm pack");
  const targets = [...files]
    .filter(([path]) => path.endsWith(".md"))
    .flatMap(([path, bytes]) => {
      const tokens = marked.lexer(`${bytes}`);
      const links = [...tokensOf(tokens, "link"), ...tokensOf(tokens, "image")];
      return links.flatMap(({ href }) => targetOf({ path }, href) ?? []).map((to) => ({ from: path, to: to.path }));
    });
  expect(targets).toContainEqual({ from: "README.md", to: "docs/pictures/editor.en.webp" });
  expect(targets.filter(({ to }) => !files.has(to))).toEqual([]);
});

test("the licences of what is bundled are listed, with their texts", () => {
  const files = installedFrom("npm pack");
  const [all, editor] = ["dist", "dist/editor"].map((folder) => `${files.get(`${folder}/THIRD-PARTY-NOTICES.txt`)}`);
  const listed = (part: string) => new RegExp(`^${part}:\n((?:  .*\n)+)`, "m").exec(all)![1];
  expect(listed("statewood")).toBe("  nothing\n");
  expect(listed("statewood/formats")).toContain("@mermaid-js/diagram-state");
  expect(listed("The command line")).toMatch(/commander.*\n {2}ws /s);
  // A font, a worker that is copied whole, and ordinary code.
  expect(listed("The editor")).toMatch(/@fontsource-variable\/inter .*elkjs .*react-dom /s);
  for (const text of [all, editor]) {
    for (const words of [/SIL OPEN FONT LICENSE/, /Eclipse Public License/, /Copyright \(c\) Meta/]) {
      expect(text).toMatch(words);
    }
  }
});

test("the runtime's entry points are made of the compiler and the runtime alone", async () => {
  const inputs = await bundleLibrary(join(home, "library"));
  for (const entry of ["statewood", "statewood/precompiled"]) {
    const parts = new Set(inputs[entry].map((path) => path.split("/", 2).join("/")));
    expect(parts).toEqual(new Set(["src/compiler", "src/runtime"]));
  }
});

for (const [source, name] of Object.entries(PROJECTS)) {
  test(`from ${source}, npx statewood serves the editor, which keeps $schema`, async ({ page }) => {
    const project = join(home, name);
    const read = () => JSON.parse(fs.readFileSync(join(project, "guard.statewood.json"), "utf8"));
    const before = read();
    const editor = startNpx(project, "statewood", "--port", "0");
    try {
      await expect.poll(editor.printed, { timeout: 30_000 }).toContain("in a browser");
      await page.goto(`${/http:\S+/.exec(editor.printed())![0]}#file=guard.statewood.json`);
      await nudge(page, "Chase");
      await expect.poll(() => read().layout).not.toEqual(before.layout);
      await saved(page);
      await page.close();
    } finally {
      await editor.stop();
    }
    expect(read().$schema).toBe(before.$schema);
    expect(await node(project, "--print", 'require.resolve("statewood/schema.json")')).toBe(
      `${resolve(project, before.$schema)}\n`,
    );
  });

  test(`from ${source}, import and require work in Node, with types`, async () => {
    const project = join(home, name);
    await tsc(project, ["node.mts", "node.cts"], { module: "node16", lib: ["es2022"], types: ["node"] });
    // The flag makes Node as it was before it could require an ES module.
    for (const args of [["node.mjs"], ["node.cjs"], ["--no-experimental-require-module", "node.cjs"]]) {
      expect(await node(project, ...args), args.join(" ")).toBe("Chase true true function\n");
    }
    expect(await node(project, "both.cjs"), "one engine for both").toBe(
      `${process.features.require_module === true}\n`,
    );
  });

  test(`from ${source}, a Vite game has types, runs, and bundles none of the editor`, async ({ page, context }) => {
    const project = join(home, name);
    const vite = resolve("node_modules/vite/bin/vite.js");
    const bundler = { module: "esnext", moduleResolution: "bundler", resolveJsonModule: false, noEmit: true };
    await tsc(project, ["page.ts", "variants.d.ts", "vite.config.ts"], {
      ...bundler,
      lib: ["esnext", "dom"],
      types: ["vite/client", "statewood/vite-client"],
    });

    const server = await (
      await createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })
    ).listen();
    try {
      await page.goto(server.resolvedUrls.local[0]);
      await expect(page.locator("p")).toHaveText(PLAYED);
      await page.close();
    } finally {
      await server.close();
    }

    await node(project, vite, "build");
    const built = filesIn(join(project, "dist"));
    const release = await context.newPage();
    await release.route("http://game.test/**", (route) =>
      route.fulfill({ path: join(project, "dist", new URL(route.request().url()).pathname) }),
    );
    await release.goto("http://game.test/index.html");
    await expect(release.locator("p")).toHaveText(PLAYED);

    const shipped = Buffer.concat([...built.values()]);
    const editor = Buffer.concat([...filesIn(join(project, "node_modules/statewood/dist/editor/assets")).values()]);
    for (const mark of ["useState", "react-flow", "WebSocket", "scxml", "Swaps its child"]) {
      expect([editor.includes(mark), shipped.includes(mark)], mark).toEqual([true, false]);
    }
    // The limit on the size of `load` itself is in `npm run bench -- size`.
    const library = bundleGame('export { load } from "statewood"', project);
    expect(gzipSync(shipped).length).toBeLessThan(gzipSync(library).length + 4 * 1024);
  });
}
