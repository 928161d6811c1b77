// The one reading of a scenario. Checking it, playing it and opening it on the timeline all start here.

import type { Shape } from "../../compiler/graph/basic-shapes.ts";
import { GraphError, type Place, type Problem, within } from "../../compiler/graph/problem.ts";
import { Report, show } from "../../compiler/graph/report.ts";
import { GRAPH_SHAPE } from "../../compiler/graph/schema.ts";
import { ShapeChecker } from "../../compiler/graph/shape.ts";
import type { Literal, ObjectFields, OtherHolders, Scenario, ScenarioStep } from "../../compiler/graph/types.ts";
import { fromLiteral, printType, type Type } from "../../compiler/graph/value-types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import type { HostFunction } from "../../compiler/language/code.ts";
import { readObjects } from "../../compiler/plan/object-types.ts";
import { declaredHosts, isDisabled, type Plan } from "../../compiler/plan/plan.ts";
import { othersName } from "../../runtime/claim-keys.ts";
import { calledName } from "../names/code.ts";
import type { Answer, Call } from "./calls.ts";
import { argumentsOf, countsFromWritten } from "./calls.ts";
import type { Expected } from "./compare.ts";

export const DEFAULT_DT = 1 / 60;
export const DEFAULT_SEED = 1;
/** Two days at 60 ticks a second. More is a slip of the finger, and would look like a hang. */
const MOST_TICKS = 10_000_000;
const TASK_ANSWERS: readonly unknown[] = ["running", "success", "failure"];
const SCENARIO_SHAPE = (GRAPH_SHAPE.keys.scenarios as { list: Shape }).list;

type Literals = Record<string, Literal> | undefined;
type Values = [name: string, value: unknown][];

export interface ScriptStep {
  answers: Answer[];
  set: Values;
  send: { name: string; payload?: Values }[];
  stop: boolean;
  ticks: number;
  dt: number;
  expected: Expected;
  /** The expected leaves that are no states. The step can still be played, to show what to expect instead. */
  unknownLeaves: Problem[];
}

/** A scenario with its names looked up, its values typed and its defaults filled in. */
export interface Script {
  seed: number;
  blackboard: Record<string, unknown>;
  answers: Answer[];
  steps: ScriptStep[];
}

class Reader {
  readonly report = new Report();
  private readonly leafReport = new Report();
  private readonly plan: Plan;

  constructor(plan: Plan) {
    this.plan = plan;
  }

  private value(type: Type, literal: unknown, place: Place): unknown {
    const value = fromLiteral(type, literal);
    if (value === undefined) this.report.add("wrong-type", place, { expected: printType(type), found: show(literal) });
    return value;
  }

  variables(literals: Literals, place: Place, isAssigned = false): Values {
    const { blackboard } = this.plan;
    return Object.entries(literals ?? {}).map(([name, literal]) => {
      const at = within(place, name);
      const variable = blackboard.get(name);
      if (!variable) this.report.add("unknown-variable", at, { name }, () => blackboard.keys());
      else if (isAssigned && variable.isConst) this.report.add("assigns-const", at, { name });
      return [name, variable && this.value(variable.type, literal, at)];
    });
  }

  private event(event: NonNullable<ScenarioStep["send"]>[number], place: Place): ScriptStep["send"][number] {
    const { fields } = this.plan;
    const name = typeof event === "string" ? event : event.name;
    if (name === "") this.report.add("wrong-type", place, { expected: "a-name", found: show(name) });
    if (typeof event === "string") return { name };
    const payload = Object.entries(event.payload ?? {}).map(([field, literal]): Values[number] => {
      const at = within(place, "payload", field);
      const type = fields.get(field);
      if (!type) this.report.add("unknown-field", at, { name: field }, () => fields.keys());
      return [field, type && this.value(type, literal, at)];
    });
    return { name, payload };
  }

  private arguments({ name, params }: HostFunction, key: string, place: Place): unknown[] | undefined {
    if (!key.includes("(")) return undefined;
    const args = argumentsOf(key);
    // As in the graph, a call may leave out the last arguments if they have defaults.
    if (args && args.length <= params.length && params.slice(args.length).every((param) => param.default !== undefined))
      return params.map((param, index) =>
        index < args.length ? this.value(param.type, args[index], place) : param.default,
      );
    if (args) this.report.add("argument-count", place, { name, expected: params.length, found: args.length });
    else
      this.report.add("wrong-type", place, {
        expected: "json-call",
        found: key,
      });
    return undefined;
  }

  private result({ returns }: HostFunction, literal: Literal, place: Place): unknown {
    if (returns === undefined) return null;
    // Only a ref can be null, so for the rest it hands the call back to its preview.
    if (literal === null && (returns === "task" || returns.kind !== "ref")) return undefined;
    if (returns !== "task") return this.value(returns, literal, place);
    if (!TASK_ANSWERS.includes(literal))
      this.report.add("bad-choice", place, { found: show(literal), choices: TASK_ANSWERS.map(show).join(", ") });
    return literal;
  }

  answers(literals: Literals, place: Place): Answer[] {
    const hosts = declaredHosts(this.plan);
    return Object.entries(literals ?? {}).flatMap(([key, literal]) => {
      const at = within(place, key);
      const name = calledName(key);
      const host = hosts.find((each) => each.name === name);
      if (host) return { name, args: this.arguments(host, key, at), result: this.result(host, literal, at) };
      this.report.add("unknown-function", at, { name }, () => hosts.map((each) => each.name));
      return [];
    });
  }

