import {
  accessSync,
  constants,
  type Dirent,
  lstatSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import {
  isGraphName,
  isSkipped,
  type ListedFile,
  type ServedFolder,
  StorageFailure,
} from "../../formats/statewood/folder.ts";
import { canonical, isFile, readBytes, realPath } from "../disk.ts";
import { committedBytes } from "../git.ts";
import { errorCode } from "../output.ts";
import { isStorable, pathWithin } from "../paths.ts";
import { hash, Revisions } from "../revisions.ts";
import { isAbandoned, retryOnLock, writeAtomically } from "./atomic-write.ts";
import { Records } from "./records.ts";

const ANY_WRITE_PERMISSION = 0o222;

function realPlace(path: string): string {
  const real = realPath(path);
  if (real === undefined) throw new StorageFailure("bad-path");
  return real;
}

/** The graph files in and below one folder. No other file can be read or changed through it. */
export class Folder {
  readonly description: ServedFolder;
  readonly records: Records;
  readonly root: string;
  private readonly revisions = new Revisions();

  /** `start` is a file that the user named, which is served whatever it is called. */
  constructor(path: string, { start, encoding }: Pick<ServedFolder, "start" | "encoding"> = {}) {
    this.root = canonical(path);
    this.records = new Records(this.root);
    this.description = { id: hash(this.root), name: basename(this.root) || this.root, start, encoding };
  }

  async list(): Promise<ListedFile[]> {
    const files: ListedFile[] = [];
    const visit = async (prefix: string, trail: readonly string[]): Promise<void> => {
      const visitEntry = async (entry: Dirent): Promise<void> => {
        const path = prefix + entry.name;
        const full = join(trail.at(-1)!, entry.name);
        try {
          if (isAbandoned(entry.name)) rmSync(full);
          else if (isSkipped(entry.name) && path !== this.description.start) return;
          else if (entry.isDirectory() || (entry.isSymbolicLink() && statSync(full).isDirectory())) {
            const real = entry.isDirectory() ? full : realPlace(full);
            const isInside = pathWithin(this.root, real)?.split("/").some(isSkipped) === false;
            if (isInside && !trail.includes(real)) await visit(`${path}/`, [...trail, real]);
          } else if (isGraphName(path) || path === this.description.start) {
            files.push({ path, revision: this.listedRevision(path) });
          }
        } catch (error) {
          // A file that may not be read is listed, so that the editor can say so. Others have just gone, or lead outside.
          const isDenied = ["EACCES", "EPERM"].includes(errorCode(error));
          if (isDenied && entry.isFile() && isGraphName(path)) files.push({ path, revision: "denied" });
        }
      };
      await Promise.all((await readdir(trail.at(-1)!, { withFileTypes: true })).map(visitEntry));
    };
    await visit("", [this.root]);
    return files.sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  read(path: string): { bytes: Uint8Array; revision: string } {
    const real = this.locate(path);
    if (!isFile(real)) throw new StorageFailure("missing");
    const bytes = readBytes(real);
    return { bytes, revision: hash(bytes) };
  }

  readCommitted(path: string): Promise<Uint8Array> {
    return committedBytes(this.locate(path));
  }

  /** `expected` is the revision to replace, or none for a new file. Returns the new revision. */
  write(path: string, bytes: Uint8Array, expected: string | undefined): string {
    const real = this.locate(path);
    this.expect(path, expected);
    if (expected === undefined) mkdirSync(dirname(real), { recursive: true });
    else this.expectWritable(real);
    writeAtomically(real, bytes, () => this.expect(path, expected));
    return hash(bytes);
  }

  /** Of a symbolic link, only the link goes. */
  remove(path: string, expected: string | undefined): void {
    this.expect(path, expected);
    this.expectWritable(this.locate(path));
    retryOnLock(() => {
      this.expect(path, expected);
      rmSync(join(this.root, path));
    });
    this.removeEmptied(path);
  }

  move(path: string, to: string, expected: string | undefined): void {
    this.expect(path, expected);
    const [source, target] = [join(this.root, path), join(this.root, to)];
    // On a disk that ignores case, a change of case finds the file itself at its new name.
    if (this.locate(to) !== this.locate(path) || to.toLowerCase() !== path.toLowerCase()) this.expect(to, undefined);
    if (lstatSync(source).isSymbolicLink() && dirname(source) !== dirname(target)) {
      throw new StorageFailure("other", "a symbolic link cannot move to another folder");
    }
    mkdirSync(dirname(target), { recursive: true });
    retryOnLock(() => renameSync(source, target));
    this.removeEmptied(path);
  }

  /** Removes the folders that a file was the last thing in, so that a renamed or deleted folder leaves nothing behind. */
  private removeEmptied(path: string): void {
    try {
      for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
        if (lstatSync(join(this.root, folder)).isSymbolicLink()) return;
        rmdirSync(join(this.root, folder));
      }
    } catch {
      // It holds something else.
    }
  }

  /** The real file behind a path. Both its given and its real name must be those of a graph in the folder. */
  private locate(path: string): string {
    const isAllowed = (name: string | undefined): boolean =>
      name !== undefined && (name === this.description.start || isStorable(name));
    if (!isAllowed(path)) throw new StorageFailure("bad-path");
    const holder = realPlace(dirname(join(this.root, path)));
    const real = realPlace(join(this.root, path));
    const isInside = (place: string): boolean => isAllowed(pathWithin(this.root, place));
    if (!isInside(real) || !isInside(join(holder, basename(path)))) throw new StorageFailure("bad-path");
    return real;
  }

  private expect(path: string, expected: string | undefined): void {
    const exists = lstatSync(this.locate(path), { throwIfNoEntry: false }) !== undefined;
    if ((exists ? this.read(path).revision : undefined) !== expected) throw new StorageFailure("changed");
  }

  /** A rename would replace a read-only file, which is how some version control systems lock one. */
  private expectWritable(real: string): void {
    if ((statSync(real).mode & ANY_WRITE_PERMISSION) === 0) throw new StorageFailure("read-only");
    accessSync(real, constants.W_OK);
  }

  private listedRevision(path: string): string {
    return this.revisions.of(this.locate(path), () => this.read(path).bytes);
  }
}
