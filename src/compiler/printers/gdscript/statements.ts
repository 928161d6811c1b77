// Statements as lines of GDScript.
import { holdsRefs, isCollection, printType, type Type } from "../../graph/value-types.ts";
import type { Block, Local, Procedure, Statement, Storage, Value } from "../../ir/ir.ts";
import { not, toValue } from "../../ir/values.ts";
import { eachStatement, eachValue, ends, operandsOf } from "../../ir/walk.ts";
import { withQuickBranches } from "./branches.ts";
import { quoted } from "./literals.ts";
import { typeName } from "./script.ts";
import { fieldRead, type ListLoop, listLoop, needlessCopies, withoutFirstValues } from "./shapes.ts";
import { Expressions } from "./values.ts";

type Of<Op extends Statement["op"]> = Extract<Statement, { op: Op }>;
type Attempt = Of<"attempt">;

/** A `match` is several times slower than comparisons. Past this many cases, those halve the range first. */
const MOST_COMPARED = 5;
const AXES = ["x", "y", "z"];

export const indented = (lines: readonly string[]): string[] =>
  (lines.length > 0 ? lines : ["pass"]).map((line) => `\t${line}`);

/** A line's indentation with any `var`, and the local that it declares or assigns. */
const WRITTEN = /^(\t*(?:var )?)([^\s:.[(]+)(?=: | = )/;
const TEXT = /"(?:[^"\\]|\\.)*"/g;
const BETWEEN_WORDS = /[\s!-/:-@[\]{}]+/;

/** Godot warns of a local that nothing reads, unless its name begins with `_`. Each has a name of its own. */
function withUnreadMarked(parameters: readonly string[], lines: readonly string[]): [string, string[]] {
  const read = new Set(lines.flatMap((line) => line.replace(WRITTEN, "").replace(TEXT, "").split(BETWEEN_WORDS)));
  const declared = [...parameters, ...lines.filter((line) => /^\t*var /.test(line))];
  const unread = new Set(declared.map((line) => WRITTEN.exec(line)![2]!).filter((name) => !read.has(name)));
  const marked = (line: string): string =>
    line.replace(WRITTEN, (whole, before, name) => (unread.has(name) ? `${before}_${name}` : whole));
  return [parameters.map(marked).join(", "), lines.map(marked)];
}

export class Statements extends Expressions {
  /** How often each is read, and how often as the whole test of an `if`. */
  private read = new Map<Storage, number>();
  private tested = new Map<Storage, number>();
  /** Those whose fields are read, and the names under which they are kept as objects. */
  private holders = new Map<Storage, number>();
  private objects = new Map<Storage, string>();
  /** Inside a loop: the declarations that go above it, so as not to be made in each turn. */
  private aboveLoop: string[] | undefined;
  private copies = new Set<Statement>();
  /** The reads of fields that have been made ahead of their attempts, and the names of their answers. */
  private readonly readAhead = new Map<Attempt, string>();
  /** Game code cannot change these. */
  private readonly taskArguments = new Set<Storage>();
  private beforeReturn: readonly string[] = [];

  /** `beforeReturn` runs wherever it ends. Gives its parameters, and its lines. */
  procedure(procedure: Procedure, beforeReturn: readonly string[] = []): [string, string[]] {
    const { parameters, returns } = procedure;
    const body = withQuickBranches(procedure.body);
    this.script.beginProcedure();
    this.beforeReturn = beforeReturn;
    [this.read, this.tested] = [new Map(), new Map()];
    const count = (counts: Map<Storage, number>, value: Value): unknown =>
      value.op === "read" && counts.set(value.from, (counts.get(value.from) ?? 0) + 1);
    eachValue(body, (value) => count(this.read, value));
    eachStatement(body, (each) => each.op === "if" && count(this.tested, each.test));
    [this.holders, this.objects] = [new Map(), new Map()];
    eachStatement(
      body,
      (each) => each.op === "attempt" && each.name === "readField" && count(this.holders, each.args[0]!),
    );
    this.copies = needlessCopies(body);
    const declared = parameters.map((local) => this.declaration(local));
    const last = returns ? [`return ${this.script.constant(returns, undefined)}`] : beforeReturn;
    return withUnreadMarked(declared, [...this.block(body), ...(ends(body) ? [] : last)]);
  }

