// How a scenario spells one call of a host function.

import type { OtherHolders, ScenarioStep } from "../../compiler/graph/types.ts";
import { fromLiteral, VECTOR } from "../../compiler/graph/value-types.ts";
import { type Token, tokenize, unquote } from "../../compiler/language/tokens.ts";
import { claimInName, countFor, keyId, type OtherCounts } from "../../runtime/claim-keys.ts";
import { calledName } from "../names/code.ts";
import { showValue } from "./verdict.ts";

/** The one spelling that all others come to: `canSee(8)`, `play("walk",2)`. */
export function callKey(name: string, args: readonly unknown[]): string {
  return `${name}(${JSON.stringify(args).slice(1, -1)})`;
}

/** A call of a host action, or the start of a task. An expected one without `args` stands for any call of that name. */
export interface Call {
  name: string;
  args?: readonly unknown[];
}

/** A call as people write it: `strike("knight", 5)`. */
export function spellCall({ name, args }: Call): string {
  return args ? `${name}(${args.map(showValue).join(", ")})` : name;
}

function asJson({ kind, text }: Token, at: number, tokens: readonly Token[]): string {
  const isBefore = (wanted: string): boolean => tokens[at + 1]?.text === wanted;
  if (kind === "string") return JSON.stringify(unquote(text));
  if (kind === "number") return `${Number(text)} `;
  if (text === "vec" && isBefore("(")) return "";
  if (text === "+" && tokens[at + 1]?.kind === "number") return " ";
  if (text === "(") return tokens[at - 1]?.text === "vec" ? "[" : text;
  return text === ")" ? "]" : text === "-" ? text : `${text} `;
}

function parsedList(items: string): unknown[] | undefined {
  try {
    return JSON.parse(`[${items}]`);
  } catch {
    return undefined;
  }
}

/** The arguments of a call, written as JSON or as a graph writes values. Nothing if they are neither. */
export function argumentsOf(key: string): unknown[] | undefined {
  const inside = key.trim().match(/^[^(]*\((.*)\)$/s)?.[1];
  // JSON comes first, since it has escapes that expressions lack.
  return inside === undefined ? undefined : (parsedList(inside) ?? parsedList(tokenize(inside).map(asJson).join("")));
}

/** The id of a claim's key as `others` spells it. A vector may have spaces, and may leave out its z. */
function idOfWritten(key: string): string {
  const vector = key.startsWith("[") ? fromLiteral(VECTOR, parsedList(key)?.[0]) : undefined;
  return vector ? (keyId(VECTOR, vector) as string) : key;
}

/** A field is asked of the game as a function called `Actor.hp`, and no host function has such a name. */
export function isFieldName(name: string): boolean {
  return /^[^.:]+\./.test(name);
}

/** The `host`, `objects` and `others` of a scenario or a step that give these answers, which are by the keys of calls. */
export function answerKeys(
  answers: Iterable<readonly [string, unknown]>,
): Pick<ScenarioStep, "host" | "objects" | "others"> {
  const host = new Map<string, unknown>();
  const objects = new Map<string, [string, unknown][]>();
  const others = new Map<string, WrittenCounts>();
  for (const [key, value] of answers) {
    const name = calledName(key);
    const [object] = (isFieldName(name) && argumentsOf(key)) || [];
    const claim = claimInName(key)?.slice(0, -"()".length);
    if (claim !== undefined) others.set(claim, countsAsWritten(value));
    else if (!isFieldName(name)) host.set(key, value);
    else if (typeof object === "string")
      objects.set(object, [...(objects.get(object) ?? []), [name.slice(name.indexOf(".") + 1), value]]);
  }
  const fields = Array.from(objects, ([object, entries]) => [object, Object.fromEntries(entries)]);
  return {
    ...(host.size > 0 && { host: Object.fromEntries(host) as ScenarioStep["host"] }),
    ...(fields.length > 0 && { objects: Object.fromEntries(fields) }),
    ...(others.size > 0 && { others: Object.fromEntries(others) }),
  };
}

/** How many others hold one claim, as a scenario writes it. */
export type WrittenCounts = OtherHolders[string];

export function countsFromWritten(written: WrittenCounts): OtherCounts {
  return typeof written === "number"
    ? written
    : Object.entries(written).map(([key, count]) => [idOfWritten(key), count]);
}

/** A standing answer that is missing, or damaged, says that nobody holds it. */
export function countsAsWritten(counts: unknown): WrittenCounts {
  if (!Array.isArray(counts)) return countFor(counts, undefined);
  return counts.length > 0 && counts.every(Array.isArray) ? Object.fromEntries(counts as never) : 0;
}

export interface Answer {
  name: string;
  /** Absent if it is for every call. */
  args?: unknown[];
  /** Absent if the preview is to answer. */
  result?: unknown;
}

/** What a scenario has said, so far, that the game answers. */
export class Answers {
  private readonly byKey = new Map<string, unknown>();

  add(answers: readonly Answer[]): void {
    for (const { name, args, result } of answers) {
      const key = args ? callKey(name, args) : name;
      if (result === undefined) this.byKey.delete(key);
      else this.byKey.set(key, result);
    }
  }

  /** The answer to a call, or `undefined` to leave it to its preview. */
  get(name: string, args: readonly unknown[]): unknown {
    if (this.byKey.size === 0) return undefined;
    const call = callKey(name, args);
    return this.byKey.get(this.byKey.has(call) ? call : name);
  }
}
