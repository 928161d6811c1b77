// Remembers each tuning sheet as it was last exported or imported. CSV has no room for a seal, and without one a sheet
// that someone has edited cannot be told from one whose graphs have changed.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { identity, isFile, readBytes } from "./disk.ts";

const hashOf = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

function recordOf(path: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "statewood", "sheets", hashOf(identity(path)));
}

export function rememberSheet(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(recordOf(path)), { recursive: true });
    writeFileSync(recordOf(path), hashOf(content));
  } catch {
    // A sheet that is not remembered counts as edited, which loses nothing.
  }
}

/** Whether all that the sheet holds has been in its graphs. */
export function isKnownSheet(path: string): boolean {
  return isFile(recordOf(path)) && readFileSync(recordOf(path), "utf8") === hashOf(readBytes(path));
}
