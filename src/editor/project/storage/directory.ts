import {
  isGraphName,
  isGraphPath,
  isSkipped,
  type ListedFile,
  StorageFailure,
} from "../../../formats/statewood/folder.ts";
import { bytesOf } from "../disk.ts";
import { asFailure } from "./failure.ts";
import type { FileStorage, StoredFile } from "./storage.ts";

const LEAST_PAUSE_MS = 1000;
/** A large folder is looked at less often, so that looking takes a small share of the time. */
const PAUSE_PER_SCAN = 10;

async function revisionOf(bytes: Uint8Array): Promise<string> {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource), 0, 4).join("-");
}

async function* graphsIn(
  folder: FileSystemDirectoryHandle,
  prefix = "",
): AsyncGenerator<[string, FileSystemFileHandle]> {
  for await (const handle of folder.values()) {
    if (isSkipped(handle.name)) continue;
    if (handle.kind === "directory") yield* graphsIn(handle, `${prefix}${handle.name}/`);
    else if (isGraphName(handle.name)) yield [prefix + handle.name, handle];
  }
}

/** A real folder, through the File System Access API. The browser writes a copy and swaps it in, so files stay whole. */
export function directoryStorage(root: FileSystemDirectoryHandle, id: string): FileStorage {
  const known = new Map<string, { stamp: string; revision: string }>();
  let scanTime = 0;

  const locate = async (path: string, create = false): Promise<[FileSystemDirectoryHandle, string]> => {
    if (!isGraphPath(path)) throw new StorageFailure("bad-path");
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
    return [folder, names.at(-1)!];
  };
  const read = async (path: string): Promise<StoredFile> => {
    const [folder, name] = await locate(path);
    const bytes = await bytesOf(await (await folder.getFileHandle(name)).getFile());
    return { bytes, revision: await revisionOf(bytes) };
  };
  const expect = async (path: string, expected: string | undefined): Promise<StoredFile | undefined> => {
    const found = await read(path).catch((error) =>
      asFailure(error).code === "missing" ? undefined : Promise.reject(error),
    );
    if (found?.revision !== expected) throw new StorageFailure("changed");
    return found;
  };
  const write = async (path: string, bytes: Uint8Array, expected: string | undefined): Promise<string> => {
    await expect(path, expected);
    const [folder, name] = await locate(path, true);
    try {
      const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
      await stream.write(bytes as BufferSource);
      await stream.close();
    } catch (error) {
      // A new file starts empty, and would be mistaken for someone else's.
      if (expected === undefined) await folder.removeEntry(name).catch(() => {});
      throw error;
    }
    return revisionOf(bytes);
  };
  const remove = async (path: string, expected: string): Promise<void> => {
    await expect(path, expected);
    const [folder, name] = await locate(path);
    await folder.removeEntry(name);
  };
  const list = async (): Promise<ListedFile[]> => {
    const started = performance.now();
    const files: ListedFile[] = [];
    for await (const [path, handle] of graphsIn(root)) {
      const file = await handle.getFile();
      const stamp = `${file.lastModified} ${file.size}`;
      if (known.get(path)?.stamp !== stamp) known.set(path, { stamp, revision: await revisionOf(await bytesOf(file)) });
      files.push({ path, revision: known.get(path)!.revision });
    }
    scanTime = performance.now() - started;
    return files;
  };
  const watch = (listener: () => void): void => {
    if (!document.hidden) listener();
    setTimeout(watch, Math.max(LEAST_PAUSE_MS, scanTime * PAUSE_PER_SCAN), listener);
  };
  /** No other tab can come between a check and its change. */
  const alone = async <T>(change: () => Promise<T>): Promise<T> =>
    await navigator.locks.request(`statewood.${id}`, change);
  return {
    kind: "directory",
    id,
    name: root.name,
    list,
    read,
    watch,
    write: (path, bytes, expected) => alone(() => write(path, bytes, expected)),
    remove: (path, expected) => alone(() => remove(path, expected)),
    move: (path, to, expected) =>
      alone(async () => {
        await write(to, (await expect(path, expected))!.bytes, undefined);
        await remove(path, expected);
      }),
  };
}
