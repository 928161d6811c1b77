// Lays the values that a condition saw over its text.
import type { Source } from "../../runtime/engine/trace.ts";
import type { State } from "../../runtime/graph/types.ts";
import { own } from "../../runtime/graph/values.ts";
import { parseExpression } from "../../runtime/language/parse.ts";
import type { Span, Syntax } from "../../runtime/language/syntax.ts";
import { before, type EntryOf, isAbout, type Mark, type MarkOf } from "./casebook.ts";

/** A stretch of text, with the value of the name or call that it ends in. */
export interface Piece {
  text: string;
  value?: unknown;
}

/** A test between `and`s and `or`s, or without a `role` the words that join such tests. */
export interface Clause {
  pieces: Piece[];
  role?: "decided" | "tested" | "unreached";
  result?: boolean;
}

/** One evaluation of a condition. */
export interface Check {
  /** For a named condition: its name, or its call, as written. */
  name?: string;
  result: boolean;
  /** Empty for a guard in the game's own code. */
  clauses: Clause[];
  /** The named conditions that it read, in order. */
  opened: Check[];
  /** A costly named condition gave its earlier result again. */
  reused: boolean;
  error?: string;
}

function textOf({ entry, sources: { plan, graphAt } }: MarkOf<"condition">): string | undefined {
  if (entry.key === "named") {
    const cut = entry.name!.lastIndexOf("/");
    const root = cut < 0 ? plan.root : plan.byId.get(entry.name!.slice(0, cut))?.children[0];
    const written = root && own(graphAt(root.place.file)?.conditions, entry.name!.slice(cut + 1));
    return typeof written === "string" ? written : written?.when;
  }
  const written = plan.byId.get(entry.node)?.written as (State & { when?: string }) | undefined;
  return entry.transition === undefined ? written?.[entry.key] : written?.transitions?.[entry.transition]?.when;
}

function partsOf(syntax: Syntax): Syntax[] {
  switch (syntax.kind) {
    case "chain":
      return [syntax.first, ...syntax.rest.map(({ operand }) => operand)];
    case "unary":
      return [syntax.operand];
    case "choice":
      return [syntax.test, syntax.yes, syntax.no];
    case "call":
      return syntax.args;
    case "index":
      return [syntax.list, syntax.index];
    case "member":
      return [syntax.object];
    default:
      return [];
  }
}

type Test = Pick<Clause, "role" | "result"> & { syntax: Syntax };

class Reader {
  private readonly text: string;
  private readonly values: Map<string, unknown>;

  constructor(text: string, { readings }: EntryOf<"condition">) {
    this.text = text;
    this.values = new Map(readings.map(({ start, end, value }) => [`${start} ${end}`, value]));
  }

  valueOf(syntax: Syntax): unknown {
    return syntax.kind === "literal" ? syntax.value : this.values.get(`${syntax.start} ${syntax.end}`);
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

  /** The names and calls in a test whose values are worth showing: a truth that is the whole test has its mark. */
  private shown(syntax: Syntax, isWhole: boolean): Syntax[] {
    if (syntax.kind === "literal") return [];
    if (syntax.kind === "unary") return this.shown(syntax.operand, isWhole);
    const inner = syntax.kind === "member" ? [] : partsOf(syntax).flatMap((part) => this.shown(part, false));
    const hasOwn = !isWhole && syntax.kind !== "chain" && syntax.kind !== "choice";
    return hasOwn && this.valueOf(syntax) !== undefined ? [...inner, syntax] : inner;
  }

  private pieces(syntax: Syntax): Piece[] {
    let from = syntax.start;
    const pieces = this.shown(syntax, true).map((part): Piece => {
      const text = this.text.slice(from, part.end);
      from = part.end;
      return { text, value: this.valueOf(part) };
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

  /** The names and calls that gave a truth, in the order that they were worked out. */
  truths(syntax: Syntax): (Span & { name: string })[] {
    const name = syntax.kind === "name" ? syntax.name : syntax.kind === "call" ? syntax.callee.name : undefined;
    const inner = partsOf(syntax).flatMap((part) => this.truths(part));
    return name !== undefined && typeof this.valueOf(syntax) === "boolean" ? [...inner, { ...syntax, name }] : inner;
  }
}

const isNamed = (entry: Mark["entry"]): boolean => entry.type === "condition" && entry.key === "named";

/** A named condition's entry comes just before that of its reader, so they are claimed backwards from a `cursor`. */
function readFrom(mark: MarkOf<"condition">, cursor: { at: number }): Check {
  const { result, reused = false } = mark.entry;
  const text = textOf(mark);
  const previous = mark.entries[mark.at - 1];
  const threw = previous?.type === "error" && previous.node === mark.entry.node && previous.hook === mark.entry.key;
  const check: Check = { result, reused, clauses: [], opened: [], ...(threw && { error: previous.message }) };
  if (typeof text !== "string") return check;
  if (reused) return { ...check, clauses: [{ pieces: [{ text }] }] };
  const syntax = parseExpression(text);
  const reader = new Reader(text, mark.entry);
  for (const { name, start, end } of reader.truths(syntax).reverse()) {
    const named = before(
      { ...mark, at: cursor.at },
      "condition",
      (entry) => entry.name?.split("/").at(-1) === name,
      (entry) => !isNamed(entry),
    );
    if (!named) continue;
    cursor.at = named.at;
    check.opened.unshift({ ...readFrom(named, cursor), name: text.slice(start, end) });
  }
  return { ...check, clauses: reader.clauses(syntax) };
}

export function readCheck(mark: MarkOf<"condition">): Check {
  return readFrom(mark, { at: mark.at });
}

/** The check of a guard or a transition's `when` that led to an entry. */
export function checkBefore(mark: Mark, source: Source, key: EntryOf<"condition">["key"]): Check | undefined {
  const found = before(mark, "condition", (entry) => entry.key === key && isAbout(source)(entry));
  return found && readCheck(found);
}