  /** Making sure that a ref is an object costs more than reading its property, so it is done once for all its fields. */
  private asObject(local: Local): string[] {
    if (local.isMutable || !this.holders.has(local)) return [];
    const name = this.script.temporary("object");
    this.objects.set(local, name);
    return this.cast(this.script.of(local), name);
  }

  private cast(ref: string, object: string): string[] {
    return [`var ${object}: Object = null`, `if ${ref}:`, `\tif typeof(${ref}) == _direct_type: ${object} = ${ref}`];
  }

  private property({ subject }: Attempt, object: string): string {
    return `${object}.get(&${quoted(this.script.memberOf(subject.host!))}) if ${object} else null`;
  }

  private isOnlyTested(local: Local): boolean {
    return this.tested.has(local) && this.tested.get(local) === this.read.get(local);
  }

  private declaration(local: Local): string {
    return `${this.script.declare(local)}: ${typeName(local.type)}`;
  }

  private block(given: Block): string[] {
    const bare: Local[] = [];
    const block = this.aboveLoop ? withoutFirstValues(given, bare) : given;
    this.aboveLoop?.push(...bare.map((local) => `var ${this.declaration(local)} = 0.0`));
    return block.flatMap((each, at) => {
      const loop = listLoop(block[at - 1], each);
      return loop ? this.loop(loop) : this.statement(each);
    });
  }

  private loop({ item, list, test, body }: ListLoop): string[] {
    const [outer, above] = [this.aboveLoop, []];
    const head = `for ${this.declaration(item)} in ${this.value(list)}:`;
    this.aboveLoop = above;
    const lines = [`if ${this.test(not(test))}:`, "\tbreak", ...this.asObject(item), ...this.block(body)];
    this.aboveLoop = outer;
    return [...above, head, ...indented(lines)];
  }

  /** An assignment needs no cast. */
  private assigned(value: Value): string {
    const text = this.value(value);
    const isCast = value.op === "apply" && this.value(value, 1) !== text;
    return isCast ? text.slice(0, text.lastIndexOf(" as ")) : text;
  }

  private statement(statement: Statement): string[] {
    const { script } = this;
    switch (statement.op) {
      case "let": {
        if (statement.value.op === "library" && statement.value.name === "owner" && !statement.local.isMutable) {
          script.alias(statement.local, "_owner");
          this.objects.set(statement.local, "_direct_owner");
          return [];
        }
        if (this.copies.has(statement)) {
          script.alias(statement.local, this.value(statement.value));
          return this.asObject(statement.local);
        }
        // Any int but 0 is true in a test, which saves a comparison.
        if (!statement.local.isMutable && this.isOnlyTested(statement.local)) {
          const bits = this.test(statement.value);
          if (bits !== this.value(statement.value))
            return [`var ${this.script.declare(statement.local)}: int = ${bits}`];
        }
        const value = this.assigned(statement.value);
        return [`var ${this.declaration(statement.local)} = ${value}`, ...this.asObject(statement.local)];
      }
      case "set":
        return [`${script.of(statement.to)} = ${this.assigned(statement.value)}`];
      case "setElement":
        return [`${script.of(statement.buffer)}[${this.value(statement.index)}] = ${this.value(statement.value)}`];
      case "do":
        return this.effect(statement.value);
      case "if":
        return this.quickRead(statement) ?? this.branches(statement);
      case "switch":
        return this.switch(statement);
      case "while":
        return [`while ${this.test(statement.test)}:`, ...indented(this.block(statement.body))];
      case "return":
        return [...this.beforeReturn, statement.value ? `return ${this.value(statement.value)}` : "return"];
      case "attempt":
        return this.attempt(statement);
    }
  }

