// Works out a query: which candidates are left, the total of each, and what the code that reads it asked for.

import { defaultValue, equalValues } from "../../compiler/graph/value-types.ts";
import type { Expression, Local, QueryCode, QueryForm } from "../../compiler/language/code.ts";
import { partsOf } from "../../compiler/language/walk.ts";
import type { PlanNode } from "../../compiler/plan/plan.ts";
import { onCurve } from "../operators.ts";
import type { Candidate, Ranking, Reading } from "../trace.ts";
import { isFresh, setClock } from "./clocks.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { countTurn } from "./loops.ts";
import { read, write } from "./memory.ts";

/** Works out one of a query's texts. It is handed in, since the module that has it imports this one. */
type Evaluator = (exec: ExecutionContext, code: Expression, args: readonly unknown[], readings?: Reading[]) => unknown;

/** How many ranked candidates a trace lists, and how many that were ruled out. */
const MOST_LISTED = 100;
/** Likewise for a query that is read for each item of a loop, or for each candidate of another. */
const MOST_LISTED_INSIDE = 3;
/** How many rankings a local is known to have come from. */
const MOST_SOURCES = 8;

/** The candidates that were not ruled out, and their totals. */
interface Survivors {
  items: readonly unknown[];
  totals: readonly number[];
}

/** The positions of the totals, from the highest down. Those that tie stay in order. */
export function bestFirst(totals: readonly number[]): number[] {
  // Two equal infinities differ by NaN, which is a tie too.
  return totals.map((_, at) => at).sort((a, b) => totals[b]! - totals[a]! || a - b);
}

function sorted({ items, totals }: Survivors): Survivors {
  const order = bestFirst(totals);
  return { items: Object.freeze(order.map((at) => items[at])), totals: Object.freeze(order.map((at) => totals[at]!)) };
}

/** Makes the trace's ranking. Neither that nor what is held on the way grows with the number of candidates. */
class RankingNotes {
  private best: Candidate[] = [];
  private readonly losers: Candidate[] = [];
  private readonly ruledOut: number[];
  private readonly most: number;
  private survivors = 0;
  /** The first candidate that is `keep.item`, and its position among the survivors if it is one. */
  private kept: { candidate: Candidate; at: number | undefined } | undefined;

  constructor(query: QueryCode, most: number) {
    this.ruledOut = Array.from({ length: query.where.length + 1 }, () => 0);
    this.most = most;
  }

  add(candidate: Candidate, survives: boolean, isKept: boolean): void {
    if (isKept) this.kept ??= { candidate, at: survives ? this.survivors : undefined };
    if (survives) {
      this.survivors++;
      if (this.best.push(candidate) >= 2 * this.most) this.cut();
    } else {
      this.ruledOut[candidate.failed?.test ?? this.ruledOut.length - 1]!++;
      if (this.losers.length < this.most || candidate === this.kept?.candidate) this.losers.push(candidate);
    }
  }

  private cut(): void {
    const { best } = this;
    const order = bestFirst(best.map(({ total }) => total!));
    this.best = order.slice(0, this.most).map((at) => best[at]!);
  }

  summary({ totals }: Survivors): Pick<Ranking, "candidates" | "ruledOut"> {
    this.cut();
    const { best, kept } = this;
    for (const [rank, candidate] of best.entries()) candidate.rank = rank;
    if (kept?.at !== undefined && kept.candidate.rank === undefined) {
      const own = totals[kept.at]!;
      kept.candidate.rank = totals.filter((total, at) => total > own || (total === own && at < kept.at!)).length;
      best.push(kept.candidate);
    }
    return { candidates: [...best, ...this.losers], ruledOut: this.ruledOut };
  }
}

/** A candidate's total, or NaN if it is ruled out. The candidate is the last of `args`. */
function totalOf(
  exec: ExecutionContext,
  evaluate: Evaluator,
  { where, scores, isProduct, keep }: QueryCode,
  args: readonly unknown[],
  isKept: boolean,
  noted: Candidate | undefined,
): number {
  for (let test = 0; test < where.length; test++) {
    const readings: Reading[] | undefined = noted && [];
    if (evaluate(exec, where[test]!, args, readings)) continue;
    if (noted) noted.failed = { test, readings: readings! };
    return Number.NaN;
  }
  let total = isProduct && scores.length > 0 ? 1 : 0;
  for (const each of scores) {
    const readings: Reading[] | undefined = noted && [];
    const value = evaluate(exec, each.value, args, readings) as number;
    const score = each.curve ? onCurve(each.curve, value) : value;
    const weight = each.weight ? (evaluate(exec, each.weight, args) as number) : 1;
    total = isProduct ? total * score : total + weight * score;
    noted?.scores.push({ value, score, weight, readings: readings! });
  }
  if (noted) noted.total = total;
  if (Number.isNaN(total) || (isProduct && total <= 0)) return Number.NaN;
  if (!isKept) return total;
  const bonus = evaluate(exec, keep!.bonus, args) as number;
  if (noted) Object.assign(noted, { bonus, total: total + bonus });
  return total + bonus;
}

