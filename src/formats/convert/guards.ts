import { LIMITS } from "../../compiler/graph/limits.ts";
import { nearest } from "../../compiler/graph/nearest.ts";
import { CONVERT_MESSAGES } from "./messages.ts";
import { Reporter, type Where, withNearest } from "./report.ts";
import type { Choice } from "./types.ts";

const report = new Reporter(CONVERT_MESSAGES, []);

/** What the user asked for, or else `usual`. Refuses what is not among the options. */
export function choose(asked: string | undefined, options: readonly string[], usual: string): Choice {
  if (asked === undefined || options.includes(asked)) return { chosen: asked ?? usual, options };
  const choices = options.map((option) => `"${option}"`).join(", ");
  throw report.refusal("import-bad-choice", {}, { ...withNearest(asked, nearest(asked, options)), choices });
}

/** Refuses the node that passes a graph's limits, while its line is still known. The root has depth 1. */
export function checkLimits(count: number, depth: number, where: Where): void {
  if (depth > LIMITS.nesting) throw report.refusal("import-too-deep", where, { limit: LIMITS.nesting });
  if (count > LIMITS.nodes) throw report.refusal("import-too-many", where, { limit: LIMITS.nodes });
}
