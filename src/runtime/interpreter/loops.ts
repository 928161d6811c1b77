// Works out the expressions that go through a list, or make or change a list or a map.
import { LIMITS } from "../../compiler/graph/limits.ts";
import { refuse } from "../../compiler/graph/report.ts";
import { defaultValue, type Type } from "../../compiler/graph/value-types.ts";
import type { Expression, Local } from "../../compiler/language/code.ts";
import { operandsOf } from "../../compiler/language/walk.ts";
import { appendTo, lookup, putInto, removeFrom, type Stored } from "../collections.ts";
import type { Reading } from "../trace.ts";
import type { Compute } from "./evaluate.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { readStored } from "./memory.ts";

type Of<Op extends Expression["op"]> = Extract<Expression, { op: Op }>;
type Items = readonly unknown[];
/** Makes the function for an inner expression. It is handed in, since that in turn calls what is here. */
type Prepare = (inner: Expression) => Compute;

/** Counts one turn of a loop against the tick's limit. */
export function countTurn(exec: ExecutionContext): void {
  if (++exec.turns > LIMITS.tickLoops) refuse("too-many-loops", { path: [] }, { limit: LIMITS.tickLoops });
}

export function setLocal(exec: ExecutionContext, { index }: Local, value: unknown): void {
  exec.locals ??= [];
  exec.locals[index] = value;
}

/** Works out a list or a map that will be looked at and not kept, so that a variable's draft need not be copied. */
export function storedOf(expression: Expression, part: Prepare, watched = false): (exec: ExecutionContext) => Stored {
  if (!watched && expression.op === "variable") return (exec) => readStored(exec, expression.variable) as Stored;
  if (!watched && expression.op === "local") return (exec) => exec.locals![expression.local.index] as Stored;
  return part(expression) as (exec: ExecutionContext) => Stored;
}

/**
 * For a value such as `append(list, x)` that is assigned to the very variable or local that it is made from: what
 * makes that change in place.
 */
export function changeInPlace(
  value: Expression,
  part: Prepare,
  isTarget: (source: Expression) => boolean,
): Compute | undefined {
  const isChange = value.op === "put" || (value.op === "collection" && ["append", "without"].includes(value.name));
  const [source, operand] = operandsOf(value);
  if (!isChange || !isTarget(source!)) return undefined;
  const [whole, item] = [storedOf(source!, part), part(operand!)];
  if (value.op === "collection") {
    const change = value.name === "append" ? appendTo : removeFrom;
    return (exec) => change(source!.type, whole(exec), item(exec));
  }
  return preparePut(value, part, whole);
}

export function preparePut(
  { type, key, held, value }: Of<"put">,
  part: Prepare,
  whole: (exec: ExecutionContext) => Stored,
): Compute {
  const [keyOf, entryOf] = [part(key), part(value)];
  const mapType = type as Extract<Type, { kind: "map" }>;
  return (exec) => {
    const map = whole(exec);
    const at = keyOf(exec);
    setLocal(exec, held, lookup(mapType, map, at));
    return putInto(mapType, map, at, entryOf(exec));
  };
}

/** Goes through the items. `turn` works out the body for one, and `decides` says that the latest settled the result. */
type Loop = (items: Items, turn: (item: unknown) => unknown, decides: () => void) => unknown;

const LOOPS: Record<Of<"loop">["name"], Loop> = {
  any(items, turn, decides) {
    const found = items.some(turn);
    if (found) decides();
    return found;
  },
  all(items, turn, decides) {
    const holds = items.every(turn);
    if (!holds) decides();
    return holds;
  },
  count: (items, turn) => items.reduce<number>((count, item) => (turn(item) ? count + 1 : count), 0),
  filter: (items, turn) => Object.freeze(items.filter(turn)),
  sum: (items, turn) => items.reduce<number>((sum, item) => sum + (turn(item) as number), 0),
  best(items, turn, decides) {
    let best: unknown;
    let highest = Number.NaN;
    for (const item of items) {
      const score = turn(item) as number;
      if (Number.isNaN(score) || score <= highest) continue;
      best = item;
      highest = score;
      decides();
    }
    return best;
  },
};

/**
 * With `watched`, the readings of the body are those of one item: the one that decided the result, or the only one.
 * So a trace does not grow with the list.
 */
export function prepareLoop(
  { name, item, itemSpan, list, body, type }: Of<"loop">,
  part: Prepare,
  watched: boolean,
): Compute {
  const [itemsOf, compute] = [part(list), part(body)];
  const blank = defaultValue(type);
  return (exec) => {
    const items = itemsOf(exec) as Items;
    const { readings } = exec;
    let kept: Reading[] | undefined;
    const turn = (each: unknown): unknown => {
      countTurn(exec);
      setLocal(exec, item, each);
      if (watched) exec.readings = [{ ...itemSpan, value: each }];
      return compute(exec);
    };
    const decides = (): void => {
      kept = exec.readings;
    };
    exec.loopDepth++;
    try {
      const result = LOOPS[name](items, turn, decides) ?? blank;
      if (items.length === 1) decides();
      if (watched) for (const reading of kept ?? []) readings!.push(reading);
      return result;
    } finally {
      exec.loopDepth--;
      exec.readings = readings;
    }
  };
}
