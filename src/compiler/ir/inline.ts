// Writes procedures out in their callers. The lowering makes many small ones, and in GDScript a call costs as much as
// ten statements. Where a procedure returns a constant, the caller's test of that is settled there and then.
import { BOOLEAN } from "../graph/value-types.ts";
import { newLocal } from "./builder.ts";
import type { Block, Local, Procedure, Statement, Value } from "./ir.ts";
import { apply, blank, FALSE, isStable, not, TRUE, toValue } from "./values.ts";
import {
  blocksOf,
  eachStatement,
  eachValue,
  ends,
  mapBlocks,
  mapOperands,
  mapValues,
  reachedFrom,
  sizeOf,
} from "./walk.ts";

/** In statements and operations. */
export interface InlineLimits {
  /** The largest procedure that is written out wherever a tick calls it. */
  small: number;
  /** Likewise, if a tick calls it from one place. */
  single: number;
  /** What a procedure may grow to. */
  caller: number;
}

/** No larger than a call. */
const TINY = 4;
/** How much longer the code after a call may get, by being repeated at each of the procedure's returns. */
const MOST_GROWTH = 16;
/** The most of that code that is looked at, in statements and in size. */
const MOST_FOLLOWING = 24;
const MOST_FOLLOWING_SIZE = 400;

const RETURN: Statement = { op: "return" };
/** Leaves the procedure that is being written out. It ends a block as a return does, and none is left afterwards. */
const LEAVE: Statement = { op: "return" };

/** A copy with locals of its own, in which those of `known` are replaced and what that settles is left out. */
function copy(block: Block, known: Map<Local, Value>): Block {
  if (block.length === 0) return block;
  const renamed = (local: Local): Local => {
    const fresh = { ...local };
    known.set(local, toValue(fresh));
    return fresh;
  };
  const change = (value: Value): Value => {
    if (value.op === "read") return known.get(value.from as Local) ?? value;
    if (value.op !== "apply") return mapOperands(value, change);
    const args = value.args.map(change);
    return args.every((each, at) => each === value.args[at])
      ? value
      : apply(value.name, value.type, args, value.subject);
  };
  const copied: Statement[] = [];
  for (const original of block) {
    let each = mapValues(original, change);
    if (each.op === "let" && !each.local.isMutable && isStable(each.value)) known.set(each.local, each.value);
    else if (each.op === "if" && each.test.op === "constant")
      copied.push(...copy(each.test.value ? each.yes : each.no, known));
    else if (each.op === "switch" && each.value.op === "constant") {
      const on = each.value.value as number;
      copied.push(...copy(each.cases.find(({ values }) => values.includes(on))?.body ?? each.otherwise, known));
    } else {
      if (each.op === "let") each = { ...each, local: renamed(each.local) };
      else if (each.op === "attempt") each = { ...each, into: each.into.map(renamed) };
      else if (each.op === "set") {
        const to = known.get(each.to as Local);
        if (to?.op === "read") each = { ...each, to: to.from };
      }
      copied.push(mapBlocks(each, (inner) => copy(inner, known)));
    }
    if (ends(copied)) break;
  }
  return copied;
}

function leaves(statement: Statement): boolean {
  return statement === LEAVE || blocksOf(statement).some((block) => block.some(leaves));
}

/** Moves what follows a branch that may leave into the branches that do not. Where that would repeat it, `left` guards it. */
function withoutLeaving(block: Block, left: Local, mustSay: boolean): Statement[] {
  const at = block.findIndex(leaves);
  if (at < 0) return [...block];
  const [before, branching, rest] = [block.slice(0, at), block[at]!, block.slice(at + 1)];
  if (branching === LEAVE) return mustSay ? [...before, { op: "set", to: left, value: TRUE }] : before;
  const open = blocksOf(branching).filter((inner) => !ends(inner)).length;
  if (rest[0] === LEAVE ? !mustSay || open <= TINY : (open - 1) * sizeOf(rest) <= 2 * TINY) {
    const joined = (inner: Block): Block => withoutLeaving(ends(inner) ? inner : [...inner, ...rest], left, mustSay);
    return [...before, mapBlocks(branching, joined)];
  }
  return [
    ...before,
    mapBlocks(branching, (inner) => withoutLeaving(inner, left, true)),
    { op: "if", test: not(left), yes: withoutLeaving(rest, left, mustSay), no: [] },
  ];
}

function reads(block: Block, local: Local): boolean {
  let isRead = false;
  eachValue(block, (value) => {
    isRead ||= value.op === "read" && value.from === local;
  });
  return isRead;
}

/** The body with `following` at each of its returns. With `isKept`, the result is needed after that too. */
function continued(body: Block, result: Local | undefined, following: Block, isKept: boolean): Block {
  return body.flatMap((each): Block => {
    if (each.op !== "return") return [mapBlocks(each, (inner) => continued(inner, result, following, isKept))];
    const value = result && each.value;
    const giving: Statement[] = !value
      ? []
      : [isKept ? { op: "set", to: result, value } : { op: "let", local: result, value }];
    const next = copy([...giving, ...following], new Map(isKept && value?.op === "constant" ? [[result!, value]] : []));
    return ends(next) ? next : [...next, LEAVE];
  });
}

/** What is known of a procedure once its own calls have been written out. */
interface Callee {
  uses: number;
  /** How many of those are in a tick that nothing rare happens in. */
  hotUses: number;
  size: number;
  returns: number;
  hasLocals: boolean;
}

