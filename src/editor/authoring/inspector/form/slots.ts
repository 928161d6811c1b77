// Code as the fields of a form. A field knows where its code is written, so changing it leaves all the rest as it was typed.
import { moveItem } from "../../../../analysis/editing/records.ts";
import { parseExpression, parseStatements } from "../../../../compiler/language/parse.ts";
import type { Span, StatementSyntax, Syntax } from "../../../../compiler/language/syntax.ts";
import { tokenize } from "../../../../compiler/language/tokens.ts";
import { fitted, isSwitchedOff, LEVEL, levelOf } from "../../../sentences/levels.ts";

/** A part of some code. `with` gives the whole, with other code in its place. */
export interface Slot {
  code: string;
  with(code: string): string;
}

const cut = (whole: string, { start, end }: Span): string => whole.slice(start, end);

/** `spell` turns what the field gives into what can stand there. */
function slot(whole: string, span: Span, spell = (code: string) => code, code = cut(whole, span)): Slot {
  return {
    code,
    with: (other) => (other === code ? whole : whole.slice(0, span.start) + spell(other) + whole.slice(span.end)),
  };
}

/** The field shows an expression without the brackets round it. */
function operand(whole: string, syntax: Syntax, least: number): Slot {
  return slot(whole, syntax.bare ?? syntax, (code) => fitted(code, syntax.bare ? LEVEL.choice : least));
}

/** Steps or tests, and the text before, between and after them. */
interface Series {
  items: string[];
  gaps: string[];
}

function seriesOf(whole: string, spans: readonly Span[]): Series {
  const gaps = [...spans, undefined].map((span, at) => whole.slice(spans[at - 1]?.end ?? 0, span?.start));
  return { items: spans.map((span) => cut(whole, span)), gaps };
}

export interface List {
  items: Slot[];
  add(code: string): string;
  remove(position: number): string;
  move(from: number, to: number): string;
}

function listOf(series: Series, write: (series: Series) => string, gap: string, spell: (code: string) => string): List {
  const { items, gaps } = series;
  return {
    items: items.map((code, at) => ({
      code,
      with: (other) => write({ gaps, items: items.with(at, other === code ? code : spell(other)) }),
    })),
    add: (code) =>
      items.length === 0 ? code : write({ items: [...items, code].map(spell), gaps: gaps.toSpliced(-1, 0, gap) }),
    remove: (at) =>
      items.length === 1 ? "" : write({ items: items.toSpliced(at, 1), gaps: gaps.toSpliced(at || 1, 1) }),
    move: (from, to) => write({ gaps, items: moveItem(items, from, to) }),
  };
}

const join = ({ items, gaps }: Series): string => gaps.map((gap, at) => gap + (items[at] ?? "")).join("");

/** Nothing for code that is half typed. */
export function readSteps(code: string): List | undefined {
  const { syntax, fault } = parseStatements(code);
  if (fault) return undefined;
  // Only a block needs nothing after it.
  const separated = ({ items, gaps }: Series): string[] =>
    gaps.map((gap, at) =>
      at === 0 || at === items.length || /[;\r\n]/.test(gap) || items[at - 1]!.endsWith("}") ? gap : "\n",
    );
  return listOf(seriesOf(code, syntax), (series) => join({ ...series, gaps: separated(series) }), "\n", String);
}

export type Joiner = "&&" | "||";

export interface Tests extends List {
  joiner: Joiner;
  withJoiner(joiner: Joiner): string;
}

function joinerOf(syntax: Syntax): Joiner | undefined {
  const operator = syntax.kind === "chain" ? syntax.rest[0]!.operator : undefined;
  return operator === "&&" || operator === "||" ? operator : undefined;
}

/** Nothing for code that is half typed. */
export function readTests(code: string): Tests | undefined {
  const isEmpty = code.trim() === "";
  const { syntax, fault } = parseExpression(code);
  if (fault && !isEmpty) return undefined;
  const joiner = joinerOf(syntax) ?? "&&";
  const parts =
    syntax.kind === "chain" && joinerOf(syntax) ? [syntax.first, ...syntax.rest.map((link) => link.operand)] : [syntax];
  const series = seriesOf(code, isEmpty ? [] : parts);
  const usesSigns = series.gaps.some((gap) => gap.includes(joiner));
  const gapFor = (each: Joiner): string => ` ${usesSigns ? each : each === "&&" ? "and" : "or"} `;
  const list = listOf(series, join, gapFor(joiner), (test) =>
    fitted(test, joiner === "&&" ? LEVEL.equality : LEVEL.and),
  );
  const isInner = (at: number): boolean => at > 0 && at < parts.length;
  return {
    ...list,
    // A test that stands alone needs no brackets.
    items: parts.length === 1 && !isEmpty ? [slot(code, syntax)] : list.items,
    joiner,
    withJoiner: (other) =>
      other === joiner
        ? code
        : join({ ...series, gaps: series.gaps.map((gap, at) => (isInner(at) ? gapFor(other) : gap)) }),
  };
}

export interface Call {
  name: string;
  args: Slot[];
  /** With more arguments at its end, for those that it leaves out. */
  extend(codes: string[]): string;
}

