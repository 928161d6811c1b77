// Values as JavaScript expressions. An agent's numbers are `n[b + k]`, its words `w[c + k]` and its other values `v[d + k]`.
import { holdsRefs, printType, type Type } from "../../graph/value-types.ts";
import type { Buffer, Field, IrType, Storage, Subject, Value } from "../../ir/ir.ts";
import { plainType } from "../../ir/ir.ts";
import type { LibraryCall, Operation } from "../../ir/operations.ts";
import { blank, toValue } from "../../ir/values.ts";
import type { HostFunction } from "../../language/code.ts";
import { Memory } from "../../lowering/memory.ts";
import { eventCodesOf } from "../../plan/event-codes.ts";
import type { Plan, PlanNode, PlanTree } from "../../plan/plan.ts";
import { boundCall } from "./bound.ts";
import { label, literal, Names } from "./names.ts";

type Of<Op extends Value["op"]> = Extract<Value, { op: Op }>;

const INFIX = new Set<string>(["+", "-", "*", "/", "&", "|", ">>", "<", "<=", ">", ">=", "==", "!=", "&&", "||"]);
/** With more names than this, an event's code is looked up, and not found by comparing. */
const MOST_COMPARED = 12;

const plain = (type: IrType): Type => plainType(type) as Type;

export class ValuePrinter {
  readonly names: Names = new Names();
  readonly plan: Plan;
  /** Only for where fields lie, which is the same in any. */
  private readonly memory = new Memory();
  /** Which of its arrays the procedure being printed has used. */
  banks: Set<Field["bank"]> = new Set();
  /** The entry has `dt` as a parameter. */
  hasDt = false;
  /** Which nodes are bound is not known yet. */
  isOpen = false;

  constructor(plan: Plan) {
    this.plan = plan;
  }

  node(node: PlanNode): string {
    return this.names.constant(node, `node ${node.id}`, () => `plan.nodes[${node.index}]`);
  }

  /** What the game supplied. */
  host(host: HostFunction): string {
    return this.names.constant(host, `host ${host.name}`, () => `hosts[${host.index}]`);
  }

  private type(type: IrType): string {
    const text = printType(plain(type));
    return this.names.constant(`type ${text}`, `type ${text}`, () => literal(plain(type)));
  }

  slot(bank: Field["bank"], slot: number): string {
    this.banks.add(bank);
    const start = bank === "number" ? "n[b" : bank === "word" ? "w[c" : "v[d";
    return slot === 0 ? `${start}]` : `${start} + ${slot}]`;
  }

  buffer(buffer: Buffer): string {
    const array = buffer.type.kind === "int" ? "Int32Array" : "Float64Array";
    return this.names.constant(buffer, `${buffer.name} buffer`, () => `new ${array}(${buffer.length})`);
  }

  storage(storage: Storage): string {
    const { names } = this;
    switch (storage.storage) {
      case "local":
        return names.local(storage);
      case "register":
        return storage.name === "dt" && this.hasDt ? "dt" : `exec.${storage.name}`;
      case "field": {
        const note = storage.name.startsWith("var ") ? ` /* ${label(storage.name.slice(4))} */` : "";
        return this.slot(storage.bank, storage.slot) + note;
      }
      case "scratch":
        // A number in a closure's variable would be made anew at each write.
        if (storage.type.kind === "number")
          return `${names.constant(storage, storage.name, () => "new Float64Array(1)")}[0]`;
        return names.declare(storage, storage.name, (name) => `var ${name} = ${this.bare(blank(storage.type))};`);
    }
  }

  /** Lists and vectors are frozen, so one will do for every use. */
  private constant({ type, value }: Of<"constant">): string {
    if (!Array.isArray(value)) return literal(value);
    const spell = (part: unknown): string =>
      Array.isArray(part) ? `Object.freeze([${part.map(spell).join(", ")}])` : literal(part);
    const text = spell(value);
    return this.names.constant(text, `${type.kind} constant`, () => text);
  }

  /** It can stand as an operand. */
  operand(value: Value): string {
    const text = this.bare(value);
    const needsBrackets =
      value.op === "apply"
        ? INFIX.has(value.name) ||
          /^(choose|isNone|isBuffered|isWatchingLoop|unsigned|toInt|isLogged|isSupplied)$/.test(value.name)
        : value.op === "read"
          ? isBooleanSlot(value.from)
          : text[0] === "-";
    return needsBrackets ? `(${text})` : text;
  }

