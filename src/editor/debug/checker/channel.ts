import { writtenLinks } from "../../../compiler/graph/links.ts";
import { walkNodes } from "../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import { toFile } from "../../../edits/set-aside.ts";
import { useDocument, useVariant } from "../../project/document/store.ts";
import { useWorkspace } from "../../project/workspace.ts";
import type { CheckerOutcome, CheckerRequest, CheckerTask } from "./checker.worker.ts";

interface CheckerListeners<Name extends CheckerTask> extends Pick<CheckerRequest, "node" | "finding"> {
  onDone(outcome: CheckerOutcome<Name>): void;
  onProgress?(share: number): void;
}

/** Whether another file of the folder links to the open one. */
function isLinked(): boolean {
  const { files, path } = useWorkspace.getState();
  return [...files].some(
    ([from, { graph }]) =>
      graph &&
      [...walkNodes(graph.root)].some(({ node }) =>
        writtenLinks(node).some((link) => resolveLink(from, link) === path),
      ),
  );
}

/** A worker that does one task at a time on the open file. Starting another gives up the last. */
export class Channel {
  #worker: Worker | undefined;
  #isBusy = false;

  start<Name extends CheckerTask>(task: Name, { node, finding, onDone, onProgress }: CheckerListeners<Name>): void {
    this.cancel();
    this.#worker ??= new Worker(new URL("./checker.worker.ts", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<IteratorResult<number, CheckerOutcome<Name>>>): void => {
      this.#isBusy = !data.done;
      if (data.done) onDone(data.value);
      else onProgress?.(data.value);
    };
    this.#isBusy = true;
    const file = { ...toFile(useDocument.getState().file), layout: undefined };
    this.#worker.postMessage({ task, file, node, finding, variant: useVariant.getState().name, isLinked: isLinked() });
  }

  cancel(): void {
    if (!this.#isBusy) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isBusy = false;
  }
}
