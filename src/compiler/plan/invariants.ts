// Compiles the designer's own rules. They are checked like other code, and change nothing in how a plan runs.
import { within } from "../graph/problem.ts";
import type { Amount, Invariant } from "../graph/types.ts";
import { BOOLEAN, NUMBER, type Type } from "../graph/value-types.ts";
import { BROKEN, type Expression } from "../language/code.ts";
import { operandsOf } from "../language/walk.ts";
import type { Compiler } from "./compiler.ts";
import type { GraphInstance } from "./outline.ts";
import { type PlanInvariant, type PlanNode, stateOf } from "./plan.ts";
import { Site, type Spot } from "./site.ts";

/** What draws a number, or has a value only during a tick, with the name that code knows it by. */
const BARRED: Partial<Record<Expression["op"], string>> = {
  random: "random",
  field: "event",
  eventName: "event",
  fromState: "fromState",
  toState: "toState",
  previousState: "previousState",
};

/** How long a result is kept plays no part in its value, so that may be random. */
function barredIn(expression: Expression): string | undefined {
  const kept = expression.op === "condition" ? expression.cache : expression.op === "query" && expression.query.every;
  const operands = operandsOf(expression).filter((each) => !kept || each !== kept.seconds);
  return BARRED[expression.op] ?? operands.map(barredIn).find(Boolean);
}

function compileInvariant(
  compiler: Compiler,
  instance: GraphInstance,
  node: PlanNode,
  name: string,
  written: Invariant,
): PlanInvariant {
  const { report, meter, needs } = compiler;
  const place = within(instance.file.place, "invariants", name);
  const state = stateOf(node);
  // Reading `previousState` gives a state a slot, so it is read of a copy.
  const spot: Spot = { context: node.context, state, nearest: { ...state }, expansions: new Map() };
  const code = (key: Exclude<keyof Invariant, "note">, type: Type): Expression | undefined => {
    const text: Amount | undefined = written[key];
    if (text === undefined) return undefined;
    const at = within(place, key);
    const site = new Site(compiler, { instance, place: at, spot, report });
    // No game has to supply, or keep memory for, what only an invariant reads.
    const [expression] = meter.measure(at, () => needs.within(written, () => site.expression(text, type)));
    const barred = barredIn(expression);
    if (barred) report.add("not-in-invariant", at, { name: barred });
    return expression;
  };
  const [always, when, then] = [code("always", BOOLEAN), code("when", BOOLEAN), code("then", BOOLEAN)];
  const other = (["when", "then", "within"] as const).find((key) => written[key] !== undefined);
  if (always && other) report.add("keys-conflict", within(place, other), { first: "always", second: other });
  else if (!always && !when && !then) report.add("needs-either", place, { first: "always", second: "when" });
  else if (!always && !(when && then)) {
    const [first, second] = when ? ["when", "then"] : ["then", "when"];
    report.add("needs-key", within(place, first), { first, second });
  }
  const holds = always ?? then ?? BROKEN;
  return { name: instance.prefix + name, place, written, node, when, holds, within: code("within", NUMBER) };
}

/** Those of the main graph, and of each use of a linked one. It leaves the compiler's notes of the code as they were. */
export function compileInvariants(compiler: Compiler): PlanInvariant[] {
  const { outline, readsChange, readsTrees } = compiler;
  const invariants = outline.instances.flatMap((instance) => {
    const node = instance.link ? instance.link.children.at(-1) : outline.root;
    const declared = Object.entries(instance.file.graph.invariants ?? {});
    return node ? declared.map(([name, written]) => compileInvariant(compiler, instance, node, name, written)) : [];
  });
  Object.assign(compiler, { readsChange, readsTrees });
  return invariants;
}
