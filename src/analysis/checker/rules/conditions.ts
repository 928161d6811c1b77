// Findings about single conditions and calls.
import { show } from "../../../runtime/graph/report.ts";
import type { Literal, Parameter } from "../../../runtime/graph/types.ts";
import { fromLiteral, own } from "../../../runtime/graph/values.ts";
import type { Expression } from "../../../runtime/language/code.ts";
import type { PlanNode } from "../../../runtime/plan/plan.ts";
import { type ExpressionSite, operandsOf, partsOf, type Written } from "../code.ts";
import { type Draft, listed } from "../finding.ts";
import { fixOn } from "../fixes.ts";
import { same, sourcesOf, type Unknown, unknownsOf } from "../logic/formula.ts";
import { mayHold, solve } from "../logic/solve.ts";
import type { Model } from "../model.ts";

function describeLimits({ label, min, max, options }: Unknown): string[] {
  if (options) return [`${label} ∈ {${listed(options.map(show))}}`];
  return min === undefined && max === undefined
    ? []
    : [[min, label, max].filter((each) => each !== undefined).join(" <= ")];
}

/** A value that is false, empty, or not above 0 is how a variant or a link turns a behaviour off. */
export function readsSwitch(model: Model, expression: Expression): boolean {
  return [...partsOf(expression)].some((part) => {
    const value = part.op === "linkArgument" || part.op === "variable" ? model.fixed(part) : undefined;
    return value !== undefined && (typeof value !== "number" || value <= 0);
  });
}

function neverTrue(model: Model, { node, path, expression }: ExpressionSite): Draft[] {
  const formula = model.formula(expression);
  if (path[0] === "canExit" || mayHold(formula)) return [];
  const limits = [...new Set(unknownsOf(formula))].flatMap(describeLimits);
  const isAlone = solve([formula], () => ({})) === false;
  const key = formula === false ? "never-true.fixed" : isAlone ? "never-true" : "never-true.limits";
  const isSwitchedOff = formula === false || (!isAlone && readsSwitch(model, expression));
  const isMode = (part: Expression): boolean =>
    part.op === "variable" && part.variable.isConst && model.declarationOf(part.variable)?.options !== undefined;
  const isGuard = path.at(-1) === "when" || path[0] === "canEnter";
  // `finishWhen: false`, `if (debug)` and a test for another of a tuning value's options say just what they mean.
  const isInfo = formula === false && (!isGuard || [...partsOf(expression)].some(isMode));
  return [{ key, at: node, path, values: { limits: listed(limits) }, isSwitchedOff, isInfo }];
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
      part.type === "boolean" &&
      (part.op === "condition" || isAlternatives(expression)) &&
      model.formula(part) !== false &&
      !mayHold(model.formula(part)),
  );
  if (dead && !mayHold(model.formula(expression))) return [];
  return dead ? [{ key: "never-true.part", at: node, path, values: {}, isSwitchedOff: readsSwitch(model, dead) }] : [];
}

function frameRate(model: Model, { node, path, expression, transition }: ExpressionSite): Draft[] {
  const isPolled = transition
    ? transition.trigger === "tick" && !transition.every
    : ["finishWhen", "update", "sense"].includes(path[0] as string) && node.kind === "state";
  const sources = isPolled ? [...sourcesOf(model.term(expression))] : [];
  if (
    !sources.some(({ source }) => source === "random") ||
    sources.some(({ source, variable }) => source === "dt" || variable?.type === "flag")
  )
    return [];
  if ([...partsOf(expression)].some((part) => part.op === "condition" && part.cache)) return [];
  return [
    {
      key: "frame-rate",
      at: node,
      path,
      values: {},
      isInfo: !transition && path[0] !== "finishWhen",
      fixes: transition && fixOn(transition, "every", { every: 1 }),
    },
  ];
}

function outsideOptions(
  model: Model,
  { node, path }: Written,
  name: string,
  args: readonly Expression[],
  params: Record<string, Parameter> | undefined,
): Draft[] {
  return Object.entries(params ?? {}).flatMap(([param, declared], at) => {
    const argument = args[at];
    if (typeof declared === "string" || argument?.op !== "constant") return [];
    return checkOption(
      node,
      path,
      `${name}(${param})`,
      model.fixed(argument),
      declared.options?.map((each) => fromLiteral(declared.type, each) as Literal),
    );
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
    outsideOptions(model, where, name, args, graphs.map(({ host }) => own(host, name)).find(Boolean)?.params);
  const seen = new Set<Expression>();
  const inExpressions = model.expressions.flatMap((site) =>
    [...partsOf(site.expression)].flatMap((part) => {
      if ((part.op !== "host" && part.op !== "condition") || part.args.length === 0 || seen.has(part)) return [];
      seen.add(part);
      if (part.op === "host") return hostCall(site, part.host.name, part.args);
      const declared = graphs.map(({ conditions }) => own(conditions, part.name.split("/").at(-1)!)).find(Boolean);
      return typeof declared === "object" ? outsideOptions(model, site, part.name, part.args, declared.params) : [];
    }),
  );
  const inStatements = model.statements.flatMap((site) => {
    const { statement, node, path } = site;
    if (statement.op === "call") return hostCall(site, statement.host.name, statement.args);
    if (statement.op !== "assign" || statement.value.op !== "constant") return [];
    return checkOption(
      node,
      path,
      statement.variable.name,
      statement.value.value,
      model.declarationOf(statement.variable)?.options,
    );
  });
  const inTasks = model.plan.nodes.flatMap((node) =>
    node.kind !== "state" && node.task ? hostCall({ node, path: ["task"] }, node.task.host.name, node.task.args) : [],
  );
  return [...inExpressions, ...inStatements, ...inTasks];
}

export function conditionFindings(model: Model): Draft[] {
  const conditions = model.expressions.filter(({ role }) => role === "condition");
  return [
    ...conditions.flatMap((site) => [neverTrue, deadAlternative, frameRate].flatMap((rule) => rule(model, site))),
    ...options(model),
  ];
}
