// Follows a run through its trace, and notes what the inputs had to satisfy for each decision to go as it did.

import { defaultValue, NUMBER, readType, STRING } from "../../compiler/graph/value-types.ts";
import type { Claim, Expression, Statement, Variable } from "../../compiler/language/code.ts";
import { childrenOf } from "../../compiler/language/walk.ts";
import type { PlanNode, PlanState, PlanTree } from "../../compiler/plan/plan.ts";
import { toMicroseconds } from "../../compiler/plan/time.ts";
import { othersName } from "../../runtime/claim-keys.ts";
import type { CodeLocation, TraceEntry } from "../../runtime/trace.ts";
import { and, type Formula, holds, not, sourcesOf, type Term, termValue, type Unknown } from "../logic/formula.ts";
import { fromFormula, fromUnknown, known, Terms, toFormula } from "../logic/terms.ts";
import { type Leaf, translate, type World } from "../logic/translate.ts";
import type { Model } from "../model/model.ts";
import { callKey } from "../scenarios/calls.ts";
import type { Budget } from "./cases.ts";
import { type Harness, hostKey, type Inputs } from "./harness.ts";

const TASK_ANSWERS = ["running", "success", "failure"];
const MANY_MEMBERS = 1000;

export interface Decision {
  /** It holds in this run. */
  formula: Formula;
  node?: PlanNode;
}

export class Decisions implements World {
  readonly terms = new Terms();
  readonly dt: Unknown = { label: "dt", type: NUMBER, source: "dt", min: 1e-5 };
  list: Decision[] = [];
  /** What the graph has assigned in this run, in terms of the inputs. */
  readonly assigned = new Map<Variable, Term>();
  /** The notes missed something, so that other inputs might have gone a way that they do not show. */
  isVague = false;
  /** Time, flags and tasks are not the game's to choose in this run. */
  private isStill = false;
  private readonly values = new Map<Unknown, unknown>();
  private readonly polled = new Set<string>();
  private scores: { node: PlanNode; term: Term; value: number }[] = [];
  /** The expressions that read nothing but inputs, with the variables that they read. */
  private readonly stable = new Map<Expression, { term: Term; reads: Variable[] }>();
  private reads: Variable[] | undefined;
  private readonly model: Model;
  private readonly harness: Harness;
  private readonly budget: Budget;
  private startedAt = 0;
  private isAfterTick = false;

  constructor(model: Model, harness: Harness, budget: Budget) {
    this.budget = budget;
    this.model = model;
    this.harness = harness;
  }

  begin(inputs: Inputs, isStill: boolean): void {
    this.list = [];
    this.scores = [];
    this.isVague = false;
    this.isStill = isStill;
    this.startedAt = this.harness.agent.time;
    for (const each of [this.assigned, this.values, this.polled]) each.clear();
    for (const [unknown, value] of inputs) this.values.set(unknown, value);
  }

  /** An input's value at the start of the run. It is first asked for before the graph can have changed it. */
  readonly lookup = (unknown: Unknown): unknown => {
    if (!this.values.has(unknown)) this.values.set(unknown, this.harness.current(unknown));
    return this.values.get(unknown);
  };

  decide(formula: Formula, node?: PlanNode): boolean {
    const result = holds(formula, this.lookup);
    if (typeof formula !== "boolean") this.list.push({ formula: result ? formula : not(formula), node });
    return result;
  }

  /** Notes a condition that was tested after the tick. An answer from an earlier tick is no input of this one. */
  afterTick(condition: Expression, result: boolean, isStale: boolean): void {
    this.isAfterTick = true;
    if (this.decide(toFormula(this.term(condition))) !== result || isStale) this.isVague = true;
    this.isAfterTick = false;
  }

  term(expression: Expression): Term {
    const cached = this.stable.get(expression);
    if (cached && !cached.reads.some((variable) => this.assigned.has(variable))) return cached.term;
    this.reads = [];
    const term = translate(this, expression);
    this.budget.spent += 3;
    if (this.reads) this.stable.set(expression, { term, reads: this.reads });
    return term;
  }

  remembered(_name: string, fresh: Term): Term {
    return fresh;
  }

