// A parser that goes on after an error, so that half-typed code can be renamed and completed.
import { LIMITS } from "../graph/limits.ts";
import type { ProblemCode } from "../graph/messages.ts";
import type { Phrase } from "../graph/phrases.ts";
import type { ProblemValues } from "../graph/problem.ts";
import type {
  BindingSyntax,
  ChainSyntax,
  ErrorSyntax,
  NameSyntax,
  Operator,
  Span,
  StatementSyntax,
  Syntax,
} from "./syntax.ts";
import { type Token, tokenize, unquote } from "./tokens.ts";

/** A problem with the grammar of some code. */
export interface SyntaxFault {
  code: ProblemCode;
  span: Span;
  values?: ProblemValues;
}

/** Any text has a tree, which holds every name in it. `fault` is the first problem; later ones may only follow from it. */
export interface Parsed<Tree> {
  readonly syntax: Tree;
  readonly fault: SyntaxFault | undefined;
}

/** What should come next: a kind of thing, or one token in quotes. */
type Expected = Phrase | `"${string}"`;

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
/** After an error, the parser finds its place again at one of these, or at the end of the line. */
const RESUMES = ["", ")", "]", "{", "}", ",", ":", ";"];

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

class Parser {
  fault: SyntaxFault | undefined;
  private readonly tokens: Token[] = [];
  private readonly lineStarts = new Set<number>();
  private position = 0;
  private depth = 0;

  constructor(source: string) {
    for (const token of tokenize(source)) {
      if (token.kind === "newline") this.lineStarts.add(this.tokens.length);
      else this.tokens.push(token.kind === "invalid" ? this.mended(token) : token);
    }
  }

