import { LIMITS } from "../graph/limits.ts";
import type { ProblemCode } from "../graph/messages.ts";
import type { ProblemValues } from "../graph/problem.ts";
import type { ChainSyntax, NameSyntax, Operator, Span, StatementSyntax, Syntax } from "./syntax.ts";
import { type Token, tokenize, unquote } from "./tokens.ts";

/** The first thing that stopped the parser. */
export class SyntaxFault {
  readonly code: ProblemCode;
  readonly span: Span;
  readonly values: ProblemValues;

  constructor(code: ProblemCode, span: Span, values: ProblemValues = {}) {
    this.code = code;
    this.span = span;
    this.values = values;
  }
}

/** From the loosest to the tightest. */
const PRECEDENCE: readonly (readonly string[])[] = [
  ["||"],
  ["&&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];
const SPELLINGS = new Map([
  ["or", "||"],
  ["and", "&&"],
  ["not", "!"],
]);
const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const ASSIGNMENTS = ["=", "+=", "-=", "*=", "/="];
const INCREMENTS = ["++", "--"];

/** What was probably meant by characters from other languages, or from a Chinese keyboard. */
const MEANT: Readonly<Record<string, string>> = {
  "===": "==",
  "!==": "!=",
  "&": "&&",
  "|": "||",
  "≤": "<=",
  "≥": ">=",
  "≠": "!=",
  "“": "'",
  "”": "'",
  "‘": "'",
  "’": "'",
  "。": ".",
  "【": "[",
  "】": "]",
  "《": "<",
  "》": ">",
};

function invalid({ text, start, end }: Token): SyntaxFault {
  if (/^["']/.test(text)) return new SyntaxFault("open-string", { start, end });
  const nearest = MEANT[text] ?? text.normalize("NFKC");
  return new SyntaxFault(
    "bad-character",
    { start, end },
    nearest === text ? { found: text } : { found: text, nearest },
  );
}

class Parser {
  private readonly tokens: Token[] = [];
  private readonly lineStarts = new Set<number>();
  private position = 0;
  private depth = 0;

  constructor(source: string) {
    const limit = LIMITS.expressionLength;
    if (source.length > limit)
      throw new SyntaxFault("expression-too-long", { start: limit, end: source.length }, { limit });
    for (const token of tokenize(source)) {
      if (token.kind === "invalid") throw invalid(token);
      if (token.kind === "newline") this.lineStarts.add(this.tokens.length);
      else this.tokens.push(token);
    }
  }

  /** The next token's text in its usual spelling; empty at the end. */
  private get next(): string {
    const text = this.tokens[this.position]?.text ?? "";
    return SPELLINGS.get(text) ?? text;
  }

  /** As `next`, but empty at a line end, where a statement stops. */
  private get nextOnLine(): string {
    return this.lineStarts.has(this.position) ? "" : this.next;
  }

  private get end(): number {
    return this.tokens[this.position - 1]?.end ?? 0;
  }

  private take(): Token {
    return this.tokens[this.position++]!;
  }

  private accept(text: string): boolean {
    if (this.next !== text) return false;
    this.position++;
    return true;
  }

  private expect(text: string): void {
    if (!this.accept(text)) this.fail(`"${text}"`);
  }

  private fail(expected: string): never {
    const token = this.tokens[this.position];
    if (!token) throw new SyntaxFault("unfinished", { start: this.end, end: this.end }, { expected });
    if (token.text === "=") throw new SyntaxFault("assignment-in-expression", token);
    throw new SyntaxFault("unexpected", token, { expected, found: token.text });
  }

  private deepen(): void {
    if (++this.depth <= LIMITS.expressionNesting) return;
    throw new SyntaxFault("expression-too-deep", this.tokens[this.position - 1]!, { limit: LIMITS.expressionNesting });
  }

  private nested<T>(parse: () => T): T {
    this.deepen();
    const parsed = parse();
    this.depth--;
    return parsed;
  }

  private enclosed(closer: string): Syntax {
    const inner = this.nested(() => this.expression());
    this.expect(closer);
    return inner;
  }

  wholeExpression(): Syntax {
    const expression = this.expression();
    if (this.next) this.fail("an operator");
    return expression;
  }

  private expression(): Syntax {
    const test = this.chain(0);
    if (!this.accept("?")) return test;
    const yes = this.enclosed(":");
    const no = this.nested(() => this.expression());
    return { kind: "choice", test, yes, no, start: test.start, end: no.end };
  }

  private chain(level: number): Syntax {
    const operators = PRECEDENCE[level];
    if (!operators) return this.unary();
    const first = this.chain(level + 1);
    const rest: ChainSyntax["rest"] = [];
    for (let operator = this.next; operators.includes(operator); operator = this.next) {
      this.take();
      rest.push({ operator: operator as Operator, operand: this.chain(level + 1) });
    }
    return rest.length === 0 ? first : { kind: "chain", first, rest, start: first.start, end: this.end };
  }

  private unary(): Syntax {
    const operator = this.next;
    if (operator !== "!" && operator !== "-" && operator !== "+") return this.postfix();
    const { start } = this.take();
    return { kind: "unary", operator, operand: this.nested(() => this.unary()), start, end: this.end };
  }

  private postfix(): Syntax {
    const { depth } = this;
    let object = this.primary();
    while (this.next === "." || this.nextOnLine === "[") {
      const { start } = object;
      object =
        this.take().text === "."
          ? { kind: "member", object, member: this.name("a name"), start, end: this.end }
          : { kind: "index", list: object, index: this.enclosed("]"), start, end: this.end };
      this.deepen();
    }
    this.depth = depth;
    return object;
  }

  private name(expected: string): NameSyntax {
    if (this.tokens[this.position]?.kind !== "name") this.fail(expected);
    const { text, start, end } = this.take();
    return { kind: "name", name: text, start, end };
  }

  private primary(): Syntax {
    const kind = this.tokens[this.position]?.kind;
    if (kind === "number" || kind === "string" || CONSTANTS.has(this.next)) {
      const { text, start, end } = this.take();
      const value = kind === "number" ? Number(text) : kind === "string" ? unquote(text) : CONSTANTS.get(text)!;
      return { kind: "literal", value, start, end };
    }
    if (this.next === "(") return { ...this.parenthesised(this.take().start), end: this.end };
    const callee = this.name("a value");
    if (this.nextOnLine !== "(") return callee;
    this.take();
    const args: Syntax[] = [];
    while (this.next !== ")") {
      args.push(this.nested(() => this.expression()));
      if (!this.accept(",")) break;
    }
    this.expect(")");
    return { kind: "call", callee, args, start: callee.start, end: this.end };
  }

  private parenthesised(start: number): Syntax {
    return { ...this.enclosed(")"), start };
  }

  /** Statements up to `closer`, which is empty for the end of the text. */
  statements(closer: string): StatementSyntax[] {
    const list: StatementSyntax[] = [];
    while (!this.accept(closer)) {
      if (this.accept(";")) continue;
      if (!this.next) this.fail(`"${closer}"`);
      const statement = this.statement();
      list.push(statement);
      if (statement.kind !== "if" && !["", ";", closer].includes(this.nextOnLine)) this.fail('";" or a new line');
    }
    return list;
  }

  private statement(): StatementSyntax {
    if (this.accept("if")) return this.branches();
    const prefix = INCREMENTS.includes(this.next) ? this.take() : undefined;
    const target = this.expression();
    const { start } = prefix ?? target;
    const increment = prefix ?? (INCREMENTS.includes(this.nextOnLine) ? this.take() : undefined);
    if (increment) {
      const value: Syntax = { kind: "literal", value: 1, start: increment.start, end: increment.end };
      return { kind: "assign", target, operator: increment.text[0] as Operator, value, start, end: this.end };
    }
    if (ASSIGNMENTS.includes(this.next)) {
      const operator = (this.take().text.slice(0, -1) || undefined) as Operator | undefined;
      return { kind: "assign", target, operator, value: this.expression(), start, end: this.end };
    }
    if (target.kind !== "call") throw new SyntaxFault("not-a-statement", target);
    return target;
  }

  private branches(): StatementSyntax {
    const branches: { test: Syntax; body: StatementSyntax[] }[] = [];
    do {
      this.expect("(");
      branches.push({ test: this.enclosed(")"), body: this.block() });
      if (!this.accept("else")) return { kind: "if", branches, otherwise: [] };
    } while (this.accept("if"));
    return { kind: "if", branches, otherwise: this.block() };
  }

  private block(): StatementSyntax[] {
    this.expect("{");
    return this.nested(() => this.statements("}"));
  }
}

/** Throws a `SyntaxFault` for text that is not one expression. */
export function parseExpression(source: string): Syntax {
  return new Parser(source).wholeExpression();
}

/** Throws a `SyntaxFault` for text that is not a list of statements. */
export function parseStatements(source: string): StatementSyntax[] {
  return new Parser(source).statements("");
}
