import type { Graph } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import type { Agent } from "../../runtime/api.ts";
import { programOf } from "../../runtime/inspect.ts";
import type { Sources } from "./casebook.ts";

/** For an agent of a graph that came through `load`. */
export function sourcesOf(agent: Agent): Sources {
  const { plan, source, bound } = programOf(agent);
  const linked = source?.options.links as Record<string, Graph> | undefined;
  return {
    plan,
    isBound: Boolean(bound?.size),
    graphAt: (file) => (file === undefined ? source?.graph : own(linked, file)),
  };
}
