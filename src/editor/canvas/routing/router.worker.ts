import type { Rect } from "../geometry/rect.ts";
import { routeMissing } from "./router.ts";
import type { Diagram, Route, Routes } from "./types.ts";

export interface RoutingJob {
  id: number;
  /** Absent to cancel the job in hand. */
  work?: { diagram: Diagram; known: Routes; view?: Rect };
}

export interface RoutingBatch {
  id: number;
  routes: [string, Route][];
  last?: boolean;
}

const BATCH_MILLISECONDS = 80;
let latest = 0;

self.onmessage = async ({ data: { id, work } }: MessageEvent<RoutingJob>): Promise<void> => {
  latest = id;
  if (!work) return;
  let routes: RoutingBatch["routes"] = [];
  let started = performance.now();
  for (const entry of routeMissing(work.diagram, work.known, work.view)) {
    routes.push(entry);
    if (performance.now() - started < BATCH_MILLISECONDS) continue;
    self.postMessage({ id, routes } satisfies RoutingBatch);
    // Lets a newer job in.
    await new Promise((resume) => setTimeout(resume));
    if (latest !== id) return;
    routes = [];
    started = performance.now();
  }
  self.postMessage({ id, routes, last: true } satisfies RoutingBatch);
};
