// Says when two moments have the same future. The blackboard plays no part, since the game can set it to anything.

import type { Expression, Variable } from "../../compiler/language/code.ts";
import type { PlanState } from "../../compiler/plan/plan.ts";
import { isDue, toMicroseconds } from "../../compiler/plan/time.ts";
import { activeStatesOf, type ProgressVisitor, resultOfState, type Sandbox } from "../../runtime/inspect.ts";
import { atomsOf, sourcesOf, type Term, type Unknown } from "../logic/formula.ts";
import { toFormula } from "../logic/terms.ts";
import type { Model } from "../model/model.ts";

/** Where a count is compared with something that varies, counts above this are taken to be alike. */
const MOST_TICKS_TOLD_APART = 30;

export interface Situation {
  key: string;
  /** Only the active states and their results. */
  shape: string;
  /** When each running clock is due, by a name for it. */
  deadlines: Map<string, number>;
}

/** Code beside the graph's own whose future matters too, with the time that it is waiting for. */
export interface Onlooker {
  conditions: readonly Expression[];
  deadline(): number | undefined;
}

export class Situations {
  /** The context variables that some decision depends on. */
  readonly remembered: Variable[];
  /** Whether its keys tell apart all that matters, for this graph. */
  isPrecise: boolean;
  private readonly model: Model;
  /** The numbers that each unknown is compared with. */
  private readonly thresholds = new Map<Unknown, Set<number>>();
  /** The unknowns that decisions depend on in some other way. */
  private readonly entangled = new Set<Unknown>();
  private readonly ceilings = new Map<Variable, number>();

  private readonly onlooker: Onlooker | undefined;

  constructor(model: Model, onlooker?: Onlooker) {
    this.onlooker = onlooker;
    const { plan } = model;
    this.model = model;
    const amounts = model.expressions.filter(({ role }) => role === "amount");
    this.isPrecise =
      plan.caches.length === 0 && amounts.every(({ expression }) => model.fixed(expression) !== undefined);
    for (const { expression, role } of model.expressions) {
      if (role === "condition") this.noteComparisons(model.term(expression));
      else if (role !== "value") this.entangle(model.term(expression));
    }
    for (const condition of onlooker?.conditions ?? []) this.noteComparisons(model.term(condition));
    for (const { statement } of model.statements) {
      if (statement.op === "raise")
        for (const value of [statement.name, ...statement.fields.map((field) => field.value)])
          this.entangle(model.term(value));
    }
    const relevant = this.followAssignments();
    this.remembered = [...relevant.keys()].filter(({ node }) => node !== undefined);
    for (const variable of this.remembered) {
      const unknown = relevant.get(variable)!;
      const onlyRises = (model.assignments.get(variable) ?? [])
        .map((each) => model.effectOf(each))
        .every(({ value, direction = -1 }) => value !== undefined || direction >= 0);
      if (variable.type.kind === "number" && onlyRises && !this.entangled.has(unknown))
        this.ceilings.set(variable, this.ceilingOf(unknown));
    }
    if (
      [...this.entangled].some(({ source }) => source === "time" || source === "ticks") ||
      model.plan.variables.some((each) => each.isItem || model.isParameter(each))
    )
      this.isPrecise = false;
    // A payload is varied only for what reads it in the tick that it comes in.
    const keepsPayloads = plan.states.some(({ delays }) => delays.some(({ due }) => due.do.length > 0));
    this.isPrecise &&= !(keepsPayloads && plan.fields.size > 0);
    this.isPrecise &&= !model.terms.hasGivenUp;
  }

  private entangle(term: Term): void {
    for (const unknown of sourcesOf(term)) this.entangled.add(unknown);
  }

  private noteComparisons(condition: Term): void {
    for (const atom of atomsOf(toFormula(condition))) {
      const [unknown, weight] = atom.op === "is" ? [atom.unknown, 1] : [...atom.parts][0]!;
      if (unknown.args || (atom.op === "below" && atom.parts.size > 1))
        this.entangle({ kind: "formula", formula: atom });
      else
        this.thresholds.set(
          unknown,
          (this.thresholds.get(unknown) ?? new Set<number>()).add(atom.op === "is" ? 0 : -atom.constant / weight),
        );
    }
  }

  /** What is assigned to a variable that matters, matters. */
  private followAssignments(): Map<Variable, Unknown> {
    const { model } = this;
    const relevant = new Map<Variable, Unknown>();
    const unknowns = new Set([...this.thresholds.keys(), ...this.entangled]);
    for (const unknown of unknowns) {
      if (!unknown.variable) continue;
      relevant.set(unknown.variable, unknown);
      for (const assignment of model.assignments.get(unknown.variable) ?? []) {
        const isStep = model.effectOf(assignment).direction !== undefined;
        for (const source of sourcesOf(model.term(assignment.statement.value))) {
          if (!isStep || source !== unknown) this.entangled.add(source);
          unknowns.add(source);
        }
      }
    }
    return relevant;
  }

  private ceilingOf(unknown: Unknown): number {
    return (
      Math.max(this.entangled.has(unknown) ? MOST_TICKS_TOLD_APART : -1, ...(this.thresholds.get(unknown) ?? [])) + 1
    );
  }

  of(sandbox: Sandbox): Situation {
    const { model } = this;
    const { agent } = sandbox;
    const { time } = agent;
    const deadlines = new Map<string, number>();
    const parts: unknown[] = [];
    const clock = (name: string, due: number): void => {
      if (!Number.isNaN(due) && !isDue(time, due)) deadlines.set(name, due);
      else parts.push(Number.isNaN(due) ? "-" : "!");
    };
    const visitor = (owner?: PlanState): ProgressVisitor => ({
      clock: (id, due) => clock(`${owner?.index ?? ""}@${id}`, due),
      mark: (value) => parts.push(value),
    });
    const ownClocks = (state: PlanState | undefined, since: number, ticks: number): void => {
      for (const seconds of this.thresholds.get(model.clockOf(state, "time")) ?? []) {
        clock(`${state?.index}+${seconds}`, since + seconds);
        if (toMicroseconds(time - since - seconds) === 0) parts.push("=");
      }
      parts.push(Math.min(ticks, this.ceilingOf(model.clockOf(state, "ticks"))));
    };

    let shape: string = agent.status;
    for (const state of activeStatesOf(agent)) {
      shape += `,${state.index}:${resultOfState(agent, state) ?? ""}`;
      ownClocks(state, sandbox.entryTime(state), agent.stateTicks(state.id));
      sandbox.visitState(state, visitor(state));
    }
    ownClocks(undefined, 0, agent.ticks);
    sandbox.visitLasting(visitor());
    if (this.onlooker) clock("onlooker", this.onlooker.deadline() ?? Number.NaN);
    for (const variable of this.remembered) {
      const value = sandbox.read(variable);
      parts.push(
        JSON.stringify(this.ceilings.has(variable) ? Math.min(value as number, this.ceilings.get(variable)!) : value),
      );
    }
    for (const { name } of sandbox.waitingEvents) parts.push(name);
    let last = 0;
    for (const [name, due] of [...deadlines].sort((a, b) => a[1] - b[1])) {
      parts.push(isDue(last, due) ? `=${name}` : name);
      last = due;
    }
    return { key: `${shape}|${parts}`, shape, deadlines };
  }
}