  read(leaf: Leaf, args: readonly Term[]): Term {
    const { terms, harness } = this;
    const { agent, sandbox } = harness;
    const { type } = leaf;
    if (leaf.op === "variable") return this.variable(leaf.variable);
    if (leaf.op === "host" || leaf.op === "member") {
      const { name } = leaf.op === "host" ? leaf.host : leaf.field;
      if (args.some((each) => each.kind !== "known")) {
        this.isVague = true;
        this.reads = undefined;
      }
      const values = args.map((each) => termValue(each, this.lookup));
      if (leaf.op === "member" && values[0] === null) return known(defaultValue(type));
      const label = hostKey(name, values);
      return fromUnknown(terms.unknown(`host ${label}`, () => ({ label, type, source: "host", name })));
    }
    this.reads = undefined;
    const { event } = sandbox;
    const state = "node" in leaf ? (this.model.plan.nodes[leaf.node] as PlanState) : undefined;
    const elapsing = !this.isStill && agent.time > this.startedAt;
    const since = (from: number): Term =>
      terms.operate("+", known(toMicroseconds(this.startedAt - from)), fromUnknown(this.dt), type, type);
    const position = event ? harness.sent.indexOf(event) : -1;
    if (leaf.op === "field" && position >= 0) {
      const { name } = leaf;
      return fromUnknown(
        terms.unknown(`field ${position} ${name}`, () => ({
          label: `event.${name}`,
          type,
          source: "field",
          name,
          node: position,
        })),
      );
    }
    switch (leaf.op) {
      case "stateTime": {
        const enteredAt = sandbox.entryTime(state!);
        return elapsing && agent.isActive(state!.id) && enteredAt < agent.time
          ? since(enteredAt)
          : known(agent.stateTime(state!.id));
      }
      case "stateTicks":
        return known(agent.stateTicks(state!.id));
      case "time":
        return elapsing ? since(0) : known(sandbox.evaluate(leaf));
      case "dt":
        return elapsing ? fromUnknown(this.dt) : known(sandbox.evaluate(leaf));
      case "taken":
        return fromFormula(this.isFull(leaf.claim, args.at(-1)!, leaf.key !== undefined));
      case "activeById":
        this.isVague ||= args[0]!.kind !== "known";
        return known(agent.isActive(leaf.prefix + termValue(args[0]!, this.lookup)));
      case "tagged":
        this.isVague ||= args[0]!.kind !== "known";
        return known(agent.hasTag(termValue(args[0]!, this.lookup) as string));
      case "self":
      case "previousState":
      case "active":
      case "field":
      case "eventName":
      case "tick":
      case "taskTime":
      case "fromState":
      case "toState":
        return known(sandbox.evaluate(leaf));
    }
  }

  /** The others hold none of a claim's places or all of them, and the same for every key. */
  private isFull({ name, limit }: Claim, limitNow: Term, isKeyed: boolean): Formula {
    const fixed = this.model.fixed(limit) as number | undefined;
    this.isVague ||= isKeyed || fixed === undefined;
    const label = callKey(othersName(name), []);
    const options = [0, fixed !== undefined && fixed < MANY_MEMBERS ? Math.max(1, Math.ceil(fixed)) : MANY_MEMBERS];
    const others = this.terms.unknown(label, () => ({ label, type: NUMBER, source: "host", options }));
    return not(this.terms.compare("<", fromUnknown(others), limitNow));
  }

  private variable(variable: Variable): Term {
    const general = this.model.variable(variable);
    if (variable.isItem) this.reads = undefined;
    if (general.kind === "known" || variable.isItem) return general;
    const isFlag = variable.type.kind === "flag";
    if (isFlag || variable.node !== undefined || this.assigned.has(variable)) this.reads = undefined;
    else this.reads?.push(variable);
    if (isFlag && (this.isStill || this.isAfterTick)) return known(this.harness.sandbox.read(variable));
    return (
      this.assigned.get(variable) ??
      (variable.node === undefined ? general : known(this.harness.sandbox.read(variable)))
    );
  }

  private execute(statements: readonly Statement[], node: PlanNode): void {
    for (const statement of statements) {
      if (statement.op === "assign") {
        const term = this.term(statement.value);
        for (const unknown of sourcesOf(term)) if (!unknown.compute) this.lookup(unknown);
        this.assigned.set(statement.variable, term);
      } else if (statement.op === "if") {
        const branch = statement.branches.find(({ test }) => this.decide(toFormula(this.term(test)), node));
        this.execute(branch?.body ?? statement.otherwise, node);
      } else if (statement.op === "raise") {
        this.isVague ||= childrenOf(statement).values.some((each) => this.term(each).kind !== "known");
      } else if (statement.op === "for") this.forget(statement);
      else statement.op satisfies "let" | "assignLocal" | "call" | "discard" | "log" | "tell" | "finish";
    }
  }

