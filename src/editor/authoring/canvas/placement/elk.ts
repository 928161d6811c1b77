import type { ELK } from "elkjs/lib/elk-api.js";
import workerUrl from "elkjs/lib/elk-worker.min.js?url";
import type { RunElk } from "./cluster.ts";

let started: Promise<{ elk: ELK; failure: Promise<never> }> | undefined;

async function start(): Promise<{ elk: ELK; failure: Promise<never> }> {
  const { default: Elk } = await import("elkjs/lib/elk-api.js");
  const worker = new Worker(workerUrl);
  // ELK never hears of a worker that fails to load, and would wait for ever.
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener("error", (event) => {
      started = undefined;
      reject(new Error(event.message));
    });
  });
  return { elk: new Elk({ workerFactory: () => worker, algorithms: ["layered"] }), failure };
}

/** ELK is over a megabyte, so it is fetched only when a graph needs it, and runs in a worker. */
export const runElk: RunElk = async (graph) => {
  started ??= start();
  const { elk, failure } = await started;
  return Promise.race([elk.layout(graph), failure]);
};
