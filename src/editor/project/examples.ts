const NAMES = [
  "dungeon-guard",
  "melee-fighter",
  "boss",
  "ground-and-air",
  "town-npc",
  "tactician",
  "soldier-machine",
  "soldier-tree",
] as const;

export interface Example {
  name: (typeof NAMES)[number];
  /** In public/examples. */
  fileName: string;
}

/** The first is what a new user sees. */
export const EXAMPLES = NAMES.map((name) => ({ name, fileName: `${name}.statewood.json` })) as [Example, ...Example[]];

/** From the editor's page, or from `public`. scripts/example-pictures.ts makes them. */
export function picturePath({ name }: Example, theme: "light" | "dark"): string {
  return `examples/pictures/${name}-${theme}.webp`;
}