  /** An answer of the usual type shows that the object was there, and goes straight to where it is wanted. */
  private quickRead(statement: Of<"if">): string[] | undefined {
    const { script } = this;
    const read = fieldRead(statement);
    const object = read && this.objects.get(read.holder);
    if (!read || !object) return undefined;
    const { attempt, targets } = read;
    const types = targets.length > 1 ? ["Vector3", "Vector2"] : [typeName(attempt.into[0]!.type)];
    if (targets.length === 1 && !["float", "bool", "String"].includes(types[0]!)) return undefined;
    const answer = script.temporary("answer");
    const taking = (type: string): string[] => {
      if (targets.length === 1) return [`${script.of(targets[0]!)} = ${answer}`];
      const vector = script.temporary("vector");
      const part = (axis: number): string => (type === "Vector2" && axis === 2 ? "0.0" : `${vector}.${AXES[axis]}`);
      const parts = targets.flatMap((target, axis) => (target ? `${script.of(target)} = ${part(axis)}` : []));
      return [`var ${vector}: ${type} = ${answer}`, ...parts];
    };
    const lines = [
      `_place = ${this.value(attempt.place)}`,
      `var ${answer}: Variant = ${this.property(attempt, object)}`,
      ...types.flatMap((type, at) => [
        `${at > 0 ? "elif" : "if"} ${answer} is ${type} and not _is_unusual:`,
        ...indented(taking(type)),
      ]),
    ];
    this.readAhead.set(attempt, answer);
    const [head, ...rest] = this.branches(statement);
    this.readAhead.delete(attempt);
    return [...lines, `el${head}`, ...rest];
  }

  private branches({ test, yes, no }: Of<"if">): string[] {
    if (test.op === "apply" && test.name === "!" && no.length > 0)
      return this.branches({ op: "if", test: test.args[0]!, yes: no, no: yes });
    const lines = [`if ${this.test(test)}:`, ...indented(this.block(yes))];
    const rest = this.block(no);
    if (no.length === 1 && no[0]!.op === "if" && rest[0]!.startsWith("if "))
      return [...lines, `el${rest[0]}`, ...rest.slice(1)];
    return rest.length > 0 ? [...lines, "else:", ...indented(rest)] : lines;
  }

  private switch({ value, cases, otherwise }: Of<"switch">): string[] {
    const on = value.op === "read" ? this.value(value) : this.script.temporary("which");
    const start = value.op === "read" ? [] : [`var ${on}: int = ${this.value(value)}`];
    const rest = otherwise.length > 0 ? indented(this.block(otherwise)) : [];
    if (cases.length > MOST_COMPARED && (rest.length > 0 || cases.some(({ values }) => values.length > 1))) {
      const arms = cases.flatMap(({ values, body }) => [`${values.join(", ")}:`, ...indented(this.block(body))]);
      return [...start, `match ${on}:`, ...indented([...arms, ...(rest.length > 0 ? ["_:", ...rest] : [])])];
    }
    const among = (some: typeof cases): string[] => {
      if (some.length > MOST_COMPARED) {
        const half = some.length >> 1;
        const [low, high] = [among(some.slice(0, half)), among(some.slice(half))];
        return [`if ${on} < ${some[half]!.values[0]}:`, ...indented(low), "else:", ...indented(high)];
      }
      return some.flatMap(({ values, body }, at) => [
        `${at > 0 ? "elif" : "if"} ${values.length > 3 ? `${on} in [${values.join(", ")}]` : values.map((each) => `${on} == ${each}`).join(" or ")}:`,
        ...indented(this.block(body)),
      ]);
    };
    const sorted = [...cases].sort((a, b) => a.values[0]! - b.values[0]!);
    return [...start, ...among(sorted), ...(rest.length > 0 ? ["else:", ...rest] : [])];
  }

