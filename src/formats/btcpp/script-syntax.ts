// Parses version 4's scripting language, apart from the bitwise operators, which expressions lack.
export type Term =
  | { op: "name" | "number" | "text" | "truth"; text: string }
  | { op: "unary" | "binary" | "assign"; symbol: string; operands: Term[] }
  /** `a < b <= c` tests each pair. */
  | { op: "compare"; symbols: string[]; operands: Term[] }
  | { op: "choose"; operands: Term[] };

const TOKEN =
  /0[xX][\da-fA-F]+|\d+(?:\.\d+|\.(?!\.))?(?:[eE][-+]?\d+)?|@?[\p{ID_Start}_]\p{ID_Continue}*|'[^']*'|"[^"]*"|&&|\|\||\.\.|[-+*/:=!<>]=|\S/gu;
const ASSIGNMENTS = [":=", "=", "+=", "-=", "*=", "/="];
const COMPARISONS = ["==", "!=", "<", ">", "<=", ">="];
const LEVELS = [["||"], ["&&"], COMPARISONS, ["+", "-", ".."], ["*", "/"]];
/** Keeps the result inside the limits of an expression, brackets and conversions included. */
const DEEPEST = 30;
const LONGEST = 2000;

class Malformed extends Error {}

class Parser {
  private readonly tokens: string[];
  private at = 0;
  private depth = 0;

  constructor(tokens: string[]) {
    this.tokens = tokens;
  }

  statements(): Term[] {
    const terms: Term[] = [];
    while (this.at < this.tokens.length) {
      if (this.take([";"])) continue;
      terms.push(this.expression());
      if (this.at < this.tokens.length) this.expect(";");
    }
    return terms;
  }

  private take(symbols: readonly string[]): string | undefined {
    return symbols.includes(this.tokens[this.at]!) ? this.tokens[this.at++] : undefined;
  }

  private expect(symbol: string): void {
    if (!this.take([symbol])) throw new Malformed();
  }

  private nested(parse: () => Term): Term {
    if (++this.depth > DEEPEST) throw new Malformed();
    const term = parse();
    this.depth--;
    return term;
  }

  private expression(): Term {
    return this.nested(() => {
      const left = this.binary(0);
      const symbol = this.take(ASSIGNMENTS);
      if (symbol) return { op: "assign", symbol, operands: [left, this.expression()] };
      if (!this.take(["?"])) return left;
      const then = this.expression();
      this.expect(":");
      return { op: "choose", operands: [left, then, this.expression()] };
    });
  }

  private binary(level: number): Term {
    const known = LEVELS[level];
    if (!known) return this.unary();
    const operands = [this.binary(level + 1)];
    const symbols: string[] = [];
    for (let symbol = this.take(known); symbol; symbol = this.take(known)) {
      if (symbols.push(symbol) > DEEPEST) throw new Malformed();
      operands.push(this.binary(level + 1));
    }
    if (known === COMPARISONS && symbols.length > 0) return { op: "compare", symbols, operands };
    return operands.reduce((left, right, at) => ({ op: "binary", symbol: symbols[at - 1]!, operands: [left, right] }));
  }

  private unary(): Term {
    const symbol = this.take(["-", "!"]);
    if (symbol) return { op: "unary", symbol, operands: [this.nested(() => this.unary())] };
    const text = this.tokens[this.at++] ?? "";
    if (text === "(") {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    if (text === "true" || text === "false") return { op: "truth", text };
    if (/^\d/.test(text) && Number.isFinite(Number(text))) return { op: "number", text: String(Number(text)) };
    if (/^['"]./s.test(text)) return { op: "text", text: text.slice(1, -1) };
    if (/^@?[\p{ID_Start}_]/u.test(text)) return { op: "name", text };
    throw new Malformed();
  }
}

/** A script's statements, or nothing if it is malformed or past what an expression can hold. */
export function parseScript(script: string): Term[] | undefined {
  const tokens = script.match(TOKEN) ?? [];
  try {
    return tokens.length > LONGEST ? undefined : new Parser(tokens).statements();
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}
