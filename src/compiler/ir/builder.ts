// Writes procedures, statement by statement. A branch that a constant rules out is never asked for, and nor is what
// follows a `return`, so what a graph does not use costs nothing.
import { UNKNOWN } from "../graph/value-types.ts";
import type { Block, Buffer, Case, IrType, Local, Procedure, Statement, Storage, Subject, Value } from "./ir.ts";
import type { LibraryCall } from "./operations.ts";
import { blank, isStable, none, type Operand, op, toValue } from "./values.ts";
import { eachStatement, ends, isPure, mapBlocks, sizeOf } from "./walk.ts";

export interface Signature {
  name: string;
  /** It tells this procedure from every other of its owner, or else from every other of that name. */
  key?: string;
  owner?: object;
  returns?: IrType;
  /** By the names of its parameters. */
  args?: Readonly<Record<string, Operand>>;
  isCold?: boolean;
}

/** Writes a procedure's statements. What it gives is returned at the end. */
// biome-ignore lint/suspicious/noConfusingVoidType: most bodies give nothing.
export type Body = (...parameters: Value[]) => Operand | void;

interface Written {
  procedure: Procedure;
  /** What it always returns, if that is known without calling it. */
  result: Value | undefined;
}

/** The largest condition or amount that is written out again wherever it is used. */
const MOST_REPEATED = 12;
const NO_RESULT = none(UNKNOWN);

export function newLocal(name: string, type: IrType, isMutable = false): Local {
  return { storage: "local", name, type, isMutable };
}

function withoutResults(block: Block): Block {
  return block.map((each) => (each.op === "return" ? { op: "return" } : mapBlocks(each, withoutResults)));
}

function knownResult({ body, parameters, returns }: Procedure): Value | undefined {
  if (!returns) return undefined;
  const results: (Value | undefined)[] = [];
  eachStatement(body, (each) => each.op === "return" && results.push(each.value));
  const [first] = results;
  if (!first) return undefined;
  if (body[0]!.op === "return" && parameters.length === 0 && isPure(first) && sizeOf(body) <= MOST_REPEATED)
    return first;
  const isSame = (each?: Value): boolean =>
    each?.op === "constant" && first.op === "constant" && Object.is(each.value, first.value);
  return results.every(isSame) ? first : undefined;
}

export class Builder {
  private block: Statement[] = [];
  /** Nothing that is written now could be reached. */
  private hasEnded = false;
  private returns: IrType | undefined = undefined;
  private readonly written = new Map<object | undefined, Map<string, Written>>();

  emit(statement: Statement): void {
    if (this.hasEnded) return;
    this.block.push(statement);
    this.hasEnded = ends(this.block);
  }

  /** The statements that `write` makes, which are not added to the procedure. */
  apart(write: () => unknown): Statement[] {
    const { block, hasEnded } = this;
    const inner: Statement[] = [];
    this.block = inner;
    this.hasEnded = false;
    write();
    this.block = block;
    this.hasEnded = hasEnded;
    return inner;
  }

  /** The value as it is now, whatever later statements change. */
  keep(name: string, operand: Operand): Value {
    const value = toValue(operand);
    if (isStable(value)) return value;
    const local = newLocal(name, value.type);
    this.emit({ op: "let", local, value });
    return toValue(local);
  }

  mutable(name: string, type: IrType, initial: Operand = blank(type)): Local {
    const local = newLocal(name, type, true);
    this.emit({ op: "let", local, value: toValue(initial, type) });
    return local;
  }

  set(to: Storage, value: Operand): void {
    this.emit({ op: "set", to, value: toValue(value, to.type) });
  }

  add(to: Storage, amount: Operand): void {
    this.set(to, op(to, "+", amount));
  }

  setElement(buffer: Buffer, index: Operand, value: Operand): void {
    this.emit({ op: "setElement", buffer, index: toValue(index), value: toValue(value, buffer.type) });
  }

