// Lays the values that a condition saw over its text.

import type { State } from "../../compiler/graph/types.ts";
import type { Variable } from "../../compiler/language/code.ts";
import { parseExpression } from "../../compiler/language/parse.ts";
import type { Span, Syntax } from "../../compiler/language/syntax.ts";
import { findContext } from "../../compiler/plan/plan.ts";
import type { ClaimHolders, NodeOrTransition, Ranking, Reading } from "../../runtime/trace.ts";
import { type FoundRanking, foundRanking, isSameItem } from "./rankings.ts";
import { partsOf, roundTogether, surprisingTotals } from "./rounding.ts";
import {
  before,
  declaredAs,
  type EntryOf,
  isAbout,
  type Mark,
  type MarkOf,
  memberWhoWrote,
  type Sources,
} from "./trace-index.ts";

/** A stretch of text, with the value of the name or call that it ends in. */
export interface Piece {
  text: string;
  value?: unknown;
  /** A number, with the digits that it takes for the test to come out on the page as it did in the run. */
  rounded?: number;
  /** What the sum that ends here came to, if its terms suggest otherwise. */
  total?: number;
  /** Where in its clause the part is that has the value or the total. */
  part?: Span;
}

/** A test between `and`s and `or`s, or without a `role` the words that join such tests. */
export interface Clause {
  pieces: Piece[];
  role?: "decided" | "tested" | "unreached";
  result?: boolean;
}

/** The other members of the squad behind a part of a condition: those that hold a claim, or the one that wrote a value. */
export type SquadNote = { text: string } & ({ holders: ClaimHolders } | { writer: string });

/** One evaluation of a condition or a score. */
export interface Check {
  /** For a named condition: its name, or its call, as written. */
  name?: string;
  /** Absent if it gave no boolean. */
  result?: boolean;
  /** Empty for a guard in the game's own code. */
  clauses: Clause[];
  /** The named conditions that it read, in order. */
  opened: Check[];
  /** The rankings of the queries that it read, in order. */
  rankings?: FoundRanking[];
  /** A costly named condition gave its earlier result again. */
  reused: boolean;
  error?: string;
  squad?: SquadNote[];
  /** The names in it that are a link's outputs, each with the caller's variable. */
  outputs?: { name: string; variable: string }[];
}

function namedText(sources: Sources, name: string): string | undefined {
  const written = declaredAs(sources, "conditions", name);
  return typeof written === "string" ? written : written?.when;
}

function textOf({ entry, sources }: MarkOf<"condition">): string | undefined {
  if (entry.key === "named") return namedText(sources, entry.name!);
  const written = sources.plan.byId.get(entry.node)?.written as (State & { when?: string }) | undefined;
  return entry.transition === undefined ? written?.[entry.key] : written?.transitions?.[entry.transition]?.when;
}

type Test = Pick<Clause, "role" | "result"> & { syntax: Syntax };

class Reader {
  private readonly text: string;
  private readonly readings: Map<string, Reading>;

  constructor(text: string, readings: readonly Reading[]) {
    this.text = text;
    this.readings = new Map(readings.map((reading) => [`${reading.start} ${reading.end}`, reading]));
  }

  readingOf({ start, end }: Syntax): Reading | undefined {
    return this.readings.get(`${start} ${end}`);
  }

  valueOf(syntax: Syntax): unknown {
    return syntax.kind === "literal" ? syntax.value : this.readingOf(syntax)?.value;
  }

  /** The tests under a part, in the order written. `role` is the most that any of them can have. */
  tests(syntax: Syntax, role: Clause["role"]): Test[] {
    const value = role === "unreached" ? undefined : this.valueOf(syntax);
    const parts = partsOf(syntax);
    const operator = syntax.kind === "chain" ? syntax.rest[0]!.operator : undefined;
    if (operator === "&&" || operator === "||") {
      const stop = parts.findIndex((part) => this.valueOf(part) !== (operator === "&&"));
      return parts.flatMap((part, at) => {
        if (role === "unreached" || stop < 0 || at === stop) return this.tests(part, role);
        return this.tests(part, at < stop ? "tested" : "unreached");
      });
    }
    if (syntax.kind === "choice") {
      const skipped = this.valueOf(syntax.test) ? syntax.no : syntax.yes;
      return parts.flatMap((part) => this.tests(part, part === skipped ? "unreached" : role));
    }
    // `not x` reads best as one test, but `not (x or y)` has parts of its own.
    const inner = syntax.kind === "unary" ? this.tests(syntax.operand, role) : [];
    return inner.length > 1 ? inner : [{ syntax, role, result: typeof value === "boolean" ? value : undefined }];
  }

