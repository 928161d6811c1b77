// Which plans only the interpreter can run. What JavaScript is generated for is listed, so that anything else is safe.
import type { Graph, State, TreeNode } from "../graph/types.ts";
import type { Type } from "../graph/value-types.ts";
import type { Expression, Statement } from "../language/code.ts";
import type { Outline } from "./outline.ts";
import type { Plan, PlanNode } from "./plan.ts";

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

const GENERATED = {
  terms:
    words(`constant variable parameter dt time tick taskTime fromState toState eventName random stateTime stateTicks
    active activeById field not chain choice axis index math linkArgument condition host
    assign if discard call log raise finish`),
  functions: words("abs min max clamp floor ceil round sqrt pow vec length count distance"),
  operators: words("+ - * / % < <= > >= == != && || parts== parts!= vector+ vector- vector* *vector"),
  types: words("number boolean flag vector string ref list unknown"),
};

const INTERPRETED_GRAPH_KEYS: readonly (keyof Graph)[] = ["types", "owner", "curves", "queries", "claims"];
const INTERPRETED_NODE_KEYS: readonly (keyof (State & TreeNode))[] = [
  "claim",
  "cooldownFrom",
  "each",
  "event",
  "follow",
  "tags",
];

const isGeneratedType = (type: Type): boolean => GENERATED.types.has(type.kind);

/** Whether code can be generated for this term, leaving aside those inside it. */
export function isGeneratedTerm(term: Expression | Statement): boolean {
  if ("type" in term && !isGeneratedType(term.type)) return false;
  if (term.op === "math") return GENERATED.functions.has(term.name);
  if (term.op === "chain") return term.rest.every(({ operator }) => GENERATED.operators.has(operator));
  return GENERATED.terms.has(term.op);
}

function hasInterpretedKey({ written }: PlanNode): boolean {
  const node = written as State & TreeNode;
  if (INTERPRETED_NODE_KEYS.some((key) => node[key] !== undefined)) return true;
  return node.transitions?.some(({ delay }) => delay !== undefined) ?? false;
}

/** Whether the graph's keys or variables call for the interpreter, whatever its code says. */
export function hasInterpretedParts({ instances, nodes }: Outline, variables: Plan["variables"]): boolean {
  return (
    instances.some(({ file }) => INTERPRETED_GRAPH_KEYS.some((key) => file.graph[key] !== undefined)) ||
    nodes.some(hasInterpretedKey) ||
    !variables.every(({ type }) => isGeneratedType(type))
  );
}
