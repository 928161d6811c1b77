import { get, set, update } from "idb-keyval";
import { isRecord } from "../document/records.ts";
import { preferenceStorage } from "../ui/preferences.ts";

const VERSION = 1;
const CURRENT = "statewood.current";
const RECENT = "statewood.recent";

/** A graph kept in the browser. */
export interface StoredGraph {
  version: number;
  title: string;
  fileName?: string;
  /** Whether it has changes that are in no file. */
  edited: boolean;
  storedAt: number;
  text: string;
}

export function storedGraph(keys: Omit<StoredGraph, "version" | "storedAt">): StoredGraph {
  return { version: VERSION, storedAt: Date.now(), ...keys };
}

function isStoredGraph(value: unknown): value is StoredGraph {
  return (
    isRecord(value) && value.version === VERSION && typeof value.text === "string" && typeof value.title === "string"
  );
}

/**
 * Keeps the open graph. `localStorage` comes first because it is written before a closing page is gone;
 * a graph too large for it goes to IndexedDB. Rejects if neither will take it.
 */
export async function storeCurrent(graph: StoredGraph): Promise<void> {
  try {
    localStorage.setItem(CURRENT, JSON.stringify(graph));
  } catch {
    await set(CURRENT, graph);
    localStorage.setItem(CURRENT, JSON.stringify({ version: VERSION, large: true }));
  }
}

/** The graph that was open last time; or, if that cannot be understood, whatever was stored, for the user to keep. */
export async function loadCurrent(): Promise<StoredGraph | { unreadable: string } | undefined> {
  const stored = preferenceStorage.getItem(CURRENT);
  if (stored === null) return undefined;
  try {
    const parsed = JSON.parse(stored);
    const graph: unknown = parsed.large ? await get(CURRENT) : parsed;
    return isStoredGraph(graph) ? graph : { unreadable: stored };
  } catch {
    return { unreadable: stored };
  }
}

/** Calls `listener` when another tab keeps its own graph in this one's place. */
export function onReplacedElsewhere(listener: () => void): void {
  window.addEventListener("storage", ({ key }) => key === CURRENT && listener());
}

/** Copies what could not be understood out of the way of the next save. */
export function keepUnreadable(stored: string): void {
  preferenceStorage.setItem(`${CURRENT}.unreadable`, stored);
}

export async function loadRecent(): Promise<StoredGraph[]> {
  try {
    const list: unknown = await get(RECENT);
    return Array.isArray(list) ? list.filter(isStoredGraph) : [];
  } catch {
    return [];
  }
}

/** Puts a graph first among the recent ones. These are work that is in no file, so none is ever dropped unasked. */
export function storeRecent(graph: StoredGraph): Promise<StoredGraph[]> {
  return changeRecent((list) => [graph, ...list.filter((other) => other.text !== graph.text)]);
}

export function forgetRecent(graph: StoredGraph): Promise<StoredGraph[]> {
  return changeRecent((list) => list.filter((other) => other.text !== graph.text));
}

async function changeRecent(change: (list: StoredGraph[]) => StoredGraph[]): Promise<StoredGraph[]> {
  await update<StoredGraph[]>(RECENT, (list) => change(Array.isArray(list) ? list : []));
  return loadRecent();
}
