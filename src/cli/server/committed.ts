import { execFile } from "node:child_process";
import { basename, dirname } from "node:path";
import { FILE_BYTES_LIMIT } from "../../compiler/graph/limits.ts";

const TIMEOUT_MS = 10_000;

/** A file as git's last commit has it. Empty if there is no git, no repository or no such file in the commit. */
export function committedBytes(path: string): Promise<Uint8Array> {
  const options = { encoding: "buffer", maxBuffer: FILE_BYTES_LIMIT, timeout: TIMEOUT_MS } as const;
  return new Promise((resolve) => {
    // The raw blob, so that no filter or driver that the repository names is run. The folder is not the
    // working one, since Windows would look there first for a program called git.
    execFile("git", ["-C", dirname(path), "cat-file", "blob", `HEAD:./${basename(path)}`], options, (error, bytes) =>
      resolve(error ? new Uint8Array() : bytes),
    );
  });
}
