// Reads code as sentences. Nothing here writes: the file keeps its code as it was typed.
import { blanksIn } from "../../compiler/graph/says.ts";
import type { Amount, Literal, State } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { BUILTIN_FUNCTIONS, BUILTIN_STATEMENTS, BUILTIN_VALUES } from "../../compiler/language/builtins.ts";
import { parseExpression, parseStatements } from "../../compiler/language/parse.ts";
import type { CallSyntax, ChainSyntax, MemberSyntax, StatementSyntax, Syntax } from "../../compiler/language/syntax.ts";
import { claimText, longClaim } from "../../edits/claims.ts";
import { currentLanguage, type TextKey, t } from "../text/text.ts";
import { isSwitchedOff, LEVEL, levelOf } from "./levels.ts";
import { currentVoice, linkedPhrase, type Phrase, type Voice } from "./voice.ts";
import {
  capitalised,
  chip,
  fillBlanks,
  fillInOrder,
  joinWords,
  oneLine,
  splitName,
  textOf,
  type Word,
  wordFor,
} from "./words.ts";

type Form = TextKey extends infer Key ? (Key extends `says.${infer Name}` ? Name : never) : never;

const form = (name: Form, ...parts: Word[][]): Word[] => fillInOrder(t(`says.${name}`), ...parts);
const listed = (parts: Word[][]): Word[] => joinWords(parts, t("says.comma"));
const SIGNS: Record<string, string> = { "+": "+", "-": "−", "*": "×", "/": "÷" };
/** In words, a remainder binds less tightly than a sum. */
const REMAINDER = LEVEL.sum - 0.5;
const BLANK = /\{[^{}]+\}/g;
const CLOCKS = ["time", "stateTime", "taskTime"];
const TAKE_ANY_NUMBER = ["min", "max", "vec", "log"];

/** Seconds read the same beside a call's argument as beside a wait. */
export const unitText = (unit: string): string => (unit === "s" ? t("invariants.unit") : unit);

/** A fixed value, as a sentence has it. */
export function literalText(value: Literal | undefined, unit?: string): string {
  if (Array.isArray(value)) return value.map((item) => literalText(item)).join(t("says.comma")) || t("says.emptyList");
  if (typeof value === "string") return `“${oneLine(value)}”`;
  if (typeof value !== "number") return t(`says.${typeof value === "boolean" ? value : "null"}`);
  return unit ? `${value}${/^[°%]/.test(unit) ? "" : " "}${unitText(unit)}` : String(value);
}

/** A call with the words of its arguments. Those that its sentence has no blank for follow it, by name. */
function sayCall(name: string, phrase: Phrase, given: (Word[] | undefined)[]): Word[] {
  const { says, params, acts } = phrase;
  const argument = (at: number): Word[] => {
    const { default: usual, unit } = params[at] ?? {};
    return given[at] ?? chip(usual === undefined ? "…" : literalText(usual, unit));
  };
  if (says === undefined) {
    const head = [{ text: acts ? capitalised(splitName(name)) : splitName(name) }];
    const args = Array.from({ length: Math.max(params.length, given.length) }, (_, at) => argument(at));
    return args.length > 0 ? joinWords([head, listed(args)], " ") : head;
  }
  const blanks = blanksIn(says).map((blank) => blank.name);
  const others = given.flatMap((words, at) => {
    const param = params[at]?.name;
    if (!words || blanks.includes(param!)) return [];
    return [param === undefined ? words : [{ text: `${wordFor(param)} ` }, ...words]];
  });
  return listed([fillBlanks(says, (blank) => argument(params.findIndex((param) => param.name === blank))), ...others]);
}

/** How a built-in function reads, with as many parameters as its sentence has blanks. */
function builtinPhrase(name: string): Phrase | undefined {
  const acts = own(BUILTIN_STATEMENTS, name) !== undefined;
  if (!acts && !own(BUILTIN_FUNCTIONS, name)) return undefined;
  const says = t(`says.call.${name as keyof typeof BUILTIN_FUNCTIONS | keyof typeof BUILTIN_STATEMENTS}`);
  return { says, acts, params: [..."abc"].slice(0, blanksIn(says).length).map((letter) => ({ name: letter })) };
}

interface Manner {
  /** Gives what follows a part, such as the value that a run saw. It takes the place of chips. */
  after?: (syntax: Syntax) => Word[];
}

class Speaker {
  private readonly voice: Voice;
  private readonly after: Manner["after"];
  private readonly locals: string[] = [];

  constructor(voice: Voice, { after }: Manner) {
    this.voice = voice;
    this.after = after;
  }

