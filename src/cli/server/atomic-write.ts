import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { threadId } from "node:worker_threads";
import { errorCode } from "../output.ts";

const TEMPORARY = /^\.statewood-(\d+)(?:-\d+)?\.tmp$/;

function copyPermissions(from: string, descriptor: number): void {
  const old = statSync(from, { throwIfNoEntry: false });
  if (!old) return;
  for (const copy of [() => fchownSync(descriptor, old.uid, old.gid), () => fchmodSync(descriptor, old.mode)]) {
    try {
      copy();
    } catch {
      // Only an administrator may give a file away, and some disks have no permissions at all.
    }
  }
}

/**
 * Replaces a file so that, whenever the process or the power stops, it holds all of the old bytes or all of the new.
 * `confirm` runs at the last moment, and throws to leave the file as it is.
 */
export function writeAtomically(path: string, bytes: Uint8Array, confirm: () => void = () => {}): void {
  const temporary = join(dirname(path), `.statewood-${process.pid}${threadId ? `-${threadId}` : ""}.tmp`);
  rmSync(temporary, { force: true });
  const descriptor = openSync(temporary, "wx");
  try {
    try {
      copyPermissions(path, descriptor);
      writeFileSync(descriptor, bytes);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    retryOnLock(() => {
      confirm();
      renameSync(temporary, path);
    });
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Whether a file is the half-written one of a process that was killed. */
export function isAbandoned(name: string): boolean {
  const owner = TEMPORARY.exec(name)?.[1];
  if (owner === undefined) return false;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number(owner), 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

const HELD_OPEN = ["EPERM", "EACCES", "EBUSY"];
const PAUSES_MS = [10, 20, 40, 80, 150, 300, 400];

/**
 * Windows refuses to replace, move or delete a file that another program has open, and virus scanners and indexers open
 * each file briefly after it changes. So there, `change` is tried for a second. The wait blocks, which keeps writes in order.
 */
export function retryOnLock(change: () => void): void {
  for (const pause of process.platform === "win32" ? PAUSES_MS : []) {
    try {
      change();
      return;
    } catch (error) {
      if (!HELD_OPEN.includes(errorCode(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  change();
}
