import { overlaps, type Rect } from "../geometry/rect.ts";
import { bestRoutes, HANDFUL } from "./best.ts";
import { reuseRoutes } from "./reuse.ts";
import { roughRoute } from "./route-wire.ts";
import { routeMissing } from "./router.ts";
import type { RoutingBatch, RoutingJob } from "./router.worker.ts";
import type { Diagram, Obstacle, Route, Routes } from "./types.ts";
import { reachOf } from "./types.ts";

/** Up to this many arrows, each has a stand-in from the start. */
const FEW_ARROWS = 60;
/** With more in sight, arrows are too small to follow, and wait for the drop. */
const MOST_BOXES_IN_A_DRAG = 400;
const EDIT_MILLISECONDS = 20;
const DRAG_MILLISECONDS = 6;

/** Keeps routes up to date without blocking: it routes for a moment, and leaves the rest to a worker. */
export class RouteScheduler {
  private diagram: Diagram = { boxes: new Map(), wires: [] };
  private routes: Routes = new Map();
  private worker: Worker | undefined;
  private job = 0;
  /** Whether the worker has routes yet to send. */
  busy = false;

  constructor(private readonly onProgress: (routes: Routes) => void) {}

  /** The routes for a changed diagram, as far as they can be had at once. */
  settle(diagram: Diagram, view?: Rect): Routes {
    const known = reuseRoutes(this.diagram, this.routes, diagram);
    if (known.size === diagram.wires.length) return this.adopt(diagram, known);
    if (diagram.wires.length <= HANDFUL) return this.adopt(diagram, bestRoutes(diagram, known));
    routeFor(EDIT_MILLISECONDS, diagram, known, view);
    const shown = new Map(known);
    fillRoughly(diagram, shown, this.routes);
    this.adopt(diagram, shown);
    if (known.size < diagram.wires.length) this.delegate({ diagram: plain(diagram), known, view });
    return shown;
  }

  /** The routes for a moment in a drag. Only arrows that it touches, within `view`, change; nothing is remembered. */
  preview(diagram: Diagram, view: Rect): Routes {
    const near = partOf(diagram, this.routes, view);
    if (near.boxes.size > MOST_BOXES_IN_A_DRAG) return this.routes;
    const known = reuseRoutes(
      { ...this.diagram, wires: this.diagram.wires === diagram.wires ? near.wires : this.diagram.wires },
      this.routes,
      near,
    );
    routeFor(DRAG_MILLISECONDS, near, known);
    fillRoughly(near, known, this.routes);
    return known;
  }

  /** Forgets every route, and stops the worker's job. */
  clear(): void {
    this.adopt({ boxes: new Map(), wires: [] }, new Map());
  }

  private adopt(diagram: Diagram, routes: Routes): Routes {
    this.worker?.postMessage({ id: ++this.job } satisfies RoutingJob);
    this.busy = false;
    this.diagram = diagram;
    this.routes = routes;
    return routes;
  }

  private delegate(work: RoutingJob["work"]): void {
    this.busy = true;
    this.worker ??= new Worker(new URL("./router.worker.ts", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<RoutingBatch>): void => {
      if (data.id !== this.job) return;
      this.routes = new Map([...this.routes, ...data.routes]);
      this.busy = !data.last;
      this.onProgress(this.routes);
    };
    this.worker.postMessage({ id: ++this.job, work } satisfies RoutingJob);
  }
}

/** The arrows that touch an area, with the boxes that their routing needs. */
function partOf(diagram: Diagram, routes: Routes, area: Rect): Diagram {
  const inSight = new Set<string>();
  for (const box of diagram.boxes.values()) if (overlaps(box, area)) inSight.add(box.key);
  const wires = diagram.wires.filter(({ key, from, to }) => {
    const route = routes.get(key);
    return inSight.has(from) || inSight.has(to) || (route && overlaps(reachOf(route), area));
  });
  const boxes = new Map<string, Obstacle>();
  const include = (key: string | undefined): void => {
    const box = key === undefined || boxes.has(key) ? undefined : diagram.boxes.get(key);
    if (!box) return;
    boxes.set(box.key, box);
    include(box.frame);
  };
  for (const key of [...inSight, ...wires.flatMap(({ from, to }) => [from, to])]) include(key);
  return { boxes, wires };
}

function routeFor(milliseconds: number, diagram: Diagram, known: Map<string, Route>, view?: Rect): void {
  const deadline = performance.now() + milliseconds;
  for (const [key, route] of routeMissing(diagram, known, view)) {
    known.set(key, route);
    if (performance.now() > deadline) return;
  }
}

/** An arrow that was displayed must not blink out while it waits for its route. */
function fillRoughly({ boxes, wires }: Diagram, routes: Map<string, Route>, onShow: Routes): void {
  for (const { key, from, to, label } of wires) {
    if (routes.has(key) || (!onShow.has(key) && wires.length > FEW_ARROWS)) continue;
    routes.set(key, roughRoute(boxes.get(from)!, boxes.get(to)!, label));
  }
}

/** Strips what the worker does not need, which is most of what a scene holds. */
function plain({ boxes, wires }: Diagram): Diagram {
  return {
    boxes: new Map(
      [...boxes.values()].map(({ key, frame, x, y, width, height, head }) => [
        key,
        { key, frame, x, y, width, height, head },
      ]),
    ),
    wires: wires.map(({ key, from, to, label, pin, row, lane }) => {
      return { key, from, to, pin, row, lane, label: label && { width: label.width, height: label.height } };
    }),
  };
}
