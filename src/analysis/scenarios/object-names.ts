// Gives the objects of a run the names that a scenario knows them by.
import { mapRefs, type Type } from "../../compiler/graph/value-types.ts";
import { type HostFunction, OWNER_NAME } from "../../compiler/language/code.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { RecordedInput } from "../../runtime/recording/inputs.ts";
import type { Run } from "./from-run.ts";

/** The owner becomes `self`, and an id that is a number becomes text. */
export function withObjectNames(plan: Plan, run: Run): Run {
  if (plan.types.size === 0) return run;
  const questions = new Map<string, HostFunction>(
    [...plan.objectFields, ...plan.hosts].map((each) => [each.name, each]),
  );
  const asked = run.turns
    .flatMap(({ inputs }) => inputs)
    .find((input) => input.kind === "answer" && input.name === OWNER_NAME && !questions.has(OWNER_NAME));
  const owner = asked?.kind === "answer" ? (asked.result ?? undefined) : undefined;
  // The two names change places, so that another object which is called "self" stays another object.
  const nameOf = (ref: unknown): unknown => {
    if (ref === null || ref === undefined) return ref;
    return ref === owner ? OWNER_NAME : String(ref === OWNER_NAME ? (owner ?? ref) : ref);
  };
  const named = (type: Type | "task" | undefined, value: unknown): unknown =>
    typeof type === "object" ? mapRefs(type, value, nameOf) : value;
  const variable = (name: string, value: unknown): unknown => named(plan.blackboard.get(name)?.type, value);
  const renamed = (input: RecordedInput): RecordedInput => {
    if (input.kind === "set" || input.kind === "shared") return { ...input, value: variable(input.name, input.value) };
    if (input.kind === "holders") return { ...input, key: nameOf(input.key) };
    if (input.kind === "send")
      return { ...input, payload: input.payload?.map(([key, value]) => [key, named(plan.fields.get(key), value)]) };
    if (input.kind !== "answer" && input.kind !== "standing") return input;
    const { params = [], returns } = questions.get(input.name) ?? {};
    const args = input.args?.map((value, at) => named(params[at]?.type, value));
    return { ...input, ...(args && { args }), result: named(returns, input.result) };
  };
  const given = Object.entries(run.spawn.blackboard ?? {}).map(([name, value]) => [name, variable(name, value)]);
  return {
    ...run,
    spawn: { ...run.spawn, blackboard: Object.fromEntries(given) },
    standing: run.standing.map(renamed),
    turns: run.turns.map((turn) => ({ ...turn, inputs: turn.inputs.map(renamed) })),
  };
}
