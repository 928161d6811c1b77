import { createJSONStorage, type PersistOptions } from "zustand/middleware";

/** The browser's storage for what is pleasant to keep and harmless to lose. It never throws. */
const preferenceStorage = {
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): void {
    try {
      localStorage.setItem(key, value);
    } catch {
      // Storage is full or blocked: the preference lasts until the page closes.
    }
  },
  removeItem(key: string): void {
    preferenceStorage.setItem(key, "null");
  },
};

/** Options for zustand's `persist` that remember a store between visits. */
export function remembered<T>(name: string): PersistOptions<T> {
  return { name: `statewood.${name}`, version: 1, storage: createJSONStorage(() => preferenceStorage) };
}

/** What a store of that name remembered, for one that has taken its place. */
export function readPreference<T>(name: string): Partial<T> {
  try {
    return JSON.parse(localStorage.getItem(`statewood.${name}`) ?? "{}").state ?? {};
  } catch {
    return {};
  }
}
