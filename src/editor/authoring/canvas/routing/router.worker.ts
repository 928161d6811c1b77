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

const SLICE_MILLISECONDS = 80;
/** Each batch redraws every arrow, so a larger graph sends them less often, and no more of them. */
const ARROWS_FOR_A_SLICE = 400;
let latest = 0;

self.onmessage = async ({ data: { id, work } }: MessageEvent<RoutingJob>): Promise<void> => {
  latest = id;
  if (!work) return;
  const routes: RoutingBatch["routes"] = [];
  let started = performance.now();
  let slices = 0;
  const slicesInBatch = Math.ceil(work.diagram.wires.length / ARROWS_FOR_A_SLICE);
  for (const entry of routeMissing(work.diagram, work.known, work.view)) {
    routes.push(entry);
    if (performance.now() - started < SLICE_MILLISECONDS) continue;
    if (slices++ % slicesInBatch === 0) self.postMessage({ id, routes: routes.splice(0) } satisfies RoutingBatch);
    // Lets a newer job in.
    await new Promise((resume) => setTimeout(resume));
    if (latest !== id) return;
    started = performance.now();
  }
  self.postMessage({ id, routes, last: true } satisfies RoutingBatch);
};
