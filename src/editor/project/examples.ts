import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isShared } from "../../compiler/graph/uses.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { arenaHost } from "../text/en/arena-host.ts";
import { currentLanguage, type TextKey, t } from "../text/text.ts";

const NAMES = [
  "dungeon-guard",
  "melee-fighter",
  "boss",
  "ground-and-air",
  "town-npc",
  "tactician",
  "ambush",
  "soldier-machine",
  "soldier-tree",
] as const;

const MINDS = ["heavy", "melee", "ranged", "sentry", "skirmish"].map((name) => `minds/${name}`);

/** An example of several files, in a folder of its name. The first is opened. */
export const PROJECT = {
  name: "five-enemies",
  files: ["grunt", "archer", "brute", "wolf", "turret", "game", "shell", ...MINDS].map(
    (name) => `${name}.statewood.json`,
  ),
} as const;

export interface Example {
  name: (typeof NAMES)[number];
  /** In public/examples. */
  fileName: string;
}

export type GalleryEntry = Example | typeof PROJECT;

/** The first is what a new user sees. */
export const EXAMPLES = NAMES.map((name) => ({ name, fileName: `${name}.statewood.json` })) as [Example, ...Example[]];

export const GALLERY: readonly GalleryEntry[] = [...EXAMPLES, PROJECT];

/** From the editor's page, or from `public`. scripts/example-pictures.ts makes them. */
export function picturePath({ name }: GalleryEntry, theme: "light" | "dark"): string {
  return `examples/pictures/${name}-${theme}.webp`;
}

// An example is written once, in English, and is put into the editor's language as it is opened.

const KEYS_OF_PROSE = ["note", "text", "label"];

/** Nodes are given labels and keep their ids, which expressions and scenarios refer to. */
export function translateExample(source: string): string {
  const { exampleText } = currentLanguage();
  if (!exampleText) return source;
  const ofArena = Object.entries(arenaHost).map(([key, english]) => [english, t(key as TextKey)] as const);
  const texts = new Map([...ofArena, ...exampleText]);
  const graph: Graph = JSON.parse(source, (key, value) => (KEYS_OF_PROSE.includes(key) && texts.get(value)) || value);
  for (const each of [graph, ...Object.values(graph.graphs ?? {})] as Graph[]) {
    for (const named of [each, ...(each.scenarios ?? [])]) named.name &&= texts.get(named.name) ?? named.name;
    if (isShared(each)) continue;
    for (const { node, parent } of walkNodes(each.root))
      node.label ??= texts.get(`${parent?.id}/${node.id}`) ?? texts.get(node.id);
  }
  return writeGraph(graph);
}
