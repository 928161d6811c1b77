// The names, types and constants of one script.

import type { Type } from "../../graph/value-types.ts";
import type { Buffer, IrType, Local, Module, Procedure, Register, Storage } from "../../ir/ir.ts";
import { plainType } from "../../ir/ir.ts";
import type { HostFunction } from "../../language/code.ts";
import type { Tables } from "../../lowering/tables.ts";
import type { Entry } from "../../lowering/whole.ts";
import { spell } from "../names.ts";
import { float, NEGATIVE_ZERO, quoted } from "./literals.ts";

export type WholeModule = Module<Entry> & { tables: Tables };

/** The game's names for a host function, and for a field. */
export type MemberOf = (host: HostFunction) => string;

const REGISTERS: Record<Register["name"], string> = {
  dt: "_dt",
  event: "_event",
  ending: "_ending",
  refusedBy: "_refused_by",
  refusedTransition: "_refused_transition",
};
const LONGEST_NAME = 48;

const TYPE_NAMES: Record<IrType["kind"], string> = {
  number: "float",
  int: "int",
  task: "int",
  boolean: "bool",
  flag: "bool",
  string: "String",
  vector: "Array",
  list: "Array",
  map: "Dictionary",
  event: "Event",
  // A freed object cannot be passed as an Object, and a ref may be text.
  ref: "Variant",
  key: "Variant",
  draft: "Variant",
  unknown: "Variant",
};

export function typeName(type: IrType): string {
  return TYPE_NAMES[plainType(type).kind];
}

function literal(type: IrType, value: unknown): string {
  switch (type.kind) {
    case "number":
      return float((value ?? 0) as number);
    case "int":
    case "task":
      return String(value ?? 0);
    case "boolean":
    case "flag":
      return String(value ?? false);
    case "string":
      return quoted((value ?? "") as string);
    case "vector":
      return `[${((value ?? [0, 0, 0]) as number[]).map(float).join(", ")}]`;
    case "list":
      return `[${(value as unknown[]).map((item) => literal(type.element, item)).join(", ")}]`;
    case "map": {
      const entry = ([key, item]: unknown[]): string => `${literal(type.key, key)}: ${literal(type.value, item)}`;
      return `{${(value as unknown[][]).map(entry).join(", ")}}`;
    }
    default:
      return typeof value === "string" ? quoted(value) : "null";
  }
}

/** Each sort of member has a prefix, and each local a number, so that none can hide a name of Godot or of the library. */
export class Script {
  readonly module: WholeModule;
  readonly memberOf: MemberOf;
  /** By their text. */
  readonly constants = new Map<string, { name: string; type: string }>();
  private readonly names = new Map<object, string>();
  private readonly taken = new Set<string>();
  private readonly counts = new Map<string, number>();
  private localCounts = new Map<string, number>();

  constructor(module: WholeModule, memberOf: MemberOf) {
    this.module = module;
    this.memberOf = memberOf;
    for (const name of ["time", "ticks", "seed", "mode", "random"] as const)
      this.names.set(module.fields[module.tables[name]]!, `_${name}`);
    for (const [name, entry] of Object.entries(module.entries)) this.names.set(entry, `_${spell(name, "snake_case")}`);
    for (const field of module.fields) this.name(field, "my");
    for (const each of [...module.scratch, ...module.buffers]) this.name(each, "now");
    for (const procedure of module.procedures) this.name(procedure, "do");
  }

  private fresh(words: string, counts: Map<string, number>, isNumbered: boolean): string {
    const stem = spell(words.slice(0, LONGEST_NAME), "snake_case");
    let name = stem;
    for (let must = isNumbered; must || this.taken.has(name); must = false) {
      counts.set(stem, (counts.get(stem) ?? 0) + 1);
      name = `${stem}_${counts.get(stem)}`;
    }
    return name;
  }

  private name(named: { name: string }, prefix: string): void {
    if (this.names.has(named)) return;
    const name = this.fresh(`${prefix} ${named.name}`, this.counts, false);
    this.names.set(named, name);
    this.taken.add(name);
  }

  beginProcedure(): void {
    this.localCounts = new Map();
  }

  temporary(words: string): string {
    return this.fresh(words, this.localCounts, true);
  }

  declare(local: Local): string {
    const name = this.temporary(local.name);
    this.names.set(local, name);
    return name;
  }

  alias(named: object, name: string): void {
    this.names.set(named, name);
  }

  of(named: Storage | Buffer | Procedure): string {
    return this.names.get(named) ?? REGISTERS[(named as Register).name];
  }

  field(id: number): string {
    return this.of(this.module.fields[id]!);
  }

  constant(given: IrType, value: unknown): string {
    const type = plainType(given);
    if (type.kind !== "list" && type.kind !== "map" && type.kind !== "vector") return literal(type, value);
    if (type.kind !== "vector" && !(value as unknown[] | undefined)?.length)
      return type.kind === "map"
        ? "EMPTY_MAP"
        : value === undefined && given.kind === "list"
          ? "NO_LIST"
          : "EMPTY_LIST";
    const text = literal(type as Type, value);
    if (text.includes(NEGATIVE_ZERO)) return `${type.kind === "map" ? "_share_map" : "_share_list"}(${text})`;
    if (!this.constants.has(text))
      this.constants.set(text, { name: `${type.kind.toUpperCase()}_${this.constants.size + 1}`, type: typeName(type) });
    return this.constants.get(text)!.name;
  }
}
