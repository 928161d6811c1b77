import {
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { FILE_BYTES_LIMIT } from "../compiler/graph/limits.ts";
import { isGraphName, isSkipped } from "../formats/statewood/folder.ts";
import { isSealed } from "../formats/statewood/seal.ts";
import { describeError, errorCode, Refusal } from "./output.ts";
import { matchWildcards, withoutStrayQuote } from "./paths.ts";

const CHUNK_BYTES = 64 * 1024;

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Refusal(`cannot read ${path}: ${describeError(error)}.`);
  }
}

/** A file's bytes, stopping just past the size limit: enough for the reader to refuse a huge file at once. */
export function readBytes(path: string): Uint8Array {
  return reading(path, () => {
    const descriptor = openSync(path, "r");
    try {
      const chunks: Buffer[] = [];
      for (let total = 0; total <= FILE_BYTES_LIMIT; ) {
        const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        const length = readSync(descriptor, chunk);
        if (length === 0) break;
        chunks.push(chunk.subarray(0, length));
        total += length;
      }
      return Buffer.concat(chunks);
    } finally {
      closeSync(descriptor);
    }
  });
}

/** Writes a command's output, making its folder if need be. */
export function saveText(path: string, text: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new Refusal(`cannot write ${path}: ${describeError(error)}.`);
  }
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : undefined;
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return kindOf(path) === "file";
}

/** The path with links followed, and in the disk's own case. Throws if there is nothing there. */
export function canonical(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // Windows cannot answer for some RAM disks and virtual drives.
    if (["EISDIR", "UNKNOWN"].includes(errorCode(error))) return realpathSync(path);
    throw error;
  }
}

/** Where a path leads once links are followed, even if its last parts do not exist yet. Nothing if none could be made. */
export function realPath(path: string): string | undefined {
  try {
    return canonical(path);
  } catch (error) {
    const isAbsent = errorCode(error) === "ENOENT" && !lstatSync(path, { throwIfNoEntry: false });
    const holder = isAbsent && dirname(path) !== path ? realPath(dirname(path)) : undefined;
    return holder && join(holder, basename(path));
  }
}

/** The same for every path that leads to one file. */
export function identity(path: string): string {
  return kindOf(path) ? canonical(path) : resolve(path);
}

/** A path that matches nothing stays, to be reported as missing. */
function withMatches(path: string): string[] {
  const list = (folder: string): string[] => (kindOf(folder) === "folder" ? namesIn(folder) : []);
  const matches = kindOf(path) ? [] : matchWildcards(path, list).filter(kindOf);
  return matches.length > 0 ? matches : [path];
}

/** The files that are named, and the graph files in and below the folders that are named, each once. */
export function findGraphFiles(paths: readonly string[]): string[] {
  const files: string[] = [];
  const seen = new Set<string>();
  const visit = (path: string, isNamed: boolean): void => {
    const kind = kindOf(path);
    const isWanted = isNamed || kind === "folder" || (kind === "file" && isGraphName(path));
    if (!isWanted || seen.has(identity(path))) return;
    seen.add(identity(path));
    if (kind !== "folder") files.push(path);
    else for (const name of namesIn(path)) visit(join(path, name), false);
  };
  for (const path of paths.flatMap((each) => withMatches(withoutStrayQuote(each)))) visit(path, true);
  return files;
}

/** The graph files in and below one folder, by their paths from it, written with `/`. */
export function graphsIn(folder: string): string[] {
  if (isFile(folder)) throw new Refusal(`${folder} is a file. Name the folder that it is in.`);
  if (!kindOf(folder)) throw new Refusal(`cannot read ${folder}: there is no such folder.`);
  return findGraphFiles([folder]).map((path) => relative(folder, path).replaceAll(sep, "/"));
}

export function namesIn(folder: string): string[] {
  const names = reading(folder, () => readdirSync(folder));
  return names.filter((name) => !isSkipped(name)).sort();
}

/** How a module and its types begin. They tell their readers not to edit them, and a formatter may rewrite them. */
const GENERATED_CODE = /^\/\/ (Exported by statewood\.|Written by `statewood export --to types`\.)/;

/** Refuses unless writing `text` loses nothing: the file is absent or empty, says the same, or is an earlier export. */
export function checkReplaceable(path: string, text: string): void {
  if (!isFile(path)) return;
  const old = new TextDecoder().decode(readBytes(path)).replaceAll("\r\n", "\n");
  if (old.trim() === "" || old === text || isSealed(old) || GENERATED_CODE.test(old)) return;
  throw new Refusal(
    `${path} would be lost: it is not an earlier export, or has been edited since. Write somewhere else, or add --force to replace it.`,
  );
}
