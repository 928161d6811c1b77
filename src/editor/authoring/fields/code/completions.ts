// What could be typed at the cursor.

import { bindCode, expectedTypes } from "../../../../analysis/names/expected-types.ts";
import type { CodeScope, ListedSymbol } from "../../../../analysis/names/scope.ts";
import type { Literal } from "../../../../compiler/graph/types.ts";
import { isCollection, sameType } from "../../../../compiler/graph/value-types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import type { Binder } from "../../../../compiler/language/binder.ts";
import { LOOP_FUNCTIONS } from "../../../../compiler/language/builtins.ts";
import { AXES } from "../../../../compiler/language/check.ts";
import type { MemberSyntax, Span, Syntax } from "../../../../compiler/language/syntax.ts";
import { isName, quote, tokenize } from "../../../../compiler/language/tokens.ts";
import { literalCode } from "../../../../edits/declare.ts";
import { type TextKey, t } from "../../../text/text.ts";

export interface Suggestion {
  label: string;
  insert: string;
  /** How far before the end of `insert` the cursor goes. */
  back?: number;
  /** Higher comes first. */
  rank: number;
  symbol?: ListedSymbol;
}

export interface Suggestions {
  from: number;
  to: number;
  /** Where the letters that narrow the list start. */
  filterFrom: number;
  items: Suggestion[];
  /** Whether the list is worth showing before any letter is typed. */
  eager: boolean;
}

const ORIGIN_RANK = {
  local: 6,
  parameter: 5,
  field: 5,
  member: 5,
  context: 4,
  blackboard: 3,
  condition: 3,
  query: 3,
  curve: 2,
  host: 2,
  builtin: 0,
};
const FITS = 20;

export function describeSymbol({ name, origin, note }: ListedSymbol): string | undefined {
  return origin === "builtin" ? t(`code.builtin.${name}` as TextKey) : note;
}

function suggest(symbol: ListedSymbol, fits: boolean): Suggestion {
  const { name, params, origin } = symbol;
  const rank = ORIGIN_RANK[origin] + (fits ? FITS : 0);
  if (origin === "builtin" && own(LOOP_FUNCTIONS, name))
    return { label: name, insert: `${name}(e in , )`, back: 3, rank, symbol };
  return { label: name, insert: params ? `${name}()` : name, back: params?.length ? 1 : 0, rank, symbol };
}

function word(label: string, rank: number, insert = label, back = 0): Suggestion {
  return { label, insert, rank, back };
}

/** Stands at the cursor where nothing is typed yet, so that the binder has a name to tell about. */
const BLANK = "$";

function splice(code: string, { start, end }: Span, text: string): string {
  return code.slice(0, start) + text + code.slice(end);
}

/** The innermost expression that starts at an offset, or whose member does. */
function termAt({ terms }: Binder, start: number): Syntax | undefined {
  return [...terms.keys()].find((syntax) =>
    syntax.kind === "member"
      ? syntax.member.start === start
      : syntax.kind !== "error" && (syntax.bare ?? syntax).start === start,
  );
}

/** Each name that the type checker accepts after the dot. */
function members(scope: CodeScope, code: string, { object, member }: MemberSyntax): Suggestion[] {
  const holder = bindCode(scope, code);
  const type = [...holder.terms].find(([{ start, end }]) => start === object.start && end === object.end)?.[1]
    .expression.type;
  if (type?.kind === "ref" && type.name !== undefined) {
    const fields = [...(scope.environment.fieldsOf?.(type.name)?.values() ?? [])].filter(({ key }) => isName(key));
    return fields.map(({ key, returns }) => suggest({ name: key, type: returns, origin: "member" }, true));
  }
  return [...new Set([...scope.fields.keys(), "name", ...AXES])].flatMap((name) => {
    const binder = bindCode(scope, splice(code, member, name));
    const type = binder.terms.get(termAt(binder, member.start)!)?.expression.type;
    return type && type.kind !== "unknown" ? suggest({ name, type, origin: "field" }, true) : [];
  });
}

function usualValues(scope: CodeScope, binder: Binder, syntax: Syntax | undefined): readonly Literal[] {
  const { names, options = [] } = (syntax && binder.terms.get(syntax)?.usual) ?? {};
  return names ? scope.names(names) : options;
}

/** The locals that code at an offset can name, without those that are hidden. */
function localsAt(binder: Binder, start: number): Map<string, ListedSymbol> {
  const syntax = termAt(binder, start);
  const locals = (syntax && binder.terms.get(syntax)?.locals) ?? [];
  return new Map(locals.map(({ name, type, isLet }) => [name, { name, type, origin: "local", assignable: isLet }]));
}