  bare(value: Value): string {
    switch (value.op) {
      case "constant":
        return this.constant(value);
      case "read":
        if (isVectorSlots(value.from)) return `[${this.parts(value.from).join(", ")}]`;
        return isBooleanSlot(value.from) ? `${this.storage(value.from)} !== 0` : this.storage(value.from);
      case "element":
        return `${this.buffer(value.buffer)}[${this.bare(value.index)}]`;
      case "call":
        return `${this.names.of(value.procedure, value.procedure.name)}(${["page", "row", ...this.all(value.args)].join(", ")})`;
      case "apply":
        return this.apply(value);
      case "library":
        return this.library(value);
    }
  }

  all(values: readonly Value[]): string[] {
    return values.map((value) => this.bare(value));
  }

  parts({ bank, slot }: Field): string[] {
    return [0, 1, 2].map((axis) => this.slot(bank, slot + axis));
  }

  /** A vector among them is new. */
  taskArguments(node: PlanTree): string[] {
    return this.all(this.memory.task(node).args.map((field) => toValue(field)));
  }

  /** An item as a list holds it. */
  private item(value: Value): string {
    return value.type.kind === "vector" && value.op !== "constant"
      ? `Object.freeze(${this.bare(value)})`
      : this.bare(value);
  }

  private items(list: Value): string {
    return list.type.kind === "draft" ? this.names.support("itemsIn", this.bare(list)) : this.operand(list);
  }

  private eventCode(event: string): string {
    const { names } = this;
    const find = names.declare("event codes", "code of event", (name) => {
      const codes = eventCodesOf(this.plan);
      const table = names.constant("event table", "event codes", () => `new Map(${literal(Array.from(codes))})`);
      const lookUp = names.support("eventCode", table, "event.name");
      if (codes.size > MOST_COMPARED) return `const ${name} = (event) => ${lookUp};`;
      const tests = Array.from(codes, ([each, code]) => `event.name === ${literal(each)} ? ${code} : `);
      return `const ${name} = (event) => ${tests.join("")}event.isDotted ? ${lookUp} : 0;`;
    });
    return `${find}(${event})`;
  }

  private apply({ name, args, type, subject = {} }: Of<"apply">): string {
    const { names } = this;
    const [a, b, c] = args as [Value, Value, Value];
    if (INFIX.has(name))
      return `${this.operand(a)} ${name}${name === "==" || name === "!=" ? "=" : ""} ${this.operand(b)}`;
    const collection = (work: string): string => names.support(work, this.type(a.type), ...this.all(args));
    switch (
      name as Exclude<
        Operation,
        "+" | "-" | "*" | "/" | "&" | "|" | ">>" | "<" | "<=" | ">" | ">=" | "==" | "!=" | "&&" | "||"
      >
    ) {
      case "%":
        return names.support("remainder", ...this.all(args));
      case "!":
        return `!${this.operand(a)}`;
      case "choose":
        return `${this.operand(a)} ? ${this.operand(b)} : ${this.operand(c)}`;
      case "abs":
      case "min":
      case "max":
      case "floor":
      case "ceil":
      case "round":
      case "sqrt":
      case "sign":
        return `Math.${name}(${this.all(args).join(", ")})`;
      case "isNaN":
        return `Number.isNaN(${this.bare(a)})`;
      case "toNumber":
      case "toKey":
      case "fromKey":
        return this.operand(a);
      case "unsigned":
        return `${this.operand(a)} >>> 0`;
      case "toInt":
        return `${this.operand(a)} | 0`;
      case "vector":
        return `[${this.all(args).join(", ")}]`;
      case "axis":
        return `${this.operand(a)}[${this.bare(b)}]`;
      case "equal":
      case "same":
      case "contains":
      case "lookup":
      case "keys":
      case "reverse":
        return collection(name);
      case "isNone":
        return `${this.operand(a)} ${a.type.kind === "key" ? "== null" : "=== undefined"}`;
      case "list":
        return `Object.freeze([${args.map((each) => this.item(each)).join(", ")}])`;
      case "size":
        return a.type.kind === "draft" ? names.support("sizeOf", this.bare(a)) : `${this.operand(a)}.length`;
      case "item":
        // A list that is borrowed from the game may have gaps.
        return type.kind === "ref"
          ? `(${this.items(a)}[${this.bare(b)}] ?? null)`
          : `${this.items(a)}[${this.bare(b)}]`;
      case "bestFirst":
        return names.support("ranked", this.items(a), this.items(b));
      case "eventCode":
        return this.eventCode(this.bare(a));
      case "eventName":
        return `(${this.operand(a)}?.name ?? "")`;
      case "eventField":
        return `(${names.support("fieldOf", this.bare(a), literal(subject.name))} ?? ${this.bare(blank(type))})`;
      case "isBuffered":
        return `${this.operand(a)}.until !== undefined`;
      case "hasGivenUp":
        return "exec.hasGivenUp";
      case "isWatchingLoop":
        return "exec.looping !== undefined";
      case "shared":
        return `${names.support("cellsOf", "exec", "page")}[${subject.variable!.shared}].${type.kind === "draft" ? "stored" : "value"}`;
      case "isActive":
        return names.support(name, "exec", this.bare(a));
      case "isSupplied":
        return `exec.program.supplied[${subject.host!.index}] !== undefined`;
      case "isBound":
        return names.constant(
          `bound ${subject.node!.index}`,
          `is bound ${subject.node!.id}`,
          () => `exec.program.bound?.has(${this.node(subject.node!)}) === true`,
        );
      case "isLogged":
        return "exec.program.onLog !== undefined";
      case "taskTime":
        return `${this.slot("value", (subject.node as PlanTree).taskSlot)}.taskTime`;
      case "isKept":
        throw new TypeError("In JavaScript the interpreter resumes an agent.");
    }
  }

