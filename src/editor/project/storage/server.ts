import {
  FOLDER_HEADER,
  REVISION_HEADER,
  SERVER_META,
  type ServedFolder,
  StorageFailure,
} from "../../../formats/statewood/folder.ts";
import type { FileStorage } from "./storage.ts";

const TIMEOUT_MS = 15_000;
const RECONNECT_MS = 1000;

function watch(listener: () => void): void {
  // A socket, since a browser allows only six open requests to one server across all its tabs.
  const socket = new WebSocket(new URL("api/changes", location.href).href.replace(/^http/, "ws"));
  socket.onopen = listener;
  socket.onmessage = listener;
  socket.onclose = () => {
    listener();
    setTimeout(watch, RECONNECT_MS, listener);
  };
}

/** The folder of `statewood edit`, if that is what served this page. */
export function serverStorage(): FileStorage | undefined {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${SERVER_META}"]`);
  if (!meta) return undefined;
  const folder: ServedFolder = JSON.parse(decodeURIComponent(meta.content));

  const ask = async (method: string, route: string, query: Record<string, string> = {}, body?: Uint8Array) => {
    try {
      const response = await fetch(`api/${route}?${new URLSearchParams(query)}`, {
        method,
        body: body as BodyInit | undefined,
        headers: { [FOLDER_HEADER]: folder.id },
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (!response.ok) {
        const { code, detail } = await response.json();
        throw new StorageFailure(code ?? "offline", detail);
      }
      const bytes = new Uint8Array(await response.arrayBuffer());
      return { bytes, revision: response.headers.get(REVISION_HEADER) ?? "" };
    } catch (error) {
      throw error instanceof StorageFailure ? error : new StorageFailure("offline");
    }
  };
  const askText = async (route: string, query?: Record<string, string>): Promise<string> =>
    new TextDecoder().decode((await ask("GET", route, query)).bytes);
  return {
    kind: "server",
    ...folder,
    records: {
      list: async () => JSON.parse(await askText("records")),
      read: (name) => askText("record", { name }),
      write: async (name, text) => void (await ask("PUT", "record", { name }, new TextEncoder().encode(text))),
      remove: async (name) => void (await ask("DELETE", "record", { name })),
    },
    list: async () => JSON.parse(await askText("files")),
    read: (path) => ask("GET", "file", { path }),
    readCommitted: async (path) => (await ask("GET", "committed", { path })).bytes,
    write: async (path, bytes, revision = "") => (await ask("PUT", "file", { path, revision }, bytes)).revision,
    remove: async (path, revision) => void (await ask("DELETE", "file", { path, revision })),
    move: async (path, to, revision) => void (await ask("POST", "move", { path, to, revision })),
    watch,
  };
}
