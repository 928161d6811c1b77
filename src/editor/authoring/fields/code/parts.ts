// Code as the rows that the lists edit. What the rows cannot express stays as it was written.

import type { CodeScope, ListedParameter, ListedSymbol } from "../../../../analysis/names/scope.ts";
import type { Graph, Literal } from "../../../../compiler/graph/types.ts";
import { defaultValue, isAssignable, isCollection, STRING, type Type } from "../../../../compiler/graph/value-types.ts";
import { Binder, referencesIn } from "../../../../compiler/language/binder.ts";
import { parseExpression, parseStatements } from "../../../../compiler/language/parse.ts";
import type { Span, Syntax } from "../../../../compiler/language/syntax.ts";
import { tokenize } from "../../../../compiler/language/tokens.ts";
import { literalCode } from "../../../../edits/declare.ts";

/** A test, an assignment or a call. `args` and `value` are code. */
export interface Part {
  /** A name, or for an `opaque` part the whole of its code. */
  subject: string;
  opaque?: boolean;
  args?: string[];
  /** `!`, a comparison or an assignment. */
  operator?: string;
  value?: string;
}

export interface Parts {
  joiner: " && " | " || " | "; " | "\n";
  parts: Part[];
}

const COMPARISON = /^([=!]=|[<>]=?)$/;

function cut(code: string, { start, end }: Span): string {
  return code.slice(start, end);
}

function readSubject(code: string, syntax: Syntax): Part | undefined {
  if (syntax.kind === "name") return { subject: syntax.name };
  if (syntax.kind === "call" && syntax.args[0]?.kind !== "binding")
    return { subject: syntax.callee.name, args: syntax.args.map((each) => cut(code, each)) };
  if (syntax.kind !== "member" || syntax.object.kind !== "name") return undefined;
  return { subject: `${syntax.object.name}.${syntax.member.name}` };
}

function readTest(code: string, syntax: Syntax): Part {
  const link = syntax.kind === "chain" && syntax.rest.length === 1 ? syntax.rest[0] : undefined;
  const compared = syntax.kind === "chain" && link && COMPARISON.test(link.operator) && readSubject(code, syntax.first);
  if (compared) return { ...compared, operator: link.operator, value: cut(code, link.operand) };
  const negated = syntax.kind === "unary" && syntax.operator === "!" && readSubject(code, syntax.operand);
  if (negated) return { ...negated, operator: "!" };
  const whole = cut(code, syntax);
  const isLoose = syntax.kind === "choice" && syntax.start === syntax.test.start;
  return readSubject(code, syntax) ?? { subject: isLoose ? `(${whole})` : whole, opaque: true };
}

function readTests(code: string): Parts | undefined {
  const { syntax, fault } = parseExpression(code);
  if (fault) return undefined;
  const operator = syntax.kind === "chain" ? syntax.rest[0]!.operator : undefined;
  if (syntax.kind !== "chain" || (operator !== "&&" && operator !== "||"))
    return { joiner: " && ", parts: [readTest(code, syntax)] };
  const operands = [syntax.first, ...syntax.rest.map((link) => link.operand)];
  return { joiner: ` ${operator} `, parts: operands.map((operand) => readTest(code, operand)) };
}

function readActions(code: string): Parts | undefined {
  const { syntax: statements, fault } = parseStatements(code);
  if (fault) return undefined;
  const parts: Part[] = [];
  let from = 0;
  // Branches have no span of their own: they are whatever lies between the other statements.
  const keepUpTo = (to: number): void => {
    const subject = code.slice(from, to).replace(/^[\s;]+|[\s;]+$/g, "");
    if (subject) parts.push({ subject, opaque: true });
  };
  for (const syntax of statements) {
    if (syntax.kind !== "call" && syntax.kind !== "assign") continue;
    keepUpTo(syntax.start);
    from = syntax.end;
    const subject = readSubject(code, syntax.kind === "call" ? syntax : syntax.target);
    if (!subject) parts.push({ subject: cut(code, syntax), opaque: true });
    else if (syntax.kind === "call") parts.push(subject);
    else
      parts.push({
        ...subject,
        operator: `${syntax.operator ?? ""}=`,
        value: cut(code, syntax.value).replace(/^(\+\+|--)$/, "1"),
      });
  }
  keepUpTo(code.length);
  return { joiner: parts.length > 1 && !code.includes("\n") ? "; " : "\n", parts };
}

/** Nothing for code that is half typed. */
export function readParts(code: string, isStatements: boolean): Parts | undefined {
  if (!isStatements && tokenize(code).length === 0) return { joiner: " && ", parts: [] };
  return isStatements ? readActions(code) : readTests(code);
}

export function writeParts({ joiner, parts }: Parts): string {
  const write = ({ subject, args, operator, value }: Part): string => {
    const head = args ? `${subject}(${args.join(", ")})` : subject;
    return operator === "!" ? `!${head}` : operator ? `${head} ${operator} ${value}` : head;
  };
  return parts.map(write).join(joiner);
}

