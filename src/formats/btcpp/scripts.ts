// Says scripts in our language, with the conversions that the original makes by itself written out.
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { ValueType } from "../../compiler/graph/types.ts";
import { quote } from "../../compiler/language/tokens.ts";
import { joined } from "../trees/draft.ts";
import { parseScript, type Term } from "./script-syntax.ts";
import { alike, bracketed, comparison, convert, isFraction, unify, type Value } from "./types.ts";

export interface Entries {
  read(name: string): Value;
  write(name: string): Value;
}

const UNSAID: Value = { code: "", type: "ref" };

function compound(code: string, type: ValueType, slot?: Value["slot"]): Value {
  return { code, type, slot, isCompound: true };
}

/** Goes on after what it cannot say, since the rest still tells what types the entries have. */
class Translation {
  isSaid = true;
  private readonly entries: Entries;

  constructor(entries: Entries) {
    this.entries = entries;
  }

  statement(term: Term): string {
    if (term.op === "choose") {
      const [test, then, otherwise] = term.operands as [Term, Term, Term];
      const when = this.as(this.value(test), "boolean").code;
      return `if (${when}) { ${this.statement(then)} } else { ${this.statement(otherwise)} }`;
    }
    if (term.op !== "assign") {
      // It changes nothing, unless it hides an assignment, which this finds.
      this.value(term);
      return "";
    }
    const [left, right] = term.operands as [Term, Term];
    if (left.op !== "name") return this.giveUp().code;
    const [value, target] = [this.value(right), this.entries.write(left.text)];
    const symbol = term.symbol.replace(":", "");
    unify(target, value);
    if (isFraction(value) || symbol === "/=") target.slot?.noteFraction();
    if (symbol !== "=" && !(symbol === "+=" && target.type === "string")) this.as(target, "number");
    return `${target.code} ${symbol} ${this.fitted(value, target.type).code}`;
  }

  as(value: Value, type: ValueType): Value {
    value.slot?.hint(type, true);
    return this.fitted(value, type);
  }

  value(term: Term): Value {
    switch (term.op) {
      case "name":
        return this.entries.read(term.text);
      case "number":
        return { code: term.text, type: "number", isFraction: !Number.isInteger(Number(term.text)) };
      case "truth":
        return { code: term.text, type: "boolean" };
      case "text":
        return { code: quote(term.text), type: "string", text: term.text };
      case "assign":
        return this.giveUp();
    }
    const operands = term.operands.map((operand) => this.value(operand));
    const [a, b, c] = operands as [Value, Value, Value];
    if (term.op === "compare") {
      const tests = term.symbols.map((symbol, at) => this.compare(operands[at]!, symbol, operands[at + 1]!));
      return compound(tests.join(" && "), "boolean");
    }
    if (term.op === "choose") {
      const [then, otherwise] = this.pair(b, c);
      const code = `${bracketed(this.as(a, "boolean"))} ? ${bracketed(then)} : ${bracketed(otherwise)}`;
      return compound(code, then.type, b.slot ?? c.slot);
    }
    if (term.op === "binary") return this.binary(a, term.symbol, b);
    const type = term.symbol === "!" ? "boolean" : "number";
    const operand = bracketed(this.as(a, type));
    return {
      code: term.symbol + (operand.startsWith("-") ? `(${operand})` : operand),
      type,
      isFraction: isFraction(a),
    };
  }

  private binary(a: Value, symbol: string, b: Value): Value {
    if (symbol === "+") {
      unify(a, b);
      (a.slot ?? b.slot)?.hint("number", true);
    }
    const isText = symbol === ".." || (symbol === "+" && a.type === "string" && b.type === "string");
    const type = isText ? "string" : symbol === "&&" || symbol === "||" ? "boolean" : "number";
    // Joining takes numbers too, so it says nothing about a type that is otherwise known.
    const side = (value: Value): Value =>
      isText && value.type !== "ref" ? this.fitted(value, type) : this.as(value, type);
    const code = `${bracketed(side(a))} ${isText ? "+" : symbol} ${bracketed(side(b))}`;
    const result = compound(code, type, symbol === "+" ? (a.slot ?? b.slot) : undefined);
    return { ...result, isFraction: symbol === "/" || isFraction(a) || isFraction(b) };
  }

  private compare(a: Value, symbol: string, b: Value): string {
    const isOrder = symbol !== "==" && symbol !== "!=";
    const [left, right] = this.pair(a, b).map((side) =>
      isOrder && side.type !== "string" ? this.as(side, "number") : side,
    );
    return comparison(left!, symbol, right!);
  }

  private pair(a: Value, b: Value): [Value, Value] {
    return (
      alike(a, b) ?? [
        { ...this.giveUp(), slot: a.slot },
        { ...UNSAID, slot: b.slot },
      ]
    );
  }

  private fitted(value: Value, type: ValueType): Value {
    return convert(value, type) ?? this.giveUp();
  }

  private giveUp(): Value {
    this.isSaid = false;
    return UNSAID;
  }
}

/** A script as statewood code, or `undefined` if the expression language cannot say it. */
export function translate(script: string, isTest: boolean, entries: Entries): string | undefined {
  const terms = parseScript(script);
  if (!terms || (isTest && terms.length !== 1)) return undefined;
  const translation = new Translation(entries);
  const code = isTest
    ? translation.as(translation.value(terms[0]!), "boolean").code
    : joined(terms.map((term) => translation.statement(term)));
  // Two scripts may be joined into one list of statements.
  return translation.isSaid && code.length < LIMITS.expressionLength * 0.45 ? code : undefined;
}
