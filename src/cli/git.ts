// What git is asked for: a file's last commit, and a line diff or merge of versions that cannot be read as graphs.
import { execFile, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import type { Versions } from "../analysis/merge/conflict.ts";
import { FILE_BYTES_LIMIT } from "../compiler/graph/limits.ts";

/** `git merge-file` exits with the number of conflicts up to this, and with more if it fails. */
const MOST_CONFLICTS = 127;

function git(...args: string[]): SpawnSyncReturns<Buffer> {
  return spawnSync("git", args, { maxBuffer: Number.POSITIVE_INFINITY });
}

export function diffByLines(before: string, after: string): string[] {
  const { stdout } = git("diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color", "--", before, after);
  const lines = `${stdout ?? ""}`.replaceAll("\t", "  ").split(/\r?\n/);
  // The header names git's temporary copies.
  const start = lines.findIndex((line) => line.startsWith("@@"));
  return start < 0 ? [] : lines.slice(start, -1);
}

export function mergeByLines({ base, ours, theirs }: Versions<string>): { bytes: Uint8Array; isClean: boolean } {
  const labels = ["ours", "base", "theirs"].flatMap((label) => ["-L", label]);
  const { status, stdout } = git("merge-file", "--stdout", ...labels, "--", ours, base, theirs);
  if (status !== null && status <= MOST_CONFLICTS) return { bytes: stdout, isClean: status === 0 };
  // Git refuses what it takes for binary, such as UTF-16. Both versions stay, as one conflict.
  const parts = ["<<<<<<< ours\n", readFileSync(ours), "\n=======\n", readFileSync(theirs), "\n>>>>>>> theirs\n"];
  return { bytes: Buffer.concat(parts.map((part) => Buffer.from(part))), isClean: false };
}

const READ_TIMEOUT_MS = 10_000;

/** A file as git's last commit has it. Empty if there is no git, no repository or no such file in the commit. */
export function committedBytes(path: string): Promise<Uint8Array> {
  const options = { encoding: "buffer", maxBuffer: FILE_BYTES_LIMIT, timeout: READ_TIMEOUT_MS } as const;
  return new Promise((resolve) => {
    // The raw blob, so that no filter or driver that the repository names is run. The folder is not the
    // working one, since Windows would look there first for a program called git.
    execFile("git", ["-C", dirname(path), "cat-file", "blob", `HEAD:./${basename(path)}`], options, (error, bytes) =>
      resolve(error ? new Uint8Array() : bytes),
    );
  });
}

/** While `git merge` runs a driver, this reads a file as the commit that is being merged has it. */
export function theirFiles(): ((path: string) => Uint8Array | undefined) | undefined {
  const [commit, ...more] = Object.keys(process.env).flatMap(
    (name) => /^GITHEAD_([0-9a-f]{40,})$/.exec(name)?.[1] ?? [],
  );
  if (commit === undefined || more.length > 0) return undefined;
  return (path) => {
    const { status, stdout } = git("cat-file", "blob", `${commit}:./${relative(".", path).replaceAll(sep, "/")}`);
    return status === 0 ? stdout : undefined;
  };
}
