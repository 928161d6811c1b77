// The map, and what can be seen and walked in it.
export interface Point {
  x: number;
  y: number;
}

export const TILE = 20;
/** `#` is a wall, and `T` a wall with a torch. */
export const MAP = [
  "################################",
  "####T#######T#######T#######T###",
  "#................#.............#",
  "#................#.............#",
  "#................#..#.......#..#",
  "#....########....#.............#",
  "#....###T####....#.............#",
  "#................#.............#",
  "#................#.............#",
  "#................#.............#",
  "###T#...####T#####.............#",
  "#................#.............#",
  "#................#.............#",
  "#.....#........................#",
  "#.....#.............#.......#..#",
  "#.....#..........#.............#",
  "#.....#..........#.............#",
  "################################",
];
export const [COLUMNS, ROWS] = [MAP[0]!.length, MAP.length];
/** The boss's hall is everything right of this. */
export const HALL_X = 18 * TILE;
const BODY = 5;

export function centreOf(column: number, row: number): Point {
  return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
}

export const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);
export const angleTo = (a: Point, b: Point): number => Math.atan2(b.y - a.y, b.x - a.x);
export const turnBetween = (a: number, b: number): number => Math.abs(Math.atan2(Math.sin(b - a), Math.cos(b - a)));

export function ahead({ x, y }: Point, angle: number, length: number): Point {
  return { x: x + Math.cos(angle) * length, y: y + Math.sin(angle) * length };
}

export function isWall({ x, y }: Point): boolean {
  return MAP[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] !== ".";
}

export function isTight({ x, y }: Point): boolean {
  return [-BODY, BODY].some(
    (across) => isWall({ x: x + across, y: y - BODY }) || isWall({ x: x + across, y: y + BODY }),
  );
}

/** How far a line gets before something stops it. */
export function reach(from: Point, angle: number, most: number, stops = isWall): number {
  for (let length = 2; length < most; length += 2) if (stops(ahead(from, angle, length))) return length;
  return most;
}

export function isClear(from: Point, to: Point, stops = isWall): boolean {
  return reach(from, angleTo(from, to), distance(from, to), stops) === distance(from, to);
}

const cellOf = ({ x, y }: Point): number => Math.floor(y / TILE) * COLUMNS + Math.floor(x / TILE);
const pointOf = (cell: number): Point => centreOf(cell % COLUMNS, Math.floor(cell / COLUMNS));

/** Where to head for, on the way round the walls to a point. Nothing if there is no way. */
export function nextStop(from: Point, to: Point): Point | undefined {
  if (isWall(to)) return undefined;
  if (isClear(from, to, isTight)) return to;
  const onwards = new Map<number, number | undefined>([[cellOf(to), undefined]]);
  for (const cell of onwards.keys()) {
    for (const next of [cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS]) {
      if (!onwards.has(next) && !isWall(pointOf(next))) onwards.set(next, cell);
    }
  }
  let stop = cellOf(from);
  if (!onwards.has(stop)) return undefined;
  for (let next = onwards.get(stop); next !== undefined; next = onwards.get(stop)) {
    if (!isClear(from, pointOf(next), isTight)) return pointOf(stop);
    stop = next;
  }
  return pointOf(stop);
}
