// What the editor and every place that keeps its files agree on.

export const GRAPH_SUFFIX = ".statewood.json";

/** The server puts a `<meta>` of this name in the page, so that a static site need not ask whether there is one. */
export const SERVER_META = "statewood-server";
/** Names the folder that a request is meant for, since another folder may since have taken the port. */
export const FOLDER_HEADER = "statewood-folder";
export const REVISION_HEADER = "statewood-revision";

/** Where a folder keeps deleted files and unsaved edits, and the file that keeps those out of version control. */
export const RECORDS_FOLDER = ".statewood";
export const IGNORE_EVERYTHING = { name: ".gitignore", text: "*\n" } as const;

export interface ServedFolder {
  id: string;
  name: string;
  /** The file that the command line named. */
  start?: string;
  /** The encoding that the command line named, for the files that are not UTF-8. */
  encoding?: string;
}

/** A revision changes whenever the file's content does. */
export interface ListedFile {
  path: string;
  revision: string;
}

export type FailureCode =
  "changed" | "missing" | "read-only" | "full" | "too-large" | "bad-path" | "offline" | "other-folder" | "other";

/** Why a file could not be read or changed. `changed` means that it is not at the revision that was expected. */
export class StorageFailure extends Error {
  readonly code: FailureCode;

  constructor(code: FailureCode, detail = "") {
    super(detail);
    this.code = code;
  }
}

export function isGraphName(name: string): boolean {
  return name.toLowerCase().endsWith(GRAPH_SUFFIX);
}

/** Whether a file or folder of this name is left out of every search for graphs. */
export function isSkipped(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

/** Whether a path, written with `/`, names a graph file in or below the folder. */
export function isGraphPath(path: string): boolean {
  return isGraphName(path) && !/[\\\0]/.test(path) && path.split("/").every((name) => name !== "" && !isSkipped(name));
}

const UNPORTABLE = /[<>:"|?*\p{Cc}]|[ .]\/|(^|\/)(con|prn|aux|nul|com\d|lpt\d)[./]/iu;

/** Whether every system that a team may use allows a graph file at this path. */
export function isPortable(path: string): boolean {
  return isGraphPath(path) && !UNPORTABLE.test(path);
}
