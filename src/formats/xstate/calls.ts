// The names in a machine: its context as variables, and its guards and actions as host functions.
import type { Graph, HostDeclaration, Literal, ValueType, VariableDeclaration } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { quote } from "../../compiler/language/tokens.ts";
import { asName, Names } from "../convert/names.ts";
import type { Noted } from "../convert/report.ts";
import { lines, literal, raise } from "../statechart/code.ts";
import { isScalar, variableType } from "../statechart/data.ts";
import type { Config, Item } from "./config.ts";

/** A host function of one of these names would hide the built-in one that the conversion uses. */
const USED_BUILTINS = ["active", "raise"];

export class Calls {
  /** The names of the variables. */
  readonly names: Names = new Names(["event"]);
  /** The events that actions raise. */
  readonly raised = new Set<string>();
  private readonly config: Config;
  private readonly blackboard = new Map<string, VariableDeclaration>();
  private readonly variables = new Map<string, string>();
  private readonly host = new Map<string, HostDeclaration>();
  private readonly hostNames = new Names(USED_BUILTINS);
  private readonly hostsBySignature = new Map<string, string>();

  constructor(config: Config) {
    this.config = config;
  }

  declarations(): Pick<Graph, "blackboard" | "host"> {
    // Previews show what the game would be asked to do, unless the game's own `log` hides ours.
    for (const [name, host] of this.host) {
      if (!host.returns && !this.host.has("log")) host.preview = `log(${quote(name)})`;
    }
    return {
      ...(this.blackboard.size > 0 && { blackboard: Object.fromEntries(this.blackboard) }),
      ...(this.host.size > 0 && { host: Object.fromEntries(this.host) }),
    };
  }

  /** An object inside the context becomes a variable for each of its fields. */
  context(context: Item, owner: Noted, prefix = ""): void {
    for (const item of this.config.members(context)) {
      const path = prefix + item.name;
      const value = item.value ?? null;
      const type = variableType(value);
      if (type) this.variable(path, item, { type, default: value as Literal });
      else if (isRecord(value)) this.context(item, owner, `${path}.`);
      else this.config.report.warn("chart-left-out", item.where, { name: `context.${path}` }, owner);
    }
  }

  /** The variable that holds a named delay, in seconds. */
  delay(name: string, item: Item, owner: Noted): string {
    this.config.report.warn("xstate-delay", item.where, { name }, owner);
    return (
      this.variables.get(`delay ${name}`) ??
      this.variable(name, item, { type: "number", default: 1, const: true }, `delay ${name}`)
    );
  }

  guard(item: Item, owner: Noted): string {
    return item.value === undefined ? "true" : this.call(item, owner, "boolean");
  }

  actions(item: Item, owner: Noted): string {
    return this.config.list(item).reduce((code, action) => lines(code, this.action(action, owner)), "");
  }

  private variable(wanted: string, { where }: Item, declaration: VariableDeclaration, key = wanted): string {
    const name = this.names.claim(asName(wanted));
    if (name !== wanted) this.config.report.warn("import-renamed", where, { name: wanted, renamed: name }, declaration);
    this.blackboard.set(name, declaration);
    this.variables.set(key, name);
    return name;
  }

  private action(item: Item, owner: Noted): string {
    const { config } = this;
    const leaveOut = (name: string): string => {
      config.report.warn("chart-left-out", item.where, { name }, owner);
      return "";
    };
    // JSON has null where the config had a function.
    if (item.value === undefined) return leaveOut("function");
    const type = config.typeOf(item);
    if (!type.startsWith("xstate.")) return this.call(item, owner);

    const event = config.get(item, "event");
    const isPlain = typeof event.value === "string" || (isRecord(event.value) && Object.keys(event.value).length === 1);
    if (type === "xstate.raise" && isPlain && config.get(item, "delay").value === undefined) {
      this.raised.add(config.typeOf(event));
      return raise(config.typeOf(event));
    }
    const assignments = type === "xstate.assign" ? config.members(config.get(item, "assignment")) : [];
    if (assignments.length === 0) return leaveOut(type);
    const statements = assignments.map(({ name, value = null }) => {
      const variable = this.variables.get(name);
      const fits = variable && isScalar(value) && this.blackboard.get(variable)!.type === variableType(value);
      return fits ? `${variable} = ${literal(value)}` : leaveOut(`${type}: ${name}`);
    });
    return statements.filter(Boolean).join("\n");
  }

  private call(item: Item, owner: Noted, returns?: ValueType): string {
    const { config } = this;
    const wanted = config.typeOf(item);
    const params = new Map<string, ValueType>();
    const paramNames = new Names();
    const args: string[] = [];
    for (const { name, value = null, where } of this.parameters(item)) {
      if (isScalar(value)) {
        params.set(paramNames.claim(asName(name)), variableType(value)!);
        args.push(literal(value));
      } else config.report.warn("chart-left-out", where, { name: `${wanted}: ${name}` }, owner);
    }
    const signature = JSON.stringify([wanted, returns, [...params]]);
    let name = this.hostsBySignature.get(signature);
    if (name === undefined) {
      name = this.hostNames.claim(asName(wanted));
      const host: HostDeclaration = {
        ...(params.size > 0 && { params: Object.fromEntries(params) }),
        ...(returns && { returns }),
      };
      if (name !== wanted) config.report.warn("import-renamed", item.where, { name: wanted, renamed: name }, host);
      this.hostsBySignature.set(signature, name);
      this.host.set(name, host);
    }
    return `${name}(${args.join(", ")})`;
  }

  /** Version 5 keeps them in `params`, and version 4 beside `type`. Sorted, so that each call has one order. */
  private parameters(item: Item): Item[] {
    const { config } = this;
    const members = isRecord(item.value) ? config.members(item).filter(({ name }) => name !== "type") : [];
    return members
      .flatMap((each) => (each.name === "params" && isRecord(each.value) ? config.members(each) : [each]))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}
