// The IR's values as C# expressions.

import type { Type } from "../../graph/value-types.ts";
import type { IrType, Local, Storage, Value } from "../../ir/ir.ts";
import { plainType } from "../../ir/ir.ts";
import type { LibraryCall, Operation } from "../../ir/operations.ts";
import type { Variable } from "../../language/code.ts";
import { constant } from "./constants.ts";
import { cancelTask, endTask, startTask } from "./game.ts";
import { readFrom } from "./in-place.ts";
import type { Layout } from "./layout.ts";
import { isNumeric, itemType, textLiteral, typeName, unboxed, unpacked } from "./syntax.ts";

type Applied = Extract<Value, { op: "apply" }>;
type Called = Extract<Value, { op: "library" }>;

/** How tightly each binds. A `&` or a `|` is always put in brackets, for the reader's sake. */
const RANKS: Partial<Record<Operation, number>> = {
  choose: 1,
  "||": 2,
  "&&": 3,
  "|": 0,
  "&": 0,
  ">>": 0,
  "==": 5,
  "!=": 5,
  isNone: 5,
  "<": 6,
  "<=": 6,
  ">": 6,
  ">=": 6,
  "+": 7,
  "-": 7,
  "*": 8,
  "/": 8,
};
const UNARY = 9;

const FUNCTIONS = {
  "%": "Statewood.Internal.Ops.Remainder",
  abs: "Math.Abs",
  min: "Statewood.Internal.Ops.Min",
  max: "Statewood.Internal.Ops.Max",
  floor: "Math.Floor",
  ceil: "Math.Ceiling",
  round: "Statewood.Internal.Ops.Round",
  sqrt: "Math.Sqrt",
  sign: "Statewood.Internal.Ops.Sign",
  isNaN: "double.IsNaN",
  vector: "new Statewood.Vector",
  eventName: "Statewood.Internal.Message.NameOf",
  isActive: "IsNodeActive",
  isKept: "IsStateKept",
} satisfies Partial<Record<Operation, string>>;

const INEXACT = {
  pow: "Statewood.Internal.Ops.Pow",
  sin: "Math.Sin",
  cos: "Math.Cos",
  atan2: "Math.Atan2",
  exp: "Math.Exp",
  angle: "Statewood.Internal.Ops.Angle",
} satisfies Partial<Record<LibraryCall, string>>;

const METHODS = {
  random: "DrawRandom",
  takeWaiting: "TakeWaiting",
  nextWaiting: "NextWaiting",
  keepWaiting: "KeepWaiting",
  nextRaised: "NextRaised",
  beginSettle: "BeginSettle",
  watchLoop: "WatchLoop",
  noteLooping: "NoteLooping",
  giveUp: "GiveUpSettle",
  endSettle: "EndSettle",
  changing: "NoteChanging",
  changed: "NoteChanged",
  ended: "NoteEnded",
} satisfies Partial<Record<LibraryCall, string>>;

const isNull = (value: Value): boolean => value.op === "constant" && value.value === null && value.type.kind !== "key";

export function readShared({ type, shared }: Variable): string {
  const cell = `SharedCell(${shared})`;
  if (type.kind === "boolean") return `(${cell}.Number != 0)`;
  if (isNumeric(type)) return `${cell}.${type.kind === "vector" ? "Vector" : "Number"}`;
  return unboxed(type, `${cell}.Reference`);
}

export function writeShared({ type, shared }: Variable, value: string, writer: string): string {
  return `SharedCell(${shared}).${isNumeric(type) ? "Set" : "SetReference"}(${value}, ${writer})`;
}

export function withField(type: Type, index: number, value: string): string {
  return `.${isNumeric(type) ? "With" : "WithReference"}(${index}, ${value})`;
}

/** For one procedure. */
export class Expressions {
  readonly locals = new Map<Local, string>();
  /** For a list, the local that has the game's own and its count. While that has one, the list is empty. */
  readonly inPlace = new Map<Storage | undefined, string>();
  /** For a ref, the local that says whether it is an id. */
  readonly idTests = new Map<Storage | undefined, string>();
  private readonly layout: Layout;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  storage(storage: Storage): string {
    return storage.storage === "local" ? this.locals.get(storage)! : this.layout.nameOf(storage);
  }

  print(value: Value): string {
    switch (value.op) {
      case "constant":
        return constant(this.layout, value.type, value.value);
      case "read":
        return this.storage(value.from);
      case "element":
        return `${this.layout.nameOf(value.buffer)}[${this.print(value.index)}]`;
      case "apply":
        return this.apply(value);
      case "library":
        return this.library(value);
      case "call": {
        const { procedure, args } = value;
        return `${this.layout.nameOf(procedure)}(${this.allAs(args, procedure.parameters)})`;
      }
    }
  }