/** Nothing unless the code is one call that a field for each argument can show. */
export function readCall(code: string): Call | undefined {
  const { syntax, fault } = parseExpression(code);
  if (fault || syntax.kind !== "call" || syntax.args[0]?.kind === "binding") return undefined;
  const end = syntax.args.at(-1)?.end ?? (syntax.bare ?? syntax).end - 1;
  const lead = syntax.args.length > 0 ? ", " : "";
  return {
    name: syntax.callee.name,
    args: syntax.args.map((argument) => operand(code, argument, LEVEL.choice)),
    extend: (codes) =>
      code.slice(0, end) + lead + codes.map((each) => fitted(each, LEVEL.choice)).join(", ") + code.slice(end),
  };
}

/** A comparison or an assignment. */
export interface Relation {
  kind: "relation";
  subject: Slot;
  operator: Slot;
  value: Slot;
}

export type Test =
  | Relation
  | { kind: "group" }
  /** `denial` is "not", or empty. */
  | { kind: "truth"; subject: Slot; denial: Slot };

function operatorBetween(whole: string, left: Span, right: Span): Slot {
  return slot(
    whole,
    { start: left.end, end: right.start },
    (code) => ` ${code} `,
    whole.slice(left.end, right.start).trim(),
  );
}

/** One item of `readTests`. */
export function readTest(code: string): Test {
  const { syntax } = parseExpression(code);
  if (joinerOf(syntax)) return { kind: "group" };
  const level = levelOf(syntax);
  if (syntax.kind === "chain" && syntax.rest.length === 1 && level <= LEVEL.order) {
    const [left, right] = [syntax.first, syntax.rest[0]!.operand];
    return {
      kind: "relation",
      subject: operand(code, left, LEVEL.sum),
      operator: operatorBetween(code, left, right),
      value: operand(code, right, LEVEL.sum),
    };
  }
  const denied = syntax.kind === "unary" && syntax.operator === "!" ? syntax.operand : undefined;
  const subject = denied ? operand(code, denied, LEVEL.sign) : operand(code, syntax, LEVEL.choice);
  const spell = (denial: string): string => (denial ? `not ${fitted(subject.code, LEVEL.sign)}` : subject.code);
  return { kind: "truth", subject, denial: slot(code, { start: 0, end: code.length }, spell, denied ? "not" : "") };
}

/** What is in each outermost pair of braces. */
function blocksOf(code: string): Slot[] {
  const blocks: Slot[] = [];
  let [depth, start] = [0, 0];
  for (const token of tokenize(code)) {
    if (token.text === "{" && depth++ === 0) start = token.end;
    if (token.text !== "}" || --depth > 0) continue;
    const span = { start, end: token.start };
    const inner = cut(code, span);
    const body = inner.trim();
    const [lead, tail] = body ? [inner.slice(0, inner.indexOf(body)), inner.slice(inner.trimEnd().length)] : [" ", " "];
    blocks.push(slot(code, span, (other) => (other ? lead + other + tail : " "), body));
  }
  return blocks;
}

const statementOf = (code: string): StatementSyntax => parseStatements(code).syntax[0]!;

export interface Switched {
  isOn: boolean;
  /** Without the `if (false)` round it. */
  step: Slot;
  /** Absent for a `let`, since the steps after it need its name. */
  toggled?: string;
}

/** One item of `readSteps`. */
export function readSwitch(code: string): Switched {
  const syntax = statementOf(code);
  const body = syntax.kind === "if" && isSwitchedOff(syntax) ? syntax.branches[0]!.body : [];
  if (body.length === 1 && body[0]!.kind !== "let")
    return { isOn: false, step: slot(code, body[0]!), toggled: cut(code, body[0]!) };
  const step = slot(code, { start: 0, end: code.length });
  return { isOn: true, step, toggled: syntax.kind === "let" ? undefined : `if (false) { ${code} }` };
}

export type Step =
  | Relation
  | { kind: "call" }
  | { kind: "if"; branches: { test: Slot; body: Slot }[]; otherwise: Slot }
  /** It has no form. */
  | { kind: "code" };

export function readStep(code: string): Step {
  const syntax = statementOf(code);
  if (syntax.kind === "call") return { kind: readCall(code) ? "call" : "code" };
  if (syntax.kind === "if") {
    const blocks = blocksOf(code);
    const branches = syntax.branches.map(({ test }, at) => ({
      // A branch cannot be without a test.
      test: slot(code, test, (other) => fitted(other || "true", LEVEL.choice)),
      body: blocks[at]!,
    }));
    const end = { start: code.length, end: code.length };
    return {
      kind: "if",
      branches,
      otherwise: blocks[branches.length] ?? slot(code, end, (body) => ` else { ${body} }`),
    };
  }
  if (syntax.kind !== "assign") return { kind: "code" };
  const { target, value } = syntax;
  const subject = operand(code, target, LEVEL.sign);
  if (!/^(\+\+|--)$/.test(cut(code, value)))
    return {
      kind: "relation",
      subject,
      operator: operatorBetween(code, target, value),
      value: operand(code, value, LEVEL.choice),
    };
  // `hp++` has no place for another operator or amount, so a change spells it out.
  const [whole, sign] = [{ start: 0, end: code.length }, `${syntax.operator}=`];
  return {
    kind: "relation",
    subject,
    operator: slot(code, whole, (other) => `${subject.code} ${other} 1`, sign),
    value: slot(code, whole, (other) => `${subject.code} ${sign} ${fitted(other, LEVEL.choice)}`, "1"),
  };
}
