// What belongs at a spot in some code, judged from the tokens around it, so that half-typed code has an answer too.
import type { Literal, ValueType } from "../../../compiler/graph/types.ts";
import { elementType, parseType, printType, VALUE_TYPES } from "../../../compiler/graph/value-types.ts";
import { type Token, unquote } from "../../../compiler/language/tokens.ts";
import type { CodeScope, Slot } from "./scope.ts";

export type Expectation = Omit<Slot, "name">;

const PAIRED = /^([=!<>]=?|[-+]=?)$/;
const ARITHMETIC = /^([*/]=?|[-+%<>]|[-+<>]=|\+\+|--)$/;
const LOGIC = /^(&&|\|\||and|or)$/;
const NEGATION = /^(!|not)$/;

/** The index of the bracket that matches the one at `index`; past the end if there is none. */
export function matchingBracket(tokens: readonly Token[], index: number): number {
  const step = /^[([]$/.test(tokens[index]!.text) ? 1 : -1;
  let at = index;
  for (let depth = 0; tokens[at]; at += step) {
    if (/^[([]$/.test(tokens[at]!.text)) depth++;
    else if (/^[)\]]$/.test(tokens[at]!.text)) depth--;
    if (depth === 0) break;
  }
  return at;
}

/** The index of the last token of the operand that starts at `index`. */
function operandEnd(tokens: readonly Token[], index: number): number {
  const next = tokens[index + 1]?.text;
  if (next === "(" || next === "[") return operandEnd(tokens, matchingBracket(tokens, index + 1));
  return next === "." ? operandEnd(tokens, index + 2) : index;
}

/** What is known of the operand whose last token is at `index`. */
function operandEndingAt(scope: CodeScope, tokens: readonly Token[], index: number): Expectation {
  const token = tokens[index];
  if (!token) return {};
  const { kind, text } = token;
  if (kind === "number" || kind === "string") return { type: kind };
  if (kind === "word") return { type: text === "null" ? "ref" : /^(true|false)$/.test(text) ? "boolean" : undefined };
  if (text === ")" || text === "]") {
    const opening = matchingBracket(tokens, index);
    if (text === "]") {
      const element = elementType(parseType(operandEndingAt(scope, tokens, opening - 1).type ?? ""));
      return { type: element && printType(element) };
    }
    const callee = tokens[opening - 1];
    if (callee?.kind !== "name") return typeOfSpan(scope, tokens.slice(opening + 1, index));
    const type = scope.calls.get(callee.text)?.type;
    return type === "task" ? {} : { type };
  }
  if (tokens[index - 1]?.text === ".") {
    if (tokens[index - 2]?.text !== "event") return { type: "number" };
    return text === "name" ? { type: "string", options: scope.events() } : { type: scope.fields.get(text) };
  }
  const entry = scope.values.get(text);
  const namesState = entry?.origin === "builtin" && entry.type === "string";
  return { type: entry?.type as ValueType | undefined, options: namesState ? scope.nodes() : entry?.options };
}

/** What is known of a whole expression. */
export function typeOfSpan(scope: CodeScope, tokens: readonly Token[]): Expectation {
  const outermost: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { text } = tokens[at]!;
    if (text === "(" || text === "[") at = matchingBracket(tokens, at);
    else outermost.push(text);
  }
  const isTest = outermost.some((text) => /^([=!]=|[<>]=?)$/.test(text) || LOGIC.test(text) || NEGATION.test(text));
  if (isTest && !outermost.includes("?")) return { type: "boolean" };
  const first = operandEndingAt(scope, tokens, operandEnd(tokens, 0));
  return first.type && !outermost.includes("?") ? first : operandEndingAt(scope, tokens, tokens.length - 1);
}

/** The tokens of each argument of the call whose bracket opens at `opening`. */
export function argumentsAt(tokens: readonly Token[], opening: number): Token[][] {
  const args: Token[][] = [[]];
  const closing = matchingBracket(tokens, opening);
  for (let at = opening + 1; at < closing; at++) {
    const { text } = tokens[at]!;
    const last = text === "(" || text === "[" ? matchingBracket(tokens, at) : at;
    if (text === ",") args.push([]);
    else args.at(-1)!.push(...tokens.slice(at, last + 1));
    at = last;
  }
  return args;
}

/** The bracket that is open at `index`, and how many commas lie between. */
export function enclosingBracket(tokens: readonly Token[], index: number): { at: number; commas: number } | undefined {
  let commas = 0;
  for (let at = index - 1; at >= 0; at--) {
    const { text } = tokens[at]!;
    if (text === "(" || text === "[") return { at, commas };
    if (text === ")" || text === "]") at = matchingBracket(tokens, at);
    else if (text === ",") commas++;
  }
  return undefined;
}

/** The parameters of a call. Those of `raise` depend on the event, which is given as code. */
export function parametersOf(scope: CodeScope, name: string, firstArgument = ""): readonly Slot[] {
  const entry = scope.calls.get(name);
  const params = entry?.params ?? [];
  if (entry?.origin !== "builtin") return params;
  const named = (options: readonly Literal[]): Slot => ({ ...params[0]!, options });
  if (name === "active") return [named(scope.nodes())];
  return name === "raise" ? [named(scope.events()), ...scope.payload(unquote(firstArgument))] : params;
}

function fromBracket(scope: CodeScope, tokens: readonly Token[], index: number): Expectation {
  const bracket = enclosingBracket(tokens, index);
  if (!bracket) return /^(statements|task|any)$/.test(scope.kind) ? {} : { type: scope.kind as ValueType };
  if (tokens[bracket.at]!.text === "[") return { type: "number" };
  const callee = tokens[bracket.at - 1];
  if (callee?.text === "if") return { type: "boolean" };
  if (callee?.kind !== "name") return expectedAt(scope, tokens, bracket.at, matchingBracket(tokens, bracket.at));
  if (callee.text === "log") return {};
  return parametersOf(scope, callee.text, tokens[bracket.at + 1]?.text)[bracket.commas] ?? {};
}

/** What the operand from token `first` to token `last` has to be. It may be yet to be typed. */
export function expectedAt(scope: CodeScope, tokens: readonly Token[], first: number, last: number): Expectation {
  const before = tokens[first - 1]?.text ?? "";
  const after = tokens[last + 1]?.text ?? "";
  if (after === ".") return { type: "vector" };
  if (after === "[") {
    const element = expectedAt(scope, tokens, first, matchingBracket(tokens, last + 1)).type;
    return { type: VALUE_TYPES.find((type) => type === `${element}[]`) ?? "number[]" };
  }
  if (NEGATION.test(before)) return { type: "boolean" };
  if (/^[*/%]/.test(before) || /^[*/%]/.test(after)) return { type: "number" };
  if (after === "=") {
    const end = tokens.findIndex((token, at) => at > last && (/^[;}]$/.test(token.text) || token.kind === "newline"));
    return typeOfSpan(scope, tokens.slice(last + 2, end < 0 ? undefined : end));
  }
  const left = PAIRED.test(before) ? operandEndingAt(scope, tokens, first - 2) : {};
  const right = PAIRED.test(after) ? operandEndingAt(scope, tokens, operandEnd(tokens, last + 2)) : {};
  const compares = /^[=!<>]=$|^[<>]$/.test(after);
  if (left.type && !(before === "=" && compares)) return left;
  if (right.type) return right;
  if (ARITHMETIC.test(before) || ARITHMETIC.test(after) || compares) return { type: "number" };
  if (LOGIC.test(before) || LOGIC.test(after) || after === "?") return { type: "boolean" };
  return PAIRED.test(before) ? {} : fromBracket(scope, tokens, first);
}

/** Whether a statement starts with the token at `index`. The tokens include line ends. */
export function startsStatement(scope: CodeScope, tokens: readonly Token[], index: number): boolean {
  const before = tokens[index - 1];
  if (scope.kind !== "statements" || enclosingBracket(tokens, index)) return false;
  return !before || before.kind === "newline" || /^[;{}]$/.test(before.text);
}
