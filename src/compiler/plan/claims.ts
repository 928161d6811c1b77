// Compiles claims: the limit of each that is declared, and what a node says of the one that it holds.
import { within } from "../graph/problem.ts";
import type { ClaimUse } from "../graph/types.ts";
import { NUMBER, readType, UNKNOWN } from "../graph/value-types.ts";
import { expectClaimKey } from "../language/check.ts";
import type { Expression, Variable } from "../language/code.ts";
import { expectType } from "../language/fit.ts";
import { partsOf } from "../language/walk.ts";
import type { Compiler, NodeCode } from "./compiler.ts";
import { contextNames, findContext, type PlanClaim } from "./plan.ts";

/** What differs from moment to moment, by how code spells it. */
const CHANGING: Partial<Record<Expression["op"], string>> = {
  dt: "dt",
  time: "time",
  tick: "tick",
  fromState: "fromState",
  toState: "toState",
  eventName: "event",
  field: "event",
  random: "random",
  active: "active",
  activeById: "active",
  taken: "taken",
  tagged: "tagged",
  previousState: "previousState",
  self: "self",
};

/** The name of a part that a limit may not read. */
function barredName(part: Expression): string | undefined {
  if (part.op === "variable")
    return part.variable.isConst || part.variable.shared >= 0 ? undefined : part.variable.name;
  if (part.op === "member") return part.field.name;
  return part.op === "host" ? part.host.name : CHANGING[part.op];
}

export function compileLimits(compiler: Compiler): void {
  for (const { written, value: claim, instance, place } of compiler.declarations.claims.values()) {
    const at = within(place, "limit");
    const site = compiler.outsideNodes(instance, at);
    const [limit] = compiler.meter.measure(at, () => site.expression(written.limit, NUMBER));
    const name = [...partsOf(limit)].map(barredName).find(Boolean) ?? site.placeName;
    if (name === undefined) claim.limit = limit;
    else compiler.report.add("bad-claim-limit", at, { name });
  }
}

function findReceiver(code: NodeCode, name: string): Variable | undefined {
  const { declarations, report } = code.compiler;
  const { context } = code.node;
  const at = code.at("claim", "as");
  const entry = findContext(context, name);
  const variable = entry ? (entry.op === "variable" ? entry.variable : undefined) : declarations.blackboard.get(name);
  if (variable?.isConst) report.add("assigns-const", at, { name });
  else if (entry && (!variable || variable.isItem)) report.add("not-assignable", at, { name });
  else if (!variable)
    report.add("unknown-variable", at, { name }, () => [...contextNames(context), ...declarations.blackboard.keys()]);
  return variable;
}

function compileKey(code: NodeCode, text: string, receiver: Variable | undefined): Expression {
  const whole = { start: 0, end: text.length };
  const wanted = receiver ? readType(receiver.type) : UNKNOWN;
  const where = code.node.kind === "state" ? code.beforeEntry() : code;
  return where.measured(["claim", "key"], (site) =>
    expectType(site, expectClaimKey(site, site.expression(text, UNKNOWN), whole), wanted, whole),
  )[0];
}

export function compileClaim(code: NodeCode, written: string | ClaimUse): PlanClaim | undefined {
  const { declarations, report } = code.compiler;
  const use = typeof written === "string" ? { name: written } : written;
  const { name } = use;
  const receiver = use.as === undefined ? undefined : findReceiver(code, use.as);
  const refusal = receiver && declarations.assignmentRefusal(receiver, code.instance.file);
  if (refusal) report.add("assigns-outer-type", code.at("claim", "as"), refusal);
  const key = use.key === undefined ? undefined : compileKey(code, use.key, receiver);
  if (use.as !== undefined && !key) report.add("needs-key", code.at("claim", "as"), { first: "as", second: "key" });
  const claim = declarations.claims.get(name)?.value;
  if (claim) return { name, limit: claim.limit, key, as: receiver, slot: -1 };
  const at = typeof written === "string" ? code.at("claim") : code.at("claim", "name");
  report.add("unknown-claim", at, { name }, () => declarations.claims.keys());
  return undefined;
}