  /** Reports an invalid token, and returns the one that was probably meant. */
  private mended(token: Token): Token {
    const { text } = token;
    if (/^["']/.test(text)) {
      this.report("open-string", token);
      return { ...token, kind: "string", text: text + text[0] };
    }
    const nearest = MEANT[text] ?? text.normalize("NFKC");
    this.report("bad-character", token, nearest === text ? { found: text } : { found: text, nearest });
    return { ...token, text: nearest };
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

  private ahead(count: number): Token | undefined {
    return this.tokens[this.position + count];
  }

  /** Whether `name in` comes after `count` more tokens. No word is reserved for loops, so only this tells them. */
  private isBinding(count = 0): boolean {
    return this.ahead(count)?.kind === "name" && this.ahead(count + 1)?.text === "in";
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

  private report(code: ProblemCode, { start, end }: Span, values?: ProblemValues): void {
    this.fault ??= { code, span: { start, end }, values };
  }

  private fail(expected: Expected): void {
    const token = this.tokens[this.position];
    if (!token) this.report("unfinished", this.missing(), { expected });
    else if (token.text === "=") this.report("assignment-in-expression", token);
    else this.report("unexpected", token, { expected, found: token.text });
  }

  private missing(): ErrorSyntax {
    return { kind: "error", parts: [], start: this.end, end: this.end };
  }

  /** Skips tokens until `isOver`, keeping the expressions among them. */
  private strays(isOver = (): boolean => RESUMES.includes(this.nextOnLine)): Syntax[] {
    const parts: Syntax[] = [];
    while (!isOver()) {
      const { position } = this;
      const part = this.expression();
      if (this.position > position) parts.push(part);
      else this.take();
    }
    return parts;
  }

  private error(parts: Syntax[], start: number): ErrorSyntax {
    return { kind: "error", parts, start, end: this.end };
  }

  /** An expression, with whatever wrongly lies between it and one of `closers`. */
  private upTo(closers: readonly string[], expected: Expected, isOver?: () => boolean): Syntax {
    const first = this.expression();
    if (closers.includes(this.next)) return first;
    this.fail(expected);
    const strays = this.strays(isOver);
    return strays.length === 0 ? first : this.error([first, ...strays], first.start);
  }

  /** Whether there is room for one more level. Deeper trees could overflow the stack of whatever walks them. */
  private deepen(): boolean {
    const limit = LIMITS.expressionNesting;
    if (++this.depth > limit) this.report("expression-too-deep", this.tokens[this.position - 1]!, { limit });
    return this.depth <= limit;
  }

  private nested<T>(parse: () => T): T | ErrorSyntax {
    const parsed = this.deepen() ? parse() : this.missing();
    this.depth--;
    return parsed;
  }

  private enclosed(closer: string): Syntax {
    const inner = this.nested(() => this.upTo([closer], `"${closer}"`));
    this.expect(closer);
    return inner;
  }

  wholeExpression(): Syntax {
    return this.upTo([""], "an-operator", () => !this.next);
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
          ? { kind: "member", object, member: this.name("a-name"), start, end: this.end }
          : { kind: "index", list: object, index: this.enclosed("]"), start, end: this.end };
      if (!this.deepen()) break;
    }
    this.depth = depth;
    return object;
  }

  private name(expected: Phrase): NameSyntax {
    if (this.tokens[this.position]?.kind !== "name") {
      this.fail(expected);
      return { kind: "name", name: "", start: this.end, end: this.end };
    }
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
    if (this.next === "(") return this.parenthesised();
    if (this.next === "[") {
      const { start } = this.take();
      return { kind: "list", items: this.items("]"), start, end: this.end };
    }
    const callee = this.name("a-value");
    if (!callee.name) return this.missing();
    if (this.nextOnLine !== "(") return callee;
    this.take();
    return { kind: "call", callee, args: this.items(")"), start: callee.start, end: this.end };
  }

  /** The items of a list, or the arguments of a call. */
  private items(closer: ")" | "]"): Syntax[] {
    const items: Syntax[] = [];
    const item = (): Syntax => this.nested(() => this.upTo([",", closer], `"${closer}"`));
    while (this.next !== closer) {
      items.push(closer === ")" && items.length === 0 && this.isBinding() ? this.binding(item) : item());
      if (!this.accept(",")) break;
    }
    this.expect(closer);
    return items;
  }

  private binding(parseList: () => Syntax): BindingSyntax {
    const item = this.name("a-name");
    this.take();
    const list = parseList();
    return { kind: "binding", item, list, start: item.start, end: list.end };
  }

  private parenthesised(): Syntax {
    const { start } = this.take();
    const inner = this.enclosed(")");
    return { ...inner, start, end: this.end, bare: inner.bare ?? { start: inner.start, end: inner.end } };
  }

  /** Statements up to `closer`, which is empty for the end of the text. */
  statements(closer: string): StatementSyntax[] {
    const list: StatementSyntax[] = [];
    while (this.next && this.next !== closer) {
      if (this.accept(";")) continue;
      const { position } = this;
      const statement = this.statement();
      list.push(statement);
      if (this.position === position) this.take();
      else if (statement.kind !== "if" && statement.kind !== "for" && !["", ";", closer].includes(this.nextOnLine)) {
        this.fail("statement-end");
        const strays = this.strays();
        if (strays[0]) list.push(this.error(strays, strays[0].start));
      }
    }
    this.expect(closer);
    return list;
  }

  private statement(): StatementSyntax {
    if (this.next === "if") return this.branches(this.take().start);
    if (this.next === "let" && this.ahead(1)?.kind === "name") {
      const { start } = this.take();
      const name = this.name("a-name");
      this.expect("=");
      return { kind: "let", name, value: this.expression(), start, end: this.end };
    }
    if (this.next === "for" && this.ahead(1)?.text === "(" && this.isBinding(2)) {
      const { start } = this.take();
      this.take();
      const binding = this.binding(() => this.enclosed(")"));
      return { kind: "for", binding, body: this.block(), start, end: this.end };
    }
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
    if (target.kind === "call") return target;
    this.report("not-a-statement", target);
    return this.error([target], start);
  }

  private branches(start: number): StatementSyntax {
    const branches: { test: Syntax; body: StatementSyntax[] }[] = [];
    do {
      this.expect("(");
      branches.push({ test: this.enclosed(")"), body: this.block() });
      if (!this.accept("else")) return { kind: "if", branches, otherwise: [], start, end: this.end };
    } while (this.accept("if"));
    return { kind: "if", branches, otherwise: this.block(), start, end: this.end };
  }

  private block(): StatementSyntax[] {
    if (this.accept("{")) return [this.nested(() => this.statements("}"))].flat();
    this.fail('"{"');
    return [];
  }
}

function parse<Tree>(source: string, read: (parser: Parser) => Tree): Parsed<Tree> {
  const limit = LIMITS.expressionLength;
  if (source.length > limit) {
    return {
      fault: { code: "expression-too-long", span: { start: limit, end: source.length }, values: { limit } },
      // The compiler stops at the fault, and should not pay for a tree of any size.
      get syntax(): Tree {
        return read(new Parser(source));
      },
    };
  }
  const parser = new Parser(source);
  return { syntax: read(parser), fault: parser.fault };
}

export function parseExpression(source: string): Parsed<Syntax> {
  return parse(source, (parser) => parser.wholeExpression());
}

export function parseStatements(source: string): Parsed<StatementSyntax[]> {
  return parse(source, (parser) => parser.statements(""));
}
