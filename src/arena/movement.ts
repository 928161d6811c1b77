import { clamp } from "../common/numbers.ts";
import { type Body, isAlive, MEASURES } from "./body.ts";
import { ahead, bearing, distance, type Point, turnBetween } from "./geometry.ts";
import type { World } from "./world.ts";

export type MoveProgress = "running" | "success" | "failure";

/** Asks for this tick's walk towards a point. The path is kept for as long as the point stays near where it was. */
export function walkTowards(world: World, body: Body, goal: Point, speed: number): MoveProgress {
  const floor = world.floorFor(body);
  const [next] = body.path;
  const isKept = next && body.goal && distance(goal, body.goal) < body.radius / 2 && floor.canWalk(body, next);
  if (!isKept) {
    body.path = floor.findPath(body, goal) ?? [];
    body.goal = { x: goal.x, y: goal.y };
  }
  const end = body.path.at(-1);
  if (!end) return "failure";
  // Near is enough, since someone else may be standing on the very spot.
  if (body.path.length === 1 && distance(body, end) <= body.radius / 2) return "success";
  body.speed = Math.max(0, speed) || 0;
  return "running";
}

/** Walks round the waypoints without end, passing over any that it cannot reach. */
export function patrol(world: World, body: Body, speed: number): MoveProgress {
  const route = world.waypointsOf(body);
  const stop = (body.stop ?? 0) % route.length;
  body.stop = walkTowards(world, body, route[stop]!, speed) === "running" ? stop : stop + 1;
  return "running";
}

const WAYS_OUT = 16;

/** Heads for whichever open spot nearby is furthest from the threat. */
export function runFrom(world: World, body: Body, threat: Point, speed: number): void {
  const floor = world.floorFor(body);
  const stride = 2 * world.scene.cell;
  const [best] = Array.from({ length: WAYS_OUT }, (_, at) => ahead(body, (2 * Math.PI * at) / WAYS_OUT, stride))
    .filter((spot) => floor.canWalk(body, spot))
    .sort((a, b) => distance(b, threat) - distance(a, threat));
  const isStillGood = body.goal && body.path.length > 0 && distance(body.goal, threat) > distance(body, threat);
  const isOnItsWay = isStillGood && distance(body, body.goal!) > stride / 2;
  if (isOnItsWay) walkTowards(world, body, body.goal!, speed);
  else if (best) walkTowards(world, body, best, speed);
}

/** Moves as far as the walls allow, sliding along them. */
export function slide(world: World, body: Body, dx: number, dy: number): void {
  const floor = world.floorFor(body);
  if (floor.canWalk(body, { x: body.x + dx, y: body.y })) body.x += dx;
  if (floor.canWalk(body, { x: body.x, y: body.y + dy })) body.y += dy;
}

function followPath(body: Body): void {
  let left = body.speed * MEASURES.step;
  while (left > 0 && body.path.length > 0) {
    const next = body.path[0]!;
    const gap = distance(body, next);
    if (gap > 0) body.aim = bearing(body, next);
    const share = gap <= left ? 1 : left / gap;
    body.x += (next.x - body.x) * share;
    body.y += (next.y - body.y) * share;
    left -= gap;
    if (share === 1) body.path.shift();
  }
}

function fall(world: World, body: Body): void {
  if (body.z === 0 && body.rise <= 0) return;
  const pulled = body.rise - MEASURES.gravity * world.scene.cell * MEASURES.step;
  body.rise = Math.max(pulled, -(body.fallLimit ?? Infinity));
  body.z = Math.max(0, body.z + body.rise * MEASURES.step);
  if (body.z > 0) return;
  body.rise = 0;
  world.tell(body, "landed");
}

export function move(world: World, body: Body): void {
  fall(world, body);
  if (!isAlive(body)) return;
  if (!body.locked) followPath(body);
  const most = MEASURES.turnRate * MEASURES.step;
  body.facing += clamp(turnBetween(body.facing, body.aim), -most, most);
}

/** Eases overlapping bodies apart, gently enough that a crowd still gets through a door. */
export function separate(world: World): void {
  const bodies = world.state.bodies.filter((body) => isAlive(body) && body.z === 0).sort((a, b) => a.x - b.x);
  const widest = Math.max(...bodies.map((body) => body.radius));
  for (const [at, body] of bodies.entries()) {
    for (let next = at + 1; next < bodies.length; next++) {
      const other = bodies[next]!;
      if (other.x - body.x > body.radius + widest) break;
      const overlap = body.radius + other.radius - distance(body, other);
      if (overlap <= 0) continue;
      // A little sideways, so that two who meet head on step round each other.
      const { x, y } = ahead({ x: 0, y: 0 }, bearing(body, other) + 0.3, overlap / 8);
      if (!body.locked) slide(world, body, -x, -y);
      if (!other.locked) slide(world, other, x, y);
    }
  }
}