  private effect(value: Value): string[] {
    const { script } = this;
    if (value.op !== "library") return [this.discarded(value)];
    const node = value.subject?.node?.index ?? 0;
    switch (value.name) {
      case "forget":
        return [];
      case "takeWaiting":
        return ["_waiting = _events.size()"];
      case "watchLoop":
        return ["_is_watching_loop = true"];
      case "sawShared": {
        const [cell, count] = [`_cells[${value.subject!.variable!.shared}]`, this.values(value.args)];
        return [`if ${count} > ${cell}.cleared:`, `\t${cell}.cleared = ${count}`];
      }
      case "startTask": {
        const { handle, startedAt, host } = this.taskOf(node);
        return [`${script.field(handle)} = maxi(_supplied[${host}], POLLED)`, `${script.field(startedAt)} = _time`];
      }
      case "endTask":
        return ["if _tasks:", `\t_drop_task(${node})`, ...this.clearTask(node)];
      case "cancelTask":
        return [`_cancel_task(${node}, ${this.value(value.place!)})`, ...this.clearTask(node)];
      default:
        return [this.discarded(value)];
    }
  }

  private discarded(value: Value): string {
    const hasResult = value.op === "call" ? value.procedure.returns : value.type.kind !== "unknown";
    if (!hasResult) return this.value(value);
    return `var ${this.script.temporary("unused")}: ${typeName(value.type)} = ${this.value(value)}`;
  }

  private clearTask(node: number): string[] {
    const { script } = this;
    const { handle, args } = this.taskOf(node);
    const held = args.map((id) => script.module.fields[id]!).filter(({ type }) => holdsRefs(type as Type));
    const cleared = held.map((field) => `${script.of(field)} = ${script.constant(field.type, null)}`);
    return [`${script.field(handle)} = 0`, ...cleared];
  }

  /** Adds to `lines` what keeps it, since game code may change what it was worked out from. */
  private kept(value: Value, lines: string[]): string {
    const isSafe = value.op === "read" && (value.from.storage === "local" || this.taskArguments.has(value.from));
    if (value.op === "constant" || isSafe) return this.value(value);
    const name = this.script.temporary("argument");
    lines.push(`var ${name}: ${typeName(value.type)} = ${this.assigned(value)}`);
    return name;
  }

  /** Gives it as the graph has it, and as the game takes it. */
  private argument(value: Value, type: Type, lines: string[]): [own: string, given: string] {
    const { script } = this;
    if (type.kind === "vector") {
      const whole = value.op === "apply" && value.name === "vector" ? undefined : this.kept(value, lines);
      const parts = AXES.map((_, axis) =>
        whole ? `${whole}[${axis}] as float` : this.kept(operandsOf(value)[axis]!, lines),
      );
      const name = script.temporary("vector");
      lines.push(`var ${name}: Variant = Vector2(${parts.slice(0, 2).join(", ")})`, "if _is_3d:");
      lines.push(`\t${name} = Vector3(${parts.join(", ")})`);
      return [whole ?? `[${parts.join(", ")}]`, name];
    }
    const own = this.kept(value, lines);
    if (isCollection(type)) return [own, `_to_game(${quoted(printType(type))}, ${own})`];
    // A typed parameter refuses a freed object.
    return [own, type.kind === "ref" && value.op !== "constant" ? `null if ${own} == null else ${own}` : own];
  }

  private callHost({ subject }: Attempt, args: readonly Value[], lines: string[]): [call: string, own: string] {
    const host = subject.host!;
    const pairs = args.map((value, at) => this.argument(value, host.params[at]!.type, lines));
    const given = [`&${quoted(this.script.memberOf(host))}`, ...pairs.map(([, each]) => each)];
    return [`_host.call(${given.join(", ")})`, `[${pairs.map(([own]) => own).join(", ")}]`];
  }