  private chip(words: Word[]): Word[] {
    return this.after ? words : chip(textOf(words));
  }

  private isVariable(name: string): boolean {
    return this.locals.includes(name) || this.voice.variables.has(name);
  }

  private isClock(syntax: Syntax): boolean {
    return syntax.kind === "name" && CLOCKS.includes(syntax.name) && !this.isVariable(syntax.name);
  }

  private within<T>(names: string[], read: () => T): T {
    const outer = this.locals.length;
    this.locals.push(...names);
    const result = read();
    this.locals.length = outer;
    return result;
  }

  /** `least` is the loosest that it may be without brackets. */
  expression(syntax: Syntax, least: number = LEVEL.choice, words = this.bare(syntax)): Word[] {
    // A remainder and a loop end in a phrase that could take in whatever follows.
    const isRemainder = syntax.kind === "chain" && syntax.rest.at(-1)!.operator === "%";
    const isLoop = syntax.kind === "call" && syntax.args[0]?.kind === "binding";
    const isDenial = syntax.kind === "unary" && syntax.operator === "!";
    const level = isLoop ? LEVEL.choice : isRemainder ? REMAINDER : isDenial ? LEVEL.equality : levelOf(syntax);
    return [...(level < least ? form("group", words) : words), ...(this.after?.(syntax) ?? [])];
  }

  private bare(syntax: Syntax): Word[] {
    switch (syntax.kind) {
      case "literal":
        return this.chip([{ text: literalText(syntax.value) }]);
      case "name":
        return this.name(syntax.name);
      case "call":
        return this.call(syntax);
      case "member":
        return this.member(syntax, this.memberForm(syntax));
      case "chain":
        return this.chain(syntax);
      case "index":
        return form("item", this.expression(syntax.list, LEVEL.sign), this.expression(syntax.index, LEVEL.sign));
      case "list":
        return syntax.items.length === 0
          ? form("emptyList")
          : form("list", listed(syntax.items.map((item) => this.expression(item, LEVEL.sum))));
      case "unary": {
        if (syntax.operator === "!") return this.negation(syntax.operand);
        const words = [{ text: SIGNS[syntax.operator]! }, ...this.expression(syntax.operand, LEVEL.sign)];
        return syntax.operand.kind === "literal" ? this.chip(words) : words;
      }
      case "choice":
        return form("choice", ...[syntax.test, syntax.yes, syntax.no].map((part) => this.expression(part, LEVEL.or)));
      case "binding":
        return form("binding", [{ text: syntax.item.name }], this.expression(syntax.list, LEVEL.sign));
      case "error":
        return chip("…");
    }
  }

  private defined(name: string): Phrase | undefined {
    const phrase = this.voice.calls.get(name);
    return phrase?.isDefined && !this.isVariable(name) ? phrase : undefined;
  }

  private name(name: string): Word[] {
    const phrase = this.defined(name);
    if (phrase) return sayCall(name, phrase, []);
    const isBuiltin = !this.isVariable(name) && (name === "self" || own(BUILTIN_VALUES, name));
    return isBuiltin ? form(`value.${name as "self" | keyof typeof BUILTIN_VALUES}`) : this.chip([{ text: name }]);
  }

  private phraseFor({ callee: { name } }: CallSyntax): Phrase {
    return this.voice.calls.get(name) ?? builtinPhrase(name) ?? { params: [] };
  }

  private call(syntax: CallSyntax, phrase = this.phraseFor(syntax)): Word[] {
    const { callee, args } = syntax;
    const [first, ...rest] = args;
    if (first?.kind === "binding") {
      const body = this.within([first.item.name], () => rest.map((each) => this.expression(each, LEVEL.or)));
      return sayCall(callee.name, phrase, [this.bare(first), ...body]);
    }
    const given = args.map((argument, at) => {
      const isNumber = argument.kind === "literal" && typeof argument.value === "number";
      if (isNumber) return this.chip([{ text: literalText(argument.value, phrase.params[at]?.unit) }]);
      const words = this.expression(argument, phrase.acts ? LEVEL.choice : LEVEL.sign);
      // In one chip, the variable of "item next of its waypoints" would pass for a word.
      return argument.kind === "index" ? words : this.chip(words);
    });
    const isList = TAKE_ANY_NUMBER.includes(callee.name) && !this.voice.calls.has(callee.name);
    return sayCall(callee.name, phrase, isList ? [listed(given)] : given);
  }

