import type { Rect } from "../geometry/rect.ts";
import { reuseRoutes } from "./reuse.ts";
import { roughRoute } from "./route-wire.ts";
import { routeMissing } from "./router.ts";
import type { RoutingBatch, RoutingJob } from "./router.worker.ts";
import type { Diagram, Route, Routes } from "./types.ts";

/** Up to this many arrows, every change routes them all, so that one file always gives one picture. */
const FEW_ARROWS = 60;
const EDIT_MILLISECONDS = 40;
const DRAG_MILLISECONDS = 12;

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
    const few = diagram.wires.length <= FEW_ARROWS;
    const reusable = reuseRoutes(this.diagram, this.routes, diagram);
    if (!this.busy && reusable.size === diagram.wires.length && sameBoxes(this.diagram, diagram))
      return this.adopt(diagram, reusable);
    const known = few ? new Map<string, Route>() : reusable;
    routeFor(EDIT_MILLISECONDS, diagram, known, few ? undefined : view);
    const shown = new Map([...reusable, ...known]);
    fillRoughly(diagram, shown, this.routes);
    this.adopt(diagram, shown);
    if (known.size < diagram.wires.length)
      this.delegate({ diagram: plain(diagram), known, view: few ? undefined : view });
    return shown;
  }

  /** The routes for a moment in a drag. Only the arrows that it touches change, and nothing is remembered. */
  preview(diagram: Diagram): Routes {
    const known = reuseRoutes(this.diagram, this.routes, diagram);
    routeFor(DRAG_MILLISECONDS, diagram, known);
    fillRoughly(diagram, known, this.routes);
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

function routeFor(milliseconds: number, diagram: Diagram, known: Map<string, Route>, view?: Rect): void {
  const deadline = performance.now() + milliseconds;
  for (const [key, route] of routeMissing(diagram, known, view)) {
    known.set(key, route);
    if (performance.now() > deadline) return;
  }
}

/** An arrow that was on show must not blink out while it waits for its route. */
function fillRoughly({ boxes, wires }: Diagram, routes: Map<string, Route>, onShow: Routes): void {
  for (const { key, from, to, label } of wires) {
    if (routes.has(key) || (!onShow.has(key) && wires.length > FEW_ARROWS)) continue;
    routes.set(key, roughRoute(boxes.get(from)!, boxes.get(to)!, label));
  }
}

function sameBoxes(before: Diagram, after: Diagram): boolean {
  if (before.boxes.size !== after.boxes.size || before.wires.length !== after.wires.length) return false;
  return [...after.boxes.values()].every((box) => {
    const old = before.boxes.get(box.key);
    return old?.x === box.x && old.y === box.y && old.width === box.width && old.height === box.height;
  });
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
