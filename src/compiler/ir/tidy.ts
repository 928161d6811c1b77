// Takes out what no code reads, and writes a value that is used once where it is used.
import type { Block, Procedure, Statement, Storage, Value } from "./ir.ts";
import { and, isStable, not } from "./values.ts";
import {
  eachPart,
  eachValue,
  ends,
  isPure,
  mapBlocks,
  mapOperands,
  mapValues,
  operandsOf,
  operationsIn,
  valuesOf,
} from "./walk.ts";

/** What a value may grow to by having another written into it, so that lines stay short and nesting shallow. */
const MOST_MERGED = 16;
/** How many statements are searched for one that writes a field again. */
const MOST_SEARCHED = 8;

class Tidying {
  private readonly reads = new Map<Storage, number>();
  /** A write may be kept before the last read of it has gone, and then needs its declaration. */
  private readonly written = new Set<Storage>();

  constructor(procedures: readonly Procedure[]) {
    for (const { body } of procedures) eachValue(body, (value) => this.count(value, 1));
  }

  private count(value: Value, by: number): void {
    if (value.op === "read") this.reads.set(value.from, (this.reads.get(value.from) ?? 0) + by);
  }

  /** The statement that keeps the value's effects, if it has any. */
  private discard(value: Value): Statement | undefined {
    if (!isPure(value)) return { op: "do", value: value.op === "apply" ? value.args[0]! : value };
    eachPart(value, (part) => this.count(part, -1));
    return undefined;
  }

  private isUnread(storage: Storage): boolean {
    return (storage.storage === "local" || storage.storage === "scratch") && !this.reads.get(storage);
  }

  /** `next` with the value in the local's place, if that is its only use, and the order of effects stays. */
  private merged({ local, value }: Extract<Statement, { op: "let" }>, next: Statement): Statement | undefined {
    if (local.isMutable || this.reads.get(local) !== 1 || next.op === "while") return undefined;
    const isIt = (part: Value): boolean => part.op === "read" && part.from === local;
    const holds = (part: Value): boolean => isIt(part) || operandsOf(part).some(holds);
    const heads = valuesOf(next);
    if (!heads.some(holds) || heads.reduce((sum, each) => sum + operationsIn(each), operationsIn(value)) > MOST_MERGED)
      return undefined;
    const [head] = heads as [Value];
    const isFirstAndAlone =
      next.op !== "attempt" &&
      heads.length === 1 &&
      (isIt(head) ||
        (head.op === "apply" && isIt(head.args[0]!) && head.args.slice(1).every(({ op }) => op === "constant")));
    if (isPure(value) ? !heads.every((each) => operandsOf(each).every(isPure)) : !isFirstAndAlone) return undefined;
    const change = (part: Value): Value => (isIt(part) ? value : mapOperands(part, change));
    return mapValues(next, change);
  }

  /** One branch in the place of two on the same local. */
  private joined(first: Statement, second: Statement): Statement | undefined {
    if (first.op !== "if" || second.op !== "if" || ends(first.yes) || ends(first.no)) return undefined;
    const [a, b] = [first.test, second.test];
    if (a.op !== "read" || b.op !== "read" || a.from !== b.from || !isStable(a)) return undefined;
    this.count(b, -1);
    return { ...first, yes: [...first.yes, ...second.yes], no: [...first.no, ...second.no] };
  }

  /** Whether a later statement writes it before anything can read it. `after` lists them backwards. */
  private isOverwritten(to: Storage, after: readonly Statement[]): boolean {
    const mayRead = (value: Value): boolean =>
      value.op === "read" ? value.from === to : value.op !== "constant" && !isArithmetic(value);
    const isArithmetic = (value: Value): boolean =>
      value.op === "apply" && value.name.length <= 2 && !value.args.some(mayRead);
    for (let at = after.length - 1; at >= Math.max(0, after.length - MOST_SEARCHED); at--) {
      const each = after[at]!;
      if (each.op !== "set" || mayRead(each.value)) return false;
      if (each.to === to) return true;
    }
    return false;
  }

  private simpler(each: Statement, after: readonly Statement[]): Statement | undefined {
    if (each.op === "let" && this.isUnread(each.local) && !this.written.has(each.local))
      return this.discard(each.value);
    if (each.op === "set" && (this.isUnread(each.to) || this.isOverwritten(each.to, after)))
      return this.discard(each.value);
    if (each.op === "set") this.written.add(each.to);
    if (each.op === "switch") {
      const cases = each.cases.filter(({ body }) => body.length + each.otherwise.length > 0);
      return cases.length > 0 ? { ...each, cases } : this.discard(each.value);
    }
    if (each.op !== "if") return each;
    const { test, yes, no } = each;
    if (yes.length === 0) return no.length === 0 ? this.discard(test) : { op: "if", test: not(test), yes: no, no: [] };
    const only = yes[0]!;
    const isNested = only.op === "if" && yes.length === 1 && no.length + only.no.length === 0;
    return isNested && isPure(only.test) ? { ...only, test: and(test, only.test) } : each;
  }

  /** With `isLast`, the procedure ends where the block does. */
  block(block: Block, isLast: boolean): Block {
    if (block.length === 0) return block;
    const after: Statement[] = [];
    for (let at = block.length - 1; at >= 0; at--) {
      const original = block[at]!;
      const endsHere = isLast && after.length === 0 && original.op !== "while";
      if (endsHere && original.op === "return" && !original.value) continue;
      const each = this.simpler(
        mapBlocks(original, (inner) => this.block(inner, endsHere)),
        after,
      );
      const merged = each?.op === "let" && after.length > 0 && this.merged(each, after[after.length - 1]!);
      const joined = each && after.length > 0 && this.joined(each, after[after.length - 1]!);
      if (merged || joined) after[after.length - 1] = (merged || joined) as Statement;
      else if (each) after.push(each);
    }
    return after.reverse();
  }
}

/** Changes the procedures in place. */
export function tidy(procedures: readonly Procedure[]): void {
  const tidying = new Tidying(procedures);
  for (const procedure of procedures) procedure.body = tidying.block(procedure.body, true);
}