function literalOf(syntax: Syntax): Literal | undefined {
  if (syntax.kind === "literal") return syntax.value;
  if (syntax.kind === "unary" && syntax.operator === "-") {
    const operand = literalOf(syntax.operand);
    return typeof operand === "number" ? -operand : undefined;
  }
  const axes = syntax.kind === "call" && syntax.callee.name === "vec" ? syntax.args.map(literalOf) : undefined;
  return axes?.every((axis) => typeof axis === "number") ? axes : undefined;
}

/** The fixed value that some code spells, if it spells one. */
export function readLiteral(code: string): Literal | undefined {
  const { syntax, fault } = parseExpression(code);
  return fault ? undefined : literalOf(syntax);
}

/** What a row wants in one place. Any type will do if it has none. */
export type Wanted = Partial<ListedParameter>;

export function suits({ type }: Wanted, found: Type | undefined): boolean {
  return !type || (found !== undefined && isAssignable(found, type));
}

/** The parameters of a call. Those of `raise` depend on its first argument, which is given as code. */
export function parametersOf(scope: CodeScope, name: string, firstArgument = ""): ListedParameter[] {
  if (!scope.calls.has(name)) return [];
  const [params] = new Binder(scope.environment)
    .bind(`${name}(${firstArgument})`, { kind: "statements" })
    .calls.values();
  return (params ?? []).map((param) => (param.names ? { ...param, options: scope.names(param.names) } : param));
}

/** Something valid to start from. A list or a map starts as a variable, if one fits. */
export function blankValue(scope: CodeScope, { type = STRING, options, usual }: Wanted): string {
  if (isCollection(type)) return [...scope.values.values()].find((each) => suits({ type }, each.type))?.name ?? "[]";
  return literalCode(options?.[0] ?? (type.kind === "number" ? usual : undefined) ?? defaultValue(type));
}

/** As `blankValue`, but a call about somebody starts out being about the player, where there is one. */
function blankArgument(scope: CodeScope, param: ListedParameter): string {
  const player = scope.calls.get("player");
  return param.type.kind === "ref" && player?.type?.kind === "ref" && player.params?.length === 0
    ? "player()"
    : blankValue(scope, param);
}

/** The host calls that give a value of a type, ready to use. */
export function callsGiving(scope: CodeScope, type: Type | undefined): { code: string; symbol: ListedSymbol }[] {
  return [...scope.calls.values()]
    .filter((symbol) => symbol.origin === "host" && type !== undefined && suits({ type }, symbol.type))
    .map((symbol) => ({
      symbol,
      code: `${symbol.name}(${symbol.params!.map((param) => blankArgument(scope, param)).join(", ")})`,
    }));
}

/** The graph with each of the arena's functions that some code calls declared. */
export function declareCalled(graph: Graph, scope: CodeScope, code: string): Graph {
  return referencesIn(code, scope.environment, scope.goal).reduce((declared, { symbol: { origin, name } }) => {
    const offer = origin === "host" ? scope.calls.get(name) : scope.values.get(name);
    return offer?.declare?.(declared) ?? declared;
  }, graph);
}

export function newPart(scope: CodeScope, { name: subject, type, params, options }: ListedSymbol): Part {
  const first = params && parametersOf(scope, subject)[0];
  const args =
    params && parametersOf(scope, subject, first && blankValue(scope, first)).map((each) => blankArgument(scope, each));
  const isAction = scope.goal.kind === "statements";
  if (!type || (isAction ? params : type.kind === "boolean")) return { subject, args };
  const operator = isAction ? "=" : type.kind === "number" ? "<" : type.kind === "ref" ? "!=" : "==";
  return { subject, args, operator, value: type.kind === "boolean" ? "true" : blankValue(scope, { type, options }) };
}

/** What a row can start with. */
export function subjectsOf({ goal, values, calls, fields }: CodeScope): ListedSymbol[] {
  const payload = Array.from(
    fields,
    ([name, type]): ListedSymbol => ({ name: `event.${name}`, type, origin: "field" }),
  );
  const starts = ({ type, isTask = false, assignable, origin, params }: ListedSymbol): boolean => {
    if (goal.kind === "task" || isTask) return goal.kind === "task" && isTask;
    if (goal.kind === "statements")
      return assignable === true || (params !== undefined && (!type || origin === "host"));
    // A row has no way to start a call whose types follow from its list.
    if (origin === "builtin" && params?.some((param) => param.type.kind === "unknown")) return false;
    return type !== undefined && !isCollection(type) && (origin !== "builtin" || !params || type.kind === "boolean");
  };
  return [...values.values(), ...calls.values(), ...payload]
    .filter(starts)
    .sort((a, b) => Number(a.origin === "builtin") - Number(b.origin === "builtin"));
}

export function operatorsFor(scope: CodeScope, type: Type | undefined): string[] {
  if (scope.goal.kind === "statements") return type?.kind === "number" ? ["=", "+=", "-=", "*=", "/="] : ["="];
  return type?.kind === "number" ? ["<", "<=", "==", "!=", ">=", ">"] : ["==", "!="];
}
