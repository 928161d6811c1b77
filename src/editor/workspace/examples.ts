import type { TextKey } from "../text/text.ts";

export interface Example {
  /** In public/examples. */
  fileName: string;
  title: TextKey;
  summary: TextKey;
}

/** The first is what a new user sees. */
export const EXAMPLES: readonly [Example, ...Example[]] = [
  { fileName: "night-watch.statewood.json", title: "example.watch", summary: "example.watch.summary" },
  { fileName: "villager.statewood.json", title: "example.villager", summary: "example.villager.summary" },
];
