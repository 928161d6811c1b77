import { readFileSync } from "node:fs";
import { mergeGraphs } from "../../src/analysis/merge/merge.ts";
import { edited } from "../../src/analysis/merge/testing/sentry.ts";
import { removeNode } from "../../src/compiler/editing/edit.ts";

export const WATCH = JSON.parse(readFileSync("e2e/graphs/night-watch.statewood.json", "utf8"));

/** The night watch after a merge with two conflicts: Chase's first condition, and whether Down stays. */
export function conflicted(): object {
  const chasing = (when: string) => edited((_, node) => (node("Chase").transitions[0].when = when), WATCH);
  const ours = removeNode(chasing("inReach and hp > 2"), "Down");
  const theirs = edited((_, node) => (node("Down").exit = "log('up again')"), chasing("inReach and canSee()"));
  return mergeGraphs({ base: WATCH, ours, theirs }).graph;
}
