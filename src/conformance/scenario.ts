// A scenario as a case: what the interpreter does in it is what every engine has to do.

import { Answers } from "../analysis/scenarios/calls.ts";
import { readScenario } from "../analysis/scenarios/read.ts";
import type { Graph } from "../compiler/graph/types.ts";
import type { Links } from "../compiler/plan/files.ts";
import { claimInName, countFor } from "../runtime/claim-keys.ts";
import { compileGraph } from "../runtime/compile-graph.ts";
import type { Case, CaseGraph } from "./case.ts";
import { type Answerer, fromJson, Player, toJson, toValues } from "./player.ts";

const AGENT = "agent";

export interface ScenarioCase extends Case {
  /** The index of each step's first row. */
  stepRows: number[];
}

/** @throws {GraphError} If the graph has errors, or the scenario does not fit it. */
export function scenarioCase(source: Graph, index: number, links?: Links): ScenarioCase {
  const { scenarios, ...graph } = source;
  const scenario = scenarios![index]!;
  const { variant } = scenario;
  const compiled = compileGraph(graph, { links, variant });
  const script = readScenario(compiled.plan, scenario);
  const graphs: CaseGraph[] = [
    { graph: { ...graph, graphs: { ...compiled.links, ...graph.graphs } }, variant, previews: true },
  ];

  const answers = new Answers();
  const answerer: Answerer = (question, key) => {
    const [, , name, args] = question as [string, string, string, never[]];
    const answer = answers.get(
      name,
      args.map((each) => fromJson(each, String)),
    );
    if (claimInName(name) !== undefined) return [["return", countFor(answer, key)]];
    return [answer === undefined ? ["preview"] : ["return", toJson(answer)]];
  };
  const player = new Player(graphs, answerer);
  answers.add(script.answers);
  player.do(["spawn", AGENT, 0, { seed: script.seed, blackboard: toValues(script.blackboard) }]);
  const stepRows = script.steps.map(({ answers: added, set, send, stop, ticks, dt, expected }) => {
    const start = player.rows.length;
    answers.add(added);
    for (const [name, value] of set) player.do(["set", AGENT, name, toJson(value)]);
    for (const { name, payload } of send)
      player.do(payload ? ["send", AGENT, name, toValues(Object.fromEntries(payload))] : ["send", AGENT, name]);
    if (stop) player.do(["stop", AGENT]);
    for (let tick = 0; tick < ticks; tick++) player.do(["tick", AGENT, dt]);
    player.do(["look", AGENT]);
    for (const id of [...(expected.active ?? []), ...(expected.inactive ?? [])]) player.do(["isActive", AGENT, id]);
    return start;
  });
  player.do(["snapshot", AGENT]);
  return { name: scenario.name || `scenario ${index + 1}`, graphs, rows: player.rows, stepRows };
}
