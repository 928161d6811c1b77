import type { Problem } from "../../compiler/graph/problem.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { type JsonFile, readJson } from "../convert/json.ts";
import { excerpt, type Refused, Reporter, type Where } from "../convert/report.ts";
import { type JsonObject, member } from "../statewood/parse.ts";
import { ALL_MESSAGES } from "./messages.ts";

/** A value of the config, with its place. */
export interface Item<Value = unknown> {
  value: Value;
  /** The key that it is under, for messages. */
  name: string;
  where: Where;
}

/** Takes a machine config apart, and refuses what has the wrong shape. */
export class Config {
  readonly report: Reporter<keyof typeof ALL_MESSAGES>;
  readonly machine: Item<JsonObject>;
  private readonly file: JsonFile;

  constructor(text: string, problems: Problem[]) {
    this.report = new Reporter(ALL_MESSAGES, problems);
    this.file = readJson(text, problems);
    const { value } = this.file;
    if (!isRecord(value) || !["states", "on"].some((key) => isRecord(value[key]))) {
      throw this.report.refusal("xstate-not-a-machine", { line: 1 });
    }
    this.machine = { value, name: "", where: this.file.at(value) };
  }

  /** The value is `undefined` if the key is absent or null. */
  get({ value, where }: Item, name: string): Item {
    const found = isRecord(value) ? member(value, name) : undefined;
    return {
      value: found ?? undefined,
      name,
      where: found === undefined ? where : this.file.at(value as object, name),
    };
  }

  /** What a key holds that takes one value or a list of them. */
  list(item: Item): Item[] {
    const { value, name } = item;
    if (!Array.isArray(value)) return value === undefined ? [] : [item];
    return value.map((each, index) => ({ value: each ?? undefined, name, where: this.file.at(value, index) }));
  }

  /** The members of an object, in the order that XState meets them. */
  members(item: Item): Item[] {
    return item.value === undefined ? [] : Object.keys(this.object(item).value).map((key) => this.get(item, key));
  }

  object(item: Item): Item<JsonObject> {
    if (!isRecord(item.value)) throw this.bad(item);
    return { ...item, value: item.value };
  }

  text(item: Item): string | undefined {
    if (item.value !== undefined && typeof item.value !== "string") throw this.bad(item);
    return item.value;
  }

  /** An action, a guard or an event is its name, or an object with the name as its `type`. */
  typeOf(item: Item): string {
    const name = isRecord(item.value) ? this.get(item, "type").value : item.value;
    if (typeof name !== "string" || name === "") throw this.bad(item);
    return name;
  }

  bad({ value, name, where }: Item): Refused {
    return this.report.refusal("xstate-bad-value", where, { name, found: excerpt(JSON.stringify(value ?? null)) });
  }
}
