// The latest version of the file that had no errors, loaded so that the user's choices answer for the game.

import { sameChoice } from "../../../analysis/editing/variants.ts";
import type { Graph, VariantChoice } from "../../../compiler/graph/types.ts";
import { isShared } from "../../../compiler/graph/uses.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import type { AgentError } from "../../../runtime/error.ts";
import { GraphError, type LoadedGraph, load } from "../../../runtime/index.ts";
import { programOf } from "../../../runtime/inspect.ts";
import { ifItFits } from "../../../runtime/recording/apply.ts";
import { editionOf } from "../../../runtime/recording/keyframe.ts";
import type { Edition } from "../../../runtime/recording/recording.ts";
import { problemMessage } from "../../text/problems.ts";
import type { RunSession } from "./session.ts";

export interface GoodFile {
  loaded: LoadedGraph;
  edition: Edition;
}

const WITHOUT_EFFECT: readonly string[] = ["layout", "scenarios", "name", "note"];

/** One key of a file as text, in which a named curve is just its name, and a score's own curve is empty. */
function withoutPoints(graph: Graph, key: keyof Graph): string {
  return JSON.stringify({ [key]: graph[key] }, (name, value) => {
    if (name === "curves" && value) return Object.keys(value);
    return name === "curve" && Array.isArray(value) ? [] : value;
  });
}

export class Loader {
  good: GoodFile | undefined;
  readonly #session: RunSession;

  constructor(session: RunSession) {
    this.#session = session;
  }

  /** Shows and edits the file as the variant that a run is of, which leaves that run as it is. */
  followVariant(variant: VariantChoice | undefined): void {
    if (!this.good || sameChoice(this.good.edition.variant, variant)) return;
    const { graph } = this.good.edition;
    // A game may run a variant that the file does not have, or that has errors in it.
    ifItFits(() => {
      this.good = this.#loadFile(graph, variant);
      this.#session.host.showVariant(variant);
    });
  }

  /** Checks the file, and makes it the last good one if it has no errors. `afresh` forgets the one before either way. */
  tryLoading(file: Graph, variant: VariantChoice | undefined, afresh: boolean): boolean {
    if (afresh) this.good = undefined;
    if (isShared(file)) {
      this.#session.host.showProblems("loading", compile(file, { variant, orShared: true }).problems);
      return false;
    }
    try {
      this.good = this.#loadFile(file, variant);
      this.#session.host.showProblems("loading", this.good.loaded.warnings);
      return true;
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      this.#session.host.showProblems("loading", error.problems);
      return false;
    }
  }

  /** Whether no edit that could change a run lies between an edition and the last good file. */
  isCurrent({ graph }: Edition): boolean {
    return this.#changedSince(graph).length === 0;
  }

  /** Whether the points of curves are all that has been edited since. */
  hasOnlyNewPoints({ graph }: Edition): boolean {
    const latest = this.good!.edition.graph;
    const isPoints = (key: keyof Graph): boolean =>
      ["curves", "queries", "graphs"].includes(key) && withoutPoints(graph, key) === withoutPoints(latest, key);
    return this.#changedSince(graph).every(isPoints);
  }

  #changedSince(graph: Graph): (keyof Graph)[] {
    const latest = this.good?.edition.graph;
    const keys = Object.keys({ ...graph, ...latest }) as (keyof Graph)[];
    return keys.filter((key) => !WITHOUT_EFFECT.includes(key) && graph[key] !== latest?.[key]);
  }

  #loadFile(file: Graph, variant: VariantChoice | undefined): GoodFile {
    const session = this.#session;
    const answer = (name: string, _args: unknown, { node }: { node: string }): unknown => {
      const { answers, verdicts } = session.state;
      const isRunning = session.display.store.getState().tasks.get(node) === name;
      return (isRunning ? verdicts.get(node) : undefined) ?? answers.get(name);
    };
    const onError = ({ problem, node }: AgentError): void =>
      session.pauseOn({ message: problemMessage(problem), node });
    // A recorded agent runs on the interpreter, so generating code would only slow each edit.
    const loaded = load(file, { variant, previews: true, interpret: true, forTools: true, answer, onError });
    return { loaded, edition: editionOf(programOf(loaded)) };
  }
}