  /** The sentence of a field, whose `{a}` is the object. */
  private memberForm({ object, member: { name } }: MemberSyntax): string {
    const holder = object.kind === "name" && !this.isVariable(object.name) ? object.name : undefined;
    const truth = /^(is|has|can)[A-Z_]/.test(name) ? "verb" : "truth";
    const plain = holder === "self" ? "ofSelf" : "field";
    const sort = holder === "event" ? "ofEvent" : this.voice.truths.has(name) ? truth : plain;
    return textOf(form(sort, [{ text: "{a}" }], [{ text: wordFor(name) }]));
  }

  private member({ object }: MemberSyntax, sentence: string): Word[] {
    return fillInOrder(sentence, this.expression(object, LEVEL.sign));
  }

  /** "cannot see" where the language can tell where the "not" goes, and otherwise "not" before it all. */
  private negation(operand: Syntax): Word[] {
    const { negate } = currentLanguage();
    const phrase =
      operand.kind === "call"
        ? this.phraseFor(operand)
        : operand.kind === "name"
          ? this.defined(operand.name)
          : undefined;
    const says = negate(operand.kind === "member" ? this.memberForm(operand) : (phrase?.says ?? ""));
    if (says === undefined) return form("not", this.expression(operand, LEVEL.sign));
    const negated = { ...phrase!, says };
    const words =
      operand.kind === "member"
        ? this.member(operand, says)
        : operand.kind === "call"
          ? this.call(operand, negated)
          : sayCall("", negated, []);
    return this.expression(operand, LEVEL.choice, words);
  }

  private chain(syntax: ChainSyntax): Word[] {
    const level = levelOf(syntax);
    // Few readers know that "and" binds tighter than "or", or one comparison than another.
    const least = level <= LEVEL.and ? LEVEL.equality : level <= LEVEL.order ? REMAINDER : level + 1;
    const endsInRemainder = syntax.rest.length === 1 && syntax.rest[0]!.operator === "%";
    let words = this.expression(syntax.first, endsInRemainder ? LEVEL.sum : Math.min(least, LEVEL.product));
    if (endsInRemainder && syntax.first.kind === "chain") words = this.chip(words);
    for (const [at, { operator, operand }] of syntax.rest.entries()) {
      if (syntax.rest[at - 1]?.operator === "%") words = form("group", words);
      const isTime = level <= LEVEL.order && operand.kind === "literal" && this.isClock(syntax.first);
      const other = isTime
        ? this.chip([{ text: t("canvas.seconds", { amount: `${operand.value}` }) }])
        : this.expression(operand, least);
      const isNull = operand.kind === "literal" && operand.value === null;
      if (SIGNS[operator]) words.push({ text: ` ${SIGNS[operator]} ` }, ...other);
      else if (level <= LEVEL.and) words.push({ text: t(`says.${operator as "&&" | "||"}`) }, ...other);
      else words = operator === "!=" && isNull ? form("exists", words) : form(operator as Form, words, other);
    }
    return words;
  }

  statements(list: readonly StatementSyntax[]): Word[][] {
    return this.within([], () => list.map((statement) => this.statement(statement)));
  }

  /** Brackets show where several steps end, or a step that has a block of its own. */
  private block(body: readonly StatementSyntax[]): Word[] {
    if (body.length === 0) return form("nothing");
    const words = joinWords(this.statements(body), t("says.then"));
    return body.length > 1 || body[0]!.kind === "if" || body[0]!.kind === "for" ? form("group", words) : words;
  }

  private statement(syntax: StatementSyntax): Word[] {
    switch (syntax.kind) {
      case "call":
        return this.call(syntax, { ...this.phraseFor(syntax), acts: true });
      case "assign":
        return form(`${syntax.operator ?? ""}=` as Form, this.expression(syntax.target), this.expression(syntax.value));
      case "let": {
        const value = this.expression(syntax.value);
        this.locals.push(syntax.name.name);
        return form("let", chip(syntax.name.name), value);
      }
      case "for":
        return form(
          "for",
          this.bare(syntax.binding),
          this.within([syntax.binding.item.name], () => this.block(syntax.body)),
        );
      case "if": {
        if (isSwitchedOff(syntax)) return form("off", this.block(syntax.branches[0]!.body));
        const branches = syntax.branches.map(({ test, body }, at) =>
          form(at > 0 ? "elseIf" : "if", this.expression(test), this.block(body)),
        );
        const otherwise = syntax.otherwise.length > 0 ? [form("else", this.block(syntax.otherwise))] : [];
        return joinWords([...branches, ...otherwise], t("says.then"));
      }
      case "error":
        return chip("…");
    }
  }
}

