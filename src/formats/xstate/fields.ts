// A machine's data: its context as variables, and the fields of its events as payloads.
import type { Graph, Literal, ValueType, VariableDeclaration } from "../../compiler/graph/types.ts";
import { asName, Names } from "../convert/names.ts";
import { excerpt, type Noted } from "../convert/report.ts";
import { variableType } from "../statechart/data.ts";
import type { Config, Item } from "./config.ts";
import { isData } from "./source/evaluate.ts";
import { bare, isFunction } from "./source/syntax.ts";
import { Code, Input } from "./source/values.ts";

export interface Variable {
  name: string;
  type: ValueType;
  /** For a number, a boolean or text that can also be null, the variable that says whether it is not. */
  flag?: string;
}

export class Fields {
  readonly names: Names;
  private readonly config: Config;
  private readonly blackboard = new Map<string, VariableDeclaration>();
  private readonly variables = new Map<string, Variable>();
  private readonly types = new Map<string, ValueType>();
  /** The fields of each event. Those under `undefined` are read where any event may be the current one. */
  private readonly payloads = new Map<string | undefined, Map<string, ValueType>>();

  constructor(config: Config) {
    this.config = config;
    this.names = new Names(config.mentions(/\bdelay\b/) ? ["event", "time"] : ["event"]);
  }

  /** `events` are all those that lead to a state. */
  declarations(events: readonly string[]): Pick<Graph, "blackboard" | "events"> {
    for (const [name, type] of this.payloadOf(undefined)) {
      for (const event of events.length > 0 ? events : ["xstate.init"]) this.eventField(name, type, event);
    }
    const declared = [...this.payloads].flatMap(([event, fields]) =>
      event === undefined ? [] : [[event, { payload: Array.from(fields, ([name, type]) => ({ name, type })) }]],
    );
    return {
      ...(this.blackboard.size > 0 && { blackboard: Object.fromEntries(this.blackboard) }),
      ...(declared.length > 0 && { events: Object.fromEntries(declared) }),
    };
  }

  /** The variable for a path in the context, such as `home.x`. */
  find(path: string): Variable | undefined {
    return this.variables.get(path);
  }

  /** The paths of the variables that an object in the context has become. */
  fieldsIn(path: string): string[] {
    return [...this.variables.keys()].filter((each) => each.startsWith(`${path}.`));
  }

  declare(wanted: string, { where }: Item, declaration: VariableDeclaration, key = wanted): string {
    const name = this.names.claim(asName(wanted));
    if (name !== wanted) this.config.report.warn("import-renamed", where, { name: wanted, renamed: name }, declaration);
    this.blackboard.set(name, declaration);
    this.variables.set(key, { name, type: declaration.type });
    return name;
  }

  /** A field that starts as null or undefined. */
  declareUnset(path: string, item: Item, type: ValueType = "ref"): void {
    this.declare(path, item, { type });
    if (type === "ref") return;
    const variable = this.variables.get(path)!;
    variable.flag = this.names.claim(`${variable.name}_is_set`);
    this.blackboard.set(variable.flag, { type: "boolean" });
  }

  /** An object inside the context becomes a variable for each of its fields. */
  readContext(context: Item, owner: Noted, prefix = ""): void {
    const { report, fieldTypes } = this.config;
    const top = this.firstValue(context.value);
    if (top instanceof Code) report.warn("chart-left-out", context.where, { name: "context" }, owner);
    for (const item of top instanceof Code ? [] : this.config.members({ ...context, value: top })) {
      const path = prefix + item.name;
      const value = this.firstValue(item.value) ?? null;
      const stated = fieldTypes.get(item.name);
      const type = Array.isArray(value) && value.length === 0 ? (stated ?? "number[]") : variableType(value);
      if (value === null && stated) this.declareUnset(path, item, stated);
      else if (value instanceof Code) {
        const declaration: VariableDeclaration = { type: stated ?? "ref" };
        this.declare(path, item, declaration);
        report.warn("xstate-first-value", item.where, { name: path, found: excerpt(value.text) }, declaration);
      } else if (type && (!Array.isArray(value) || type.endsWith("[]")))
        this.declare(path, item, { type, default: value as Literal });
      else if (isData(value)) this.readContext({ ...item, value }, owner, `${path}.`);
      else report.warn("chart-left-out", item.where, { name: `context.${path}` }, owner);
    }
  }

  /** The type of an event's field, which its first use decides if the file's types do not. */
  eventField(name: string, usual: ValueType | undefined, event: string | undefined): ValueType {
    const type = this.typeOfField(name) ?? usual ?? "number";
    this.types.set(name, type);
    this.payloads.set(event, (this.payloads.get(event) ?? new Map()).set(name, type));
    return type;
  }

  typeOfField(name: string): ValueType | undefined {
    return this.types.get(name) ?? this.config.fieldTypes.get(name);
  }

  /** An event's fields so far, in the order of a `raise`. Later ones come after them. */
  payloadOf(event: string | undefined): ReadonlyMap<string, ValueType> {
    return this.payloads.get(event) ?? new Map();
  }

  /** A context may be a function of the machine's input, which counts as left out: `input.hp ?? 10` starts as 10. */
  private firstValue(value: unknown): unknown {
    if (!(value instanceof Code)) return value;
    const { evaluator } = this.config.source!;
    const node = bare(value.node);
    if (isFunction(node)) return evaluator.apply(value, [new Input(node.params[0] ?? node.body, value.scope, "input")]);
    const isDefault = node.type === "LogicalExpression" && node.operator !== "&&";
    return isDefault ? this.firstValue(evaluator.value(node.right, value.scope)) : value;
  }
}