  /** Adds the lines that put what the game gives into `answer`. Gives the library's call that takes a second look at it. */
  private ask(attempt: Attempt, answer: string, lines: string[]): string {
    const { script } = this;
    const { name, subject, args } = attempt;
    const host = subject.host!;
    if (name === "ask") {
      const [call, own] = this.callHost(attempt, args, lines);
      lines.push(`var ${answer}: Variant = ${call}`);
      const { type } = attempt.into[0] ?? {};
      const take = type?.kind === "list" && type.element.kind === "ref" ? "_take_refs" : "_take_answer";
      return `${take}(${host.index}, ${own}, ${answer})`;
    }
    if (name === "readField") {
      const [given] = args as [Value];
      const holder = given.op === "constant" ? `_as_ref(${this.value(given)})` : this.kept(given, lines);
      const known = given.op === "read" ? this.objects.get(given.from) : undefined;
      const object = known ?? script.temporary("object");
      if (!known) lines.push(...this.cast(holder, object));
      if (!this.readAhead.has(attempt)) lines.push(`var ${answer}: Variant = ${this.property(attempt, object)}`);
      return `_take_field(${host.index}, ${holder}, ${answer})`;
    }
    const node = subject.node!.index;
    const task = this.taskOf(node);
    const polling: string[] = [];
    const fields = task.args.map((id) => toValue(script.module.fields[id]!));
    for (const id of task.args) this.taskArguments.add(script.module.fields[id]!);
    const [call] = this.callHost(attempt, fields, polling);
    lines.push(`var ${answer}: Variant`, `if ${script.field(task.handle)} == POLLED:`);
    lines.push(...indented([...polling, `${answer} = ${call}`]), "else:", `\t${answer} = _poll_slowly(${node})`);
    return `_take_status(${node}, ${answer})`;
  }

  /** The test by which an answer needs a second look. */
  private isOdd({ name, into }: Attempt, answer: string): string | undefined {
    if (name === "pollTask") return `${answer} is not int or ${answer} != RUNNING`;
    if (into.length > 1) return `(${answer} is not Vector2 and ${answer} is not Vector3)`;
    switch (into[0]?.type.kind) {
      case undefined:
        return "";
      case "number":
        return `(${answer} is not float and ${answer} is not int)`;
      case "boolean":
      case "string":
        return `${answer} is not ${typeName(into[0].type)}`;
      case "ref":
        return `not is_instance_valid(${answer})`;
      default:
        return undefined;
    }
  }

  private takeAnswer({ into }: Attempt, answer: string): string[] {
    if (into.length < 2) return into.map((local) => `var ${this.declaration(local)} = ${answer}`);
    const part = (axis: number): string => (axis < 2 ? "" : `0.0 if ${answer} is Vector2 else `);
    return into.flatMap((local, axis) =>
      this.read.has(local) ? `var ${this.declaration(local)} = ${part(axis)}${answer}[${axis}]` : [],
    );
  }

  private attempt(attempt: Attempt): string[] {
    const { name, args, place, into, yes, no } = attempt;
    if (name === "join") {
      const joined = args.map((each) => this.value(each, 10)).join(" + ");
      return [`var ${this.declaration(into[0]!)} = ${joined}`, ...this.block(yes)];
    }
    const answer = this.readAhead.get(attempt) ?? this.script.temporary("answer");
    const lines: string[] = [];
    let second = `_log([${this.values(args)}], ${this.value(place)})`;
    let test: string | undefined;
    if (name !== "log") {
      if (!this.readAhead.has(attempt)) lines.push(`_place = ${this.value(place)}`);
      second = `${answer} = ${this.ask(attempt, answer, lines)}`;
      const odd = this.isOdd(attempt, answer);
      test = odd === undefined ? undefined : ["_is_unusual", odd].filter(Boolean).join(" or ");
    }
    const when = (inner: string[]): string[] => (test ? [`if ${test}:`, ...indented(inner)] : inner);
    const failing = ["if _has_failed:", ...indented(["_has_failed = false", ...this.block(no)])];
    if (ends(no) || yes.length === 0)
      return [...lines, ...when([second, ...failing]), ...this.takeAnswer(attempt, answer), ...this.block(yes)];
    const taking = this.takeAnswer(attempt, answer);
    return [...lines, ...when([second]), ...taking, ...failing, "else:", ...indented(this.block(yes))];
  }
}
