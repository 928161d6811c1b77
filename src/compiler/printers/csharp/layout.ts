// The names of one variant's fields and procedures, and the members that its code turns out to need.
import type { Buffer, Module, Procedure, Storage } from "../../ir/ir.ts";
import type { Tables } from "../../lowering/tables.ts";
import type { Entry } from "../../lowering/whole.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Surface } from "./surface.ts";
import { type Lines, Names } from "./syntax.ts";

const REGISTERS = {
  dt: "dt",
  event: "currentEvent",
  ending: "ending",
  refusedBy: "RefusedBy",
  refusedTransition: "RefusedTransition",
};

/** The library's method for each entry. The two that are left out serve an edit of a running graph. */
export const OVERRIDES: Partial<Record<Entry, string>> = {
  tick: "RunTick",
  frame: "RunFrame",
  start: "RunStart",
  goTo: "RunGoTo",
  finish: "RunFinish",
  stop: "RunStop",
  startClock: "RunStartClock",
  takeClaim: "RunTakeClaim",
  resume: "RunResume",
};

/** The library's `Agent` has these fields itself. */
export const HEADER = ["time", "ticks", "seed", "mode", "random"] as const;

export class Layout {
  readonly surface: Surface;
  readonly plan: Plan;
  readonly module: Module<Entry> & { tables: Tables };
  readonly names: Names;
  /** Written as they are first needed. */
  readonly helpers: Lines[] = [];
  readonly constants: Lines = [];
  /** The fields that hold a borrowed list until the call ends. */
  readonly lent: { name: string; type: string }[] = [];
  /** The order of the graph's enum. */
  readonly eventIndexes: ReadonlyMap<string, number>;
  private readonly known = new Map<unknown, string>();

  constructor(surface: Surface, plan: Plan, module: Layout["module"], outer: Names) {
    this.surface = surface;
    this.plan = plan;
    this.module = module;
    this.names = new Names(["id", "arguments", "question", "task", "at", "lent", "holder", "typed", "thrown"], outer);
    this.eventIndexes = new Map(Array.from(surface.events.keys(), (name, at) => [name, at]));
    for (const name of HEADER) this.known.set(module.fields[module.tables[name]], name);
    for (const [entry, name] of Object.entries(OVERRIDES)) this.known.set(module.entries[entry as Entry], name);
    for (const each of [...module.fields, ...module.scratch, ...module.buffers])
      this.once(each, () => this.names.take(each.name, "camelCase"));
    for (const each of module.procedures) this.once(each, () => this.names.take(each.name, "PascalCase"));
  }

  private once(key: unknown, make: () => string): string {
    if (!this.known.has(key)) this.known.set(key, make());
    return this.known.get(key)!;
  }

  nameOf(named: Exclude<Storage, { storage: "local" }> | Buffer | Procedure): string {
    return "storage" in named && named.storage === "register" ? REGISTERS[named.name] : this.known.get(named)!;
  }

  fieldName(id: number): string {
    return this.nameOf(this.module.fields[id]!);
  }

  /** The name of a private method, which is written the first time. */
  helper(words: string, write: (name: string) => Lines): string {
    return this.once(`helper ${words}`, () => {
      const name = this.names.take(words, "PascalCase");
      this.helpers.push(write(name));
      return name;
    });
  }

  /** The name of a static field with that value. It has `_`, so that no local can hide it. */
  constant(type: string, value: string): string {
    return this.once(`constant ${value}`, () => {
      const name = `constant_${this.constants.length + 1}`;
      this.constants.push(`private static readonly ${type} ${name} = ${value};`);
      return name;
    });
  }

  lend(type: string): string {
    const name = `lent_${this.lent.length + 1}`;
    this.lent.push({ name, type });
    return name;
  }

  payloadIndex(name: string): number {
    return this.module.tables.payloadFields.findIndex((field) => field.name === name);
  }

  /** Its place among the tables' questions: the host functions, then the fields. */
  questionIndex(question: { index: number }): number {
    return question.index + ("typeName" in question ? this.plan.hosts.length : 0);
  }

  task(index: number): { handle: string; startedAt: string; args: number[] } {
    const { task } = this.module.tables.nodes[index] as Extract<Tables["nodes"][number], { sort: string }>;
    return { handle: this.fieldName(task!.handle), startedAt: this.fieldName(task!.startedAt), args: task!.args };
  }
}
