// Checks the whole folder in a worker after each edit, since a change to one file can break those that use it.
import { create } from "zustand";
import { toFile } from "../../edits/set-aside.ts";
import { Delay } from "../ui/delay.ts";
import type { FolderErrors } from "./folder/checks.ts";
import type { Files } from "./folder/file.ts";
import { project } from "./workspace.ts";

const PAUSE_MS = 500;

export const useFolderErrors = create<{ errors: FolderErrors }>(() => ({ errors: new Map() }));

const pause = new Delay();
let worker: Worker | undefined;
let sent: Files = new Map();
let isBusy = false;

function checkSoon(): void {
  pause.start(PAUSE_MS, check);
}

function check(): void {
  const { files } = project.state;
  // The problems of a file that is alone are all in the Problems tab.
  if (isBusy || (!worker && files.size < 2)) return;
  const graphAt = (path: string) => files.get(path)?.graph;
  const changed = [...new Set([...sent.keys(), ...files.keys()])].filter(
    (path) => graphAt(path) !== sent.get(path)?.graph,
  );
  sent = files;
  if (changed.length === 0) return;
  worker ??= new Worker(new URL("./folder/checks.worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data: errors }: MessageEvent<FolderErrors>): void => {
    isBusy = false;
    useFolderErrors.setState({ errors });
    checkSoon();
  };
  isBusy = true;
  worker.postMessage(
    new Map(changed.map((path) => [path, graphAt(path) && toFile({ ...graphAt(path)!, layout: undefined })])),
  );
}

export function keepFolderErrors(): void {
  project.store.subscribe(({ files }, before) => {
    if (files !== before.files) checkSoon();
  });
}