  /** What a call is about, as the arguments that come before its own. */
  private subject(
    name: LibraryCall,
    { node, host, variable, name: word, names: fields }: Subject,
    args: readonly Value[],
  ): string[] {
    const key = args[0]?.type.kind === "key" ? [args[0].type.of ? this.type(args[0].type.of) : "undefined"] : [];
    return [
      ...(node ? [this.node(node)] : []),
      ...(name === "offer" ? [`plan.hosts[${host!.index}]`] : []),
      ...(variable ? [String(variable.shared)] : []),
      ...(word === undefined ? [] : [literal(word)]),
      ...(fields ? [this.names.constant(`fields ${fields}`, `${name} fields`, () => literal(fields))] : []),
      ...key,
    ];
  }

  private library({ name, args, type, subject = {}, place }: Of<"library">): string {
    const { names } = this;
    switch (name) {
      case "random":
        this.banks.add("word");
        return names.support("randomAt", "w", "c");
      case "pow":
      case "sin":
      case "cos":
      case "atan2":
      case "exp":
      case "angle":
        return `math.${name}(${this.all(args).join(", ")})`;
      case "share":
        return names.support(name, ...this.all(args));
      case "forget":
        return holdsRefs(plain(args[0]!.type)) ? names.support(name, ...this.all(args)) : "";
      case "append":
      case "remove":
      case "put":
        return names.support(name, this.type(type), ...this.all(args));
      case "startTask":
      case "endTask": {
        const { handle, args: fields } = this.memory.task(subject.node as PlanTree);
        const held = [handle, ...fields].filter(({ bank }) => bank === "value").map((field) => this.storage(field));
        if (name === "endTask") return `${held.join(" = ")} = undefined`;
        const given = `[${this.taskArguments(subject.node as PlanTree).join(", ")}]`;
        return `${held[0]} = ${names.support(name, "exec", this.node(subject.node!), given, this.storage(this.memory.time))}`;
      }
      case "startBound":
      case "boundGuard":
      case "boundHook":
      case "boundUpdate": {
        const node = subject.node!;
        const hook = subject.name ?? (name === "startBound" ? "start" : "update");
        const call = boundCall(names, {
          node,
          ref: this.node(node),
          place: this.bare(place!),
          hook,
          isOpen: this.isOpen,
        });
        return `${[call, ...(name === "boundUpdate" ? ["exec.dt"] : this.all(args))].join(", ")})`;
      }
      default: {
        const exec = place ? names.support("at", "exec", this.bare(place)) : "exec.caughtUp()";
        return names.support(name, exec, ...this.subject(name, subject, args), ...this.all(args));
      }
    }
  }
}

/** A row keeps a boolean as a number. */
export function isBooleanSlot(storage: Storage): boolean {
  return storage.storage === "field" && storage.type.kind === "boolean";
}

/** A task's argument may be a whole vector, which a row keeps in parts. */
export function isVectorSlots(storage: Storage): storage is Field {
  return storage.storage === "field" && storage.type.kind === "vector";
}