function read(code: string, voice: Voice, manner: Manner): Word[][] {
  if (!voice.showsCode) {
    const expression = parseExpression(code);
    if (!expression.fault) return [new Speaker(voice, manner).expression(expression.syntax)];
    const statements = parseStatements(code);
    if (!statements.fault) return new Speaker(voice, manner).statements(statements.syntax);
  }
  return [[{ text: oneLine(code) }]];
}

/** A large graph has the same few conditions many times over. Typing adds a text for each key, hence the limit. */
const MOST_KEPT = 2000;
let kept: { voice: Voice; sentences: Map<string, Word[][]> } | undefined;

/** A sentence for an expression, or one for each statement. Code with a fault in its grammar stays code. */
export function sentencesOf(written: Amount | boolean, voice: Voice = currentVoice(), manner?: Manner): Word[][] {
  const code = String(written);
  if (manner) return read(code, voice, manner);
  if (kept?.voice !== voice || kept.sentences.size > MOST_KEPT) kept = { voice, sentences: new Map() };
  if (!kept.sentences.has(code)) kept.sentences.set(code, read(code, voice, {}));
  return kept.sentences.get(code)!;
}

/** Any code, on one line. */
export function say(code: Amount | boolean, voice?: Voice, manner?: Manner): Word[] {
  return joinWords(sentencesOf(code, voice, manner), t("says.then"));
}

export const sayText = (code: Amount | boolean, voice?: Voice): string => textOf(say(code, voice));

/** A call's sentence with the name of each parameter in its blank. `names` are those of a built-in function's. */
export function sayBlanks(name: string, phrase: Phrase | undefined, names: readonly string[] = []): Word[] {
  const known: Phrase = phrase ?? builtinPhrase(name) ?? { params: names.map((each) => ({ name: each })) };
  const blanks = blanksIn(known.says ?? "").map((blank) => blank.name);
  const text = known.says?.replace(BLANK, " ") ?? "";
  const given = known.params.map((param, at) => {
    const word = wordFor((!phrase && names[at]) || param.name);
    if (known.says && !blanks.includes(param.name)) return undefined;
    // The sentence may name the parameter itself, as "from {from}" does.
    return chip(text.includes(/^\w/.test(word) ? ` ${word} ` : word) ? "…" : word);
  });
  return sayCall(name, known, given);
}

/** What a function, a named condition or a query is called, where its arguments are not at hand. */
export function sayName(name: string, voice: Voice = currentVoice()): string {
  if (voice.showsCode) return name;
  const { says, acts } = voice.calls.get(name) ?? {};
  if (acts) return shortName(name, says);
  return says?.replace(BLANK, "…") ?? splitName(name);
}

/** What a list of declarations calls one: its sentence if it has one, else its name as it is written. */
export function listedName(name: string, voice: Voice): string {
  return (!voice.showsCode && voice.calls.get(name)?.says?.replace(BLANK, "…")) || name;
}

/** A word or two for something to do. A name is mostly English, so a sentence in another script gives its own first words. */
export function shortName(name: string, says = ""): string {
  const lead = says.split(/\{[^{}]+\}|[，：,:]/).find((part) => part.trim() !== "") ?? "";
  return /[^\p{Script=Latin}\P{L}]/u.test(lead) ? lead.trim() : capitalised(splitName(name));
}

/** A call with the values that a run gave it. */
export function sayCallWith(name: string, args: readonly string[], voice: Voice = currentVoice()): string {
  if (voice.showsCode) return args.length > 0 ? `${name}(${args.join(", ")})` : name;
  return textOf(sayCall(name, voice.calls.get(name) ?? { params: [] }, args.map(chip)));
}

/** What a node claims, and for which key. */
export function sayClaim(written: State["claim"], voice: Voice): Word[] {
  if (voice.showsCode || !written) return [{ text: claimText(written) }];
  const { name = "", key, as } = longClaim(written);
  const words = key === undefined ? [{ text: name }] : form("claim", [{ text: name }], chip(sayText(key, voice)));
  return as === undefined ? words : [...words, { text: " → " }, ...chip(as)];
}

/** A link with its arguments, if the graph that it runs has a sentence. */
export function sayLink(
  link: string,
  args: Readonly<Record<string, Amount | boolean>>,
  voice: Voice,
): Word[] | undefined {
  const phrase = voice.showsCode ? undefined : linkedPhrase(voice, link);
  if (phrase?.says === undefined) return undefined;
  const given = phrase.params.map(({ name }) => own(args, name));
  return sayCall(
    link,
    phrase,
    given.map((code) => (code === undefined ? undefined : chip(sayText(code, voice)))),
  );
}
