import { FILE_BYTES_LIMIT, FORMAT_VERSION, LIMITS } from "../../compiler/graph/limits.ts";
import { gameFile } from "../../formats/statewood/game.ts";
import type { Target } from "../target.ts";

/** One file for `load`, as `statewood export --to json` writes it. */
export const json: Target = {
  version: FORMAT_VERSION,
  print: ({ path, game }) => new Map([[`${path}.json`, loadable(gameFile(game))]]),
};

export function loadable(text: string): string {
  if (new TextEncoder().encode(text).length <= FILE_BYTES_LIMIT) return text;
  throw new Error(
    `the export would be larger than the limit of ${LIMITS.fileMegabytes} MB, so no game could load it. Give load() the linked graphs as separate files.`,
  );
}
