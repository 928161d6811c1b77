// Findings about single conditions and calls.
import { listParameters } from "../../../compiler/graph/parameters.ts";
import { show } from "../../../compiler/graph/report.ts";
import type { Literal, WrittenParameters } from "../../../compiler/graph/types.ts";
import { fromLiteral, parseType } from "../../../compiler/graph/value-types.ts";
import { own } from "../../../compiler/graph/values.ts";
import type { Expression } from "../../../compiler/language/code.ts";
import { operandsOf, partsOf } from "../../../compiler/language/walk.ts";
import { contains, type PlanNode, type PlanState } from "../../../compiler/plan/plan.ts";
import { atLeast, type Formula, not, same, unknownsOf } from "../../logic/formula.ts";
import { mayHold, solve } from "../../logic/solve.ts";
import type { ExpressionSite, Written } from "../../model/code.ts";
import { canCoexist, type Model } from "../../model/model.ts";
import { describeLimits } from "../describe-formula.ts";
import { type Draft, listed } from "../finding.ts";
import { frameRate } from "./frame-rate.ts";

/** A value that is false, empty, or not above 0 is how a variant or a link turns a behaviour off. */
export function readsSwitch(model: Model, expression: Expression): boolean {
  return [...partsOf(expression)].some((part) => {
    const value = part.op === "linkArgument" || part.op === "variable" ? model.fixed(part) : undefined;
    return value !== undefined && (typeof value !== "number" || value <= 0);
  });
}

function fixedValues(model: Model, expression: Expression): string[] {
  return [...partsOf(expression)].flatMap((part) => {
    const value = part.op === "variable" ? model.fixed(part) : undefined;
    if (part.op !== "variable" || value === undefined) return [];
    return `${part.variable.name} == ${Array.isArray(value) ? JSON.stringify(value) : show(value)}`;
  });
}

/** A condition that could be true, but not when its transition is tried. */
function neverTrueHere(model: Model, { node, path, expression, transition }: ExpressionSite): Draft[] {
  if (!transition) return [];
  const { source, after } = transition;
  const waited = model.fixed(after?.seconds);
  const facts = new Map<string, Formula>();
  for (const part of partsOf(expression)) {
    // A deadline has passed when it is within a microsecond.
    if (part.op === "stateTime" && part.node === source.index && typeof waited === "number")
      facts.set(`stateTime >= ${waited}`, atLeast(model.clockOf(source, "time"), waited - 2e-6));
    const other = part.op === "active" ? model.plan.nodes[part.node]! : undefined;
    if (other?.kind !== "state") continue;
    const text = `active(${show(other.written.id)})`;
    if (contains(other, source)) facts.set(text, model.formula(part));
    else if (!canCoexist(other as PlanState, source)) facts.set(`!${text}`, not(model.formula(part)));
  }
  if (facts.size === 0 || mayHold(model.formula(expression), ...facts.values())) return [];
  const values = { limits: listed([...facts.keys()]) };
  return [{ key: "never-true.here", at: node, path, values, isSwitchedOff: readsSwitch(model, expression) }];
}

function neverTrue(model: Model, { node, path, expression }: ExpressionSite): Draft[] {
  const formula = model.formula(expression);
  if (path[0] === "canExit" || mayHold(formula)) return [];
  const isAlone = solve([formula], () => ({})) === false;
  const limits = [...fixedValues(model, expression), ...(isAlone ? [] : unknownsOf(formula).flatMap(describeLimits))];
  const key = limits.length > 0 ? "never-true.limits" : formula === false ? "never-true.fixed" : "never-true";
  const isSwitchedOff = formula === false || (!isAlone && readsSwitch(model, expression));
  const isMode = (part: Expression): boolean =>
    part.op === "variable" && part.variable.isConst && model.declarationOf(part.variable)?.options !== undefined;
  const isGuard = path.at(-1) === "when" || path[0] === "canEnter";
  // `finishWhen: false`, `if (debug)` and a test for another of a tuning value's options say just what they mean.
  const isInfo = formula === false && (!isGuard || [...partsOf(expression)].some(isMode));
  return [{ key, at: node, path, values: { limits: listed([...new Set(limits)]) }, isSwitchedOff, isInfo }];
}

const isAlternatives = (expression: Expression): boolean =>
  expression.op === "chain" && expression.rest[0]?.operator === "||";

