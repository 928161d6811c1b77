// A lowered plan as a script that extends the add-on's agent.

import { holdsRefs, type Type } from "../../graph/value-types.ts";
import type { Field, Procedure } from "../../ir/ir.ts";
import { plainType } from "../../ir/ir.ts";
import { eachStatement } from "../../ir/walk.ts";
import { DT } from "../../lowering/lowering.ts";
import { HAS_EVENTS, STILL, WATCHED } from "../../plan/mode.ts";
import type { Plan } from "../../plan/plan.ts";
import { data } from "./literals.ts";
import { type MemberOf, Script, typeName, type WholeModule } from "./script.ts";
import { indented, Statements } from "./statements.ts";

export interface AgentScript {
  /** The lines above the declarations. */
  head: readonly string[];
  memberOf: MemberOf;
  /** What the library reads, apart from the names of the fields. */
  tables: Record<string, unknown>;
}

function mayHoldObjects({ type }: Field): boolean {
  if (type.kind === "key") return type.of?.kind === "ref";
  return type.kind === "event" || (type.kind !== "int" && type.kind !== "task" && holdsRefs(plainType(type) as Type));
}

/**
 * What makes a tick other than plain: among them, an owner or another object that has been freed. Each has a branch of its
 * own, which is quicker than `or`.
 */
function beginTick(script: Script, plan: Plan, refFields: readonly Field[]): string[] {
  const eventsHoldRefs = Array.from(plan.fields.values()).some(holdsRefs);
  const isLost = (name: string, isOne: boolean): string =>
    isOne ? `(not ${name} and typeof(${name}) == TYPE_OBJECT)` : `(${name} and _holds_lost(${name}))`;
  const lost = [
    ...refFields.map((field) => isLost(script.of(field), typeName(field.type) === "Variant")),
    ...plan.shared.filter(({ type }) => holdsRefs(type)).map(({ shared }) => `_holds_lost(_cells[${shared}].value)`),
  ];
  const tests = [
    `_mode & ${STILL | WATCHED | (eventsHoldRefs ? HAS_EVENTS : 0)}`,
    "_is_busy",
    ...(plan.hosts.length > 0 ? ["not _host"] : []),
    ...(lost.length > 1 ? [`(\n\t\t${lost.join("\n\t\tor ")}\n\t)`] : lost),
  ];
  return [
    ...tests.flatMap((test, at) => [`${at > 0 ? "elif" : "if"} ${test}:`, "\tif not _begin_tick(seconds): return"]),
    "elif seconds != _dt:",
    "\tif not _is_duration(seconds): return",
    "\t_dt = seconds",
  ];
}

function callsGame({ procedures }: WholeModule): boolean {
  let calls = false;
  for (const { body } of procedures) {
    eachStatement(body, (each) => {
      calls ||= each.op === "attempt" && each.name !== "join";
    });
  }
  return calls;
}

function tablesText(tables: Record<string, unknown>): string[] {
  const rows = Object.entries(tables).flatMap(([key, value]) =>
    Array.isArray(value) && typeof value[0] === "object"
      ? [`"${key}": [`, ...indented(value.map((row) => `${data(row)},`)), "],"]
      : `"${key}": ${data(value)},`,
  );
  return ["const TABLES: Dictionary = {", ...indented(rows), "}"];
}

export function printAgent(module: WholeModule, plan: Plan, { head, memberOf, tables }: AgentScript): string {
  const script = new Script(module, memberOf);
  const statements = new Statements(script);
  const refFields = module.fields.filter(mayHoldObjects);

  function tick(): string[] {
    script.alias(DT, "seconds");
    // Otherwise only a listener can call into the agent, and the library marks it as busy for those.
    const busy = (value: boolean): string[] => (callsGame(module) ? [`_is_busy = ${value}`] : []);
    const [, body] = statements.procedure(module.entries.tick, [...busy(false), "if _has_more: _drain()"]);
    script.alias(DT, "_dt");
    const lines = [...beginTick(script, plan, refFields), ...busy(true), ...body];
    return ["func tick(seconds: float) -> void:", ...indented(lines)];
  }

  function procedure(each: Procedure): string[] {
    const [parameters, body] = statements.procedure(each);
    const returns = each.returns ? typeName(each.returns) : "void";
    return [`func ${script.of(each)}(${parameters}) -> ${returns}:`, ...indented(body)];
  }

  const others = module.procedures.filter((each) => each !== module.entries.tick).reverse();
  const functions = [tick(), ...others.map(procedure)];
  const members = [
    ...[...module.fields, ...module.scratch]
      .filter((each) => !script.of(each).startsWith("_"))
      .map((each) => {
        const initial = script.constant(each.type, each.storage === "field" ? each.initial : undefined);
        return `var ${script.of(each)}: ${typeName(each.type)} = ${initial}`;
      }),
    ...module.buffers.map((buffer) => {
      const items = Array(buffer.length).fill(script.constant(buffer.type, undefined));
      return `var ${script.of(buffer)}: Array[${typeName(buffer.type)}] = [${items.join(", ")}]`;
    }),
  ];
  const declarations = [
    head,
    Array.from(script.constants, ([text, { name, type }]) => `const ${name}: ${type} = ${text}`),
    tablesText({
      ...tables,
      fields: module.fields.map((field) => script.of(field)),
      refFields: refFields.map(({ id }) => id),
    }),
    members,
  ];
  const joined = (parts: (readonly string[])[], gap: string): string =>
    parts.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join(gap);
  return `${joined(declarations, "\n\n")}\n\n\n${joined(functions, "\n\n\n")}\n`;
}
