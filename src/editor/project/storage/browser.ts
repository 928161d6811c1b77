import { createStore, del, entries, get, keys, promisifyRequest, set } from "idb-keyval";
import { StorageFailure } from "../../../formats/statewood/folder.ts";
import { t } from "../../text/text.ts";
import type { FileStorage, StoredFile } from "./storage.ts";

const VERSION = 1;
const NAME = "statewood.files";

interface FileRecord extends StoredFile {
  version: number;
}

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function checked(record: FileRecord | undefined): FileRecord {
  if (!record) throw new StorageFailure("missing");
  if (record.version !== VERSION) throw new StorageFailure("other", t("storage.newer"));
  return record;
}

/** Graphs in this browser's IndexedDB, which all its tabs share. */
export function browserStorage(): FileStorage {
  const store = createStore(NAME, "files");
  const records = createStore("statewood.records", "records");
  const tabs = new BroadcastChannel(NAME);

  /** The check and the change are one transaction, so no other tab can come between them. */
  const change = async (
    expected: readonly (readonly [path: string, revision: string | undefined])[],
    apply: (files: IDBObjectStore, found: FileRecord | undefined) => void,
  ): Promise<void> => {
    await store("readwrite", async (files) => {
      const found = await Promise.all(
        expected.map(([path]) => promisifyRequest<FileRecord | undefined>(files.get(path))),
      );
      if (found.some((record, index) => (record && checked(record).revision) !== expected[index]![1])) {
        throw new StorageFailure("changed");
      }
      apply(files, found[0]);
      return promisifyRequest(files.transaction);
    });
    tabs.postMessage("changed");
  };
  return {
    kind: "browser",
    id: "browser",
    records: {
      list: () => keys<string>(records),
      read: async (name) => (await get<string>(name, records)) ?? "",
      write: (name, text) => set(name, text, records),
      remove: (name) => del(name, records),
    },
    list: async () => (await entries<string, FileRecord>(store)).map(([path, { revision }]) => ({ path, revision })),
    read: async (path) => checked(await get(path, store)),
    async write(path, bytes, expected) {
      const record: FileRecord = { version: VERSION, revision: randomId(), bytes };
      await change([[path, expected]], (files) => files.put(record, path));
      return record.revision;
    },
    remove: (path, expected) => change([[path, expected]], (files) => files.delete(path)),
    move: (path, to, expected) =>
      change(
        [
          [path, expected],
          [to, undefined],
        ],
        (files, record) => {
          files.put(record, to);
          files.delete(path);
        },
      ),
    watch: (listener) => tabs.addEventListener("message", listener),
  };
}
