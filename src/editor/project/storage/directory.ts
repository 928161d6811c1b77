import {
  IGNORE_EVERYTHING,
  isGraphName,
  isGraphPath,
  isSkipped,
  type ListedFile,
  RECORDS_FOLDER,
  StorageFailure,
} from "../../../formats/statewood/folder.ts";
import { bytesOf } from "../disk.ts";
import type { FileStorage, Records, StoredFile } from "./storage.ts";
import { asFailure } from "./storage.ts";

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

function unlessMissing<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => (asFailure(error).code === "missing" ? undefined : Promise.reject(error)));
}

/** In the same place as the server keeps them, so that the folder has the same ones however it is opened. */
function recordsIn(root: FileSystemDirectoryHandle): Records {
  const open = (create = false): Promise<FileSystemDirectoryHandle> =>
    root.getDirectoryHandle(RECORDS_FOLDER, { create });
  const put = async (name: string, text: string): Promise<void> => {
    const stream = await (await (await open(true)).getFileHandle(name, { create: true })).createWritable();
    await stream.write(text);
    await stream.close();
  };
  const text = async (name: string): Promise<string> =>
    (await (await (await open()).getFileHandle(name)).getFile()).text();
  return {
    async list() {
      const names: string[] = [];
      for await (const { name } of (await unlessMissing(open()))?.values() ?? []) names.push(name);
      return names;
    },
    read: async (name) => (await unlessMissing(text(name))) ?? "",
    async write(name, content) {
      await put(IGNORE_EVERYTHING.name, IGNORE_EVERYTHING.text);
      await put(name, content);
    },
    remove: (name) => unlessMissing(open().then((folder) => folder.removeEntry(name))),
  };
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
    const found = await unlessMissing(read(path));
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
    await removeEmptied(path.split("/").slice(0, -1)).catch(() => {});
  };
  /** Rejects at the first folder that still holds something. */
  const removeEmptied = async (names: readonly string[]): Promise<void> => {
    if (names.length === 0) return;
    let holder = root;
    for (const name of names.slice(0, -1)) holder = await holder.getDirectoryHandle(name);
    await holder.removeEntry(names.at(-1)!);
    await removeEmptied(names.slice(0, -1));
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
    records: recordsIn(root),
    // Half way through a move, a file is in both places.
    list: () => alone(list),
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
