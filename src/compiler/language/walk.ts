// The children of checked code, for all that only needs to traverse it. Previews stand for the game, and are left out.
import type { Expression, Statement } from "./code.ts";

/** The expressions directly inside this one. */
export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.op) {
    case "not":
      return [expression.operand];
    case "chain":
      return [expression.first, ...expression.rest.map(({ operand }) => operand)];
    case "choice":
      return [expression.test, expression.yes, expression.no];
    case "member":
      return [expression.object];
    case "axis":
      return [expression.vector];
    case "index":
      return [expression.list, expression.index];
    case "activeById":
      return [expression.id];
    case "tagged":
      return [expression.tag];
    case "taken":
      return [...(expression.key ? [expression.key] : []), expression.claim.limit];
    case "linkArgument":
      return [expression.body];
    case "condition":
      return [...expression.args, expression.body, ...(expression.cache ? [expression.cache.seconds] : [])];
    case "query": {
      const { candidates, keep, where, scores, every } = expression.query;
      const scoring = scores.flatMap(({ value, weight }) => [value, weight]);
      const parts = [...expression.args, candidates, keep?.item, ...where, ...scoring, keep?.bonus, every?.seconds];
      return parts.filter((part) => part !== undefined);
    }
    case "curve":
      return [expression.x];
    case "list":
      return expression.items;
    case "loop":
      return [expression.list, expression.body];
    case "put":
      return [expression.map, expression.key, expression.value];
    case "collection":
    case "math":
    case "host":
      return expression.args;
    case "constant":
    case "self":
    case "variable":
    case "parameter":
    case "local":
    case "dt":
    case "time":
    case "tick":
    case "taskTime":
    case "fromState":
    case "toState":
    case "previousState":
    case "eventName":
    case "random":
    case "stateTime":
    case "stateTicks":
    case "active":
    case "field":
      return [];
  }
}

/** The expression and all inside it, named conditions included, each once. */
export function partsOf(expression: Expression, parts = new Set<Expression>()): Set<Expression> {
  if (parts.has(expression)) return parts;
  parts.add(expression);
  for (const operand of operandsOf(expression)) partsOf(operand, parts);
  return parts;
}

/** What is directly inside a statement. */
export interface StatementChildren {
  /** The expressions that it always works out. */
  values: readonly Expression[];
  /** The statements that it may run, each list with the condition that guards it, if one does. */
  blocks: readonly { test?: Expression; body: readonly Statement[] }[];
}

export function childrenOf(statement: Statement): StatementChildren {
  switch (statement.op) {
    case "assign":
    case "let":
    case "assignLocal":
    case "discard":
      return { values: [statement.value], blocks: [] };
    case "call":
    case "log":
      return { values: statement.args, blocks: [] };
    case "raise":
    case "tell":
      return { values: [statement.name, ...statement.fields.map(({ value }) => value)], blocks: [] };
    case "if":
      return { values: [], blocks: [...statement.branches, { body: statement.otherwise }] };
    case "for":
      return { values: [statement.list], blocks: [{ body: statement.body }] };
    case "finish":
      return { values: [], blocks: [] };
  }
}
