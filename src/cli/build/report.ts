// What a build says in the terminal.

import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { count, tell } from "../output.ts";
import type { Listener, Outcome } from "./builder.ts";
import type { Output } from "./config.ts";

const PROGRESS_EVERY_MS = 1000;
/** A graph this large takes long enough by itself to be announced. */
const LARGE_BYTES = 200_000;
const MOST_FILES_SHOWN = 20;

/** For one round of builds. A problem in a linked file is told once, however many graphs and targets meet it. */
export function terminalListener(): Listener {
  const told = new Set<string>();
  let last = performance.now();
  return {
    progress(path, index, total) {
      const isLarge = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGE_BYTES;
      if (!isLarge && performance.now() - last < PROGRESS_EVERY_MS) return;
      last = performance.now();
      tell([`Building ${index + 1} of ${total}: ${path}`]);
    },
    problems(lines) {
      tell(lines.filter((line) => !told.has(line)));
      for (const line of lines) told.add(line);
    },
  };
}

const shown = (path: string): string => relative(".", path) || ".";

/** For standard error. */
export function describeTrouble(folder: string, { out }: Output, { failures, left }: Outcome): string[] {
  return [
    ...failures.map(({ path, cause = "it has errors, or a file that it reads has." }) =>
      path === undefined ? `error: ${cause}` : `${join(folder, path)}: error: not built: ${cause}`,
    ),
    ...left.map((path) => `${shown(join(out, path))}: warning: it is no longer built, but was edited, so it stays.`),
  ];
}

export function describeOutcome(output: Output, outcome: Outcome, isTrial = false): string[] {
  const { built, written, removed, failures } = outcome;
  const failed = failures.filter(({ path }) => path !== undefined).length;
  const changes = [
    ...written.map((path) => `${shown(join(output.out, path))} is missing or out of date`),
    ...removed.map((path) => `${shown(join(output.out, path))} is no longer built`),
  ];
  const done = isTrial
    ? `${count(changes.length, "file")} out of date. Run it again without --check`
    : `${count(written.length, "file")} written${removed.length > 0 ? `, ${removed.length} removed` : ""}`;
  const state = changes.length === 0 ? "no changes" : done;
  const rest = failed > 0 ? `. ${count(failed, "graph")} failed; any earlier output is kept` : "";
  const summary = `${count(built, "graph")} for ${output.for} in ${shown(output.out)}: ${state}${rest}.`;
  return [...(isTrial ? changes.slice(0, MOST_FILES_SHOWN) : []), summary];
}
