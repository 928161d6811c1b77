// The IR's procedures as C# methods.
import { VECTOR } from "../../graph/value-types.ts";
import type { Block, Local, Procedure, Statement, Storage, Value } from "../../ir/ir.ts";
import { isStable } from "../../ir/values.ts";
import { eachStatement, eachValue, ends, operandsOf } from "../../ir/walk.ts";
import type { ObjectField } from "../../language/code.ts";
import { DT } from "../../lowering/lowering.ts";
import { Expressions } from "./expressions.ts";
import { asInterface, ask, pollTask } from "./game.ts";
import type { Layout } from "./layout.ts";
import { braced, type Lines, Names, typeName } from "./syntax.ts";

type Of<Op extends Statement["op"]> = Extract<Statement, { op: Op }>;

/** Whether anything but the tick's own procedure may ask how long the tick is. */
function keepsSeconds({ plan, module }: Layout): boolean {
  let isRead = plan.hosts.length > 0;
  for (const { body } of module.procedures.filter((each) => each !== module.entries.tick))
    eachValue(body, (value) => {
      isRead ||= value.op === "read" && value.from === DT;
    });
  return isRead;
}

/** The local that holds the list, if the value is an item of one. */
function listOf(value: Value): Storage | undefined {
  const list = value.op === "apply" && value.name === "item" ? value.args[0]! : undefined;
  return list?.op === "read" && list.type.kind === "list" && isStable(list) ? list.from : undefined;
}

class Method {
  private readonly layout: Layout;
  private readonly procedure: Procedure;
  private readonly values: Expressions;
  /** C# lets no block hide a name of another around it, so each is used once. */
  private readonly names: Names;
  /** The locals whose fields, or whose items' fields, are read, with their declared types, and the locals that have them as those types. */
  private readonly holders = new Map<Storage, string>();
  private readonly casts = new Map<Storage, string>();

  constructor(layout: Layout, procedure: Procedure) {
    this.layout = layout;
    this.procedure = procedure;
    this.values = new Expressions(layout);
    this.names = new Names([], layout.names);
    eachStatement(procedure.body, (each) => {
      const [object] = each.op === "attempt" && each.name === "readField" ? each.args : [];
      if (object?.op === "read" && isStable(object))
        this.holders.set(object.from, ((each as Of<"attempt">).subject.host as ObjectField).typeName);
    });
    eachStatement(procedure.body, (each) => {
      const [type, list] = each.op === "let" ? [this.holders.get(each.local), listOf(each.value)] : [];
      if (type !== undefined && list) this.holders.set(list, type);
    });
  }

  print(access: string): Lines {
    const { parameters, returns, body, isCold } = this.procedure;
    const isTick = this.procedure === this.layout.module.entries.tick;
    const declared = isTick ? "double dt" : parameters.map((parameter) => this.declare(parameter)).join(", ");
    const head = `${access} ${returns ? typeName(returns) : "void"} ${this.layout.nameOf(this.procedure)}(${declared})`;
    const lines = [
      ...(isTick && keepsSeconds(this.layout) ? ["this.dt = dt;"] : []),
      ...this.block(body),
      ...(returns && !ends(body) ? ["return default!;"] : []),
    ];
    return [...(isCold ? ["[MethodImpl(MethodImplOptions.NoInlining)]"] : []), ...braced(head, lines)];
  }

  private declare(local: Local): string {
    const name = this.names.take(local.name, "camelCase");
    this.values.locals.set(local, name);
    return `${typeName(local.type)} ${name}`;
  }

  private block(block: Block): Lines {
    return block.flatMap((statement) => this.statement(statement));
  }

  private statement(each: Statement): Lines {
    const { values } = this;
    switch (each.op) {
      case "let": {
        const value = values.as(each.value, each.local.type);
        return [`${this.declare(each.local)} = ${value};`, ...this.castOnce(each)];
      }
      case "set":
        return [this.assignment(each)];
      case "setElement":
        return [`${this.layout.nameOf(each.buffer)}[${values.print(each.index)}] = ${values.print(each.value)};`];
      case "do": {
        const text = values.print(each.value);
        return text ? [`${each.value.op === "call" || each.value.op === "library" ? "" : "_ = "}${text};`] : [];
      }
      case "if":
        return this.branches(each, "if");
      case "switch": {
        const arm = (labels: string, body: Block): Lines =>
          braced(labels, [...this.block(body), ...(ends(body) ? [] : ["break;"])]);
        return braced(`switch (${values.print(each.value)})`, [
          ...each.cases.flatMap(({ values: numbers, body }) =>
            arm(numbers.map((number) => `case ${number}:`).join(" "), body),
          ),
          ...(each.otherwise.length > 0 ? arm("default:", each.otherwise) : []),
        ]);
      }
      case "while":
        return braced(`while (${values.print(each.test)})`, this.block(each.body));
      case "return":
        return [each.value ? `return ${values.as(each.value, this.procedure.returns!)};` : "return;"];
      case "attempt":
        return this.attempt(each);
    }
  }