/** `a || (b && !b)` can be true, but not in the way that its author meant. */
function deadAlternative(model: Model, site: ExpressionSite): Draft[] {
  const { expression, node, path } = site;
  if (expression.op !== "chain" && expression.op !== "not") return [];
  const parts = operandsOf(expression).flatMap((part) => (part.op === "not" ? part.operand : part));
  const dead = parts.find(
    (part) =>
      part.type.kind === "boolean" &&
      (part.op === "condition" || isAlternatives(expression)) &&
      model.formula(part) !== false &&
      !mayHold(model.formula(part)),
  );
  if (!dead || !mayHold(model.formula(expression))) return [];
  const text = path.reduce<unknown>((holder, key) => (holder as Record<string, unknown>)[key], node.written);
  const values = { part: String(text).slice(dead.start, dead.end) };
  return [{ key: "never-true.part", at: node, path, values, isSwitchedOff: readsSwitch(model, dead) }];
}

/** The literals that an expression may come to, as in `fast ? "run" : "walk"`. */
function literalsOf(expression: Expression | undefined): unknown[] {
  if (expression?.op === "choice") return [expression.yes, expression.no].flatMap(literalsOf);
  return expression?.op === "constant" ? [expression.value] : [];
}

/** A slip of the pen in `mood != "angery"` leaves a condition that is always true. */
function comparedOptions(model: Model, { node, path, expression }: ExpressionSite): Draft[] {
  // A linked graph may know more options than the graph that links to it allows.
  if (node.place.file !== undefined) return [];
  return [...partsOf(expression)].flatMap((part) => {
    if (part.op !== "chain" || part.rest.length > 1 || !["==", "!="].includes(part.rest[0]!.operator)) return [];
    const named = operandsOf(part).find((each) => each.op === "variable");
    if (named?.type.kind !== "string") return [];
    const { variable } = named;
    return operandsOf(part)
      .flatMap(literalsOf)
      .filter((value) => value !== variable.initial)
      .flatMap((value) => checkOption(node, path, variable.name, value, model.declarationOf(variable)?.options));
  });
}

function outsideOptions(
  { node, path }: Written,
  name: string,
  args: readonly Expression[],
  params: WrittenParameters | undefined,
): Draft[] {
  return listParameters(params).flatMap(({ name: param, type, options }, at) => {
    const allowed = options?.map((each) => fromLiteral(parseType(type), each) as Literal);
    return literalsOf(args[at]).flatMap((value) => checkOption(node, path, `${name}(${param})`, value, allowed));
  });
}

function checkOption(
  at: PlanNode,
  path: Written["path"],
  name: string,
  value: unknown,
  options: readonly Literal[] | undefined,
): Draft[] {
  if (!options?.length || options.some((each) => same(each, value))) return [];
  return [{ key: "not-an-option", at, path, values: { name, value: show(value), options: listed(options.map(show)) } }];
}

function options(model: Model): Draft[] {
  const { graphs } = model.subject;
  const hostCall = (where: Written, name: string, args: readonly Expression[]): Draft[] =>
    outsideOptions(where, name, args, graphs.map(({ host }) => own(host, name)).find(Boolean)?.params);
  const seen = new Set<Expression>();
  const inExpressions = model.expressions.flatMap((site) =>
    [...partsOf(site.expression)].flatMap((part) => {
      if ((part.op !== "host" && part.op !== "condition") || part.args.length === 0 || seen.has(part)) return [];
      seen.add(part);
      if (part.op === "host") return hostCall(site, part.host.name, part.args);
      const declared = graphs.map(({ conditions }) => own(conditions, part.name.split("/").at(-1)!)).find(Boolean);
      return typeof declared === "object" ? outsideOptions(site, part.name, part.args, declared.params) : [];
    }),
  );
  const inStatements = model.statements.flatMap((site) => {
    const { statement, node, path } = site;
    if (statement.op === "call") return hostCall(site, statement.host.name, statement.args);
    if (statement.op !== "assign") return [];
    const { variable, value } = statement;
    return literalsOf(value).flatMap((each) =>
      checkOption(node, path, variable.name, each, model.declarationOf(variable)?.options),
    );
  });
  const inTasks = model.plan.nodes.flatMap((node) =>
    node.kind !== "state" && node.task ? hostCall({ node, path: ["task"] }, node.task.host.name, node.task.args) : [],
  );
  return [...inExpressions, ...inStatements, ...inTasks];
}

export function conditionFindings(model: Model): Draft[] {
  const drafts = options(model);
  for (const site of model.expressions.filter(({ role }) => role === "condition")) {
    // One finding is enough for a condition, and the gravest comes first.
    for (const rule of [neverTrue, neverTrueHere, deadAlternative, comparedOptions, frameRate]) {
      const found = rule(model, site);
      drafts.push(...found);
      if (found.some(({ isInfo }) => !isInfo)) break;
    }
  }
  return drafts;
}
