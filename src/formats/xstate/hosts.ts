// The guards and actions that the game has to supply.
import type { Graph, HostDeclaration, ValueType } from "../../compiler/graph/types.ts";
import { quote } from "../../compiler/language/tokens.ts";
import { asName, Names } from "../convert/names.ts";
import type { Noted } from "../convert/report.ts";
import { literal } from "../statechart/code.ts";
import { isScalar, MATH, variableType } from "../statechart/data.ts";
import type { Config, Item } from "./config.ts";
import type { Functions } from "./functions.ts";
import { isData } from "./source/evaluate.ts";
import { Code } from "./source/values.ts";
import { Unsayable } from "./terms.ts";

/** A host function of one of these names would hide the built-in one that the conversion uses. */
const USED_BUILTINS = ["active", "raise"];
const USED_FOR_SOURCE = [...Object.keys(MATH), "append", "contains", "filter", "length"];
const LONGEST_NOTE = 600;

export class Hosts {
  private readonly config: Config;
  private readonly declared = new Map<string, HostDeclaration>();
  private readonly names: Names;
  private readonly bySignature = new Map<string, string>();
  /** Functions that are written in place have no name to tell them apart. */
  private readonly numbers = new Map<unknown, number>();

  constructor(config: Config) {
    this.config = config;
    const logs = config.mentions(/(?<!console\.)\blog\(/) ? ["log"] : [];
    this.names = new Names([...USED_BUILTINS, ...(config.source ? [...USED_FOR_SOURCE, ...logs] : [])]);
  }

  declarations(): Pick<Graph, "host"> {
    // Previews show what the game would be asked to do, unless the game's own `log` hides ours.
    for (const [name, host] of this.declared) {
      if (!host.returns && !this.declared.has("log")) host.preview = `log(${quote(name)})`;
    }
    return this.declared.size > 0 ? { host: Object.fromEntries(this.declared) } : {};
  }

  /** A call of the function for a guard or an action that has a name. */
  named(item: Item, owner: Noted, keys: HostDeclaration, code: unknown, functions: Functions | undefined): string {
    const wanted = this.config.typeOf(item);
    const params = new Map<string, ValueType>();
    const names = new Names();
    const args: string[] = [];
    for (const { name, value = null, where } of this.parameters(item, functions)) {
      try {
        const isPlain = isScalar(value);
        if (!isPlain && !(value instanceof Code)) throw new Unsayable();
        const typed = isPlain
          ? { code: literal(value), type: variableType(value) ?? "number" }
          : functions!.value(value);
        params.set(names.claim(asName(name)), typed.type);
        args.push(typed.code);
      } catch (error) {
        if (!(error instanceof Unsayable)) throw error;
        this.config.report.warn("chart-left-out", where, { name: `${wanted}: ${name}` }, owner);
      }
    }
    const host = { ...(params.size > 0 && { params: Object.fromEntries(params) }), ...keys };
    const name = this.declare(JSON.stringify([wanted, keys.returns, [...params]]), wanted, host, code);
    if (name !== wanted && this.declared.get(name) === host) {
      this.config.report.warn("import-renamed", item.where, { name: wanted, renamed: name }, host);
    }
    return `${name}(${args.join(", ")})`;
  }

  /** The name of a function that stands for one in the source. */
  standIn(code: Code, usual: string, host: HostDeclaration): string {
    if (!this.numbers.has(code.node)) this.numbers.set(code.node, this.numbers.size);
    return this.declare(`${this.numbers.get(code.node)} ${code.name} ${host.returns}`, code.name ?? usual, host, code);
  }

  private declare(signature: string, wanted: string, host: HostDeclaration, code: unknown): string {
    if (!this.bySignature.has(signature)) {
      this.bySignature.set(signature, this.names.claim(asName(wanted)));
      if (code instanceof Code) host.note = code.text.slice(0, LONGEST_NOTE);
      this.declared.set(this.bySignature.get(signature)!, host);
    }
    return this.bySignature.get(signature)!;
  }

  /** Version 5 keeps them in `params`, and version 4 beside `type`. Sorted, so that each call has one order. */
  private parameters(item: Item, functions: Functions | undefined): Item[] {
    const { config } = this;
    const members = isData(item.value) ? config.members(item).filter(({ name }) => name !== "type") : [];
    return members
      .map((each) =>
        each.name === "params" && functions ? { ...each, value: functions.parameters(each.value) } : each,
      )
      .flatMap((each) => (each.name === "params" && isData(each.value) ? config.members(each) : [each]))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}
