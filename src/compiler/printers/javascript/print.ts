// A plan's tick as JavaScript. It works on the interpreter's rows, so an agent can move between the two at any tick.
import type { Block, Module, Procedure, Statement, Value } from "../../ir/ir.ts";
import { ends } from "../../ir/walk.ts";
import { lowerTick } from "../../lowering/lower.ts";
import type { LoweringOptions } from "../../lowering/lowering.ts";
import { NOT_RUNNING, WATCHED } from "../../plan/mode.ts";
import type { Plan } from "../../plan/plan.ts";
import { MODE } from "../../plan/slots.ts";
import { attemptLines } from "./attempts.ts";
import { literal } from "./names.ts";
import { isBooleanSlot, isVectorSlots, ValuePrinter } from "./values.ts";

/** What the game has supplied and bound. */
export type GameCode = Pick<LoweringOptions, "isSupplied" | "bound" | "offers">;

export const FACTORY_PARAMETERS = "support, { exec, fixed, hosts, readers, math, apart }";

/** A JIT compiler inlines small functions itself, but only so many, and gives up on very long ones. */
const INLINE = { small: 30, single: 1200, caller: 2000 };

/** No page is longer than this, and a JIT compiler that knows it tests no sum of indices for overflow. */
const BASE_MASK = "0x1fffffff";

class Printer extends ValuePrinter {
  private lines: string[] = [];
  /** What a `return` is spelt as. */
  private returning = "return";

  private block(block: Block, indent: string): void {
    for (const statement of block) this.statement(statement, indent);
  }

  private branches({ test, yes, no }: Extract<Statement, { op: "if" }>, indent: string, start: string): void {
    const [only] = no;
    this.lines.push(`${indent}${start} (${this.bare(test)}) {`);
    this.block(yes, `${indent}  `);
    if (no.length === 1 && only?.op === "if") this.branches(only, indent, "} else if");
    else {
      if (only) this.lines.push(`${indent}} else {`);
      this.block(no, `${indent}  `);
      this.lines.push(`${indent}}`);
    }
  }

  private attempt(attempt: Extract<Statement, { op: "attempt" }>, outer: string): void {
    const { into, place, yes, no } = attempt;
    const { lines, names } = this;
    if (into.length > 0) lines.push(`${outer}let ${into.map((local) => names.local(local)).join(", ")};`);
    const skipping = yes.length > 0 && !ends(no) && names.fresh("attempt");
    if (skipping) lines.push(`${outer}${skipping}: {`);
    const indent = skipping ? `${outer}  ` : outer;
    const inner = `${indent}  `;
    lines.push(`${indent}try {`);
    // A field's reader is given no context, so only a recording asks where it is called from.
    const ifAsked = attempt.name === "readField" ? `if (!(apart & ${WATCHED})) ` : "";
    if (attempt.name !== "join") lines.push(`${inner}${ifAsked}exec.place = ${this.bare(place)};`);
    for (const line of attemptLines(this, attempt)) lines.push(inner + line);
    lines.push(
      `${indent}} catch (thrown) {`,
      `${inner}${names.support("at", "exec", this.bare(place))}.caught(thrown);`,
    );
    this.block(no, inner);
    if (skipping) lines.push(`${inner}break ${skipping};`);
    lines.push(`${indent}}`);
    this.block(yes, indent);
    if (skipping) lines.push(`${outer}}`);
  }

  private statement(each: Statement, indent: string): unknown {
    const { lines } = this;
    switch (each.op) {
      case "let":
        return lines.push(
          `${indent}${each.local.isMutable ? "let" : "const"} ${this.storage(each.local)} = ${this.bare(each.value)};`,
        );
      case "set": {
        if (isVectorSlots(each.to)) {
          const parts = (each.value as Extract<Value, { op: "apply" }>).args;
          return lines.push(
            ...this.parts(each.to).map((part, axis) => `${indent}${part} = ${this.bare(parts[axis]!)};`),
          );
        }
        const value = isBooleanSlot(each.to) ? `${this.operand(each.value)} ? 1 : 0` : this.bare(each.value);
        return lines.push(`${indent}${this.storage(each.to)} = ${value};`);
      }
      case "setElement":
        return lines.push(`${indent}${this.buffer(each.buffer)}[${this.bare(each.index)}] = ${this.bare(each.value)};`);
      case "do": {
        const call = this.bare(each.value);
        return call && lines.push(`${indent}${call};`);
      }
      case "return":
        return lines.push(`${indent}${this.returning}${each.value ? ` ${this.bare(each.value)}` : ""};`);
      case "if":
        return this.branches(each, indent, "if");
      case "while":
        lines.push(`${indent}while (${this.bare(each.test)}) {`);
        this.block(each.body, `${indent}  `);
        return lines.push(`${indent}}`);
      case "switch":
        lines.push(`${indent}switch (${this.bare(each.value)}) {`);
        for (const { values, body } of [...each.cases, { values: [], body: each.otherwise }]) {
          if (values.length + body.length === 0) continue;
          lines.push(`${indent}  ${values.map((value) => `case ${value}: `).join("") || "default: "}{`);
          this.block(body, `${indent}    `);
          if (!ends(body)) lines.push(`${indent}    break;`);
          lines.push(`${indent}  }`);
        }
        return lines.push(`${indent}}`);
      case "attempt":
        return this.attempt(each, indent);
    }
  }

