// The IR's procedures as C# methods.
import { VECTOR } from "../../graph/value-types.ts";
import type { Block, Local, Procedure, Statement, Storage, Value } from "../../ir/ir.ts";
import { isStable } from "../../ir/values.ts";
import { eachStatement, eachValue, ends } from "../../ir/walk.ts";
import type { ObjectField } from "../../language/code.ts";
import { DT } from "../../lowering/lowering.ts";
import { Expressions } from "./expressions.ts";
import { asInterface, ask, inPlaceType, pollTask } from "./game.ts";
import { comparedInLoops, type InPlace, listsInPlace, readFrom } from "./in-place.ts";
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
  private readonly inPlace: ReadonlyMap<Storage, InPlace>;
  private readonly compared: ReadonlySet<Storage>;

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
    this.inPlace = listsInPlace(procedure, this.holders);
    this.compared = comparedInLoops(procedure.body);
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
      case "let":
        return [...this.definition(each), ...this.declareInPlace(each.local, each.value), ...this.testId(each.local)];
      case "set": {
        const own = values.inPlace.get(each.to);
        return [this.assignment(each), ...(own ? [`${own} = ${this.inPlaceOf(each.value)};`] : [])];
      }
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

  private inPlaceOf(value: Value | undefined): string {
    return this.values.inPlace.get(readFrom(value)) ?? "default";
  }

  private declareInPlace(list: Local, value?: Value): Lines {
    const type = this.inPlace.get(list)?.type;
    if (type === undefined) return [];
    const name = this.names.take(`${list.name} in place`, "camelCase");
    this.values.inPlace.set(list, name);
    return [`${inPlaceType(this.layout, type)} ${name} = ${this.inPlaceOf(value)};`];
  }

  private testId(local: Local): Lines {
    if (!this.compared.has(local)) return [];
    const name = this.names.take(`${local.name} is id`, "camelCase");
    this.values.idTests.set(local, name);
    return [`bool ${name} = Statewood.Internal.Ops.IsId(${this.values.storage(local)});`];
  }

  /** A cast to an interface costs more than the rest of reading a field, so an object that is read is cast once, or not at all. */
  private definition({ local, value }: Of<"let">): Lines {
    const { values, layout } = this;
    const [text, head, type] = [values.as(value, local.type), this.declare(local), this.holders.get(local)];
    if (type === undefined) return [`${head} = ${text};`];
    const { owner, types } = layout.surface;
    const [typed, own] = [types.get(type)!.identifier, values.storage(local)];
    const name = this.names.take(`${local.name} as ${type}`, "camelCase");
    this.casts.set(local, name);
    if (local.type.kind === "list")
      return [`${head} = ${text};`, `${typed}?[]? ${name} = AsksDirectly ? ${own}.Slots as ${typed}[] : null;`];
    const either = (direct: Lines, cast: string): Lines => [
      `${head};`,
      `${typed}? ${name};`,
      ...direct,
      ...braced("else", [`${own} = ${text};`, `${name} = ${cast};`]),
    ];
    if (value.op === "library" && value.name === "owner" && owner?.kind === "ref" && owner.name === type)
      return either([`if (ReadsInPlace) ${own} = ${name} = owner;`], "AsksDirectly ? owner : null");
    const [from, at] = value.op === "apply" && value.name === "item" ? value.args : [];
    const list = listOf(value);
    const array = list && this.holders.get(list) === type && this.casts.get(list);
    const cast = `${array ? `${array} != null ? ${array}[${values.print(at!)}] : ` : ""}${asInterface(layout, type, own)}`;
    const game = values.inPlace.get(readFrom(from));
    if (!game) return [`${head} = ${text};`, `${typed}? ${name} = ${cast};`];
    // The list is the game's code, and one of the fields' properties may have shortened it.
    const read = [
      `try { ${name} = ${game}.Items[${values.print(at!)}]; }`,
      ...this.handler(this.inPlace.get(readFrom(from)!)!.asked),
      `${own} = ${name};`,
    ];
    return either(braced(`if (${game}.Items != null)`, read), cast);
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
  private attempted({ name, subject, args, use, into: [answer] }: Of<"attempt">, place: string): [Lines, string] {
    const { values, layout } = this;
    const { host, node } = subject;
    switch (name) {
      case "ask":
      case "readField": {
        const given = name === "ask" ? values.allAs(args, host!.params) : this.holder(args[0]!, host as ObjectField);
        const type = answer && this.inPlace.get(answer)?.type;
        const own =
          type === undefined ? undefined : { name: values.inPlace.get(answer)!, type: inPlaceType(layout, type) };
        return [[], ask(layout, host!, place, given, use, own)];
      }
      case "pollTask":
        return [[`place = ${place};`], pollTask(layout, node!, host!)];
      case "log":
        return [[`place = ${place};`], `WriteLog(${args.map((each) => values.boxed(each)).join(", ")})`];
      case "join":
        return [[], `string.Concat(${args.map((each) => values.print(each)).join(", ")})`];
    }
  }

  private handler({ place, no }: Of<"attempt">, after?: string): Lines {
    const thrown = this.names.take("error", "camelCase");
    const report = `ReportThrown(${this.values.print(place)}, ${thrown});`;
    const lines = [report, ...this.block(no), ...(after ? [`goto ${after};`] : [])];
    const head = `catch (Exception ${thrown})`;
    return lines.length <= 2 ? [`${head} { ${lines.join(" ")} }`] : braced(head, lines);
  }

  private attempt(attempt: Of<"attempt">): Lines {
    const { into, yes, no } = attempt;
    const place = this.values.print(attempt.place);
    const inPlace = into.flatMap((each) => this.declareInPlace(each));
    const [before, call] = this.attempted(attempt, place);
    const answer = into.length > 1 ? { ...into[0]!, name: attempt.subject.host!.name, type: VECTOR } : into[0];
    const declared = answer ? [`${this.declare(answer)}${ends(no) ? "" : " = default!"};`] : [];
    const name = answer && this.values.locals.get(answer);
    if (into.length > 1)
      for (const [axis, part] of into.entries()) this.values.locals.set(part, `${name}.${"XYZ"[axis]}`);
    const after = yes.length > 0 && !ends(no) ? this.names.take("after error", "camelCase") : undefined;
    return [
      ...declared,
      ...inPlace,
      `try { ${[...before, `${name ? `${name} = ` : ""}${call};`].join(" ")} }`,
      ...this.handler(attempt, after),
      ...this.block(yes),
      ...(after ? [`${after}: ;`] : []),
    ];
  }
}

export function printProcedure(layout: Layout, procedure: Procedure, access: string): Lines {
  return new Method(layout, procedure).print(access);
}
