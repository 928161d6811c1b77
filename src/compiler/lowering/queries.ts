// A query: which candidates are left, the total of each, and what the code that reads it asked for.
import { BOOLEAN, listType, NUMBER } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { apply, constant, is, not, op, or, toValue } from "../ir/values.ts";
import type { Cache, Expression, QueryCode, QueryForm } from "../language/code.ts";
import { areEqual, chain, onCurve } from "./arithmetic.ts";
import { asLength, hasPassed, setClock } from "./clocks.ts";
import { append, forEach, itemAt, mutableParts, setParts, sizeOf } from "./collections.ts";
import { callShared, either, evaluateAll, evaluateOne, type Scope } from "./scope.ts";
import { constantParts, keepParts, type Parts, readVariable, shared, writeVariable } from "./variables.ts";

/** Runs `refresh` if what the cache holds has run out, and starts its clock again. */
export function keepFresh(scope: Scope, { key, slot }: Cache, seconds: Expression, refresh: () => void): void {
  const { code } = scope;
  const clock = code.memory.lastingClock(key, slot);
  code.if(hasPassed(code, clock), () => {
    refresh();
    setClock(code, clock, asLength(code, evaluateOne({ ...scope, parameters: [], locals: [] }, seconds)));
  });
}

function totalOf(scope: Scope, { scores, isProduct }: QueryCode): Value {
  const { code } = scope;
  let total = constant(isProduct && scores.length > 0 ? 1 : 0, NUMBER);
  for (const { value, curve, weight } of scores) {
    const given = evaluateOne(scope, value);
    const score = code.keep("score", curve ? onCurve(code, curve, given) : given);
    const factor = weight ? evaluateOne(scope, weight) : constant(1, NUMBER);
    total = code.keep("total", isProduct ? op(total, "*", score) : op(total, "+", op(factor, "*", score)));
  }
  return total;
}

/** Hands each candidate that is not ruled out to `survive`, in order. */
function workOut(outer: Scope, query: QueryCode, survive: (item: Parts, total: Value) => void): void {
  const { code } = outer;
  const { candidates, where, scores, isProduct, keep } = query;
  const terms = [keep?.item, keep?.bonus, ...where, ...scores.flatMap(({ value, weight }) => [value, weight])];
  let kept: Parts | undefined;
  const before = (scope: Scope): void => {
    kept = keep && keepParts(code, "kept", scope.evaluate(scope, keep.item));
  };
  forEach(outer, { list: candidates, terms, before }, (listing, item) => {
    const scope = { ...listing, parameters: [...listing.parameters, item], locals: [] };
    const rest = where.map((operand) => ({ operator: "&&" as const, operand }));
    const [passes] = chain(scope, {
      op: "chain",
      first: { op: "constant", value: true, type: BOOLEAN },
      rest,
      type: BOOLEAN,
    });
    code.if(passes!, () => {
      const total = totalOf(scope, query);
      code.if(isProduct ? op(total, ">", 0) : not(is("isNaN", total)), () => {
        if (!kept) return survive(item, total);
        const final = code.mutable("total", NUMBER, total);
        code.if(areEqual(item, kept), () => code.add(final, evaluateOne(scope, keep!.bonus)));
        return code.if(not(is("isNaN", final)), () => survive(item, toValue(final)));
      });
    });
  });
}

/** The survivors and their totals, best first. */
function ranking(scope: Scope, query: QueryCode): [items: Value, totals: Value] {
  const { code } = scope;
  const types = [listType(query.itemType), listType(NUMBER)];
  const [items, totals] = types.flatMap((type, at) => mutableParts(code, at === 0 ? "items" : "totals", type));
  workOut(scope, query, (item, total) => {
    append(code, items!, item);
    append(code, totals!, [total]);
  });
  return [apply("bestFirst", types[0]!, [items!, totals!]), apply("bestFirst", types[1]!, [totals!, totals!])];
}

function bestOf(scope: Scope, query: QueryCode, form: QueryForm): Parts {
  const { code } = scope;
  const [found, highest] = [code.mutable("found", BOOLEAN), code.mutable("highest", NUMBER)];
  const winner = mutableParts(code, "winner", query.itemType);
  workOut(scope, query, (item, total) =>
    code.if(or(op(total, ">", highest), not(found)), () => {
      setParts(code, winner, item);
      code.set(highest, total);
      code.set(found, true);
    }),
  );
  return (form === "winner" ? winner : [form === "found" ? found : highest]).map((each) => shared(code, toValue(each)));
}

export function readQuery(outer: Scope, { query, form, args, type }: Extract<Expression, { op: "query" }>): Parts {
  const { code } = outer;
  const { name, every } = query;
  const call = { key: code.keyOf(query), args: evaluateAll(outer, args) };
  if (!every) {
    return callShared(outer, { ...call, name: `${form} of ${name}`, type }, (scope) =>
      form === "ranked" ? [ranking(scope, query)[0]] : bestOf(scope, query, form),
    );
  }
  const { result, totals } = every.cache;
  keepFresh(outer, every.cache, every.seconds, () =>
    callShared(outer, { ...call, name: `rank ${name}` }, (scope) => {
      const [items, sums] = ranking(scope, query);
      writeVariable(code, result, [items]);
      writeVariable(code, totals!, [sums]);
      return [];
    }),
  );
  const [items] = readVariable(code, form === "scoreOf" ? totals! : result) as [Value];
  if (form === "ranked") return [shared(code, items)];
  const found = op(sizeOf(items), ">", 0);
  if (form === "found") return [found];
  return either(
    code,
    type,
    found,
    () => itemAt(code, items, 0),
    () => constantParts(code, type),
  );
}
