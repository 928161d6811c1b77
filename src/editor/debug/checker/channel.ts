import { walkNodes } from "../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import { toFile } from "../../../edits/set-aside.ts";
import { useDocument } from "../../project/document/store.ts";
import { useVariant } from "../../project/document/variant.ts";
import { useWorkspace } from "../../project/workspace.ts";
import type { Outcome, Request, Task } from "./checker.worker.ts";

interface Listeners<Name extends Task> extends Pick<Request, "node" | "finding"> {
  onDone(outcome: Outcome<Name>): void;
  onProgress?(share: number): void;
}

/** Whether another file of the folder links to the open one. */
function isLinked(): boolean {
  const { files, path } = useWorkspace.getState();
  return [...files].some(
    ([from, { graph }]) =>
      graph &&
      [...walkNodes(graph.root)].some(
        ({ node }) => typeof node.link === "string" && resolveLink(from, node.link) === path,
      ),
  );
}

/** A worker that does one task at a time on the open file. Starting another gives up the last. */
export class Channel {
  #worker: Worker | undefined;
  #isBusy = false;

  start<Name extends Task>(task: Name, { node, finding, onDone, onProgress }: Listeners<Name>): void {
    this.cancel();
    this.#worker ??= new Worker(new URL("./checker.worker.ts", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<IteratorResult<number, Outcome<Name>>>): void => {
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
