// The latest version of the file that had no errors, loaded so that the user's choices answer for the game.

import type { Graph } from "../../../compiler/graph/types.ts";
import { programOf } from "../../../runtime/agents/group-state.ts";
import type { AgentError } from "../../../runtime/error.ts";
import { GraphError, type LoadedGraph, load } from "../../../runtime/index.ts";
import { ifItFits } from "../../../runtime/recording/apply.ts";
import { editionOf } from "../../../runtime/recording/keyframe.ts";
import type { Edition } from "../../../runtime/recording/recording.ts";
import { setProblems } from "../../project/document/problems.ts";
import { chooseVariant } from "../../project/document/variant.ts";
import { problemMessage } from "../../text/problems.ts";
import { setPlaying } from "../playback/playback.ts";
import { useRun } from "./run-store.ts";
import { useSituation } from "./situation.ts";

export interface GoodFile {
  loaded: LoadedGraph;
  edition: Edition;
}

let good: GoodFile | undefined;

export function lastGood(): GoodFile | undefined {
  return good;
}

function answer(name: string, _args: unknown, { node }: { node: string }): unknown {
  const { answers, verdicts } = useSituation.getState();
  return (useRun.getState().tasks.get(node) === name ? verdicts.get(node) : undefined) ?? answers.get(name);
}

export function pauseOn({ message, node }: { message: string; node?: string }): void {
  setPlaying(false);
  useSituation.setState(({ failure }) => ({ failure: failure ?? { message, node } }));
}

function onError({ problem, node }: AgentError): void {
  pauseOn({ message: problemMessage(problem), node });
}

function loadFile(file: Graph, variant: string | undefined): GoodFile {
  // A recorded agent runs on the interpreter, so generating code would only slow each edit.
  const loaded = load(file, { variant, previews: true, interpret: true, answer, onError });
  return { loaded, edition: editionOf(programOf(loaded)) };
}

/** Shows and edits the file as the variant that a run is of, which leaves that run as it is. */
export function followVariant(variant: string | undefined): void {
  if (!good || good.edition.variant === variant) return;
  const { graph } = good.edition;
  // A game may run a variant that the file does not have, or that has errors in it.
  ifItFits(() => {
    good = loadFile(graph, variant);
    chooseVariant(variant);
  });
}

/** Checks the file, and makes it the last good one if it has no errors. `afresh` forgets the one before either way. */
export function tryLoading(file: Graph, variant: string | undefined, afresh: boolean): boolean {
  if (afresh) good = undefined;
  try {
    good = loadFile(file, variant);
    setProblems("loading", good.loaded.warnings);
    return true;
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    setProblems("loading", error.problems);
    return false;
  }
}

const WITHOUT_EFFECT: readonly string[] = ["layout", "scenarios", "name", "note"];

/** Whether no edit that could change a run lies between an edition and the last good file. */
export function isCurrent({ graph }: Edition): boolean {
  const latest = good?.edition.graph;
  const keys = Object.keys({ ...graph, ...latest }) as (keyof Graph)[];
  return keys.every((key) => WITHOUT_EFFECT.includes(key) || graph[key] === latest?.[key]);
}
