// The built package as a game uses it: in a page, in a worker, under a strict policy, and through Vite.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { bundleLibrary } from "../scripts/bundle-library.ts";
import { expect, test } from "./fixtures.ts";

// The tests answer every request to it themselves.
const GAME = "http://game.test";
const SOLDIER = readFileSync("conformance/cases/soldier.statewood.json", "utf8");

let project = "";
const installed = (file: string) => join(project, "statewood", file);

test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "statewood-game-"));
  mkdirSync(installed("."), { recursive: true });
  // A link, as `npm install path/to/statewood` makes.
  mkdirSync(join(project, "node_modules"));
  symlinkSync(installed("."), join(project, "node_modules/statewood"), "junction");
  writeFileSync(installed("package.json"), readFileSync("package.json"));
  await bundleLibrary(installed("dist"));
});

test.afterAll(() => rmSync(project, { recursive: true }));

function play(load, graph) {
  const loaded = load(graph);
  const agent = loaded.spawn();
  const leaves = Array.from({ length: 83 }, () => agent.tick(1) ?? agent.path);
  return { interpreted: loaded.interpreted, leaves };
}

test.describe(() => {
  test.use({ expectedErrors: /Content Security Policy/ });

  for (const [policy, interpreted] of [
    ["", false],
    ["script-src 'self'", true],
  ] as const) {
    test(`runs as in Node, in a page and in a worker, with the policy "${policy}"`, async ({ context, page }) => {
      const result = `(${play})(load, ${JSON.stringify(SOLDIER)})`;
      const files = {
        "/": '<script type="module" src="/page.js"></script>',
        "/page.js": `import { load } from "./index.js";
          new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => document.body.append(JSON.stringify([${result}, data]));`,
        "/worker.js": `import { load } from "./index.js"; postMessage(${result});`,
      };
      await context.route(`${GAME}/**`, (route) => {
        const { pathname } = new URL(route.request().url());
        const headers = {
          "content-type": pathname === "/" ? "text/html" : "text/javascript",
          ...(policy && { "content-security-policy": policy }),
        };
        return route.fulfill({ headers, body: files[pathname] ?? readFileSync(installed(`dist${pathname}`)) });
      });
      await page.goto(GAME);
      const { leaves } = play((await import(pathToFileURL(installed("dist/index.js")).href)).load, SOLDIER);
      expect(new Set(leaves).size).toBe(4);
      await expect(page.locator("body")).toHaveText(JSON.stringify(Array(2).fill({ interpreted, leaves })));
    });
  }
});

test("Vite imports a graph as code, swaps an edit under the running agent, and builds without the parser", async ({
  page,
}) => {
  const part = (step: number) =>
    JSON.stringify({
      statewood: 1,
      blackboard: { step: { type: "number" } },
      root: { id: "Walk", update: `step = ${step}` },
    });
  const files = {
    "index.html": '<link rel="icon" href="data:,"><p></p><script type="module" src="/main.js"></script>',
    "main.js": `import load from "./守卫.statewood.json?variant=Quick";
      import { GraphError } from "statewood";
      try { load({ bind: { Nobody: {} } }); } catch (error) { window.hasOneEngine = error instanceof GraphError; }
      const agent = load().spawn({ blackboard: { born: Math.random() } });
      window.born = agent.blackboard.born;
      setInterval(() => {
        agent.tick(0.02);
        document.querySelector("p").textContent = agent.path + " " + agent.blackboard.step * agent.blackboard.pace;
      }, 20);`,
    "守卫.statewood.json": JSON.stringify({
      statewood: 1,
      blackboard: { born: { type: "number" }, pace: { type: "number", const: true } },
      variants: { Quick: { values: { pace: 10 } } },
      root: { id: "Root", link: "part.statewood.json" },
    }),
    "part.statewood.json": part(1),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const { default: statewood } = await import(pathToFileURL(installed("dist/vite.js")).href);
  const config = { root: project, configFile: false, logLevel: "error", plugins: [statewood()] } as const;

  const server = await (await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } })).listen();
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.locator("p")).toHaveText("Root/Walk 10");
    expect(await page.evaluate("hasOneEngine")).toBe(true);
    const born = await page.evaluate("born");
    writeFileSync(join(project, "part.statewood.json"), part(2));
    await expect(page.locator("p")).toHaveText("Root/Walk 20");
    expect(await page.evaluate("born")).toBe(born);
    await page.close();
  } finally {
    await server.close();
  }

  await build({ ...config, plugins: [statewood()] });
  const [bundle] = readdirSync(join(project, "dist/assets")).map((name) =>
    readFileSync(join(project, "dist/assets", name), "utf8"),
  );
  expect(bundle, "the generated code").toMatch(/Math\.imul\([\w$]+,\d+\)&536870911/);
  expect(bundle).not.toMatch(/\bFunction\(|eval\(|ID_Start/);
});
