// What a plan's conditions mean over every run: the blackboard and the host are the game's, and the rest is the graph's.
import { isTypedEntry } from "../../compiler/graph/context.ts";
import type { Graph, VariableDeclaration, VariantChoice } from "../../compiler/graph/types.ts";
import { fromLiteral, isCollection, NUMBER, readType } from "../../compiler/graph/value-types.ts";
import { own } from "../../compiler/graph/values.ts";
import type { Expression, Variable } from "../../compiler/language/code.ts";
import { partsOf } from "../../compiler/language/walk.ts";
import { contains, type Plan, type PlanNode, type PlanState } from "../../compiler/plan/plan.ts";
import type { Formula, Limits, Term, Unknown } from "../logic/formula.ts";
import { mayHold } from "../logic/solve.ts";
import { fromUnknown, known, Terms, toFormula } from "../logic/terms.ts";
import { type Leaf, translate, type World } from "../logic/translate.ts";
import { type Code, codeOf, type ExpressionSite, type StatementSite } from "./code.ts";

export type Assignment = StatementSite & { statement: { op: "assign" } };

export interface Subject {
  plan: Plan;
  /** The main graph, then those that it links to. */
  graphs: readonly Graph[];
  variant?: VariantChoice;
  /** Another graph links to it, and may give the root's context any values. */
  isLinked?: boolean;
}

export function ancestry(state: PlanState, top?: PlanState): PlanState[] {
  const states: PlanState[] = [];
  for (let at: PlanState | undefined = state; at && at !== top; at = at.parent) states.push(at);
  return states;
}

export function canCoexist(a: PlanState, b: PlanState): boolean {
  let common = a;
  while (!contains(common, b)) common = common.parent!;
  return common === a || common === b || common.parallel;
}

export class Model implements World {
  readonly terms = new Terms();
  readonly subject: Subject;
  readonly plan: Plan;
  /** By node index. */
  readonly code: Code[];
  readonly expressions: ExpressionSite[];
  readonly switchedOff: Code = { expressions: [], statements: [] };
  readonly statements: StatementSite[];
  readonly assignments = new Map<Variable, Assignment[]>();
  private readonly meanings = new Map<Expression, Term>();
  private readonly variables = new Map<Variable, Term>();

  /** With `live`, what other nodes assign to context variables is left out. */
  constructor(subject: Subject, live?: ReadonlySet<PlanNode>) {
    this.subject = subject;
    this.plan = subject.plan;
    this.code = this.plan.nodes.map((node) => codeOf(node, this.switchedOff));
    this.expressions = this.code.flatMap((code) => code.expressions);
    this.statements = this.code.flatMap((code) => code.statements);
    // A variable that only a switched-off step writes is not taken for a constant.
    for (const site of [...this.statements, ...this.switchedOff.statements]) {
      if (site.statement.op !== "assign") continue;
      const { variable } = site.statement;
      if (live && variable.node !== undefined && site.path[0] !== "init" && !live.has(site.node)) continue;
      if (!this.assignments.has(variable)) this.assignments.set(variable, []);
      this.assignments.get(variable)!.push(site as Assignment);
    }
  }

  term(expression: Expression): Term {
    if (!this.meanings.has(expression)) this.meanings.set(expression, translate(this, expression));
    return this.meanings.get(expression)!;
  }

  /** A condition that is absent holds. */
  formula(expression: Expression | undefined): Formula {
    return expression ? toFormula(this.term(expression)) : true;
  }

  /** An expression's value, if that is the same in every run. */
  fixed(expression: Expression | undefined): unknown {
    const term = expression && this.term(expression);
    return term?.kind === "known" ? term.value : undefined;
  }

  /** The code of a node and of all inside it. */
  codeBelow({ index, last }: PlanNode): Code[] {
    return this.code.slice(index, last + 1);
  }

  declarationOf({ name, node }: Variable): VariableDeclaration | undefined {
    if (node !== undefined) return undefined;
    return this.subject.graphs.map((graph) => own(graph.blackboard, name)).find(Boolean);
  }

  isParameter({ node }: Variable): boolean {
    return this.subject.isLinked === true && node === this.plan.root.id;
  }

  /** A constant, the way that it moves the variable from where it was, or neither. */
  effectOf({ statement: { variable, value } }: Assignment): { value?: unknown; direction?: number } {
    const isFixed = (part: Expression): boolean => part.op !== "variable" || part.variable.isConst;
    if ([...partsOf(value)].every(isFixed) && this.fixed(value) !== undefined) return { value: this.fixed(value) };
    const [link, ...more] =
      value.op === "chain" && value.first.op === "variable" && value.first.variable === variable ? value.rest : [];
    if (!link || more.length > 0 || variable.type.kind !== "number" || !"+-".includes(link.operator)) return {};
    const step =
      link.operand.op === "dt" ? 1 : link.operand.op === "constant" ? (link.operand.value as number) : undefined;
    // What the game hands to `hp -= …` is taken to be positive, but a context variable's range has to be certain.
    if (step === undefined && variable.node !== undefined) return {};
    return { direction: Math.sign(step ?? 1) * (link.operator === "+" ? 1 : -1) };
  }

