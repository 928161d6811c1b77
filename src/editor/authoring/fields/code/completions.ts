// What could be typed at the cursor.
import { isName, quote, type Token, tokenize } from "../../../../compiler/language/tokens.ts";
import { literalCode } from "../../../../edits/declare.ts";
import { type TextKey, t } from "../../../text/text.ts";
import { enclosingBracket, expectedAt, parametersOf, startsStatement } from "../../refactor/expectation.ts";
import type { CodeScope, Entry } from "../../refactor/scope.ts";

export interface Suggestion {
  label: string;
  insert: string;
  /** How far before the end of `insert` the cursor goes. */
  back?: number;
  /** Higher comes first. */
  rank: number;
  entry?: Entry;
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

const ORIGIN_RANK = { parameter: 5, field: 5, context: 4, blackboard: 3, condition: 3, host: 2, builtin: 0 };
const FITS = 20;

export function describeEntry({ name, origin, note }: Entry): string | undefined {
  return origin === "builtin" ? t(`code.builtin.${name}` as TextKey) : note;
}

function suggest(entry: Entry, fits: boolean): Suggestion {
  const { name, params, origin } = entry;
  const rank = ORIGIN_RANK[origin] + (fits ? FITS : 0);
  return { label: name, insert: params ? `${name}()` : name, back: params?.length ? 1 : 0, rank, entry };
}

function word(label: string, rank: number, insert = label, back = 0): Suggestion {
  return { label, insert, rank, back };
}

function members(scope: CodeScope, object: Token | undefined): Suggestion[] {
  const member = (name: string, type: Entry["type"]): Suggestion => suggest({ name, type, origin: "field" }, true);
  if (object?.text === "event")
    return [...Array.from(scope.fields, ([name, type]) => member(name, type)), member("name", "string")];
  const type =
    object?.kind === "name" ? (scope.values.get(object.text)?.type ?? scope.fields.get(object.text)) : "vector";
  return type === "vector" ? ["x", "y", "z"].map((axis) => member(axis, "number")) : [];
}

function names(scope: CodeScope, tokens: Token[], index: number): Suggestion[] {
  const entries = [...scope.values.values(), ...scope.calls.values()].filter((entry) => isName(entry.name));
  if (scope.kind === "task" && index === 0) {
    return entries.filter((entry) => entry.type === "task").map((entry) => suggest(entry, true));
  }
  if (startsStatement(scope, tokens, index)) {
    const acts = (entry: Entry): boolean => !entry.type || (entry.origin === "host" && entry.type !== "task");
    const starters = entries.filter((entry) => entry.assignable || acts(entry));
    return [...starters.map((entry) => suggest(entry, true)), word("if", 0, "if () {  }", 6)];
  }
  const before = tokens[index - 1];
  const afterValue =
    before && (/^(name|number|string)$/.test(before.kind) || /^([)\]]|true|false|null)$/.test(before.text));
  if (afterValue) return [word("and", 1), word("or", 0)];
  const { type, options = [] } = expectedAt(scope, tokens, index, index);
  // A condition often starts with a number that is about to be compared.
  const fits = (entry: Entry): boolean => entry.type === type || (type === "boolean" && entry.origin !== "builtin");
  const literals =
    type === "boolean"
      ? ["true", "false", "not"]
      : type === "ref"
        ? ["null"]
        : type
          ? []
          : ["true", "false", "null", "not"];
  return [
    ...options.map((option) => word(literalCode(option), FITS * 2)),
    ...entries.filter((entry) => entry.type && entry.type !== "task").map((entry) => suggest(entry, fits(entry))),
    ...literals.map((literal) => word(literal, FITS - 1)),
    word("event", 0, "event."),
  ];
}

export function suggestionsAt(scope: CodeScope, code: string, cursor: number): Suggestions | undefined {
  const all = tokenize(code);
  const isQuoted = (token: Token): boolean => /^["']/.test(token.text);
  const typing = all.find(
    (token) => token.start < cursor && cursor <= token.end && token.kind !== "symbol" && token.kind !== "newline",
  );
  if (typing && !isQuoted(typing) && typing.kind !== "name" && typing.kind !== "word") return undefined;
  const blank: Token = { kind: "name", text: "", start: cursor, end: cursor };
  const index = typing ? all.indexOf(typing) : all.filter((token) => token.end <= cursor).length;
  const tokens = typing ? all : all.toSpliced(index, 0, blank);
  const { start: from, end } = typing ?? blank;
  const { options } = expectedAt(scope, tokens, index, index);

  if (typing && isQuoted(typing)) {
    if (typing.kind === "string" && cursor === end) return undefined;
    const texts = (options ?? []).filter((option) => typeof option === "string");
    const items = texts.map((text) => word(text, 0, quote(text, typing.text[0] as "'")));
    return { from, to: typing.kind === "string" ? end : cursor, filterFrom: from + 1, items, eager: true };
  }
  const isMember = tokens[index - 1]?.text === ".";
  const found = isMember ? members(scope, tokens[index - 2]) : names(scope, tokens, index);
  // A call that already has its brackets needs only its name.
  const items = code[end] === "(" ? found.map((item) => ({ ...item, insert: item.label, back: 0 })) : found;
  const eager = isMember || items.some((item) => item.rank === FITS * 2);
  return { from, to: end, filterFrom: from, items, eager };
}

/** The call that the cursor is in: its parameters, and which one is being typed. */
export function callAt(
  scope: CodeScope,
  code: string,
  cursor: number,
): { name: string; params: string[]; current: number } | undefined {
  const tokens = tokenize(code);
  const bracket = enclosingBracket(tokens, tokens.filter((token) => token.end <= cursor).length);
  const name = bracket && tokens[bracket.at - 1]?.text;
  if (!name) return undefined;
  const params = parametersOf(scope, name, tokens[bracket.at + 1]?.text).map((param) => param.name);
  return params.length > 0 ? { name, params, current: bracket.commas } : undefined;
}