  /** A field's value stands as the answer to a call of `Actor.hp` with that object. */
  objects(objects: ObjectFields | undefined, place: Place): Answer[] {
    const values = readObjects(this.plan.objectFields, objects, place, this.report);
    return values.map(({ field, object, value }) => ({ name: field.name, args: [object], result: value }));
  }

  /** As standing answers. Each takes the place of all that was said of its claim before. */
  others(others: OtherHolders | undefined, place: Place): Answer[] {
    const names = this.plan.claims.map(({ name }) => name);
    return Object.entries(others ?? {}).map(([name, counts]) => {
      const at = within(place, name);
      if (!names.includes(name)) this.report.add("unknown-claim", at, { name }, () => names);
      const places = isRecord(counts)
        ? Object.entries(counts).map(([key, count]) => [within(at, key), count] as const)
        : [[at, counts] as const];
      const wrong = places.filter(([, count]) => !Number.isInteger(count) || count < 0);
      for (const [where, count] of wrong)
        this.report.add("wrong-type", where, { expected: "holder-count", found: show(count) });
      return { name: othersName(name), result: wrong.length > 0 ? 0 : countsFromWritten(counts) };
    });
  }

  private unknownLeaves(leaves: readonly string[] = [], place: Place): Problem[] {
    const { byId, states } = this.plan;
    const { problems } = this.leafReport;
    const before = problems.length;
    for (const name of leaves.filter((id) => byId.get(id)?.kind !== "state"))
      this.leafReport.add("unknown-state", place, { name }, () => states.map(({ id }) => id));
    return problems.slice(before);
  }

  /** A misspelt id is never active, so `inactive` would pass whatever the agent did. */
  private checkNodes(ids: readonly string[] = [], place: Place): void {
    const { byId, disabled } = this.plan;
    for (const name of ids.filter((id) => !byId.has(id) && !isDisabled(disabled, id)))
      this.report.add("unknown-node", place, { name }, () => byId.keys());
  }

  private calls(written: readonly string[], place: Place): Call[] {
    const hosts = declaredHosts(this.plan);
    return written.flatMap((key, index) => {
      const at = within(place, index);
      const name = calledName(key);
      const host = hosts.find((each) => each.name === name);
      if (!host) this.report.add("unknown-function", at, { name }, () => hosts.map((each) => each.name));
      else if (typeof host.returns === "object") this.report.add("not-an-action", at, { name });
      return host ? { name, args: this.arguments(host, key, at) } : [];
    });
  }

  step(step: ScenarioStep, usualDt: number, place: Place): ScriptStep {
    const { send = [], stop = false, ticks = 1, dt = usualDt, expect: { blackboard, calls, ...expect } = {} } = step;
    for (const key of ["active", "inactive"] as const) this.checkNodes(expect[key], within(place, "expect", key));
    return {
      answers: [
        ...this.answers(step.host, within(place, "host")),
        ...this.objects(step.objects, within(place, "objects")),
        ...this.others(step.others, within(place, "others")),
      ],
      set: this.variables(step.set, within(place, "set"), true),
      send: send.map((event, index) => this.event(event, within(place, "send", index))),
      stop,
      ticks,
      dt,
      expected: {
        ...expect,
        calls: calls && this.calls(calls, within(place, "expect", "calls")),
        variables: this.variables(blackboard, within(place, "expect", "blackboard")),
      },
      unknownLeaves: this.unknownLeaves(expect.leaves, within(place, "expect", "leaves")),
    };
  }
}

/** Elsewhere in a file an unknown key is harmless. In a test it is a check that is never made. */
export function asMisspelling(problem: Problem): Problem {
  return problem.code === "unknown-key" ? { ...problem, severity: "error" } : problem;
}

/** Throws a `GraphError` with all that keeps the scenario from being played. */
export function readScenario(plan: Plan, scenario: Scenario, place: Place = { path: ["scenarios"] }): Script {
  const reader = new Reader(plan);
  const { report } = reader;
  new ShapeChecker(report, undefined, plan.version).sound(scenario, SCENARIO_SHAPE, place);
  const script = report.failed ? undefined : readWhole(reader, scenario, place);
  const errors = report.problems.map(asMisspelling).filter(({ severity }) => severity === "error");
  if (!script || errors.length > 0) throw new GraphError(errors);
  return script;
}

function readWhole(reader: Reader, scenario: Scenario, place: Place): Script {
  const { seed = DEFAULT_SEED, dt = DEFAULT_DT } = scenario;
  const total = scenario.steps.reduce((sum, { ticks = 1 }) => sum + ticks, 0);
  if (total > MOST_TICKS)
    reader.report.add("too-large", within(place, "steps"), { found: "tick-count", ticks: total, limit: MOST_TICKS });
  return {
    seed,
    blackboard: Object.fromEntries(reader.variables(scenario.blackboard, within(place, "blackboard"))),
    answers: [
      ...reader.answers(scenario.host, within(place, "host")),
      ...reader.objects(scenario.objects, within(place, "objects")),
      ...reader.others(scenario.others, within(place, "others")),
    ],
    steps: scenario.steps.map((step, index) => reader.step(step, dt, within(place, "steps", index))),
  };
}