  /** A loop is not followed, so what it assigns could be anything. */
  private forget(statement: Statement): void {
    this.isVague = true;
    if (statement.op === "assign") {
      const { variable } = statement;
      this.assigned.set(variable, this.terms.unfollowed(variable.name, readType(variable.type)));
    }
    for (const { body } of childrenOf(statement).blocks) for (const inner of body) this.forget(inner);
  }

  polls(call: string): void {
    if (this.isStill) return;
    // A scenario has one answer for a call in each tick.
    this.isVague ||= this.polled.has(call);
    this.polled.add(call);
    const unknown = this.terms.unknown(`task ${call}`, () => ({
      label: call,
      type: STRING,
      source: "task",
      options: TASK_ANSWERS,
    }));
    TASK_ANSWERS.slice(0, 2).some((value) => this.decide({ op: "is", unknown, value, holds: true }));
  }

  /** Only the order of the scores matters, and only down to the first child that is sure to be accepted. */
  rankScores(): void {
    const { terms } = this;
    const scores = this.scores.sort((a, b) => b.value - a.value);
    this.scores = [];
    const isUtility = scores[0]?.node.parent?.select === "utility";
    for (const [at, { node, term }] of scores.entries()) {
      if (isUtility)
        this.decide(
          and(
            ...scores
              .slice(at + 1)
              .map((other) => terms.compare(node.index < other.node.index ? ">=" : ">", term, other.term)),
          ),
          node,
        );
      this.decide(terms.compare(">", term, known(0)), node);
      const isSure =
        node.kind === "state" && !node.canEnter && !node.cooldown && !node.claim && node.children.length === 0;
      if (isUtility && isSure) break;
    }
  }

  take(entry: TraceEntry): void {
    const { byId } = this.model.plan;
    const last = this.scores.at(-1)?.node;
    if (entry.type === "score") {
      const node = byId.get(entry.node)!;
      if (last && (last.parent !== node.parent || last.index >= node.index)) this.rankScores();
      this.scores.push({ node, term: node.score ? this.term(node.score) : known(1), value: entry.score });
      return;
    }
    if (entry.type === "query" || (entry.type === "condition" && entry.key === "named")) return;
    if (last) this.rankScores();
    if (entry.type === "claim") {
      const node = byId.get(entry.node)!;
      const { key, limit } = node.claim!;
      this.isVague ||= key !== undefined;
      if (entry.holders) this.decide(this.isFull(node.claim!, this.term(limit), key !== undefined), node);
    }
    if (entry.type === "condition" && entry.key !== "named") {
      const node = byId.get(entry.node)!;
      const holder = entry.transition === undefined ? node : transitionAt(node, entry.transition);
      const condition = (holder as PlanState & Pick<PlanTree, "when">)[entry.key]!;
      if (this.decide(toFormula(this.term(condition)), node) !== entry.result) this.isVague = true;
    } else if (entry.type === "statements") {
      const node = byId.get(entry.node)!;
      this.execute(statementsAt(node, entry), node);
    } else if (entry.type === "write" && entry.by) this.confirm(entry.name, entry.holder, entry.value);
  }

  /** A random draw is known only once the interpreter has made it. */
  private confirm(name: string, holder: string | undefined, value: unknown): void {
    const { blackboard, variables } = this.model.plan;
    const variable =
      holder === undefined
        ? blackboard.get(name)!
        : variables.find((each) => each.node === holder && each.name === name)!;
    const term = this.assigned.get(variable);
    if (!term || [...sourcesOf(term)].some(({ source }) => source === "random"))
      this.assigned.set(variable, known(value));
  }
}

export function transitionAt(node: PlanNode, index: number): PlanState["transitions"][number] {
  return (node as PlanState).transitions.find((each) => each.index === index)!;
}

function statementsAt(node: PlanNode, { hook, list, item }: CodeLocation): readonly Statement[] {
  const state = node as PlanState;
  if (!list) return state[hook as "enter"];
  const items: { index: number; do: Statement[] }[] = list === "listen" ? state.listeners : state[list];
  return items.find(({ index }) => index === item)!.do;
}
