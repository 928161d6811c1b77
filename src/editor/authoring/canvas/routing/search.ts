import FlatQueue from "flatqueue";
import { clamp } from "../../../../common/numbers.ts";
import { GRID, manhattan, type Point } from "../geometry/rect.ts";
import { ACROSS, DOWN, type Field, LABEL, WALL } from "./field.ts";
import type { Port } from "./ports.ts";

const STEP = 10;
const BEND = 55;
/** A bend right at a border leaves no straight run for the arrowhead. */
const CRAMPED_BEND = 40;
const CROSSING = 70;
const MOST_STEPS = 120_000;

/** What it costs to do what should never be done. */
export interface Penalties {
  wall: number;
  overlap: number;
}

export const STRICT: Penalties = { wall: Infinity, overlap: Infinity };
/** For a box with more arrows than it has room for. */
export const CROWDED: Penalties = { wall: Infinity, overlap: 80 };
/** For a box that lies under another. */
export const BURIED: Penalties = { wall: 120, overlap: 80 };

// A state of the search is a grid point and the axis along which it was reached: `cell * 2 + axis`.
// These arrays are shared between searches, since allocating them costs more than most searches do.
let costs = new Float32Array(0);
let cameFrom = new Int32Array(0);
let visits = new Uint32Array(0);
let visit = 0;

/** The cheapest line of right angles from any start to any goal, by A*. */
export function search(field: Field, starts: Port[], goals: Port[], penalties: Penalties): Point[] | undefined {
  const { columns, rows, marks, tolls } = field;
  if (costs.length < marks.length * 2) {
    costs = new Float32Array(marks.length * 3);
    cameFrom = new Int32Array(costs.length);
    visits = new Uint32Array(costs.length);
  }
  visit += 2;
  const [reached, settled] = [visit, visit + 1];

  const entryCost = (cell: number, axis: number): number => {
    const mark = marks[cell]!;
    const cost = STEP + tolls[axis]![cell]!;
    if (mark === 0) return cost;
    if (mark & WALL) return cost + penalties.wall;
    return cost + (mark & (LABEL | (ACROSS << axis)) ? penalties.overlap : CROSSING);
  };
  const bendCost = (cell: number): number => BEND + (marks[cell]! & (ACROSS | DOWN) ? penalties.overlap : 0);
  const usable = (port: Port): boolean => {
    const cell = field.cellAt(port.next);
    return cell >= 0 && entryCost(cell, port.axis) < Infinity;
  };

  const goalAt = new Map(goals.filter(usable).map((port) => [field.cellAt(port.next), port]));
  if (goalAt.size === 0) return undefined;
  const estimate = estimator(field, [...goalAt.keys()], starts[0]?.at);
  const queue = new FlatQueue<number>();
  const reach = (state: number, cost: number, from: number): void => {
    if (cost === Infinity || visits[state] === settled || (visits[state] === reached && costs[state]! <= cost)) return;
    visits[state] = reached;
    costs[state] = cost;
    cameFrom[state] = from;
    queue.push(state, cost + estimate(state >> 1));
  };
  starts.forEach((port, index) => {
    const cell = field.cellAt(port.next);
    if (cell >= 0) reach(cell * 2 + port.axis, port.cost + entryCost(cell, port.axis), -1 - index);
  });

  let best: { state: number; port: Port; cost: number } | undefined;
  for (let steps = 0; steps < MOST_STEPS && (queue.peekValue() ?? Infinity) < (best?.cost ?? Infinity); steps++) {
    const state = queue.pop()!;
    if (visits[state] === settled) continue;
    visits[state] = settled;
    const cell = state >> 1;
    const axis = state & 1;
    const cost = costs[state]!;
    const turned = cost + bendCost(cell) + (cameFrom[state]! < 0 ? CRAMPED_BEND : 0);
    const port = goalAt.get(cell);
    if (port) {
      const total = port.cost + (port.axis === axis ? cost : turned + CRAMPED_BEND);
      if (total < (best?.cost ?? Infinity)) best = { state, port, cost: total };
    }
    const across = axis === 0 ? cost : turned;
    const down = axis === 1 ? cost : turned;
    const column = cell % columns;
    if (column > 0) reach((cell - 1) * 2, across + entryCost(cell - 1, 0), state);
    if (column < columns - 1) reach((cell + 1) * 2, across + entryCost(cell + 1, 0), state);
    if (cell >= columns) reach((cell - columns) * 2 + 1, down + entryCost(cell - columns, 1), state);
    if (cell < columns * (rows - 1)) reach((cell + columns) * 2 + 1, down + entryCost(cell + columns, 1), state);
  }
  if (!best) return undefined;

  const points = [best.port.at];
  let state = best.state;
  for (; state >= 0; state = cameFrom[state]!) points.push(field.pointAt(state >> 1));
  points.push(starts[-1 - state]!.at);
  return corners(points.reverse());
}

/** Distance to the goals' bounds, overstated for long arrows: a slightly worse route, found far sooner. */
function estimator(field: Field, goals: number[], start: Point | undefined): (cell: number) => number {
  const { columns } = field;
  let [left, last, top, lowest] = [Infinity, 0, Infinity, 0];
  for (const cell of goals) {
    left = Math.min(left, cell % columns);
    last = Math.max(last, cell % columns);
    top = Math.min(top, Math.floor(cell / columns));
    lowest = Math.max(lowest, Math.floor(cell / columns));
  }
  const length = start ? manhattan(start, field.pointAt(goals[0]!)) / GRID : 0;
  const haste = clamp(length / 90, 1, 3);
  return (cell) => {
    const column = cell % columns;
    const row = (cell - column) / columns;
    const across = Math.max(0, left - column, column - last);
    const down = Math.max(0, top - row, row - lowest);
    return (across + down) * STEP * haste + (across > 0 && down > 0 ? BEND : 0);
  };
}

/** Drops the points that lie on a straight run. */
export function corners(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)];
    if (last && manhattan(last, point) === 0) continue;
    const straight =
      before && last && ((before.x === last.x && last.x === point.x) || (before.y === last.y && last.y === point.y));
    if (straight) kept.pop();
    kept.push(point);
  }
  return kept;
}