  /** The parts of a test whose values are worth showing: a truth that is the whole test has its mark. */
  private shown(syntax: Syntax, outer?: Syntax): Syntax[] {
    if (syntax.kind === "literal") return [];
    if (syntax.kind === "unary") return this.shown(syntax.operand, outer);
    const inner = syntax.kind === "member" ? [] : partsOf(syntax).flatMap((part) => this.shown(part, syntax));
    const value = this.valueOf(syntax);
    const isWholeTruth = !outer && typeof value === "boolean";
    const hasOwn = syntax.kind === "choice" ? outer?.kind === "chain" : syntax.kind !== "chain" && !isWholeTruth;
    return hasOwn && value !== undefined ? [...inner, syntax] : inner;
  }

  private pieces(syntax: Syntax): Piece[] {
    let from = syntax.start;
    const shown = this.shown(syntax);
    const rounded = roundTogether(syntax, shown, (part) => this.valueOf(part));
    const totals = surprisingTotals(syntax, (part) => this.valueOf(part));
    const ends = [...shown];
    for (const sum of totals.keys()) ends.splice(ends.findLastIndex(({ end }) => end <= sum.end) + 1, 0, sum);
    const pieces = ends.map((part): Piece => {
      // A choice among operators is in brackets, and its value would be taken for its last branch's inside them.
      const bracket = part.kind === "choice" ? this.text.indexOf(")", Math.max(from, part.end)) + 1 : 0;
      const text = this.text.slice(from, Math.max(part.end, Math.min(bracket, syntax.end)));
      from += text.length;
      const span = { start: part.start - syntax.start, end: part.end - syntax.start };
      if (totals.has(part)) return { text, part: span, total: totals.get(part) };
      return { text, part: span, value: this.valueOf(part), rounded: rounded.get(part) };
    });
    return from < syntax.end ? [...pieces, { text: this.text.slice(from, syntax.end) }] : pieces;
  }

  clauses(whole: Syntax): Clause[] {
    let from = 0;
    const joint = (end: number): Clause[] => (end > from ? [{ pieces: [{ text: this.text.slice(from, end) }] }] : []);
    const clauses = this.tests(whole, "decided").flatMap(({ syntax, ...test }) => {
      const lead = joint(syntax.start);
      from = syntax.end;
      return [...lead, { ...test, pieces: this.pieces(syntax) }];
    });
    return [...clauses, ...joint(this.text.length)];
  }
}

/** The names and calls in an expression, in the order that they are worked out. */
function namesIn(syntax: Syntax): { syntax: Syntax; name: string }[] {
  const name = syntax.kind === "name" ? syntax.name : syntax.kind === "call" ? syntax.callee.name : undefined;
  const inner = partsOf(syntax).flatMap(namesIn);
  return name === undefined ? inner : [...inner, { syntax, name }];
}

type Cursor = Omit<Mark, "entry"> & { entry: FoundRanking["at"] };

/** The variable that a name stands for where an entry was made, unless it is an argument. */
function variableAt({ sources: { plan }, entry }: Cursor, name: string): Variable | undefined {
  const inContext = findContext(plan.byId.get((entry as { node?: string }).node ?? "")?.context, name);
  return inContext ? (inContext.op === "variable" ? inContext.variable : undefined) : plan.blackboard.get(name);
}

function outputsIn(whole: Syntax, mark: Cursor): NonNullable<Check["outputs"]> {
  const names = new Set(namesIn(whole).flatMap(({ syntax, name }) => (syntax.kind === "name" ? name : [])));
  return [...names].flatMap((name) => {
    const variable = variableAt(mark, name)?.name ?? name;
    return variable === name ? [] : { name, variable };
  });
}

function squadNotes(text: string, whole: Syntax, reader: Reader, mark: Cursor): SquadNote[] {
  const notes = namesIn(whole).flatMap(({ syntax, name }): SquadNote | [] => {
    const reading = reader.readingOf(syntax);
    if (reading?.holders?.names?.length)
      return { text: text.slice(syntax.start, syntax.end), holders: reading.holders };
    const variable = reading && syntax.kind === "name" ? variableAt(mark, name) : undefined;
    const writer = variable && variable.node === undefined && memberWhoWrote(mark, variable.name);
    return writer ? { text: name, writer } : [];
  });
  return [...new Map(notes.map((note) => [note.text, note])).values()];
}

/** Whether it comes from working out a part of some later entry. */
const isNamed = (entry: Mark["entry"]): boolean =>
  entry.type === "query" || (entry.type === "condition" && entry.key === "named");

