import type { Graph } from "../../../compiler/graph/types.ts";
import { toFile } from "../../../edits/set-aside.ts";
import { differsOnlyInLayout } from "../../project/document/behaviour.ts";
import { useProblems } from "../../project/document/problems.ts";
import { useDocument } from "../../project/document/store.ts";
import { chooseVariant, useVariant } from "../../project/document/variant.ts";
import { Delay } from "../../ui/delay.ts";
import { lastGood } from "./last-good.ts";

/** What is new: another file, a variant that the user has picked, or an edit. */
export type News = "file" | "variant" | "edit";

type Check = (file: Graph, variant: string | undefined, news: News) => void;

/** A graph that takes longer than this to check waits for a pause in the typing. */
const QUICK_CHECK_MS = 15;
const PAUSE_MS = 200;

/**
 * Calls `check` now, and whenever there is something new to check and run.
 * Returns a function that checks at once an edit that is waiting for a pause.
 */
export function followDocument(check: Check): () => void {
  let lastCost = 0;
  let lastOpened: number | undefined;
  const pause = new Delay();
  const run = (afresh: boolean): void => {
    pause.cancel();
    const started = performance.now();
    const { file, opened } = useDocument.getState();
    const news = opened !== lastOpened ? "file" : afresh ? "variant" : "edit";
    lastOpened = opened;
    check(toFile(file), useVariant.getState().name, news);
    lastCost = performance.now() - started;
  };
  useVariant.subscribe((now, before) => {
    const good = lastGood();
    // A variant that follows the run on show has been loaded already.
    if (now.name !== before.name && !(good && good.edition.variant === now.name)) run(true);
  });
  useDocument.subscribe(({ file, opened }, before) => {
    const isAnotherFile = opened !== before.opened;
    if (file === before.file && !isAnotherFile) return;
    const { name } = useVariant.getState();
    if (name !== undefined && (isAnotherFile || !Object.hasOwn(file.variants ?? {}, name))) chooseVariant(undefined);
    else if (isAnotherFile) run(true);
    else if (
      differsOnlyInLayout(file, before.file) &&
      !useProblems.getState().all.some(({ place }) => place.path[0] === "layout")
    )
      return;
    else if (lastCost < QUICK_CHECK_MS) run(false);
    else pause.start(PAUSE_MS + lastCost, () => run(false));
  });
  run(true);
  return () => {
    if (pause.isWaiting) run(false);
  };
}