  /** An empty list that has no type may stand for any list or map. */
  as(value: Value, wanted: IrType): string {
    const { kind } = plainType(wanted);
    if ((kind !== "list" && kind !== "map") || typeName(value.type) === typeName(wanted)) return this.print(value);
    return value.op === "constant" ? constant(this.layout, wanted, value.value) : unboxed(wanted, this.print(value));
  }

  allAs(values: readonly Value[], wanted: readonly { type: IrType }[]): string {
    return values.map((value, at) => this.as(value, wanted[at]!.type)).join(", ");
  }

  /** For a list of objects, in which a lone `null` would be taken for the list. */
  boxed(value: Value, wanted: IrType = value.type): string {
    return isNull(value) ? "(object?)null" : this.as(value, wanted);
  }

  private all(values: readonly Value[]): string {
    return values.map((value) => this.print(value)).join(", ");
  }

  /** In brackets, unless it binds at least as tightly as that. */
  private operand(value: Value, least: number): string {
    const text = this.print(value);
    const rank = (value.op === "apply" ? RANKS[value.name] : undefined) ?? (/^[-(!]/.test(text) ? UNARY : UNARY + 1);
    return rank < least ? `(${text})` : text;
  }

  private receiver(value: Value): string {
    return this.operand(value, UNARY + 1);
  }

  private binary({ name, args: [a, b] }: Applied): string {
    const rank = RANKS[name] || UNARY;
    const { kind } = a!.type;
    if (kind === "string" && rank === RANKS["<"]) return `string.CompareOrdinal(${this.all([a!, b!])}) ${name} 0`;
    if (kind === "ref" && !isNull(a!) && !isNull(b!)) {
      const isId = this.idTests.get(readFrom(b));
      return `${name === "!=" ? "!" : ""}Statewood.Internal.Ops.Same(${this.all([a!, b!])}${isId ? `, ${isId}` : ""})`;
    }
    return `${this.operand(a!, rank === RANKS["=="] ? rank + 2 : rank)} ${name} ${this.operand(b!, rank === RANKS["=="] ? rank + 2 : rank + 1)}`;
  }

  /** The argument of one of a list's or a map's methods. */
  private part(collection: IrType, value: Value): string {
    const type = plainType(collection);
    return type.kind === "list" ? this.as(value, type.element) : this.print(value);
  }

  private apply(value: Applied): string {
    const { name, type, args, subject = {} } = value;
    const [a, b, c] = args as [Value, Value, Value];
    const { layout } = this;
    switch (name) {
      case "+":
      case "-":
      case "*":
      case "/":
      case "&":
      case "|":
      case ">>":
      case "<":
      case "<=":
      case ">":
      case ">=":
      case "==":
      case "!=":
      case "&&":
      case "||":
        return this.binary(value);
      case "!":
        return `!${this.operand(a, UNARY)}`;
      case "choose":
        return `${this.operand(a, RANKS["||"]!)} ? ${this.boxed(b, type)} : ${this.as(c, type)}`;
      case "toNumber":
        return `(double)${this.receiver(a)}`;
      case "unsigned":
        return `(double)unchecked((uint)${this.receiver(a)})`;
      case "toInt":
        return `(int)${this.receiver(a)}`;
      case "axis":
        return `${this.receiver(a)}.${"XYZ"[(b as { value: number }).value]}`;
      case "equal":
      case "same":
        return `Statewood.Internal.Ops.Equal(${this.all(args)}, ${name === "same"})`;
      case "isNone":
        if (a.type.kind === "key") return `${this.receiver(a)}.IsNone`;
        return `${this.receiver(a)} ${a.type.kind === "task" ? "== 0" : "is null"}`;
      case "list": {
        const { element } = type as Extract<Type, { kind: "list" }>;
        return `new ${typeName(type)}(${args.map((item) => this.boxed(item, element)).join(", ")})`;
      }
      case "size": {
        const own = this.inPlace.get(readFrom(a));
        return own ? `(${own}.Count + ${this.receiver(a)}.Count)` : `${this.receiver(a)}.Count`;
      }
      case "item": {
        const item = `${this.receiver(a)}.At(${this.print(b)})`;
        return itemType((plainType(a.type) as Extract<Type, { kind: "list" }>).element) === typeName(type)
          ? item
          : unboxed(type, item);
      }
      case "contains":
        return `${this.receiver(a)}.Has(${this.part(a.type, b)})`;
      case "lookup":
        return `${this.receiver(a)}.Lookup(${this.print(b)})`;
      case "keys":
        return `${this.receiver(a)}.Keys<${itemType((type as Extract<Type, { kind: "list" }>).element)}>()`;
      case "reverse":
        return `${this.receiver(a)}.Reversed()`;
      case "bestFirst":
        return `${this.receiver(a)}.BestFirst(${this.print(b)})`;
      case "eventCode":
        return `${this.receiver(a)}!.Code`;
      case "isBuffered":
        return `${this.receiver(a)}!.IsBuffered`;
      case "eventField": {
        const field = `(${this.print(a)}, ${layout.payloadIndex(subject.name!)})`;
        return unpacked(
          type,
          `Statewood.Internal.Message.PartsOf${field}`,
          `Statewood.Internal.Message.ReferenceOf${field}`,
        );
      }
      case "hasGivenUp":
        return "HasGivenUp";
      case "isWatchingLoop":
        return "IsWatchingLoop";
      case "isLogged":
        return "IsLogged";
      case "shared":
        return readShared(subject.variable!);
      case "toKey":
        return type.kind === "key" && type.of
          ? `Statewood.Internal.Key.Of(${this.boxed(a)})`
          : "Statewood.Internal.Key.Whole";
      case "fromKey":
        if (a.type.kind === "key" && !a.type.of) return "true";
        return unpacked(type, `${this.receiver(a)}.Parts`, `${this.receiver(a)}.Reference`);
      case "isSupplied":
        return `IsSupplied(${subject.host!.index})`;
      case "taskTime":
        return `SecondsSince(${layout.task(subject.node!.index).startedAt})`;
      case "isBound":
        return "false";
      default:
        return `${FUNCTIONS[name]}(${this.all(args)})`;
    }
  }

  private message({ args: [name, ...values], subject }: Called): string {
    const { layout } = this;
    const index = name!.op === "constant" ? layout.eventIndexes.get(name!.value as string) : undefined;
    const fields = subject!.names!.map((field, at) => {
      const type = layout.plan.fields.get(field)!;
      return withField(type, layout.payloadIndex(field), this.as(values[at]!, type));
    });
    return `NewMessage(${index ?? this.print(name!)})${fields.join("")}`;
  }

  private library(value: Called): string {
    const { name, type, args, subject = {} } = value;
    const [a, b, c] = args as [Value, Value, Value];
    const place = value.place && this.print(value.place);
    const { layout } = this;
    const claim = (): string => `(${textLiteral(subject.name!)}, ${this.print(a)})`;
    const changed = (): string => (typeName(a.type) === typeName(type) ? this.receiver(a) : this.as(a, type));
    switch (name) {
      case "pow":
      case "sin":
      case "cos":
      case "atan2":
      case "exp":
      case "angle":
        return `NoteMath("${name}", ${this.all(args)}, ${INEXACT[name]}(${this.all(args)}))`;
      case "owner":
        return `AskOwner(${place})`;
      case "fault":
        return `ReportLimit(${place}, "${subject.name}")`;
      case "share":
        return `${changed()}.Share()`;
      case "append":
        return `${changed()}.Append(${this.part(type, b)})`;
      case "remove":
        return `${changed()}.Remove(${this.part(type, b)})`;
      case "put":
        return `${changed()}.Put(${this.all([b, c])})`;
      case "raise":
        return `RaiseMessage(${this.message(value)})`;
      case "tell":
        return `TellSquad(${place}, ${this.message(value)})`;
      case "setShared":
        return writeShared(subject.variable!, this.as(a, subject.variable!.type), "this");
      case "sawShared":
        return `SharedCell(${subject.variable!.shared}).Saw(${this.print(a)})`;
      case "othersHolding":
        return `OthersHolding${claim()}`;
      case "hold":
        return `HoldClaim${claim()}`;
      case "release":
        return `ReleaseClaim${claim()}`;
      case "startTask":
        return startTask(layout, subject.node!);
      case "endTask":
        return endTask(layout, subject.node!);
      case "cancelTask":
        return cancelTask(layout, subject.node!, place!);
      case "offer": {
        const { index, params } = subject.host!;
        return `OfferCall(${[index, ...args.map((each, at) => this.boxed(each, params[at]!.type))].join(", ")})`;
      }
      case "makeDelayedCalls":
        return `SendDelayed(${subject.node!.index})`;
      case "cleanUp":
        return `DropDelayed(${subject.node!.index})`;
      // A borrowed list is taken back when the call ends.
      case "forget":
        return "";
      case "boundGuard":
      case "boundHook":
      case "boundUpdate":
      case "startBound":
        throw new Error("C# has no bound code.");
      default:
        return `${METHODS[name]}(${this.all(args)})`;
    }
  }
}
