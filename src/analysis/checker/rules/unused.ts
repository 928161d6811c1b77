import type { Graph } from "../../../compiler/graph/types.ts";
import type { Expression } from "../../../compiler/language/code.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import { eventPatternsOf, matchesEvent } from "../../../compiler/plan/plan.ts";
import { codeOfInvariant } from "../../invariants/watch.ts";
import type { Model } from "../../model/model.ts";
import type { Finding } from "../finding.ts";

const SECTIONS = {
  blackboard: "variable",
  host: "host",
  conditions: "condition",
  curves: "curve",
  queries: "query",
  events: "event",
  claims: "claim",
} as const;

/** Notes, as `section name`, each declaration that the plan uses. */
export function noteUses(model: Model, used: Set<string>): void {
  const { plan, subject, switchedOff } = model;
  const parts = new Set<Expression>();
  for (const { expression } of [...model.expressions, ...switchedOff.expressions]) partsOf(expression, parts);
  for (const expression of plan.invariants?.flatMap(codeOfInvariant) ?? []) partsOf(expression, parts);
  for (const { buffer } of plan.events.values()) if (buffer) partsOf(buffer, parts);
  for (const part of parts) {
    if (part.op === "variable") used.add(`blackboard ${part.variable.name}`);
    else if (part.op === "taken") used.add(`claims ${part.claim.name}`);
    else if (part.op === "host") used.add(`host ${part.host.name}`);
    else if (part.op === "condition") used.add(`conditions ${part.name}`);
    else if (part.op === "curve") used.add(`curves ${part.name}`);
    else if (part.op === "query") used.add(`queries ${part.query.name}`);
  }
  for (const { scores = [] } of Object.values(subject.graphs[0]!.queries ?? {}))
    for (const { curve } of scores) if (typeof curve === "string") used.add(`curves ${curve}`);
  for (const { statement } of [...model.statements, ...switchedOff.statements]) {
    if (statement.op === "assign") used.add(`blackboard ${statement.variable.name}`);
    else if (statement.op === "call") used.add(`host ${statement.host.name}`);
    else if (statement.op === "raise" || statement.op === "tell") used.add(`events ${model.fixed(statement.name)}`);
  }
  for (const node of plan.nodes) if (node.kind !== "state" && node.task) used.add(`host ${node.task.host.name}`);
  for (const { claim } of plan.nodes) if (claim) used.add(`claims ${claim.name}`);
  const patterns = [...new Set(plan.states.flatMap(eventPatternsOf))];
  for (const name of plan.events.keys()) if (matchesEvent(patterns, name)) used.add(`events ${name}`);
  for (const { preview = "" } of Object.values(subject.graphs[0]!.host ?? {})) {
    for (const word of preview.match(/[\p{L}\p{N}_$]+/gu) ?? [])
      for (const section in SECTIONS) used.add(`${section} ${word}`);
  }
}

export function unusedFindings(graph: Graph, used: ReadonlySet<string>): Finding[] {
  return Object.entries(SECTIONS).flatMap(([section, noun]) =>
    Object.keys(graph[section as keyof typeof SECTIONS] ?? {})
      .filter((name) => !used.has(`${section} ${name}`))
      .map(
        (name): Finding => ({
          severity: "info",
          code: "unused",
          key: `unused.${noun}`,
          place: { path: [section, name] },
          node: undefined,
          values: { name },
        }),
      ),
  );
}
