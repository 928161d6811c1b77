// What the lists of a form offer, each as a sentence with the code that picking it writes.

import type { CodeScope, ListedParameter, ListedSymbol } from "../../../../analysis/names/scope.ts";
import type { Graph, Literal } from "../../../../compiler/graph/types.ts";
import {
  defaultValue,
  isAssignable,
  isCollection,
  STRING,
  type Type,
  UNKNOWN,
} from "../../../../compiler/graph/value-types.ts";
import { Binder, referencesIn } from "../../../../compiler/language/binder.ts";
import { parseExpression } from "../../../../compiler/language/parse.ts";
import type { Syntax } from "../../../../compiler/language/syntax.ts";
import { isName } from "../../../../compiler/language/tokens.ts";
import { literalCode } from "../../../../edits/declare.ts";
import { hostOffers } from "../../../project/document/arena-offers.ts";
import { useDocument } from "../../../project/document/store.ts";
import { say, sayBlanks, sayText } from "../../../sentences/say.ts";
import { currentVoice, voiceOf } from "../../../sentences/voice.ts";
import { fillInOrder, knownText, type Word } from "../../../sentences/words.ts";
import { t } from "../../../text/text.ts";
import type { PickerItem } from "../Picker.tsx";
import { describeSymbol } from "./completions.ts";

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
  const symbol = scope.calls.get(name);
  if (symbol?.origin !== "builtin") return [...(symbol?.params ?? [])];
  const [params] = new Binder(scope.environment)
    .bind(`${name}(${firstArgument})`, { kind: "statements" })
    .calls.values();
  return (params ?? []).map((param) => (param.names ? { ...param, options: scope.names(param.names) } : param));
}

/** What is usual for a value that is compared with some code, or assigned to it. */
export function describeValue(scope: CodeScope, code: string): Wanted {
  const type = [...new Binder(scope.environment).bind(code, UNKNOWN).terms.values()].at(-1)?.expression.type;
  return { type: type?.kind === "unknown" ? undefined : type, options: scope.values.get(code)?.options };
}

function valueCode(value: unknown, type: Type): string | undefined {
  if (type.kind === "map") return undefined;
  if (type.kind !== "list") return literalCode(value as Literal);
  return `[${(value as unknown[]).map((item) => valueCode(item, type.element)).join(", ")}]`;
}

