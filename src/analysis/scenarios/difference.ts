// Plays one scenario on two versions of a graph, to find what an expectation could tell them apart by.
import { GraphError } from "../../compiler/graph/problem.ts";
import type { Scenario } from "../../compiler/graph/types.ts";
import type { Compiled } from "../../compiler/plan/compile.ts";
import { swapRenames } from "../../runtime/saving/renames.ts";
import { compare } from "./compare.ts";
import { isLiteral } from "./cues.ts";
import { Playback } from "./play.ts";
import type { Mismatch } from "./verdict.ts";

export interface Divergence extends Pick<Mismatch, "key" | "name"> {
  tick: number;
}

function diverge(mended: Compiled, unmended: Compiled, scenario: Scenario): Divergence | undefined {
  const [now, old] = [new Playback(mended, scenario), new Playback(unmended, scenario)];
  const rename = swapRenames(unmended.plan!, mended.plan!).node;
  // A tuning value that differs is the edit itself, not something that came of it.
  const names = [...mended.plan!.blackboard].flatMap(([name, { isConst }]) =>
    !isConst && unmended.plan!.blackboard.has(name) ? name : [],
  );
  const differenceAt = (tick: number): Divergence | undefined => {
    const values = names.map((name): [string, unknown] => [name, now.agent.blackboard[name]]);
    const [expected, seen] = [now.observe(), old.observe()];
    const [first] = compare(
      {
        ...expected,
        // A scenario in a file of version 1 cannot expect calls.
        calls: mended.plan!.version > 1 ? expected.calls : undefined,
        variables: values.filter(([, value]) => isLiteral(value)),
      },
      { ...seen, leaves: seen.leaves.map(rename) },
    );
    // An error fails a scenario whatever it expects.
    const found = first ?? (old.errors.length > 0 ? { key: "status" as const, name: undefined } : undefined);
    return found && { tick, key: found.key, name: found.name };
  };
  let tick = 0;
  let found = differenceAt(tick);
  for (const [at, { ticks, dt }] of now.steps.entries()) {
    if (found || now.errors.length > 0) break;
    for (const each of [now, old]) each.prepare(at);
    for (const end = tick + ticks; tick < end && !found; found = differenceAt(++tick))
      for (const { agent } of [now, old]) agent.tick(dt);
  }
  return found;
}

/** Where two graphs first differ in a scenario. `undefined` if they never do, or if it does not fit them both. */
export function firstDivergence(mended: Compiled, unmended: Compiled, scenario: Scenario): Divergence | undefined {
  try {
    return diverge(mended, unmended, scenario);
  } catch (error) {
    if (error instanceof GraphError) return undefined;
    throw error;
  }
}
