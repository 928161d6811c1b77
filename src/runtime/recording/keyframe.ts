// What a piece needs in order to be played without the game.

import { refuse } from "../../compiler/graph/report.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { parsePrintedType } from "../../compiler/graph/value-types.ts";
import { listOf } from "../../compiler/graph/values.ts";
import type { Agent, BoundCode } from "../api.ts";
import type { ProgramInfo } from "../inspect.ts";
import type { AgentState } from "../interpreter/model.ts";
import { captureState } from "../saving/capture.ts";
import { valuesIn } from "../saving/format.ts";
import { encodeValue } from "../saving/values.ts";
import type { Edition } from "./recording.ts";
import type { StandIns } from "./stand-ins.ts";

/** A snapshot as JSON, made without calling the game. How a task ended is left to its recorded answer. */
export function snapshotText(agent: Agent, standIns?: StandIns): string {
  const saved = captureState(agent as AgentState);
  for (const each of valuesIn(saved)) {
    const type = parsePrintedType(each.type);
    const value = standIns ? standIns.replace(type, each.value) : each.value;
    each.value = encodeValue(type, value, () => undefined);
  }
  for (const { task } of saved.running) if (task) task.data = task.result = undefined;
  return JSON.stringify({ ...saved, paused: false });
}

const editions = new WeakMap<ProgramInfo, Edition>();

function describe({ plan, source, bound, supplied, previews }: ProgramInfo): Edition {
  const { graph, options } = source ?? refuse("not-loaded", { path: [] });
  const links = Object.entries(options.links as Record<string, Graph>).filter(([path]) => !graph.graphs?.[path]);
  // A lone name is how release 1.0 wrote it, when the variants of linked graphs did not apply.
  const isList = Object.values(options.links as Record<string, Graph>).some(({ variants }) => variants);
  return {
    graph: links.length === 0 ? graph : { ...graph, graphs: { ...graph.graphs, ...Object.fromEntries(links) } },
    variant: isList && options.variant !== undefined ? listOf(options.variant) : options.variant,
    bound: Array.from(bound ?? [], ([{ id }, { given }]) => {
      const methods: BoundCode | undefined = typeof given === "function" ? given.prototype : given;
      return { id, exits: methods?.exit !== undefined };
    }),
    previewed: [
      ...plan.hosts.filter(({ index }) => supplied[index] === undefined),
      ...(previews ? [...plan.objectFields, ...(plan.owner ? [plan.owner] : [])] : []),
    ].map(({ name }) => name),
  };
}

export function editionOf(program: ProgramInfo): Edition {
  const edition = editions.get(program) ?? describe(program);
  editions.set(program, edition);
  return edition;
}
