// Conditions as people type them on an arrow or in a table, where nothing is declared and `=` compares.
import type { Graph, HostDeclaration, VariableDeclaration } from "../../compiler/graph/types.ts";
import { parseExpression } from "../../compiler/language/parse.ts";
import type { ChainSyntax, Syntax } from "../../compiler/language/syntax.ts";
import { isName, quote } from "../../compiler/language/tokens.ts";
import { asName, Names } from "../convert/names.ts";
import { all, any, bracketed, literal, not } from "./code.ts";

type Plain = "number" | "boolean" | "string";
/** Gives the one spelling of a name that may be typed in several. */
type Spelling = (name: string) => string;

const LONGEST = 500;
const CLOCKS = ["time", "stateTime", "stateTicks", "tick", "dt"];
const TEXT = /('[^']*'|"[^"]*")/;
const WORD = String.raw`(?!(?:and|or|not)(?![\p{ID_Continue}]))\p{ID_Start}\p{ID_Continue}*`;
/** `player distance` and `player.distance` are one name. */
const LONG_NAME = new RegExp(String.raw`(?<!\p{ID_Continue})${WORD}(?:(?: +|\.)${WORD})+`, "gu");
const UNIT = /(?<=(?<![\p{L}_\d])\d+) ?(?:%|°|m|px|s|米|秒|度|格)(?= *(?:$|[)&|<>=]|(?:and|or) ))/gu;
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/≤|=</g, "<="],
  [/≥/g, ">="],
  [/≠|<>|~=|!==/g, "!="],
  [/(?<![<>!=])=+/g, "=="],
  [/(?<=\s)AND(?=\s)|并且|而且|且|(?<!&)&(?!&)/g, " && "],
  [/(?<=\s)OR(?=\s)|或者|或|(?<!\|)\|(?!\|)/g, " || "],
  [/(?<!\S)NOT\s/g, "!"],
  [UNIT, ""],
];

/** Whether a label has a comparison or a logical operator, and so is more than a name. An arrow is neither. */
export function readsAsCondition(text: string): boolean {
  const plain = text.normalize("NFKC").replace(/[-=]+>|<-+/g, "");
  return /[^\s<>=]\s*(?:[<>=≤≥≠]+|&&|\|\|)\s*[^\s<>=]|^!\p{ID_Start}/u.test(plain) && !/<\/?\w+>/.test(plain);
}

function respelt(typed: string): string {
  const parts = typed.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").split(TEXT);
  const mend = (part: string): string =>
    SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), part.normalize("NFKC")).replace(LONG_NAME, asName);
  return parts.map((part, at) => (at % 2 === 0 ? mend(part) : part)).join("");
}

class NoCondition extends Error {}

/** Gives each name the type that its place asks for. */
class Reading {
  readonly variables = new Map<string, Plain>();
  readonly calls = new Map<string, Plain>();
  private readonly known: (name: string) => string | undefined;
  private readonly spelling: Spelling;

  constructor(known: (name: string) => string | undefined, spelling: Spelling) {
    this.known = known;
    this.spelling = spelling;
  }

  as(syntax: Syntax, type: Plain): string {
    if (syntax.kind === "name") return this.use(this.variables, this.spelling(syntax.name), "", type);
    if (syntax.kind === "call" && syntax.args.length === 0) {
      return `${this.use(this.calls, this.spelling(syntax.callee.name), "()", type)}()`;
    }
    if (this.typeOf(syntax) !== type) throw new NoCondition();
    if (syntax.kind === "literal") return literal(syntax.value);
    if (syntax.kind === "chain") return this.chain(syntax);
    if (syntax.kind !== "unary") throw new NoCondition();
    const operand = this.as(syntax.operand, type);
    return syntax.operator === "!" ? not(operand) : syntax.operator + bracketed(operand, /[- +]/);
  }

  private use(names: Map<string, Plain>, name: string, call: string, type: Plain): string {
    if ((names.get(name) ?? this.known(name + call) ?? type) !== type) throw new NoCondition();
    names.set(name, type);
    return name;
  }