  private body(block: Block, indent: string): string {
    this.lines = [];
    this.banks = new Set();
    this.block(block, indent);
    return this.lines.join("\n");
  }

  /** A JIT compiler treats a `fixed` page as a constant. */
  private arrays(): string {
    const { banks } = this;
    const used = [
      banks.has("number") && "numbers: n",
      banks.has("word") && "words: w",
      banks.has("value") && "values: v, stride",
    ];
    return banks.size > 0 ? `const { ${used.filter(Boolean).join(", ")} } = fixed ?? page;` : "";
  }

  private starts(): string {
    const { banks } = this;
    const starts = [
      (banks.has("number") || banks.has("word")) && `b = Math.imul(row, ${this.plan.numberSlots}) & ${BASE_MASK}`,
      banks.has("word") && "c = 2 * b",
      banks.has("value") && `d = Math.imul(row, stride) & ${BASE_MASK}`,
    ];
    return banks.size > 0 ? `const ${starts.filter(Boolean).join(", ")};` : "";
  }

  procedure(procedure: Procedure): string {
    const { names } = this;
    names.beginProcedure();
    const parameters = ["page", "row", ...procedure.parameters.map((local) => names.local(local))];
    const body = this.body(procedure.body, "  ");
    const preamble = this.banks.size > 0 ? `  ${this.arrays()}\n  ${this.starts()}\n` : "";
    return `function ${names.of(procedure, procedure.name)}(${parameters.join(", ")}) {\n${preamble}${body}\n}`;
  }

  /**
   * The tick for one agent, which sets up no more than game code needs in order to find the execution; and in a loop over
   * a page. The coercions change no value: they spare a JIT compiler tests of type.
   */
  entries({ body }: Procedure): string {
    const { names } = this;
    names.beginProcedure();
    this.hasDt = true;
    this.returning = "break turn";
    const turn = `turn: {\n${this.body(body, "      ")}\n    }`;
    const mode = this.slot("word", MODE);
    names.supports.add("calls");
    return `function tick(agent, dt) {
  const { page, row } = agent;
  ${this.arrays()}
  ${this.starts()}
  if (${mode} & apart || calls.innermost !== undefined) return ${names.support("tickApart", "agent", "dt")};
  calls.innermost = exec;
  exec.alone = agent;
  exec.dt = dt = +dt;
  try {
    ${turn}
  } finally {
    calls.innermost = exec.alone = exec.page = undefined;
  }
  if (exec.needsDraining) ${names.support("finishCall", "agent", "exec")};
}

function tickRows(page, first, end, dt) {
  ${this.arrays()}
  dt = +dt;
  for (let row = first | 0; row < (end | 0); row++) {
    ${this.starts()}
    if (${mode} & apart) {
      if (${mode} & ${NOT_RUNNING}) continue;
      return row;
    }
    exec.row = row;
    ${turn}
    if (exec.needsDraining) return row;
  }
  return end;
}`;
  }
}

function placesOf({ places }: Pick<Module, "places">): string {
  return literal(
    places.map(({ node, hook, list, item }) => (list ? [node.index, hook, list, item] : [node.index, hook])),
  );
}

/** The body of a function that has the `FACTORY_PARAMETERS`. */
export function printJavaScript(plan: Plan, game: GameCode): string {
  const module = lowerTick(plan, { ...game, contexts: true, overlaid: true, inline: INLINE });
  const { tick } = module.entries;
  const printer = new Printer(plan);
  printer.isOpen = game.bound?.(plan.root) === undefined;
  const procedures = module.procedures.filter((each) => each !== tick).map((each) => printer.procedure(each));
  procedures.push(printer.entries(tick));
  const { supports, declarations } = printer.names;
  return `const { ${Array.from(supports).sort().join(", ")} } = support;
const { plan } = exec;
${declarations.join("\n")}

${procedures.join("\n\n")}

return { tick, tickRows, places: ${placesOf(module)} };`;
}
