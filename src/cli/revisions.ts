import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { readBytes } from "./disk.ts";

/** Disks keep coarse times, so a file this young may change again and look the same. */
const SETTLING_MS = 2500;

export function hash(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

/** The hashes of files' contents, which it reads again only if they may have changed. */
export class Revisions {
  private readonly known = new Map<string, { stamp: string; revision: string }>();

  /** Throws if the file cannot be read. */
  of(path: string, read = (): Uint8Array => readBytes(path)): string {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    const stamp = [ino, size, mtimeMs, ctimeMs].join();
    const known = this.known.get(path);
    if (known?.stamp === stamp) return known.revision;
    const revision = hash(read());
    if (Date.now() - ctimeMs > SETTLING_MS) this.known.set(path, { stamp, revision });
    return revision;
  }
}