  private typeOf(syntax: Syntax): string | undefined {
    if (syntax.kind === "literal") return typeof syntax.value;
    if (syntax.kind === "name") {
      const name = this.spelling(syntax.name);
      return this.variables.get(name) ?? this.known(name);
    }
    if (syntax.kind === "unary") return syntax.operator === "!" ? "boolean" : "number";
    if (syntax.kind === "chain") return "+-*/%".includes(syntax.rest[0]!.operator) ? "number" : "boolean";
    return undefined;
  }

  private chain({ first, rest }: ChainSyntax): string {
    const operands = [first, ...rest.map(({ operand }) => operand)];
    const { operator } = rest[0]!;
    if (operator === "&&" || operator === "||") {
      return (operator === "&&" ? all : any)(operands.map((each) => this.as(each, "boolean")));
    }
    // `3 < d < 5` tests each pair.
    if (/[<>=]/.test(operator))
      return all(rest.map((each, at) => this.compare(operands[at]!, each.operator, each.operand)));
    const terms = operands.map((each) => bracketed(this.as(each, "number"), each.bare ? / / : /^$/));
    return terms.map((term, at) => (at === 0 ? term : `${rest[at - 1]!.operator} ${term}`)).join(" ");
  }

  private compare(left: Syntax, operator: string, right: Syntax): string {
    const isEquality = operator === "==" || operator === "!=";
    // In `mood = Angry`, the second word is a value, unless it is a variable elsewhere.
    const isWord = isEquality && left.kind === "name" && right.kind === "name" && !this.typeOf(right);
    if (isWord && (this.typeOf(left) ?? "string") === "string" && !/^max|Max|^target/.test(right.name)) {
      return `${this.as(left, "string")} ${operator} ${quote(right.name)}`;
    }
    const type = (isEquality && (this.typeOf(right) ?? this.typeOf(left))) || "number";
    if (type === "object") throw new NoCondition();
    return [left, right].map((side) => bracketed(this.as(side, type as Plain), /[&|<>=]/)).join(` ${operator} `);
  }
}

export class TypedConditions {
  private readonly blackboard = new Map<string, VariableDeclaration>();
  private readonly host = new Map<string, HostDeclaration>();
  private readonly standIns = new Map<string, string>();
  private readonly names = new Names();
  private readonly spelling: Spelling;

  constructor(spelling: Spelling = (name) => name) {
    this.spelling = spelling;
  }

  declarations(): Pick<Graph, "blackboard" | "host"> {
    return {
      ...(this.blackboard.size > 0 && { blackboard: Object.fromEntries(this.blackboard) }),
      ...(this.host.size > 0 && { host: Object.fromEntries(this.host) }),
    };
  }

  /** The expression, with its names declared. Nothing if the text is none, or gives a name a second type. */
  read(typed: string): string | undefined {
    const parsed = typed.length > LONGEST ? undefined : parseExpression(respelt(typed));
    if (!parsed || parsed.fault) return undefined;
    const reading = new Reading(
      (key) =>
        key.endsWith("()")
          ? this.host.get(key.slice(0, -2))?.returns
          : (this.blackboard.get(key)?.type ?? (CLOCKS.includes(key) ? "number" : undefined)),
      this.spelling,
    );
    try {
      const code = reading.as(parsed.syntax, "boolean");
      for (const [name, returns] of reading.calls) this.host.set(name, { returns });
      for (const [name, type] of reading.variables) {
        if (!CLOCKS.includes(name) && !this.blackboard.has(name)) this.blackboard.set(this.names.claim(name), { type });
      }
      return code;
    } catch (error) {
      if (error instanceof NoCondition) return undefined;
      throw error;
    }
  }

  /** A boolean that stands for any text. */
  standIn(text: string): string {
    if (!this.standIns.has(text)) {
      const isDeclared = this.blackboard.get(text)?.type === "boolean";
      const name = isDeclared ? text : this.names.claim(asName(text.slice(0, 60)));
      this.standIns.set(text, name);
      this.blackboard.set(name, { type: "boolean", ...(!isName(text) && { note: text }) });
    }
    return this.standIns.get(text)!;
  }
}
