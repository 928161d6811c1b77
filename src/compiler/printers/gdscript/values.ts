// A value as a GDScript expression. A call costs as much as twenty operations there, so few are made.

import { defaultValue, type Type } from "../../graph/value-types.ts";
import type { IrType, Value } from "../../ir/ir.ts";
import { plainType } from "../../ir/ir.ts";
import type { LibraryCall, Operation } from "../../ir/operations.ts";
import { quoted } from "./literals.ts";
import { type Script, typeName } from "./script.ts";

type Of<Op extends Value["op"]> = Extract<Value, { op: Op }>;

/** How tightly each binds. */
const CHOICE = 1;
const NOT = 4;
const COMPARISON = 5;
const ATOM = 12;
const INFIX: Partial<Record<Operation, [sign: string, rank: number]>> = {
  "||": ["or", 2],
  "&&": ["and", 3],
  "<": ["<", COMPARISON],
  "<=": ["<=", COMPARISON],
  ">": [">", COMPARISON],
  ">=": [">=", COMPARISON],
  "==": ["==", COMPARISON],
  "!=": ["!=", COMPARISON],
  "|": ["|", 6],
  "&": ["&", 7],
  ">>": [">>", 8],
  "+": ["+", 9],
  "-": ["-", 9],
  "*": ["*", 10],
  "/": ["/", 10],
};
const FUNCTIONS: Partial<Record<Operation | LibraryCall, string>> = {
  "%": "fmod",
  abs: "absf",
  floor: "floorf",
  ceil: "ceilf",
  round: "_round",
  sqrt: "sqrt",
  sign: "_sign",
  isNaN: "is_nan",
  toNumber: "float",
  unsigned: "float",
  toInt: "int",
  equal: "_equal",
  reverse: "_reverse",
  bestFirst: "_best_first",
  isActive: "_is_id_active",
  random: "_next_random",
  append: "_append",
  put: "_put",
  nextWaiting: "_next_waiting",
  keepWaiting: "_keep_waiting",
  nextRaised: "_next_raised",
  beginSettle: "_begin_settle",
  noteLooping: "_note_looping",
  endSettle: "_end_settle",
  changing: "_changing",
  changed: "_changed",
  ended: "_ended",
};

type Printed = [text: string, rank: number];

const isNull = (value: Value): boolean => value.op === "constant" && value.value === null;
const isMap = ({ type }: Value): boolean => plainType(type).kind === "map";
/** It costs nothing to write twice. */
export const isSimple = ({ op }: Value): boolean => op === "constant" || op === "read";

export class Expressions {
  protected readonly script: Script;

  constructor(script: Script) {
    this.script = script;
  }

  value(value: Value, least = 0): string {
    const [text, rank] = this.print(value);
    return rank < least ? `(${text})` : text;
  }

  values(values: readonly Value[]): string {
    return values.map((each) => this.value(each)).join(", ");
  }

  /** As the test of an `if`, where any int but 0 is true. */
  test(value: Value): string {
    const [left, right] = value.op === "apply" && value.name === "!=" ? value.args : [];
    return this.value(left?.type.kind === "int" && right?.op === "constant" && right.value === 0 ? left : value);
  }

  private print(value: Value): Printed {
    const { script } = this;
    switch (value.op) {
      case "constant": {
        const text = script.constant(value.type, value.value);
        return [text, text.startsWith("-") ? ATOM - 1 : ATOM];
      }
      case "read":
        return [script.of(value.from), ATOM];
      case "element":
        return [`${script.of(value.buffer)}[${this.value(value.index)}]`, ATOM];
      case "call":
        return [`${script.of(value.procedure)}(${this.values(value.args)})`, ATOM];
      case "library":
        return [this.library(value), ATOM];
      case "apply": {
        const printed = this.operation(value);
        return typeof printed === "string" ? [printed, ATOM] : printed;
      }
    }
  }

  /** What an Array or a Dictionary holds is a Variant, and operations on those are slower. */
  private typed(text: string, type: IrType): Printed {
    return typeName(type) === "Variant" ? [text, ATOM] : [`${text} as ${typeName(type)}`, 0];
  }

  private infix({ name, args }: Of<"apply">, [sign, rank]: [string, number]): Printed {
    const [left, right] = args as [Value, Value];
    const { kind } = left.type;
    if (kind === "string" && rank === COMPARISON && name !== "==" && name !== "!=")
      return [`_compare(${this.values(args)}) ${sign} 0`, rank];
    // Comparing text with an object is an error.
    if (typeName(left.type) === "Variant" && !isNull(left) && !isNull(right))
      return name === "==" ? [`is_same(${this.values(args)})`, ATOM] : [`not is_same(${this.values(args)})`, NOT];
    return [`${this.value(left, rank === COMPARISON ? rank + 1 : rank)} ${sign} ${this.value(right, rank + 1)}`, rank];
  }

  private extreme(name: "min" | "max", args: readonly Value[]): Printed | string {
    const call = `_${name}(${this.values(args)})`;
    if (!args.every(isSimple)) return call;
    const [a, b] = args.map((each) => this.value(each));
    const sign = name === "min" ? "<" : ">";
    return [`${a} if ${a} ${sign} ${b} else ${b} if ${b} ${sign} ${a} else ${call}`, CHOICE];
  }

  private side(value: Value): string {
    const isName = value.op === "constant" && value.type.kind === "ref" && value.value !== null;
    return isName ? `_as_ref(${this.value(value)})` : this.value(value, CHOICE + 1);
  }

