// The parts of values and statements, for the passes and the printers.
import type { Block, Procedure, Statement, Value } from "./ir.ts";

const NOTHING: readonly never[] = [];

export function operandsOf(value: Value): readonly Value[] {
  if (value.op === "constant" || value.op === "read") return NOTHING;
  if (value.op === "element") return [value.index];
  return value.op === "library" && value.place ? [...value.args, value.place] : value.args;
}

/** Those that the statement works out itself, before any of its blocks. */
export function valuesOf(statement: Statement): readonly Value[] {
  switch (statement.op) {
    case "if":
    case "while":
      return [statement.test];
    case "setElement":
      return [statement.index, statement.value];
    case "attempt":
      return [...statement.args, statement.place];
    default:
      return statement.value ? [statement.value] : NOTHING;
  }
}

export function blocksOf(statement: Statement): readonly Block[] {
  switch (statement.op) {
    case "if":
    case "attempt":
      return [statement.yes, statement.no];
    case "switch":
      return [...statement.cases.map(({ body }) => body), statement.otherwise];
    case "while":
      return [statement.body];
    default:
      return NOTHING;
  }
}

export function mapOperands(value: Value, change: (operand: Value) => Value): Value {
  if (value.op === "constant" || value.op === "read") return value;
  if (value.op === "element") return { ...value, index: change(value.index) };
  const args = value.args.map(change);
  return value.op === "library" && value.place ? { ...value, args, place: change(value.place) } : { ...value, args };
}

export function mapValues(statement: Statement, change: (value: Value) => Value): Statement {
  switch (statement.op) {
    case "if":
    case "while":
      return { ...statement, test: change(statement.test) };
    case "setElement":
      return { ...statement, index: change(statement.index), value: change(statement.value) };
    case "attempt":
      return { ...statement, args: statement.args.map(change), place: change(statement.place) };
    default:
      return statement.value ? { ...statement, value: change(statement.value) } : statement;
  }
}

export function mapBlocks(statement: Statement, change: (block: Block) => Block): Statement {
  switch (statement.op) {
    case "if":
    case "attempt":
      return { ...statement, yes: change(statement.yes), no: change(statement.no) };
    case "switch": {
      const cases = statement.cases.map(({ values, body }) => ({ values, body: change(body) }));
      return { ...statement, cases, otherwise: change(statement.otherwise) };
    }
    case "while":
      return { ...statement, body: change(statement.body) };
    default:
      return statement;
  }
}

export function eachStatement(block: Block, visit: (statement: Statement) => void): void {
  for (const statement of block) {
    visit(statement);
    for (const inner of blocksOf(statement)) eachStatement(inner, visit);
  }
}

export function eachPart(value: Value, visit: (part: Value) => void): void {
  visit(value);
  for (const operand of operandsOf(value)) eachPart(operand, visit);
}

export function eachValue(block: Block, visit: (value: Value) => void): void {
  eachStatement(block, (statement) => {
    for (const value of valuesOf(statement)) eachPart(value, visit);
  });
}

/** Whether it returns on every path. */
export function ends(block: Block): boolean {
  const last = block[block.length - 1];
  if (!last || last.op === "while") return false;
  const inner = blocksOf(last);
  return last.op === "return" || (inner.length > 0 && inner.every(ends));
}

export function isPure(value: Value): boolean {
  return value.op !== "library" && value.op !== "call" && operandsOf(value).every(isPure);
}

/** How many statements and operations it has. */
export function sizeOf(block: Block): number {
  let size = 0;
  const count = ({ op }: Value): void => {
    if (op !== "constant" && op !== "read") size++;
  };
  eachStatement(block, (statement) => {
    size += statement.op === "attempt" ? 3 : 1;
    for (const value of valuesOf(statement)) eachPart(value, count);
  });
  return size;
}

export function callsIn(block: Block): Procedure[] {
  const called: Procedure[] = [];
  eachValue(block, (value) => {
    if (value.op === "call") called.push(value.procedure);
  });
  return called;
}

/** These and all that they call, each after those that it calls. */
export function reachedFrom(entries: readonly Procedure[]): Procedure[] {
  const reached = new Set<Procedure>();
  function visit(procedure: Procedure): void {
    if (reached.has(procedure)) return;
    callsIn(procedure.body).forEach(visit);
    reached.add(procedure);
  }
  entries.forEach(visit);
  return Array.from(reached);
}