/** Something valid to start from. A list or a map with no default starts as a variable, if one fits. */
export function blankValue(scope: CodeScope, { type = STRING, options, usual, default: given }: Wanted): string {
  const declared = given === undefined ? undefined : valueCode(given, type);
  if (declared !== undefined) return declared;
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

/** The graph with each of the arena's functions that some code calls declared. */
export function declareCalled(graph: Graph, scope: CodeScope, code: string): Graph {
  return referencesIn(code, scope.environment, scope.goal).reduce((declared, { symbol: { origin, name } }) => {
    const offer = origin === "host" ? scope.calls.get(name) : scope.values.get(name);
    return offer?.declare?.(declared) ?? declared;
  }, graph);
}

export interface Offer extends PickerItem {
  words: Word[];
  group: string;
  symbol?: ListedSymbol;
}

export const categoryName = (category: string | undefined): string | undefined =>
  category && (knownText(`category.${category}`) ?? category);

const GROUPS = {
  condition: "conditions",
  query: "queries",
  curve: "queries",
  local: "variables",
  parameter: "variables",
  field: "variables",
  member: "variables",
  context: "variables",
  blackboard: "variables",
  host: "game",
  builtin: "builtin",
} as const;

/** Makes the offer of a name alone, or of its call with arguments that do something. */
function offering(scope: CodeScope): (symbol: ListedSymbol) => Offer {
  const { file, graph } = useDocument.getState();
  const voice = voiceOf(file, graph, hostOffers(file)?.functions);
  const { showsCode } = currentVoice();
  return (symbol) => {
    const { name, origin, params } = symbol;
    const first = params && parametersOf(scope, name)[0];
    const wanted = params && parametersOf(scope, name, first && blankValue(scope, first));
    const value = wanted ? `${name}(${wanted.map((each) => blankArgument(scope, each)).join(", ")})` : name;
    const phrase = origin === "builtin" ? undefined : voice.calls.get(name);
    const names = params?.map((param) => param.name);
    const words = names ? sayBlanks(name, phrase, names) : say(name, voice);
    const note = describeSymbol(symbol);
    // A named condition with no note is described by its code.
    const isCode = origin === "condition" && note !== undefined && !parseExpression(note).fault;
    return {
      value,
      symbol,
      words: showsCode ? [{ text: params ? `${name}()` : name }] : words,
      group: categoryName(phrase?.category) ?? t(`builder.group.${GROUPS[origin]}`),
      note: isCode && !showsCode ? sayText(note, voice) : note,
    };
  };
}

const ORDER = ["conditions", "queries", "variables", "game", "builtin"];

/** Every name, in the order of the lists. */
function symbolsOf({ values, calls, fields }: CodeScope): ListedSymbol[] {
  const payload = Array.from(
    fields,
    ([name, type]): ListedSymbol => ({ name: `event.${name}`, type, origin: "field" }),
  );
  const rank = ({ origin }: ListedSymbol): number => ORDER.indexOf(GROUPS[origin]);
  return [...values.values(), ...calls.values(), ...payload].sort((a, b) => rank(a) - rank(b));
}

/** A list has no way to start a call whose types follow from its own list. */
const needsTyping = ({ origin, params }: ListedSymbol): boolean =>
  origin === "builtin" && !!params?.some((param) => param.type.kind === "unknown");

/** What gives a value that is wanted: a fixed one, names, the fields of objects, and calls. */
export function valueOffers(scope: CodeScope, wanted: Wanted): Offer[] {
  const offer = offering(scope);
  const symbols = symbolsOf(scope).filter((symbol) => symbol.type && !needsTyping(symbol));
  const fieldsOf = ({ name, type, params, origin, declare }: ListedSymbol): ListedSymbol[] => {
    const fields =
      type?.kind === "ref" && type.name && !params?.length && !declare && scope.environment.fieldsOf?.(type.name);
    const usable = [...(fields ? fields.values() : [])].filter(({ key }) => isName(key));
    return usable.map(({ key, returns }) => ({
      name: `${name}${params ? "()" : ""}.${key}`,
      type: returns,
      origin: origin === "host" ? origin : "member",
    }));
  };
  const fixed = {
    value: blankValue(scope, wanted),
    words: [{ text: t(wanted.type?.kind === "ref" ? "says.null" : "builder.fixed") }],
    group: "",
  };
  const found = symbols.flatMap((symbol) => [symbol, ...fieldsOf(symbol)]).filter(({ type }) => suits(wanted, type));
  return [fixed, ...found.map(offer).filter(({ value }) => value !== fixed.value)];
}

export function variableOffers(scope: CodeScope): Offer[] {
  return symbolsOf(scope)
    .filter(({ assignable }) => assignable)
    .map(offering(scope));
}

/** What a new step, test or task can be. */
export function startOffers(scope: CodeScope): Offer[] {
  const { kind } = scope.goal;
  const starts = (symbol: ListedSymbol): boolean => {
    const { type, isTask = false, assignable, origin, params, declare } = symbol;
    if (kind === "task" || isTask) return kind === "task" && isTask;
    // The game's own function may do something as well as answer. The arena's do not.
    if (kind === "statements") return assignable === true || (!!params && (!type || (origin === "host" && !declare)));
    if (!type || isCollection(type) || needsTyping(symbol)) return false;
    return origin === "builtin" && params ? type.kind === "boolean" : type.kind !== "vector";
  };
  const completed = (offer: Offer): Offer => {
    const { type, params, options } = offer.symbol!;
    if (type && params && kind === "statements") return { ...offer, group: t("builder.group.other") };
    if (!type || (kind !== "statements" && type.kind === "boolean")) return offer;
    const operator = kind === "statements" ? "=" : type.kind === "number" ? "<" : type.kind === "ref" ? "!=" : "==";
    const other = type.kind === "boolean" ? "true" : blankValue(scope, { type, options });
    const sentence = t(operator === "!=" ? "says.exists" : `says.${operator}`);
    const words = currentVoice().showsCode ? offer.words : fillInOrder(sentence, offer.words);
    return { ...offer, words, value: `${offer.value} ${operator} ${other}` };
  };
  const offers = symbolsOf(scope).filter(starts).map(offering(scope)).map(completed);
  // What is true or false by itself comes before what has to be compared, and what acts before what answers.
  const isPlain = ({ symbol }: Offer): boolean =>
    symbol!.origin !== "builtin" && (kind === "statements" ? !symbol!.type : symbol!.type?.kind === "boolean");
  const sorted = offers.toSorted((a, b) => Number(isPlain(b)) - Number(isPlain(a)));
  const branch = { value: "if (true) { }", words: fillInOrder(t("says.if")), group: t("builder.group.builtin") };
  return kind === "statements" ? [...sorted, branch] : sorted;
}
