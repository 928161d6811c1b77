// How much of a 60 Hz frame the arena's simulation takes, with one guard traced and recorded as in the editor.
import { readFileSync } from "node:fs";
import { Arena } from "../src/arena/arena.ts";
import { castScene } from "../src/arena/cast.ts";
import { RecordedArena } from "../src/arena/recording.ts";
import type { Character, Scene } from "../src/arena/scene.ts";
import type { Graph } from "../src/compiler/graph/types.ts";
import { printTable, type Row } from "./support/table.ts";

const FRAME_MS = 1000 / 60;
const TICKS = 3600;

/** The example's dungeon, crowded. Each guard joins the round at another waypoint, and the player cannot die. */
function crowded(scene: Scene, count: number): Scene {
  const characters = Array.from({ length: count }, (_, at): Character => {
    const place = { x: 130 + (at % 16) * 16, y: 10 + ((Math.floor(at / 16) * 22) % 280) };
    return { ...scene.characters![0]!, ...place, id: `Guard ${at}`, values: { waypoint: at % 4 } };
  });
  return { ...scene, characters, player: { ...scene.player!, health: 1e6 } };
}

function measure(graph: Graph, guards: number): Row {
  const who = "Guard 0";
  let entries = 0;
  const cast = castScene(crowded(graph.scene as Scene, guards), graph);
  const recorded = new RecordedArena(new Arena(cast, { trace: { who, listener: () => entries++ } }), who);
  const times = Array.from({ length: TICKS }, () => {
    const start = performance.now();
    recorded.tick(1 / 60);
    return performance.now() - start;
  }).sort((a, b) => a - b);
  const share = (part: number): number => (100 * times[Math.floor(TICKS * part)]!) / FRAME_MS;
  const keyframe = Math.min(
    ...Array.from({ length: 5 }, () => {
      const start = performance.now();
      recorded.arena.save();
      return performance.now() - start;
    }),
  );
  return {
    guards,
    "median tick, % of a frame": share(0.5),
    "99th percentile": share(0.99),
    "a keyframe": (100 * keyframe) / FRAME_MS,
    "trace entries": entries,
  };
}

export function run(): void {
  const graph = JSON.parse(readFileSync("public/examples/dungeon-guard.statewood.json", "utf8")) as Graph;
  printTable([50, 200].map((guards) => measure(graph, guards)));
}
