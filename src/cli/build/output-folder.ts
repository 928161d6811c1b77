// Brings a folder up to date with a build, and touches no file that a build did not write.

import { existsSync, lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, posix, relative, resolve, sep } from "node:path";
import {
  type Entry,
  foldersIn,
  gather,
  LIBRARY,
  manifestName,
  readManifest,
  writeManifest,
} from "../../build/manifest.ts";
import { hasNotice } from "../../build/notice.ts";
import type { Files, Target } from "../../build/target.ts";
import { checksum } from "../../formats/statewood/seal.ts";
import { canonical, realPath } from "../disk.ts";
import { describeError, errorCode, Refusal } from "../output.ts";
import { pathWithin } from "../paths.ts";
import { retryOnLock, writeAtomically } from "../server/atomic-write.ts";

export interface Changes {
  written: string[];
  removed: string[];
  /** No longer built, but edited since they were. */
  left: string[];
  /** Why nothing of a source was written. */
  blocked: Map<string, string>;
}

const ANY_WRITE_PERMISSION = 0o222;

export class OutputFolder {
  private readonly root: string;
  private readonly manifest: string;
  /** The folder of the graphs, from this one. */
  private readonly origin: string;
  private readonly target: Target;
  private readonly listed: Entry[];
  /** By path in lower case, since on most disks a file that is renamed only in case is still the same file. */
  private readonly checksums = new Set<string>();

  constructor(folder: string, out: string, name: string, target: Target) {
    const root = realPath(resolve(out));
    if (root === undefined || lstatSync(root, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new Refusal(`cannot build into ${out}: it is not a folder.`);
    this.root = root;
    this.manifest = manifestName(name);
    this.target = target;
    const obstacle = this.obstacleAt(this.manifest);
    if (obstacle) throw new Refusal(`cannot build into ${out}: ${this.manifest} ${obstacle}`);
    const text = this.read(this.manifest) ?? "";
    this.listed = readManifest(text).filter(({ path }) => !this.obstacleAt(path));
    this.origin = relative(root, canonical(folder)).replaceAll(sep, "/") || ".";
    const other = foldersIn(text)
      .map((each) => resolve(root, each))
      .find((each) => this.holdsSources(each) && canonical(each) !== canonical(folder));
    if (other !== undefined)
      throw new Refusal(
        `cannot build into ${out}: it holds the build of ${other}, which this one would remove. Give each folder of graphs its own output folder, or build one folder that holds both. If that build is no longer needed, delete its files and ${this.manifest}.`,
      );
    for (const entry of this.listed) this.checksums.add(entry.checksum + entry.path.toLowerCase());
  }

  /** `built` has the files of each source, or nothing if it failed and keeps what it has. */
  update(built: ReadonlyMap<string, Files | undefined>, isTrial: boolean): Changes {
    const gathered = gather(built, (source, path, text) => {
      const obstacle = this.obstacleAt(path) ?? this.obstacleToReplacing(source, path, text);
      return obstacle && `${join(this.root, path)} ${obstacle}`;
    });
    const { files: wanted, blocked } = gathered;
    const changes: Changes = { written: [], removed: [], left: [], blocked };
    const hasFailed = (source: string): boolean => blocked.has(source) || (built.has(source) && !built.get(source));
    const entries = [...gathered.entries, ...this.listed.filter(({ source }) => hasFailed(source))];

    const kept = new Set(entries.map(({ path }) => path));
    for (const path of new Set(this.listed.map((entry) => entry.path))) {
      const text = kept.has(path) ? undefined : this.read(path);
      if (text === undefined) continue;
      if (this.isUnedited(path, text)) changes.removed.push(path);
      else if (!this.target.keeps?.(path)) changes.left.push(path);
    }
    if (!isTrial) for (const path of changes.removed) this.remove(path);

    changes.written = [...wanted].filter(([path, text]) => this.isStale(path, text)).map(([path]) => path);
    if (isTrial) return changes;
    // A build that is cut off must still know every file as its own, whether the old one or the new.
    if (changes.written.length > 0) this.list([...this.listed, ...entries]);
    for (const path of changes.written) this.write(path, wanted.get(path)!);
    if (entries.length + this.listed.length > 0) this.list(entries);
    return changes;
  }

  /** Once its graphs have all moved away, a folder has no more claim to what was built from them. */
  private holdsSources(folder: string): boolean {
    return this.listed.some(({ source }) => source !== LIBRARY && existsSync(join(folder, source)));
  }

  /** Why there can be no file of ours at a path. One from the manifest is not trusted to stay in the folder. */
  private obstacleAt(path: string): string | undefined {
    const real = path.includes("\0") ? undefined : realPath(join(this.root, path));
    if (real === undefined) return "has a file or a broken link on the way to it. Move that away.";
    if (pathWithin(this.root, real)?.toLowerCase() !== path.toLowerCase())
      return "is reached through a symbolic link, which a build does not follow. Move that away.";
    return lstatSync(real, { throwIfNoEntry: false })?.isFile() === false ? "is not a file. Move it away." : undefined;
  }

  private obstacleToReplacing(source: string, path: string, text: string): string | undefined {
    const old = this.read(path);
    if (old === undefined || !this.isStale(path, text, old)) return undefined;
    if (!this.isUnedited(path, old) && !hasNotice(old, source))
      return "was not written by a build, or has been edited since. Move or delete it, or build somewhere else.";
    // Some version control systems lock a file so, and a rename would replace it all the same.
    const isLocked = (lstatSync(join(this.root, path)).mode & ANY_WRITE_PERMISSION) === 0;
    return isLocked ? "is read-only. Check it out, or make it writable." : undefined;
  }

  private isUnedited(path: string, text: string): boolean {
    return this.checksums.has(checksum(text) + path.toLowerCase());
  }

  private isStale(path: string, text: string, old = this.read(path)): boolean {
    return old === undefined || (old !== text && !this.target.keeps?.(path));
  }

  /** Git may have changed the line endings, and an editor may have added a byte-order mark. */
  private read(path: string): string | undefined {
    try {
      return new TextDecoder().decode(readFileSync(join(this.root, path))).replaceAll("\r\n", "\n");
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw new Refusal(`cannot read ${join(this.root, path)}: ${describeError(error)}.`);
    }
  }

  private list(entries: readonly Entry[]): void {
    const text = writeManifest(entries, this.origin);
    if (this.read(this.manifest) !== text) this.write(this.manifest, text);
  }

  private write(path: string, text: string): void {
    const full = join(this.root, path);
    try {
      mkdirSync(dirname(full), { recursive: true });
      writeAtomically(full, Buffer.from(text));
    } catch (error) {
      throw new Refusal(`cannot write ${full}: ${describeError(error)}.`);
    }
  }

  private remove(path: string): void {
    try {
      retryOnLock(() => rmSync(join(this.root, path), { force: true }));
    } catch (error) {
      throw new Refusal(`cannot remove ${join(this.root, path)}: ${describeError(error)}.`);
    }
    try {
      for (let at = posix.dirname(path); at !== "."; at = posix.dirname(at)) rmdirSync(join(this.root, at));
    } catch {
      // The folder holds something else.
    }
  }
}