/** The statements that stand for a call and for `taken` of those after it, which `after` lists backwards. */
function expand(
  { procedure, args }: Extract<Value, { op: "call" }>,
  callee: Callee,
  result: Local | undefined,
  after: readonly Statement[],
): { statements: Block; taken: number } | undefined {
  const giving = procedure.parameters.map((local, at): Statement => ({ op: "let", local, value: args[at]! }));
  const needsCopy = args.length > 0 || (callee.hasLocals && callee.uses > 1);
  const own = needsCopy ? copy([...giving, ...procedure.body], new Map()) : procedure.body;
  if (callee.returns === 0) return { statements: own, taken: 0 };
  const body = ends(own) ? own : [...own, RETURN];
  const last = body[body.length - 1]!;
  let returns = 0;
  eachStatement(body, (each) => each.op === "return" && returns++);
  if (returns === 1 && last.op === "return") {
    const giving: Block = result ? [{ op: "let", local: result, value: last.value! }] : [];
    return { statements: [...body.slice(0, -1), ...giving], taken: 0 };
  }

  const near = after.slice(-MOST_FOLLOWING).reverse();
  const isBranch = result && (near[0]?.op === "if" || near[0]?.op === "switch") && reads([near[0]], result);
  const choices = [...(after.length < MOST_FOLLOWING ? [after.length] : []), ...(isBranch ? [1] : []), 0];
  for (const taken of new Set(choices)) {
    const following = near.slice(0, taken);
    const size = sizeOf(following);
    if (!result && (returns - 1) * size > MOST_GROWTH) continue;
    if (size > MOST_FOLLOWING_SIZE) continue;
    const isKept = result !== undefined && (after.length >= MOST_FOLLOWING || reads(near.slice(taken), result));
    const whole = continued(body, result, following, isKept);
    if (taken > 0 && sizeOf(whole) > callee.size + giving.length + returns + size + MOST_GROWTH) continue;
    let leavesLoop = false;
    eachStatement(whole, (each) => {
      leavesLoop ||= each.op === "while" && leaves(each);
    });
    if (leavesLoop) continue;
    const left = newLocal("has left", BOOLEAN, true);
    const statements = withoutLeaving(whole, left, false);
    if (reads(statements, left)) statements.unshift({ op: "let", local: left, value: FALSE });
    if (isKept) {
      result.isMutable = true;
      statements.unshift({ op: "let", local: result, value: blank(result.type) });
    }
    return { statements, taken };
  }
  return undefined;
}

/** Takes out the returns that give nothing, where the procedure would end anyway. */
function withoutLastReturns(block: Block): Block {
  const last = block[block.length - 1];
  if (!last || last.op === "while") return block;
  if (last.op === "return") return last.value ? block : withoutLastReturns(block.slice(0, -1));
  const shorter = mapBlocks(last, withoutLastReturns);
  return shorter === last ? block : [...block.slice(0, -1), shorter];
}

/** Backwards, so that the code after a call has its final size. With `isLast`, the procedure ends where the block does. */
function inlineInto(block: Block, wanted: (procedure: Procedure) => Callee | undefined, isLast: boolean): Block {
  if (block.length === 0) return block;
  const after: Statement[] = isLast && !ends(block) ? [RETURN] : [];
  for (let at = block.length - 1; at >= 0; at--) {
    const each = block[at]!;
    const call = (each.op === "let" || each.op === "do") && each.value.op === "call" ? each.value : undefined;
    const callee = call && wanted(call.procedure);
    const expanded = callee && expand(call, callee, each.op === "let" ? each.local : undefined, after);
    if (expanded) {
      const { statements, taken } = expanded;
      after.length = ends(statements) ? 0 : after.length - taken;
      for (let from = statements.length - 1; from >= 0; from--) after.push(statements[from]!);
    } else {
      const next = after[after.length - 1];
      const endsNext = next?.op === "return" && !next.value && each.op !== "while";
      after.push(mapBlocks(each, (inner) => inlineInto(inner, wanted, endsNext)));
    }
  }
  return after.reverse();
}

/** Changes the procedures in place. `busy` is the entry that runs in every tick. */
export function inline(entries: readonly Procedure[], busy: Procedure, limits: InlineLimits): void {
  const calls = reachedFrom(entries);
  const procedures = Array.from(calls.keys());
  const callees = new Map<Procedure, Callee>();
  for (const each of procedures) callees.set(each, { uses: 0, hotUses: 0, size: 0, returns: 0, hasLocals: false });
  const isHot = (procedure: Procedure): boolean => procedure === busy || callees.get(procedure)!.hotUses > 0;
  for (const caller of [...procedures].reverse()) {
    const isBusy = isHot(caller);
    for (const procedure of calls.get(caller)!) {
      const callee = callees.get(procedure)!;
      callee.uses++;
      if (isBusy && !procedure.isCold) callee.hotUses++;
    }
  }
  for (const caller of procedures) {
    let total = sizeOf(caller.body);
    const isBusy = isHot(caller);
    const wanted = (procedure: Procedure): Callee | undefined => {
      const callee = callees.get(procedure)!;
      const { size, uses, hotUses } = callee;
      const hotMost = procedure.isCold ? 0 : hotUses === 1 ? limits.single : limits.small;
      const most = isBusy ? hotMost : uses === 1 ? limits.small : 0;
      if (size > TINY && (size > most || total + size > limits.caller)) return undefined;
      total += size;
      return callee;
    };
    const isVoid = caller.returns === undefined;
    if (calls.get(caller)!.length > 0) caller.body = inlineInto(caller.body, wanted, isVoid);
    if (isVoid) caller.body = withoutLastReturns(caller.body);
    const own = callees.get(caller)!;
    own.size = sizeOf(caller.body);
    eachStatement(caller.body, ({ op }) => {
      if (op === "return") own.returns++;
      own.hasLocals ||= op === "let" || op === "attempt";
    });
  }
}
