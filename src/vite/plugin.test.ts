import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createServer } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import statewood from "./plugin.ts";

vi.setConfig({ testTimeout: 60_000 });

const GUARD = {
  statewood: 1,
  blackboard: { hp: { type: "number", default: 1 } },
  variants: { "old </script>": { values: { hp: 9 } } },
  root: { id: "Guard", children: [{ id: "Search", link: "search.statewood.json" }] },
};

/** Gives a function that imports from a game's folder, as Vite's development server does. */
async function serve(options, linked = { id: "Look" }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "statewood vite-")));
  writeFileSync(join(root, "guard.statewood.json"), JSON.stringify(GUARD));
  writeFileSync(join(root, "search.statewood.json"), JSON.stringify({ statewood: 1, root: linked }));
  const server = await createServer({
    root,
    logLevel: "silent",
    plugins: [{ ...statewood(options), config: undefined }],
    server: { middlewareMode: true, ws: false, watch: null },
    resolve: {
      alias: {
        "statewood/precompiled": resolve("src/runtime/precompiled.ts"),
        statewood: resolve("src/runtime/index.ts"),
      },
    },
  });
  onTestFinished(async () => {
    await server.close();
    rmSync(root, { recursive: true });
  });
  return (path) => server.ssrLoadModule(path);
}

test.each([
  [undefined, true],
  [{ precompile: true }, false],
])("with %j, a variant runs with its links, and that its agents can be recorded is %s", async (options, hasGraph) => {
  const importing = await serve(options);
  const { load } = await importing(`/guard.statewood.json?variant=${encodeURIComponent("old </script>")}`);
  const { keepTrace } = await importing("statewood");
  const agent = load().spawn();
  expect([load().interpreted, agent.leaves, agent.blackboard.hp]).toEqual([false, ["Search/Look"], 9]);
  if (hasGraph) expect(keepTrace(agent).write()).toContain('"variant":"old </script>"');
  else expect(() => keepTrace(agent)).toThrow("load()");
  expect(() => load({ variant: "other" })).toThrow("?variant=");
});

test("the error that the overlay shows has the file, the position and the cause", async () => {
  const importing = await serve(undefined, { id: "Look", finishWhen: "tim > 1" });
  await expect(importing("/guard.statewood.json")).rejects.toThrow(/search\.statewood\.json:1:\d+: .*"tim"/);
});

test.each([false, true])(
  "with precompile %s, a module has its shared file, and is watched for it",
  async (precompile) => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), "statewood vite-")));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const [game, bat] = ["game", "bat"].map((name) => join(root, `${name}.statewood.json`));
    writeFileSync(game, JSON.stringify({ statewood: 2, blackboard: { hp: { type: "number", default: 7031 } } }));
    // A game ignores these, even if they are faulty.
    const invariants = { old: { always: "active('Gone')" } };
    writeFileSync(
      bat,
      JSON.stringify({ statewood: 2, uses: ["game.statewood.json"], root: { id: "Bat" }, invariants }),
    );
    const plugin = statewood({ precompile });
    const context = {
      resolve: (id) => ({ id }),
      addWatchFile: vi.fn(),
      environment: { moduleGraph: { getModuleById: (id) => ({ id }) } },
    };
    const id = await plugin.resolveId.call(context, bat);
    expect(plugin.load.call(context, id)).toContain("7031");
    expect(context.addWatchFile).toHaveBeenCalledWith(game);
    expect(plugin.hotUpdate.call(context, { file: game })).toEqual([{ id }]);
  },
);
