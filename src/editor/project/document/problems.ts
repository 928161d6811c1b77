import { create } from "zustand";
import { isError } from "../../../common/errors.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import { isMissingFile, type Path, type Problem } from "../../../compiler/graph/problem.ts";
import type { TransitionRef } from "../../../edits/transitions.ts";
import { useWorkspace, withUnreadableLinks } from "../workspace.ts";
import { isItself } from "./links.ts";
import { useDocument } from "./store.ts";

interface ProblemsState {
  all: readonly Problem[];
  byPlace: ReadonlyMap<string, readonly Problem[]>;
}

const NONE: readonly Problem[] = [];

/** What the checker last said about the open file. */
export const useProblems = create<ProblemsState>(() => ({ all: NONE, byPlace: new Map() }));

function placeKey(file: string | undefined, node: string | undefined, path: Path): string {
  return JSON.stringify([file ?? null, node ?? null, ...path]);
}

const sources = { loading: NONE, scene: NONE, checker: NONE };

/** Replaces what one source has said: loading the file, setting its scene or, a little later, the checker. */
export function setProblems(source: keyof typeof sources, problems: readonly Problem[]): void {
  sources[source] = withoutEchoes(problems);
  publish();
}

// A missing file can turn into one that cannot be read, and back, with no change to the document.
useWorkspace.subscribe(({ reloads }, before) => {
  if (reloads !== before.reloads && sources.loading.some(isMissingFile)) publish();
});

/** A file that links to itself is loaded twice, and what is wrong with the copy is wrong with the file. */
function withoutEchoes(problems: readonly Problem[]): readonly Problem[] {
  const { file } = useDocument.getState();
  const keyOf = ({ code, place }: Problem): string => placeKey(code, place.node, place.path);
  const known = new Set(problems.filter(({ place }) => place.file === undefined).map(keyOf));
  return problems.flatMap((problem) => {
    const { file: path, ...place } = problem.place;
    if (path === undefined || !isItself(file, path)) return problem;
    return known.has(keyOf(problem)) ? [] : { ...problem, place, message: problem.message.replace(`${path} › `, "") };
  });
}

/** Files each problem under its place and everything that holds that place, up to its node. */
function publish(): void {
  const all = withUnreadableLinks(Object.values(sources).flat());
  if (all.length === 0 && useProblems.getState().all.length === 0) return;
  const byPlace = new Map<string, Problem[]>();
  for (const problem of all) {
    const { file, node, path } = problem.place;
    for (let length = 0; length <= path.length; length++) {
      const key = placeKey(file, node, path.slice(0, length));
      const list = byPlace.get(key);
      if (list) list.push(problem);
      else byPlace.set(key, [problem]);
    }
  }
  useProblems.setState({ all, byPlace });
}

/** The problems at or below a path, in a node of the displayed graph or, with no node, from the top of that graph. */
export function useProblemsAt(node: string | undefined, path: Path = []): readonly Problem[] {
  const file = useDocument((state) => state.trail.at(-1)?.path);
  const key = placeKey(file && resolveLink(undefined, file), node, path);
  return useProblems((state) => state.byPlace.get(key) ?? NONE);
}

export function useTransitionProblems({ node, index }: TransitionRef): readonly Problem[] {
  return useProblemsAt(node, ["transitions", index]);
}

export function worstSeverity(problems: readonly Problem[]): Problem["severity"] | undefined {
  return problems.some(isError) ? "error" : problems[0]?.severity;
}