function names(scope: CodeScope, code: string, binder: Binder, start: number): Suggestion[] {
  if (binder.references.some(({ symbol }) => symbol.declared?.start === start)) return [];
  const values = new Map([...scope.values, ...localsAt(binder, start)]);
  const symbols = [...values.values(), ...scope.calls.values()].filter(({ name }) => isName(name));
  if (scope.goal.kind === "task" && code.slice(0, start).trim() === "")
    return symbols.filter(({ isTask }) => isTask).map((symbol) => suggest(symbol, true));
  if (binder.fault?.code === "unexpected" && binder.fault.span.start === start) return [word("and", 1), word("or", 0)];
  if (binder.statements.some((statement) => statement.kind !== "if" && statement.start === start)) {
    const starts = ({ assignable, isTask, type, origin }: ListedSymbol): boolean =>
      assignable || (!isTask && origin !== "local" && (!type || origin === "host"));
    return [
      ...symbols.filter(starts).map((symbol) => suggest(symbol, true)),
      word("if", 0, "if () {  }", 6),
      word("for", 0, "for (e in ) {  }", 6),
      word("let", 0, "let "),
    ];
  }
  const hole = termAt(binder, start);
  const expected = hole ? expectedTypes(scope, code, hole) : [];
  const wants = (kind: string): boolean => expected.some((type) => type.kind === kind);
  const followsIn = [...binder.terms.keys()].some((each) => each.kind === "binding" && each.list === hole);
  // A condition often starts with a number that is about to be compared.
  const fits = ({ type, origin }: ListedSymbol): boolean =>
    expected.some((each) => sameType(each, type!)) ||
    (wants("boolean") && origin !== "builtin") ||
    (followsIn && isCollection(type!));
  const literals = Object.entries({ true: "boolean", false: "boolean", null: "ref", not: "boolean" })
    .filter(([, kind]) => expected.length === 0 || wants(kind))
    .map(([literal]) => word(literal, FITS - 1));
  return [
    ...usualValues(scope, binder, hole).map((option) => word(literalCode(option), FITS * 2)),
    ...symbols.filter(({ type }) => type).map((symbol) => suggest(symbol, fits(symbol))),
    ...literals,
    word("event", 0, "event."),
  ];
}

export function suggestionsAt(scope: CodeScope, code: string, cursor: number): Suggestions | undefined {
  const typing = tokenize(code).find(
    ({ kind, start, end }) => start < cursor && cursor <= end && kind !== "symbol" && kind !== "newline",
  );
  const { start: from, end } = typing ?? { start: cursor, end: cursor };
  if (typing && /^["']/.test(typing.text)) {
    if (typing.kind === "string" && cursor === end) return undefined;
    const binder = bindCode(scope, code);
    const texts = usualValues(scope, binder, termAt(binder, from)).filter((option) => typeof option === "string");
    const items = texts.map((text) => word(text, 0, quote(text, typing.text[0] as "'")));
    return { from, to: typing.kind === "string" ? end : cursor, filterFrom: from + 1, items, eager: true };
  }
  if (typing && typing.kind !== "name" && typing.kind !== "word") return undefined;
  // The space keeps it apart from a name that starts at the cursor.
  const blanked = splice(code, { start: from, end }, `${BLANK} `);
  const binder = bindCode(scope, blanked);
  const term = termAt(binder, from);
  const found = term?.kind === "member" ? members(scope, blanked, term) : names(scope, blanked, binder, from);
  // A call that already has its brackets needs only its name.
  const items = code[end] === "(" ? found.map((item) => ({ ...item, insert: item.label, back: 0 })) : found;
  const eager = term?.kind === "member" || items.some((item) => item.rank === FITS * 2);
  return { from, to: end, filterFrom: from, items, eager };
}

/** The call that the cursor is in: its parameters, and which one is being typed. */
export function callAt(
  scope: CodeScope,
  code: string,
  cursor: number,
): { name: string; params: string[]; current: number } | undefined {
  const { calls } = bindCode(scope, splice(code, { start: cursor, end: cursor }, BLANK));
  const holdsCursor = ({ start, end }: Span): boolean => start <= cursor && cursor < end;
  const [call, params = []] = [...calls].findLast(([{ args }]) => args.some(holdsCursor)) ?? [];
  if (!call || params.length === 0) return undefined;
  return { name: call.callee.name, params: params.map(({ name }) => name), current: call.args.findIndex(holdsCursor) };
}

/** Each place where the local at the cursor is written; none if the cursor is on anything else. */
export function localSpans(scope: CodeScope, code: string, cursor: number): Span[] {
  const locals = bindCode(scope, code).references.filter(({ symbol }) => symbol.declared);
  const found = locals.find(({ start, end }) => start <= cursor && cursor <= end);
  return locals.filter(({ symbol }) => symbol === found?.symbol);
}