/** A named condition's entry comes just before that of its reader, so `cursor` moves backwards as they are claimed. */
function readText(text: string, readings: readonly Reading[], cursor: Cursor): Check {
  const whole = parseExpression(text).syntax;
  const reader = new Reader(text, readings);
  const open = (name: string, reading: Reading | undefined): Check | undefined => {
    const inner = reading?.named && namedText(cursor.sources, reading.named.name);
    if (inner !== undefined) {
      const check = readText(inner, reading!.named!.readings, cursor);
      return typeof reading!.value === "boolean" ? { ...check, result: reading!.value } : check;
    }
    if (typeof reading?.value !== "boolean") return undefined;
    const isIt = (entry: EntryOf<"condition">): boolean => entry.name?.split("/").at(-1) === name;
    const named = before(cursor, "condition", isIt, (entry) => !isNamed(entry));
    if (named) cursor.at = named.at;
    return named && readFrom(named, cursor);
  };
  const squad = squadNotes(text, whole, reader, cursor);
  const outputs = outputsIn(whole, cursor);
  const opened = namesIn(whole)
    .reverse()
    .flatMap(({ syntax, name }) => {
      const check = open(name, reader.readingOf(syntax));
      return check ? { ...check, name: text.slice(syntax.start, syntax.end) } : [];
    });
  const rankings = rankingsIn(readings).map((ranking) => foundRanking(ranking, cursor.sources, cursor.entry));
  return {
    reused: false,
    clauses: reader.clauses(whole),
    opened: opened.reverse(),
    ...(rankings.length > 0 && { rankings }),
    ...(squad.length > 0 && { squad }),
    ...(outputs.length > 0 && { outputs }),
  };
}

/** A query that a text reads twice, as `found(q) and scoreOf(q) > 1` does, counts once if it came out the same. */
function rankingsIn(readings: readonly Reading[]): Ranking[] {
  const isAlike = (a: Ranking, b: Ranking): boolean =>
    a.name === b.name &&
    a.args.every((each, at) => isSameItem(each, b.args[at])) &&
    a.candidates.length === b.candidates.length &&
    a.candidates.every(
      ({ item, total }, at) => isSameItem(item, b.candidates[at]!.item) && Object.is(total, b.candidates[at]!.total),
    );
  const all = readings.flatMap(({ ranking }) => ranking ?? []);
  return all.filter((ranking, at) => !all.slice(0, at).some((earlier) => isAlike(earlier, ranking)));
}

/** One of a query's texts with the values that it saw for one candidate, or one of an invariant's. */
export function readWithoutEntries(
  { sources, at }: Pick<FoundRanking, "sources" | "at">,
  text: string,
  readings: readonly Reading[],
): Check {
  // What a query reads has no entries to be found.
  return readText(text, readings, { sources, entry: at, entries: [], at: 0, finishes: new Map(), writers: new Map() });
}

function errorBefore(
  { entry, entries, at }: MarkOf<"condition" | "score" | "claim">,
  hook: string,
): Pick<Check, "error"> {
  const previous = entries[at - 1];
  return previous?.type === "error" && previous.node === entry.node && previous.hook === hook
    ? { error: previous.message }
    : {};
}

function readFrom(mark: MarkOf<"condition">, cursor: Cursor): Check {
  const { result, reused = false, readings, key } = mark.entry;
  const text = textOf(mark);
  const check: Check = { result, reused, clauses: [], opened: [], ...errorBefore(mark, key) };
  if (typeof text !== "string") return check;
  return { ...check, ...(reused ? { clauses: [{ pieces: [{ text }] }] } : readText(text, readings, cursor)) };
}

export function readCheck(mark: MarkOf<"condition">): Check {
  return readFrom(mark, { ...mark });
}

/** How a score was worked out, unless it is a plain number. */
export function readScore(mark: MarkOf<"score">): Check | undefined {
  const text = mark.sources.plan.byId.get(mark.entry.node)?.written.score;
  if (typeof text !== "string") return undefined;
  return { ...readText(text, mark.entry.readings, { ...mark }), ...errorBefore(mark, "score") };
}

/** How the key of a node's claim was worked out, if it has one. */
export function readClaimKey(mark: MarkOf<"claim">): Check | undefined {
  const { claim } = mark.sources.plan.byId.get(mark.entry.node)?.written ?? {};
  if (typeof claim !== "object" || claim.key === undefined) return undefined;
  return { ...readText(claim.key, mark.entry.readings ?? [], { ...mark }), ...errorBefore(mark, "claim") };
}

/** The check of a guard or a transition's `when` that led to an entry. */
export function checkBefore(mark: Mark, source: NodeOrTransition, key: EntryOf<"condition">["key"]): Check | undefined {
  const found = before(mark, "condition", (entry) => entry.key === key && isAbout(source)(entry));
  return found && readCheck(found);
}