  /** A cast to an interface costs more than the rest of reading a field, so an object that is read is cast once. */
  private castOnce({ local, value }: Of<"let">): Lines {
    const type = this.holders.get(local);
    if (type === undefined) return [];
    const { values, layout } = this;
    const { owner, types } = layout.surface;
    const [typed, own] = [types.get(type)!.identifier, values.storage(local)];
    const name = this.names.take(`${local.name} as ${type}`, "camelCase");
    this.casts.set(local, name);
    if (local.type.kind === "list") return [`${typed}?[]? ${name} = AsksDirectly ? ${own}.Slots as ${typed}[] : null;`];
    if (value.op === "library" && value.name === "owner" && owner?.kind === "ref" && owner.name === type)
      return [`${typed}? ${name} = AsksDirectly ? owner : null;`];
    const list = listOf(value);
    const array = list && this.holders.get(list) === type && this.casts.get(list);
    const fromArray = array ? `${array} != null ? ${array}[${values.print(operandsOf(value)[1]!)}] : ` : "";
    return [`${typed}? ${name} = ${fromArray}${asInterface(layout, type, own)};`];
  }

  private holder(object: Value, { typeName: type }: ObjectField): string {
    const text = this.values.print(object);
    const local = object.op === "read" && this.holders.get(object.from) === type ? object.from : undefined;
    return `${text}, ${(local && this.casts.get(local)) ?? asInterface(this.layout, type, `(${text})`)}`;
  }

  private assignment({ to, value }: Of<"set">): string {
    const [target, text] = [this.values.storage(to), this.values.as(value, to.type)];
    // An event that has armed a transition outlasts its delivery, so the library must not use it again.
    if (to.storage === "field" && to.type.kind === "event" && value.op !== "constant")
      return `${target} = Statewood.Internal.Message.Keep(${text});`;
    const first = value.op === "apply" && /^[-+*/|&]$/.test(value.name) ? value.args[0]! : undefined;
    if (value.op !== "apply" || first?.op !== "read" || first.from !== to) return `${target} = ${text};`;
    return `${target} ${value.name}= ${this.values.print(value.args[1]!)};`;
  }

  private branches({ test, yes, no }: Of<"if">, keyword: string): Lines {
    const head = `${keyword} (${this.values.print(test)})`;
    const lines = this.block(yes);
    const isShort =
      lines.length === 1 && yes[0]!.op !== "let" && yes[0]!.op !== "if" && !lines[0]!.includes("; ") && no.length === 0;
    if (isShort) return [`${head} ${lines[0]}`];
    const [only] = no;
    if (only?.op === "if" && no.length === 1) return [...braced(head, lines), ...this.branches(only, "else if")];
    return [...braced(head, lines), ...(only ? braced("else", this.block(no)) : [])];
  }

  /** The statements that come first, and the expression that may throw. */
  private attempted({ name, subject, args, use }: Of<"attempt">, place: string): [Lines, string] {
    const { values, layout } = this;
    const { host, node } = subject;
    switch (name) {
      case "ask":
      case "readField": {
        const given = name === "ask" ? values.allAs(args, host!.params) : this.holder(args[0]!, host as ObjectField);
        return [[], ask(layout, host!, place, given, use)];
      }
      case "pollTask":
        return [[`place = ${place};`], pollTask(layout, node!, host!)];
      case "log":
        return [[`place = ${place};`], `WriteLog(${args.map((each) => values.boxed(each)).join(", ")})`];
      case "join":
        return [[], `string.Concat(${args.map((each) => values.print(each)).join(", ")})`];
    }
  }

  private attempt(attempt: Of<"attempt">): Lines {
    const { into, yes, no } = attempt;
    const place = this.values.print(attempt.place);
    const [before, call] = this.attempted(attempt, place);
    const answer = into.length > 1 ? { ...into[0]!, name: attempt.subject.host!.name, type: VECTOR } : into[0];
    const declared = answer ? [`${this.declare(answer)}${ends(no) ? "" : " = default!"};`] : [];
    const name = answer && this.values.locals.get(answer);
    if (into.length > 1)
      for (const [axis, part] of into.entries()) this.values.locals.set(part, `${name}.${"XYZ"[axis]}`);
    const after = yes.length > 0 && !ends(no) ? this.names.take("after error", "camelCase") : undefined;
    const thrown = this.names.take("error", "camelCase");
    const handler = [`ReportThrown(${place}, ${thrown});`, ...this.block(no), ...(after ? [`goto ${after};`] : [])];
    const head = `catch (Exception ${thrown})`;
    return [
      ...declared,
      `try { ${[...before, `${name ? `${name} = ` : ""}${call};`].join(" ")} }`,
      ...(handler.length <= 2 ? [`${head} { ${handler.join(" ")} }`] : braced(head, handler)),
      ...this.block(yes),
      ...(after ? [`${after}: ;`] : []),
    ];
  }
}

export function printProcedure(layout: Layout, procedure: Procedure, access: string): Lines {
  return new Method(layout, procedure).print(access);
}
