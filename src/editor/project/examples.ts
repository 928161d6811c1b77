import type { Named } from "../../analysis/names/names.ts";
import { renameAll } from "../../analysis/names/rename.ts";
import { HEALTH } from "../../arena/names.ts";
import type { Scene } from "../../arena/scene.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { asGraph, asWritten, isShared } from "../../compiler/graph/uses.ts";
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

const NAMED_KINDS: readonly Named["kind"][] = ["variable", "context", "event", "claim", "variant"];

/** The arena knows health and events by name, and one file of a project cannot tell the scene in another of a rename. */
function withWords(graph: Graph, words: ReadonlyMap<string, string>, isAlone: boolean): Graph {
  const renamed = renameAll(asGraph(graph), ({ kind, name }) =>
    NAMED_KINDS.includes(kind) && (isAlone || (kind !== "event" && name !== HEALTH)) ? words.get(name) : undefined,
  );
  return isShared(graph) ? (asWritten(renamed) as Graph) : renamed;
}

/** Nodes are given labels and keep their ids, which expressions and scenarios refer to. `path` is from `examples`. */
export function translateExample(source: string, path: string): string {
  const { exampleText, exampleWords = new Map() } = currentLanguage();
  if (!exampleText) return source;
  const ofArena = Object.entries(arenaHost).map(([key, english]) => [english, t(key as TextKey)] as const);
  const texts = new Map([...ofArena, ...exampleText]);
  const summoning = source.replace(/(?<=summon\(')\w+/g, (name) => texts.get(name) ?? name);
  const graph: Graph = JSON.parse(
    summoning,
    (key, value) => (KEYS_OF_PROSE.includes(key) && texts.get(value)) || value,
  );
  for (const each of [graph, ...Object.values(graph.graphs ?? {})] as Graph[]) {
    for (const named of [each, ...(each.scenarios ?? [])]) named.name &&= texts.get(named.name) ?? named.name;
    if (isShared(each)) continue;
    for (const { node, parent } of walkNodes(each.root))
      node.label ??= texts.get(`${parent?.id}/${node.id}`) ?? texts.get(node.id);
  }
  for (const character of (graph.scene as Scene | undefined)?.characters ?? [])
    character.id = texts.get(character.id) ?? character.id;
  return writeGraph(withWords(graph, exampleWords, !path.includes("/")));
}
