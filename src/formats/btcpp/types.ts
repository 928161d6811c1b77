// Entries and ports have no declared types, so these are worked out from how they are used.
import type { Literal, ValueType } from "../../compiler/graph/types.ts";
import { spell } from "../trees/draft.ts";

/** Of two types that are asked of one slot, the later can stand for more. */
const WIDTH: readonly ValueType[] = ["ref", "ref[]", "number[]", "string[]", "boolean", "number", "string"];

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
/** A version such as 1.10, or an id with more digits than a number holds. `1.0` and `0.30` are how people write amounts. */
const LOSES_DIGITS = /^\s*(?:[1-9]\d*\.\d*[1-9]0+|\d{17,})\s*$/;
const CPP_NUMBER = /^(?:(?:un)?signed|u?int(?:\d+(?:_t)?)?|short|long|float|double|size_t|chrono::\w+)\b/;

/** Something with one type. Type variables that are joined share it. */
export class TypeVariable {
  private leader: TypeVariable = this;
  private widest: ValueType = "ref";
  /** Whether something would stop working with a wider type. */
  private isFirm = false;
  private hasFractions = false;
  /** Whether a number would lose digits of its text. It is then text, unless something needs a number. */
  private losesDigits = false;

  get type(): ValueType {
    const { widest, losesDigits, isFirm } = this.find();
    return widest === "number" && losesDigits && !isFirm ? "string" : widest;
  }

  /** Whether it is given numbers that may not be whole. */
  get isFraction(): boolean {
    return this.find().hasFractions;
  }

  noteFraction(): void {
    this.find().hasFractions = true;
  }

  hint(type: ValueType, isFirm = false): void {
    const slot = this.find();
    if (WIDTH.indexOf(type) > WIDTH.indexOf(slot.widest)) slot.widest = type;
    slot.isFirm ||= isFirm;
  }

  /** Notes a value that it is given or compared with. */
  meet({ type, text = "" }: Value, isFirm = false): void {
    this.hint(type, isFirm);
    this.find().losesDigits ||= LOSES_DIGITS.test(text);
  }

  join(other: TypeVariable): void {
    const joining = other.find();
    this.hint(joining.widest, joining.isFirm);
    if (joining.hasFractions) this.noteFraction();
    this.find().losesDigits ||= joining.losesDigits;
    joining.leader = this.find();
  }

  /** Joins them, unless that would widen a firm type. */
  joinIfHarmless(other: TypeVariable): void {
    const [a, b] = [this.find(), other.find()];
    const narrower = WIDTH.indexOf(a.widest) < WIDTH.indexOf(b.widest) ? a : b;
    if (a.widest === b.widest || !narrower.isFirm) this.join(other);
  }

  private find(): TypeVariable {
    let slot: TypeVariable = this;
    while (slot.leader !== slot) slot = slot.leader = slot.leader.leader;
    return slot;
  }
}

/** An expression that needs no brackets around it, unless `isCompound`. */
export interface Value {
  code: string;
  type: ValueType;
  isCompound?: boolean;
  /** Whether it may be a number that is not whole, whatever its slot says. */
  isFraction?: boolean;
  /** Where its type comes from, if that is not fixed. */
  slot?: TypeVariable;
  /** For text in the file, which is parsed as whatever its reader wants. */
  text?: string;
}

export function parseAs(text: string, type: ValueType): Literal | undefined {
  if (type === "string") return text;
  const word = text.trim().toLowerCase();
  if (type === "boolean") return /^(?:true|1)$/.test(word) || (/^(?:false|0)$/.test(word) ? false : undefined);
  if (type !== "number") return undefined;
  if (word === "true" || word === "false") return Number(word === "true");
  return NUMBER.test(word) && Number.isFinite(Number(word)) ? Number(word) : undefined;
}

/** The value of an attribute. `007` stays text. */
export function fromText(text: string): Value {
  const isNumber = parseAs(text, "number") !== undefined && !/^\s*0\d/.test(text);
  const type = /^(?:true|false)$/i.test(text) ? "boolean" : isNumber ? "number" : "string";
  return { code: spell(parseAs(text, type)!), type, text, isFraction: isNumber && !Number.isInteger(Number(text)) };
}

export function isFraction(value: Value): boolean {
  return Boolean(value.isFraction || value.slot?.isFraction);
}

/** The library takes two numbers for equal if they differ by no more than a float's epsilon. */
export function comparison(a: Value, symbol: string, b: Value): string {
  const isLoose = /^[=!]=$/.test(symbol) && a.type === "number" && (isFraction(a) || isFraction(b));
  if (!isLoose) return `${bracketed(a)} ${symbol} ${bracketed(b)}`;
  return `abs(${bracketed(a)} - ${bracketed(b)}) ${symbol === "==" ? "<=" : ">"} 1.1920929e-7`;
}

export function bracketed({ code, isCompound }: Value): string {
  return isCompound ? `(${code})` : code;
}

export function convert(value: Value, type: ValueType): Value | undefined {
  if (value.type === type) return value;
  if (value.text !== undefined) {
    const parsed = parseAs(value.text, type);
    if (parsed !== undefined) return { code: spell(parsed), type };
  }
  const change = `${value.type} to ${type}`;
  if (change === "number to boolean") return { code: `${bracketed(value)} != 0`, type, isCompound: true };
  if (change !== "boolean to number") return undefined;
  return { code: `${bracketed(value)} ? 1 : 0`, type, isCompound: true };
}

/** Notes that two values meet, in a comparison or an assignment. */
export function unify(a: Value, b: Value): void {
  if (a.slot && b.slot) a.slot.join(b.slot);
  else if (a.slot) a.slot.meet(b, b.text === undefined);
  else b.slot?.meet(a, a.text === undefined);
}

/** The two as values of one type, if they can be. */
export function alike(a: Value, b: Value): [Value, Value] | undefined {
  unify(a, b);
  for (const type of a.type === b.type ? [a.type] : (["number", "string"] as const)) {
    const [left, right] = [convert(a, type), convert(b, type)];
    if (left && right) return [left, right];
  }
  return undefined;
}

/** What stands for a palette's C++ type. */
export function fromCpp(written = ""): ValueType {
  const name = written.replaceAll("std::", "").trim();
  const item = /^vector<\s*([^<>]+)/.exec(name)?.[1];
  if (item) return fromCpp(item) === "boolean" ? "ref[]" : (`${fromCpp(item)}[]` as ValueType);
  if (name === "bool") return "boolean";
  return name === "string" ? "string" : CPP_NUMBER.test(name) ? "number" : "ref";
}