function workOut(
  exec: ExecutionContext,
  evaluate: Evaluator,
  query: QueryCode,
  args: readonly unknown[],
  notes?: RankingNotes,
): Survivors {
  const { keep, itemType } = query;
  const candidates = evaluate(exec, query.candidates, args) as readonly unknown[];
  const kept = keep && evaluate(exec, keep.item, args);
  exec.listDepth--;
  const items: unknown[] = [];
  const totals: number[] = [];
  const withItem = [...args, undefined];
  for (let at = 0; at < candidates.length; at++) {
    countTurn(exec);
    const item = candidates[at];
    withItem[args.length] = item;
    const isKept = keep !== undefined && equalValues(itemType, item, kept);
    const noted = notes && { item, scores: [] };
    const total = totalOf(exec, evaluate, query, withItem, isKept, noted);
    notes?.add(noted!, !Number.isNaN(total), isKept);
    if (Number.isNaN(total)) continue;
    items.push(item);
    totals.push(total);
  }
  return { items, totals };
}

/** Keeps a ranking for as long as `every` says. */
function keepRanking(
  exec: ExecutionContext,
  evaluate: Evaluator,
  { cache, seconds }: NonNullable<QueryCode["every"]>,
  all: Survivors,
): void {
  const { items, totals } = sorted(all);
  write(exec, cache.result, items);
  write(exec, cache.totals!, totals);
  setClock(exec, cache.slot, evaluate(exec, seconds, []) as number);
}

function keptRanking(exec: ExecutionContext, { cache }: NonNullable<QueryCode["every"]>): Survivors {
  return { items: read(exec, cache.result) as unknown[], totals: read(exec, cache.totals!) as number[] };
}

function answer({ itemType }: QueryCode, form: QueryForm, survivors: Survivors, isSorted: boolean): unknown {
  const { items, totals } = survivors;
  if (form === "found") return items.length > 0;
  if (form === "ranked") return isSorted ? items : sorted(survivors).items;
  if (items.length === 0) return form === "scoreOf" ? 0 : defaultValue(itemType);
  let best = 0;
  if (!isSorted) for (let at = 1; at < totals.length; at++) if (totals[at]! > totals[best]!) best = at;
  return form === "scoreOf" ? totals[best] : items[best];
}

/** All of a query counts as a loop, so what it reads has no entries, and is no direct source of a written value. */
function workOutAsLoop(
  exec: ExecutionContext,
  evaluate: Evaluator,
  query: QueryCode,
  args: readonly unknown[],
  notes: RankingNotes | undefined,
): Survivors {
  const { loopDepth, listDepth, rankings } = exec;
  exec.loopDepth++;
  exec.listDepth++;
  exec.rankings = undefined;
  try {
    return workOut(exec, evaluate, query, args, notes);
  } finally {
    exec.loopDepth = loopDepth;
    exec.listDepth = listDepth;
    exec.rankings = rankings;
  }
}

export function readQuery(
  exec: ExecutionContext,
  expression: Extract<Expression, { op: "query" }>,
  args: readonly unknown[],
  evaluate: Evaluator,
): unknown {
  const { query, form, start, end } = expression;
  const { name, every } = query;
  const reused = every !== undefined && isFresh(exec, every.cache);
  // A ranking that is about to be kept has an entry wherever it is made, since later readings are explained by it.
  const isRepeated = exec.loopDepth > exec.listDepth;
  const hasEntry = exec.traced && (!isRepeated || (every !== undefined && !reused));
  const isNoted = hasEntry || exec.readings !== undefined;
  const most = hasEntry ? MOST_LISTED : MOST_LISTED_INSIDE;
  const notes = isNoted && !reused ? new RankingNotes(query, most) : undefined;
  const survivors = reused ? keptRanking(exec, every) : workOutAsLoop(exec, evaluate, query, args, notes);
  if (every && !reused && !exec.isAside) keepRanking(exec, evaluate, every, survivors);
  const value = answer(query, form, survivors, reused);
  if (!isNoted) return value;

  const { items, totals } = survivors;
  const listed = notes?.summary(survivors) ?? {
    candidates: items.slice(0, most).map((item, rank) => ({ item, rank, scores: [], total: totals[rank] })),
    ruledOut: [],
  };
  const ranking: Ranking = { name, args, ...listed, ranked: items.length, reused };
  if (every && (reused || !exec.isAside)) ranking.keptUntil = exec.numbers[exec.base + every.cache.slot];
  if (hasEntry) exec.emit({ type: "query", ...exec.spot, ranking });
  exec.rankings?.push(ranking);
  if (start !== undefined) exec.readings?.push({ start, end: end!, value, ranking });
  return value;
}

/** The rankings behind values that are not written yet: by a list of locals and a local, or by an agent and a node's claim. */
const remembered = new WeakMap<object, Map<Local | PlanNode, Ranking[]>>();

export function rememberRankings(scope: object, holder: Local | PlanNode, rankings: Ranking[]): void {
  if (rankings.length === 0) remembered.get(scope)?.delete(holder);
  else remembered.set(scope, (remembered.get(scope) ?? new Map()).set(holder, rankings.slice(-MOST_SOURCES)));
}

export function rememberedRankings(scope: object, holder: Local | PlanNode): Ranking[] {
  return remembered.get(scope)?.get(holder) ?? [];
}

/** Makes a `compute` that also lists the rankings which the value comes from, directly or through a local. */
export function rankingsBehind(
  value: Expression,
  compute: (exec: ExecutionContext) => unknown,
): (exec: ExecutionContext, rankings: Ranking[]) => unknown {
  let locals: Local[] | undefined;
  return (exec, rankings) => {
    const known = exec.locals && remembered.get(exec.locals);
    if (known) {
      locals ??= [...partsOf(value)].flatMap((part) => (part.op === "local" ? part.local : []));
      rankings.push(...new Set(locals.flatMap((local) => known.get(local) ?? [])));
    }
    exec.rankings = rankings;
    try {
      return compute(exec);
    } finally {
      exec.rankings = undefined;
    }
  };
}
