// The session of this page, which runs the open document.

import { hasVariants, sameChoice } from "../../../analysis/editing/variants.ts";
import { toFile } from "../../../edits/set-aside.ts";
import { differsOnlyInLayout } from "../../project/document/behaviour.ts";
import { setProblems, useProblems } from "../../project/document/problems.ts";
import { chooseVariant, useDocument, useVariant } from "../../project/document/store.ts";
import { project } from "../../project/workspace.ts";
import { Delay } from "../../ui/delay.ts";
import { showTab } from "../../ui/panels.ts";
import { startClock, usePlayback } from "../../ui/playback.ts";
import { RunSession } from "./session.ts";

/** A graph that takes longer than this to check waits for a pause in the typing. */
const QUICK_CHECK_MS = 15;
const PAUSE_MS = 200;

const pause = new Delay();
let lastCost = 0;
let lastOpened: number | undefined;

export const session: RunSession = new RunSession({
  playback: usePlayback,
  openFile: () => ({ files: project.state.files, path: project.state.path, scene: useDocument.getState().file.scene }),
  flushEdit: () => pause.isWaiting && loadDocument(false),
  showProblems: setProblems,
  showVariant: chooseVariant,
  showTimeline: () => showTab("timeline"),
});

export const useSession = session.store;
export const useRun = session.display.store;

function loadDocument(afresh: boolean): void {
  pause.cancel();
  const started = performance.now();
  const { file, opened } = useDocument.getState();
  const reason = opened !== lastOpened ? "file" : afresh ? "variant" : "edit";
  lastOpened = opened;
  session.load(toFile(file), useVariant.getState().name, reason);
  lastCost = performance.now() - started;
}

export function startSession(): void {
  useVariant.subscribe((now, before) => {
    const { good } = session.loader;
    // A variant that follows the displayed run has been loaded already.
    if (now.name !== before.name && !(good && sameChoice(good.edition.variant, now.name))) loadDocument(true);
  });
  useDocument.subscribe(({ file, opened }, before) => {
    const isAnotherFile = opened !== before.opened;
    if (file === before.file && !isAnotherFile) return;
    const { name } = useVariant.getState();
    if (name !== undefined && (isAnotherFile || !hasVariants(file, name))) chooseVariant(undefined);
    else if (isAnotherFile) loadDocument(true);
    else if (
      differsOnlyInLayout(file, before.file) &&
      !useProblems.getState().all.some(({ place }) => place.path[0] === "layout")
    )
      return;
    else if (lastCost < QUICK_CHECK_MS) loadDocument(false);
    else pause.start(PAUSE_MS + lastCost, () => loadDocument(false));
  });
  loadDocument(true);
  startClock((ticks) => session.advance(ticks));
}