  if(condition: Operand, whenYes: () => unknown, whenNo: () => unknown = () => {}): void {
    const test = toValue(condition);
    if (this.hasEnded) return;
    if (test.op === "constant") (test.value ? whenYes : whenNo)();
    else {
      const [yes, no] = [this.apart(whenYes), this.apart(whenNo)];
      if (yes.length + no.length > 0) this.emit({ op: "if", test, yes, no });
    }
  }

  /** A case for each of the items, which is known by its number. */
  switch<Item>(
    on: Operand,
    items: readonly Item[],
    numberOf: (item: Item, position: number) => number,
    write: (item: Item) => unknown,
  ): void {
    if (this.hasEnded) return;
    const cases = items.flatMap((item, position): Case[] => {
      const body = this.apart(() => write(item));
      return body.length > 0 ? [{ values: [numberOf(item, position)], body }] : [];
    });
    const [value, only] = [toValue(on), cases[0]];
    if (cases.length > 1) this.emit({ op: "switch", value, cases, otherwise: [] });
    else if (only) this.emit({ op: "if", test: op(value, "==", only.values[0]!), yes: only.body, no: [] });
  }

  while(condition: Operand, write: () => unknown): void {
    if (!this.hasEnded) this.emit({ op: "while", test: toValue(condition), body: this.apart(write) });
  }

  return(value?: Operand): void {
    this.emit({ op: "return", value: value === undefined ? undefined : toValue(value, this.returns) });
  }

  returnIf(condition: Operand, value?: Operand): void {
    this.if(condition, () => this.return(value));
  }

  private result(name: string, value: Value): Value {
    if (value.type !== UNKNOWN) return this.keep(name, value);
    this.emit({ op: "do", value });
    return NO_RESULT;
  }

  library(
    name: LibraryCall,
    operands: readonly Operand[] = [],
    { returns = UNKNOWN, place, ...subject }: Subject & { returns?: IrType; place?: Value } = {},
  ): Value {
    const args = operands.map((operand) => toValue(operand));
    return this.result("result", { op: "library", type: returns, name, args, subject, place });
  }

  /** A procedure that a library calls. */
  entry(name: string, types: Readonly<Record<string, IrType>>, returns: IrType | undefined, write: Body): Procedure {
    const parameters = Object.entries(types).map(([each, type]) => newLocal(each, type));
    const outer = this.returns;
    this.returns = returns;
    const body = this.apart(() => {
      const result = write(...parameters.map((parameter) => toValue(parameter)));
      if (returns && result !== undefined) this.return(result);
    });
    this.returns = outer;
    return { name, parameters, returns, body, isCold: false };
  }

  private write({ name, returns, args, isCold = false }: Signature, body: Body): Written {
    const types: Record<string, IrType> = {};
    for (const each in args) types[each] = toValue(args[each]!).type;
    const procedure = this.entry(name, types, returns, body);
    procedure.isCold = isCold;
    const result = knownResult(procedure);
    if (!result) return { procedure, result };
    return { procedure: { ...procedure, returns: undefined, body: withoutResults(procedure.body) }, result };
  }

  /** Calls a procedure, which is written the first time. Its result may read fields, so `keep` it if that is for later. */
  call(signature: Signature, body: Body): Value {
    if (this.hasEnded) return blank(signature.returns ?? UNKNOWN);
    const { name, key = "", owner } = signature;
    const known = this.written.get(owner) ?? this.written.set(owner, new Map()).get(owner)!;
    const id = owner ? key : `${name}\0${key}`;
    const written = known.get(id) ?? this.write(signature, body);
    known.set(id, written);
    const { procedure, result } = written;
    const [first] = procedure.body;
    if (!first || (first.op === "return" && !first.value)) return result ?? NO_RESULT;
    const args = signature.args ? Object.values(signature.args).map((operand) => toValue(operand)) : [];
    const given = this.result("result", { op: "call", type: procedure.returns ?? UNKNOWN, procedure, args });
    return result ?? given;
  }
}