  private operation(value: Of<"apply">): Printed | string {
    const { name, args, type, subject = {} } = value;
    const [first, second, third] = args as [Value, Value, Value];
    const subjectOf = (): string => this.value(first, ATOM);
    const blank = (): string => this.script.constant(type, defaultValue(type as Type));
    if (INFIX[name]) return this.infix(value, INFIX[name]);
    if (FUNCTIONS[name]) return `${FUNCTIONS[name]}(${this.values(args)})`;
    switch (name) {
      case "!":
        if (first.op === "apply" && first.name === "isNaN" && first.args[0]!.op === "read")
          return [`${this.values(first.args)} == ${this.values(first.args)}`, COMPARISON];
        if (first.op === "apply" && first.name === "<" && first.args[0]!.type.kind === "int")
          return this.infix(first, [">=", COMPARISON]);
        if (first.op === "apply" && first.name === "isNone" && first.args[0]!.type.kind !== "list")
          return [this.value(first).replace(/ == (0|null)$/, " != $1"), COMPARISON];
        return [`not ${this.value(first, COMPARISON + 1)}`, NOT];
      case "choose":
        return [`${this.side(second)} if ${this.value(first, CHOICE + 1)} else ${this.side(third)}`, CHOICE];
      case "min":
      case "max":
        return this.extreme(name, args);
      case "vector":
        return `[${this.values(args)}]`;
      case "list":
        return `_share_list([${this.values(args)}])`;
      case "keys":
        return `_share_list(${subjectOf()}.keys())`;
      case "axis":
      case "item":
        return this.typed(`${subjectOf()}[${this.value(second)}]`, type);
      case "same":
        return `_equal(${this.values(args)}, true)`;
      case "isNone":
        if (first.type.kind === "list") return `is_same(${this.value(first)}, NO_LIST)`;
        return [`${subjectOf()} == ${first.type.kind === "task" ? "0" : "null"}`, COMPARISON];
      case "size":
        return `${subjectOf()}.size()`;
      case "contains":
        return isMap(first) ? `${subjectOf()}.has(${this.value(second)})` : `_contains(${this.values(args)})`;
      case "lookup":
        return this.typed(`${subjectOf()}.get(${this.value(second)}, ${blank()})`, type);
      case "eventCode":
        return `${subjectOf()}.code`;
      case "eventName":
        return [`${subjectOf()}.name if ${subjectOf()} else ""`, CHOICE];
      case "eventField":
        return this.typed(
          `(${subjectOf()}.payload if ${subjectOf()} else EMPTY_MAP).get(${quoted(subject.name!)}, ${blank()})`,
          type,
        );
      case "isBuffered":
        return [`not is_nan(${subjectOf()}.until)`, NOT];
      case "hasGivenUp":
        return "_has_given_up";
      case "isWatchingLoop":
        return "_is_watching_loop";
      case "shared":
        return this.typed(`_cells[${subject.variable!.shared}].value`, type);
      case "toKey":
        return `_as_ref(${this.value(first)})`;
      case "fromKey":
        return first.op === "constant" ? blank() : this.typed(subjectOf(), type);
      case "isSupplied":
        return [`_supplied[${subject.host!.index}] != 0`, COMPARISON];
      case "isLogged":
        return "true";
      case "taskTime":
        return [`_round((_time - ${this.script.field(this.taskOf(subject.node!.index).startedAt)}) * 1e6) / 1e6`, 10];
      case "isKept":
        return `_kept.has(${this.value(first)})`;
      default:
        throw new Error(`GDScript has no "${name}".`);
    }
  }

  protected taskOf(node: number): { host: number; handle: number; startedAt: number; args: number[] } {
    const row = this.script.module.tables.nodes[node]!;
    return (row.kind === "state" ? undefined : row.task)!;
  }

  private library({ name, args, subject = {}, place }: Of<"library">): string {
    const given = this.values(args);
    const at = place && this.value(place);
    const payload = (): string =>
      `{${subject.names!.map((field, index) => `${quoted(field)}: ${this.value(args[index + 1]!)}`).join(", ")}}`;
    if (FUNCTIONS[name]) return `${FUNCTIONS[name]}(${given})`;
    switch (name) {
      case "pow":
      case "sin":
      case "cos":
      case "atan2":
      case "exp":
      case "angle": {
        const call = `${name === "pow" || name === "angle" ? "_" : ""}${name}(${given})`;
        return `(_inexact("${name}", [${given}], ${call}) if _watcher else ${call})`;
      }
      case "owner":
        return "_owner";
      case "fault":
        return `_fault("${subject.name}", ${at})`;
      case "share":
        return `${isMap(args[0]!) ? "_share_map" : "_share_list"}(${given})`;
      case "remove":
        return `${isMap(args[0]!) ? "_remove_key" : "_remove_item"}(${given})`;
      case "raise":
        return `_raise(_tables.new_event(${this.value(args[0]!)}, ${payload()}))`;
      case "tell":
        return `_tell(${this.value(args[0]!)}, ${payload()}, ${at})`;
      case "giveUp":
        return "_give_up()";
      case "setShared":
        return `_cells[${subject.variable!.shared}].write(${given}, get_instance_id())`;
      case "othersHolding":
        return `_others_holding(${quoted(subject.name!)}, ${given}, ${at})`;
      case "hold":
      case "release":
        return `_squad.${name}(get_instance_id(), ${quoted(subject.name!)}, ${given})`;
      case "offer":
        return `_offer(${subject.host!.index}, [${given}], ${at})`;
      case "makeDelayedCalls":
        return `_make_delayed_calls(${subject.node!.index})`;
      case "cleanUp":
        return `_clean_up(${subject.node!.index})`;
      default:
        throw new Error(`GDScript has no "${name}" that gives a value.`);
    }
  }
}
