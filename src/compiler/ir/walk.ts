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
    case "attempt": {
      const [yes, no] = [change(statement.yes), change(statement.no)];
      if (yes === statement.yes && no === statement.no) return statement;
      return statement.op === "if" ? { op: "if", test: statement.test, yes, no } : { ...statement, yes, no };
    }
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

// These run over every statement many times as a graph loads, so they make no lists.

export function eachStatement(block: Block, visit: (statement: Statement) => void): void {
  for (const each of block) {
    visit(each);
    if (each.op === "if" || each.op === "attempt") {
      eachStatement(each.yes, visit);
      eachStatement(each.no, visit);
    } else if (each.op === "while") eachStatement(each.body, visit);
    else if (each.op === "switch") {
      for (const { body } of each.cases) eachStatement(body, visit);
      eachStatement(each.otherwise, visit);
    }
  }
}

export function eachPart(value: Value, visit: (part: Value) => void): void {
  visit(value);
  if (value.op !== "constant" && value.op !== "read") for (const operand of operandsOf(value)) eachPart(operand, visit);
}

export function eachValue(block: Block, visit: (value: Value) => void): void {
  eachStatement(block, (each) => {
    if (each.op === "if") eachPart(each.test, visit);
    else if (each.op === "set" || each.op === "let" || each.op === "do") eachPart(each.value, visit);
    else for (const value of valuesOf(each)) eachPart(value, visit);
  });
}

/** Whether it returns on every path. */
export function ends(block: Block): boolean {
  if (block.length === 0) return false;
  const last = block[block.length - 1]!;
  if (last.op === "if" || last.op === "attempt") return ends(last.no) && ends(last.yes);
  if (last.op === "switch") return ends(last.otherwise) && last.cases.every(({ body }) => ends(body));
  return last.op === "return";
}

export function isPure(value: Value): boolean {
  return value.op !== "library" && value.op !== "call" && operandsOf(value).every(isPure);
}

export function operationsIn(value: Value): number {
  if (value.op === "constant" || value.op === "read") return 0;
  let count = 1;
  for (const operand of operandsOf(value)) count += operationsIn(operand);
  return count;
}

/** How many statements and operations it has. */
export function sizeOf(block: Block): number {
  let size = 0;
  for (const each of block) {
    if (each.op === "if") size += 1 + operationsIn(each.test) + sizeOf(each.yes) + sizeOf(each.no);
    else if (each.op === "set" || each.op === "let" || each.op === "do") size += 1 + operationsIn(each.value);
    else {
      size += each.op === "attempt" ? 3 : 1;
      for (const value of valuesOf(each)) size += operationsIn(value);
      for (const inner of blocksOf(each)) size += sizeOf(inner);
    }
  }
  return size;
}

function callsIn(block: Block): Procedure[] {
  const called: Procedure[] = [];
  // A call is a statement's value, or the first operand of that.
  const note = (value: Value | undefined): void => {
    if (value?.op === "call") called.push(value.procedure);
    else if (value?.op === "apply") note(value.args[0]);
  };
  eachStatement(block, (each) => note(each.op === "if" ? each.test : "value" in each ? each.value : undefined));
  return called;
}

/** These and all that they call, each after those that it calls, and with those. */
export function reachedFrom(entries: readonly Procedure[]): Map<Procedure, Procedure[]> {
  const reached = new Map<Procedure, Procedure[]>();
  function visit(procedure: Procedure): void {
    if (reached.has(procedure)) return;
    const called = callsIn(procedure.body);
    called.forEach(visit);
    reached.set(procedure, called);
  }
  entries.forEach(visit);
  return reached;
}
