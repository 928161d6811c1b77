import type { ElkNode, LayoutOptions } from "elkjs/lib/elk-api.js";
import { manhattan, type Size, snap, snapUp } from "../geometry/rect.ts";
import { bulk, type Packed, pack } from "./pack.ts";

export type RunElk = (graph: ElkNode) => Promise<ElkNode>;

/** Siblings that arrows join, directly or not. Links are between indices of `sizes`. */
export interface Cluster {
  sizes: Size[];
  links: { from: number; to: number; label?: Size }[];
}

/** Past this, layering takes many seconds and is no easier to read than a grid. */
const MOST_LINKS = 250;
const HUB_LINKS = 8;
const ROOMY = 480;
const GRID_GAP = { x: 200, y: 120 };

const OPTIONS: LayoutOptions = {
  "elk.algorithm": "layered",
  "elk.padding": "[top=0,left=0,bottom=0,right=0]",
  "elk.spacing.nodeNode": "40",
  "elk.spacing.edgeNode": "20",
  "elk.spacing.edgeEdge": "20",
  "elk.spacing.edgeLabel": "4",
  "elk.layered.spacing.nodeNodeBetweenLayers": "30",
  "elk.layered.spacing.edgeNodeBetweenLayers": "10",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "10",
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
  "elk.layered.considerModelOrder.strategy": "NODES_AND_EDGES",
};

const ACROSS: LayoutOptions = { "elk.direction": "RIGHT" };
const DOWN: LayoutOptions = {
  "elk.direction": "DOWN",
  "elk.layered.spacing.nodeNodeBetweenLayers": "36",
  "elk.spacing.nodeNode": "60",
};

async function layered({ sizes, links }: Cluster, options: LayoutOptions, runElk: RunElk): Promise<Packed> {
  const laidOut = await runElk({
    id: "cluster",
    layoutOptions: { ...OPTIONS, ...options },
    children: sizes.map(({ width, height }, index) => ({ id: `n${index}`, width, height })),
    edges: links.map(({ from, to, label }, index) => ({
      id: `e${index}`,
      sources: [`n${from}`],
      targets: [`n${to}`],
      labels: label && [
        { text: "-", width: label.width, height: label.height, layoutOptions: { "elk.edgeLabels.inline": "true" } },
      ],
    })),
  });
  return {
    positions: laidOut.children!.map(({ x = 0, y = 0 }) => ({ x: snap(x), y: snap(y) })),
    width: snapUp(laidOut.width ?? 0),
    height: snapUp(laidOut.height ?? 0),
  };
}

/** Places a cluster in rows: in the order of the file or, if that makes arrows shorter, each state soon after one that leads to it. */
function inGrid({ sizes, links }: Cluster): Packed {
  const neighbours = sizes.map((): number[] => []);
  for (const { from, to } of links) {
    neighbours[from]!.push(to);
    neighbours[to]!.push(from);
  }
  const order = new Set([0]);
  for (const index of order) for (const next of neighbours[index]!) order.add(next);
  const widest = links.reduce((width, { label }) => Math.max(width, (label?.width ?? 0) + 50), 80);
  const gap = { ...GRID_GAP, x: Math.min(GRID_GAP.x, snapUp(widest)) };
  const inOrder = (indices: number[]): Packed => {
    const packed = pack(
      indices.map((index) => sizes[index]!),
      gap,
    );
    const positions = packed.positions.slice();
    for (const [place, index] of indices.entries()) positions[index] = packed.positions[place]!;
    return { ...packed, positions };
  };
  const length = ({ positions }: Packed): number =>
    links.reduce((sum, { from, to }) => sum + manhattan(positions[from]!, positions[to]!), 0);
  const [asWritten, asLinked] = [inOrder([...sizes.keys()]), inOrder([...order])];
  return length(asLinked) < length(asWritten) ? asLinked : asWritten;
}

/** Lays a cluster out across and down, and keeps what fits the screen better. A long strip is folded into rows. */
export async function placeCluster(cluster: Cluster, runElk: RunElk): Promise<Packed> {
  if (cluster.sizes.length === 1) return { ...cluster.sizes[0]!, positions: [{ x: 0, y: 0 }] };
  const grid = inGrid(cluster);
  if (cluster.links.length > MOST_LINKS) return grid;
  const [across, down] = await Promise.all([layered(cluster, ACROSS, runElk), layered(cluster, DOWN, runElk)]);
  // What fits the screen either way reads best from left to right.
  const best = bulk(across) > ROOMY && bulk(down) * 1.1 < bulk(across) ? down : across;
  // In a grid, the arrows of a hub would have to wind between all the other states.
  const ends = cluster.links.flatMap(({ from, to }) => [from, to]);
  const hasHub = cluster.sizes.some((_, index) => ends.filter((end) => end === index).length > HUB_LINKS);
  return cluster.sizes.length > 5 && !hasHub && bulk(grid) * 1.7 < bulk(best) ? grid : best;
}