  /** The values that a variable can reach from `start` through the assignments. */
  limitsAfter(start: Limits, assignments: readonly Assignment[], trustsOthers: boolean): Limits {
    let { min, max, options } = start;
    for (const assignment of assignments) {
      const { value, direction } = this.effectOf(assignment);
      if (value !== undefined) {
        ({ min, max, options } = widened({ min, max, options }, value));
      } else if (direction !== undefined) {
        options = undefined;
        if (direction > 0) max = undefined;
        if (direction < 0) min = undefined;
      } else if (!trustsOthers) return {};
    }
    return { min, max, options };
  }

  private limitsOf(variable: Variable): Limits {
    const { initial, type } = variable;
    const assignments = this.assignments.get(variable) ?? [];
    const isParameter = this.isParameter(variable);
    if (variable.node !== undefined && !isParameter) return this.limitsAfter(exactly(initial), assignments, false);
    const entry = isParameter ? own(this.plan.root.written.context, variable.name) : undefined;
    if (isParameter && !isTypedEntry(entry)) return {};
    const { min, max, options } = isTypedEntry(entry) ? entry : (this.declarationOf(variable) ?? {});
    const values = options?.length && !isCollection(type) ? options.map((each) => fromLiteral(type, each)) : undefined;
    const declared = type.kind === "number" ? { min, max, options: values } : { options: values };
    return this.limitsAfter(widened(declared, initial), assignments, true);
  }

  variable(variable: Variable): Term {
    if (variable.isItem) return this.terms.unfollowed(variable.name, variable.type);
    if (!this.variables.has(variable)) {
      const { name, type, isConst, node, initial } = variable;
      const isFixed = isConst || (node !== undefined && !this.assignments.has(variable) && !this.isParameter(variable));
      const term = isFixed
        ? known(initial)
        : fromUnknown({ label: name, type: readType(type), source: "variable", variable, ...this.limitsOf(variable) });
      this.variables.set(variable, term);
    }
    return this.variables.get(variable)!;
  }

  clockOf(state: PlanState | undefined, source: "time" | "ticks"): Unknown {
    const label = source === "time" ? (state ? "stateTime" : "time") : state ? "stateTicks" : "tick";
    return this.terms.unknown(`${label} ${state?.index}`, () => ({
      label,
      type: NUMBER,
      source,
      node: state?.index,
      min: 0,
    }));
  }

  read(leaf: Leaf, args: readonly Term[]): Term {
    const { terms, plan } = this;
    const { type } = leaf;
    switch (leaf.op) {
      case "variable":
        return this.variable(leaf.variable);
      case "host":
        return terms.call(leaf.host.name, args, type, { source: "host" });
      case "self":
        return fromUnknown(
          terms.unknown("self", () => ({ label: "self", type, source: "host", args: [], isBare: true })),
        );
      case "member":
        return terms.member(leaf.field, args[0]!, type);
      case "stateTime":
      case "stateTicks":
        return fromUnknown(
          this.clockOf(plan.nodes[leaf.node] as PlanState, leaf.op === "stateTime" ? "time" : "ticks"),
        );
      case "time":
      case "tick":
        return fromUnknown(this.clockOf(undefined, leaf.op === "time" ? "time" : "ticks"));
      case "dt":
        return fromUnknown(terms.unknown("dt", () => ({ label: "dt", type, source: "dt", min: 0 })));
      case "active":
        return terms.call("active", [known(plan.nodes[leaf.node]!.id)], type, { source: "interpreter" });
      case "tagged":
        return terms.call("tagged", args, type, { source: "interpreter" });
      case "previousState":
        return fromUnknown(
          terms.unknown(`previousState ${leaf.node}`, () => ({ label: leaf.op, type, source: "interpreter" })),
        );
      case "taken":
        return terms.call("taken", [known(leaf.claim.name), ...args.slice(0, -1)], type, { source: "interpreter" });
      case "activeById":
        return terms.call(`active ${leaf.prefix}`, args, type, { source: "interpreter" });
      case "field":
      case "eventName":
      case "taskTime":
      case "fromState":
      case "toState": {
        const label = leaf.op === "field" ? `event.${leaf.name}` : leaf.op;
        return fromUnknown(terms.unknown(label, () => ({ label, type, source: "interpreter" })));
      }
    }
  }

  remembered(name: string, fresh: Term, type: Expression["type"]): Term {
    if (fresh.kind === "known") return fresh;
    if (type.kind === "boolean" && !mayHold(toFormula(fresh))) return known(false);
    return fromUnknown(
      this.terms.unknown(`remembered ${name}`, () => ({ label: name, type, source: "interpreter", args: [fresh] })),
    );
  }
}

export function exactly(value: unknown): Limits {
  return typeof value === "number" ? { min: value, max: value, options: [value] } : { options: [value] };
}

function widened({ min, max, options }: Limits, value: unknown): Limits {
  const number = typeof value === "number" ? value : undefined;
  return {
    min: min === undefined ? min : Math.min(min, number ?? min),
    max: max === undefined ? max : Math.max(max, number ?? max),
    options: !options || options.includes(value) ? options : [...options, value],
  };
}
