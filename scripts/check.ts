// The quick loop: lint, types, and the unit tests that a change touches. `npm run check -- REV` looks back to that commit.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { posix } from "node:path";

/** These run against `dist`, so they are left to `npm test`, which builds it first. */
const NEED_A_BUILD = "scripts/docs/blocks.test.ts";

function git(...args: string[]): string[] {
  return execFileSync("git", [...args], { encoding: "utf8" })
    .split("\0")
    .filter(Boolean);
}

function changedSince(base: string): string[] {
  return [...git("diff", "--name-only", "-z", base), ...git("ls-files", "--others", "--exclude-standard", "-z")];
}

/** A test that runs the bundled command line, or reads a file, imports nothing of what it tests. It sits beside that. */
function testsBeside(files: readonly string[]): string[] {
  const folders = new Set(files.map((file) => (file.endsWith(".md") ? "scripts/docs" : posix.dirname(file))));
  return [...folders].flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith(".test.ts") ? posix.join(folder, name) : [])),
  );
}

function run(command: string, args: readonly string[]): void {
  const { status } = spawnSync(process.execPath, [command, ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const [base] = process.argv.slice(2);
const uncommitted = changedSince(base ?? "HEAD");
const changed = (uncommitted.length > 0 || base ? uncommitted : changedSince("HEAD~1")).filter(existsSync);

for (const script of ["lint", "typecheck"]) run(process.env.npm_execpath!, ["run", "--silent", script]);
const touched = [...changed, ...testsBeside(changed), "src/layers.test.ts"];
run("node_modules/vitest/vitest.mjs", ["related", "--run", "--reporter=dot", "--exclude", NEED_A_BUILD, ...touched]);
