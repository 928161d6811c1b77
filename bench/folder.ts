// Whether work on a whole folder of graphs that share one file grows in step with the folder.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundleCli } from "../scripts/bundle-cli.ts";
import { draftOf, type Files } from "../src/editor/project/folder/file.ts";
import { renameInFolder, usesElsewhere } from "../src/editor/project/folder/shared-names.ts";
import { printTable } from "./support/table.ts";

const SIZES = [50, 500] as const;
const ROUNDS = 3;
const SHARED = "game.statewood.json";
const HP = { kind: "variable", name: "hp" } as const;

function twenty<T>(stem: string, declare: (at: number) => T): Record<string, T> {
  return Object.fromEntries(Array.from({ length: 20 }, (_, at) => [stem + at, declare(at)]));
}

/** The text of each file, by name. */
function folderOf(count: number): Map<string, string> {
  const game = {
    statewood: 2,
    blackboard: { hp: { type: "number", default: 100 }, ...twenty("range", (at) => ({ type: "number", default: at })) },
    events: { hit: { payload: [{ name: "damage", type: "number" }] } },
    host: twenty("sees", () => ({ params: [{ name: "within", type: "number" }], returns: "boolean" })),
    conditions: twenty("near", (at) => `hp > 0 and sees${at}(range${at})`),
  };
  const enemies = Array.from({ length: count }, (_, at): [string, object] => [
    `enemy${at}.statewood.json`,
    {
      statewood: 2,
      uses: [SHARED],
      blackboard: { hp: { type: "number", default: at + 1 } },
      root: {
        id: "Enemy",
        listen: [{ event: "hit", do: "hp -= event.damage" }],
        children: [
          { id: "Idle", transitions: [{ to: "Chase", when: `near${at % 20}` }] },
          { id: "Chase", transitions: [{ to: "Rest", when: "hp < 10" }] },
          { id: "Rest", update: "hp += dt", transitions: [{ to: "Idle", after: 2 }] },
        ],
      },
    },
  ]);
  return new Map([[SHARED, game] as const, ...enemies].map(([name, file]) => [name, JSON.stringify(file)]));
}

function milliseconds(job: () => void): number {
  const started = performance.now();
  job();
  return performance.now() - started;
}

/** Each round has files of its own, so that it finds nothing remembered. */
function inEditor(count: number, job: (files: Files) => number): number {
  const texts = [...folderOf(count)];
  const rounds = Array.from({ length: ROUNDS }, () => {
    const files = new Map(texts.map(([name, text]) => [name, draftOf(new TextEncoder().encode(text))]));
    return milliseconds(() => {
      if (job(files) < count) throw new Error("The job did not reach every graph.");
    });
  });
  return Math.min(...rounds);
}

function checking(count: number, home: string): number {
  const folder = mkdtempSync(join(home, "game-"));
  for (const [name, text] of folderOf(count)) writeFileSync(join(folder, name), text);
  return milliseconds(() => {
    const { status, stderr } = spawnSync(process.execPath, [join(home, "cli.mjs"), "check", folder]);
    if (status !== 0) throw new Error(`${stderr}`);
  });
}

export async function run(): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "statewood-bench-"));
  const jobs: Record<string, (count: number) => number> = {
    "statewood check, from start to exit": (count) => checking(count, home),
    "renaming a shared variable": (count) =>
      inEditor(count, (files) => renameInFolder(files, SHARED, HP, "health").graphs.size),
    "listing its uses": (count) => inEditor(count, (files) => usesElsewhere(files, SHARED, HP).length),
  };
  try {
    await bundleCli(join(home, "cli.mjs"));
    printTable(
      Object.entries(jobs).map(([name, job]) => {
        const [small, large] = SIZES.map(job) as [number, number];
        return { case: name, "50 graphs, ms": small, "500, ms": large, "times, for 10 times as many": large / small };
      }),
    );
  } finally {
    rmSync(home, { recursive: true });
  }
}
