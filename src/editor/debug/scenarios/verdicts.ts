// Plays the scenarios again after each change, in a worker, so that typing never waits for them.
import { create } from "zustand";
import { toFile } from "../../../edits/set-aside.ts";
import { differsOnlyInLayout } from "../../project/document/behaviour.ts";
import { useDocument } from "../../project/document/store.ts";
import { Delay } from "../../ui/delay.ts";
import type { Verdicts } from "./verdicts.worker.ts";

const NONE: Verdicts = { verdicts: [], totals: { counts: new Map(), seconds: new Map() } };
const PAUSE_MS = 250;

/** While `stale`, these are for an earlier version of the file. */
export const useVerdicts = create<Verdicts & { stale: boolean }>(() => ({ ...NONE, stale: false }));

let worker: Worker | undefined;
let isBusy = false;
const pause = new Delay();

function playAll(): void {
  worker ??= new Worker(new URL("./verdicts.worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Verdicts>): void => {
    isBusy = false;
    useVerdicts.setState({ ...data, stale: false });
  };
  isBusy = true;
  worker.postMessage({ ...toFile(useDocument.getState().file), layout: undefined });
}

export function keepVerdicts(): void {
  useDocument.subscribe(({ file, opened }, before) => {
    if (opened === before.opened && (file === before.file || differsOnlyInLayout(file, before.file))) return;
    pause.cancel();
    if (isBusy) {
      worker?.terminate();
      worker = undefined;
      isBusy = false;
    }
    const count = file.scenarios?.length ?? 0;
    // Verdicts go by position, so they are of no use once the list has shifted.
    const hasShifted = opened !== before.opened || count < (before.file.scenarios?.length ?? 0);
    useVerdicts.setState({ ...(hasShifted && NONE), stale: count > 0 });
    if (count > 0) pause.start(PAUSE_MS, playAll);
  });
}
