// Code as the rows that the lists edit. What the rows cannot express stays as it was written.
import type { Graph, Literal, ValueType } from "../../../../compiler/graph/types.ts";
import { defaultValue, elementType, parseType } from "../../../../compiler/graph/value-types.ts";
import { parseExpression, parseStatements } from "../../../../compiler/language/parse.ts";
import type { Span, Syntax } from "../../../../compiler/language/syntax.ts";
import { tokenize } from "../../../../compiler/language/tokens.ts";
import { declareHost, literalCode } from "../../../../edits/declare.ts";
import { parametersOf } from "../../refactor/expectation.ts";
import type { CodeScope, Entry, Slot } from "../../refactor/scope.ts";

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
  if (syntax.kind === "call") return { subject: syntax.callee.name, args: syntax.args.map((each) => cut(code, each)) };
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

/** Something valid to start from. A list has no spelling, so it takes a variable. */
export function blankValue(scope: CodeScope, { type = "string", options, usual }: Omit<Slot, "name">): string {
  if (elementType(parseType(type)))
    return [...scope.values.values()].find((entry) => entry.type === type)?.name ?? "null";
  return literalCode(options?.[0] ?? (type === "number" ? usual : undefined) ?? defaultValue(parseType(type)));
}

/** As `blankValue`, but a call about somebody starts out being about the player, where there is one. */
function blankArgument(scope: CodeScope, slot: Slot): string {
  const player = scope.calls.get("player");
  return slot.type === "ref" && player?.type === "ref" && player.params?.length === 0
    ? "player()"
    : blankValue(scope, slot);
}

/** The host calls that give a value of a type, ready to use. */
export function callsGiving(scope: CodeScope, type: Slot["type"]): { code: string; entry: Entry }[] {
  return [...scope.calls.values()]
    .filter((entry) => entry.origin === "host" && type !== undefined && entry.type === type)
    .map((entry) => ({
      entry,
      code: `${entry.name}(${entry.params!.map((slot) => blankArgument(scope, slot)).join(", ")})`,
    }));
}

/** The graph with each of the arena's functions that some code calls declared. */
export function declareCalled(graph: Graph, scope: CodeScope, code: string): Graph {
  return tokenize(code).reduce((declared, { text }, at, tokens) => {
    const offer = tokens[at + 1]?.text === "(" ? scope.calls.get(text)?.undeclared : undefined;
    return offer ? declareHost(declared, text, offer) : declared;
  }, graph);
}

export function newPart(scope: CodeScope, entry: Entry): Part {
  const { name: subject, type, params, options } = entry;
  const first = params && parametersOf(scope, subject)[0];
  const args =
    params && parametersOf(scope, subject, first && blankValue(scope, first)).map((slot) => blankArgument(scope, slot));
  const isAction = scope.kind === "statements";
  if (!type || type === "task" || (isAction ? params : type === "boolean")) return { subject, args };
  const operator = isAction ? "=" : type === "number" ? "<" : type === "ref" ? "!=" : "==";
  return { subject, args, operator, value: type === "boolean" ? "true" : blankValue(scope, { type, options }) };
}

/** What a row can start with. */
export function subjectsOf(scope: CodeScope): Entry[] {
  const fields = Array.from(scope.fields, ([name, type]): Entry => ({ name: `event.${name}`, type, origin: "field" }));
  const all = [...scope.values.values(), ...scope.calls.values(), ...fields];
  const suits = ({ type, assignable, origin, params }: Entry): boolean => {
    if (scope.kind === "task" || type === "task") return scope.kind === type;
    if (scope.kind === "statements")
      return assignable === true || (params !== undefined && (!type || origin === "host"));
    return (
      type !== undefined && !elementType(parseType(type)) && (origin !== "builtin" || !params || type === "boolean")
    );
  };
  return all.filter(suits).sort((a, b) => Number(a.origin === "builtin") - Number(b.origin === "builtin"));
}

export function operatorsFor(scope: CodeScope, type: ValueType | undefined): string[] {
  if (scope.kind === "statements") return type === "number" ? ["=", "+=", "-=", "*=", "/="] : ["="];
  return type === "number" ? ["<", "<=", "==", "!=", ">=", ">"] : ["==", "!="];
}
