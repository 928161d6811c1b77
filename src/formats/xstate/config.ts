import type { Problem } from "../../compiler/graph/problem.ts";
import type { ValueType } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { choose } from "../convert/guards.ts";
import { readJson } from "../convert/json.ts";
import { Neighbours } from "../convert/neighbours.ts";
import { startsAsJson } from "../convert/recognise.ts";
import { excerpt, type Refused, Reporter, type Where } from "../convert/report.ts";
import type { Choice, ImporterOptions } from "../convert/types.ts";
import { type JsonObject, member } from "../statewood/parse.ts";
import { ALL_MESSAGES } from "./messages.ts";
import { type Data, isData } from "./source/evaluate.ts";
import { implementations, Source } from "./source/read.ts";
import { Code } from "./source/values.ts";

type Kind = "guards" | "actions" | "delays";

const MOST_FOLLOWED = 500;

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
  /** Absent for JSON. */
  readonly source: Source | undefined;
  /** Which of the source's machines it is, if there are several. */
  readonly main: Choice | undefined;
  /** What `withContext` or a model gives in place of the config's own. */
  readonly context: unknown;
  readonly neighbours: Neighbours;
  private readonly whole: string;
  private readonly file: { at(holder: object, key?: string | number): Where | undefined };
  private readonly given = new Map<Kind, Map<string, Data>>();
  private readonly followed: string[] = [];
  private steps = 0;

  constructor(text: string, options: ImporterOptions, problems: Problem[]) {
    this.report = new Reporter(ALL_MESSAGES, problems);
    this.neighbours = new Neighbours(options);
    this.whole = text;
    let value: unknown;
    if (startsAsJson(text)) {
      const json = readJson(text, problems);
      this.file = json;
      value = json.value;
      if (options.main !== undefined) this.report.warn("import-unused-choice", {}, { name: options.main });
    } else {
      this.source = new Source(text, this.neighbours, this.report);
      this.file = this.source.evaluator;
      const names = [...this.source.machines.keys()];
      if (names.length === 0) throw this.report.refusal("xstate-no-machine", { line: 1 });
      // The machines that another one invokes are written before it.
      const choice = choose(options.main, names, names.at(-1)!);
      const blueprint = this.source.machines.get(choice.chosen)!;
      value = blueprint.config;
      if (value instanceof Code) {
        throw this.report.refusal("xstate-computed", value.scope.file.whereOf(value.node.start), {
          found: excerpt(value.text),
        });
      }
      if (names.length > 1) this.main = choice;
      if (names.length > 1 && options.main === undefined) {
        this.report.warn("xstate-several", this.file.at(Object(value)) ?? {}, {
          count: names.length,
          name: choice.chosen,
        });
      }
      this.context = blueprint.context;
      for (const kind of ["guards", "actions", "delays"] as const)
        this.given.set(kind, implementations(blueprint, kind));
    }
    const config = value;
    if (!isData(config) || !(this.source || ["states", "on"].some((key) => isRecord(config[key])))) {
      throw this.report.refusal("xstate-not-a-machine", { line: 1 });
    }
    this.machine = { value: config, name: "", where: this.file.at(config) ?? { line: 1 } };
  }

  get fieldTypes(): ReadonlyMap<string, ValueType | undefined> {
    return this.source?.fieldTypes ?? new Map();
  }

  mentions(words: RegExp): boolean {
    return words.test(this.whole);
  }

  /** What the source gives the machine under a name. */
  implementation(kind: Kind, name: string): Item | undefined {
    const holder = this.given.get(kind)?.get(name);
    const item = holder && this.get({ ...this.machine, value: holder }, name);
    return item?.value === undefined ? undefined : item;
  }

  /** Converts a named guard or action. One may be made of others, but not of itself. */
  following(kind: Kind, item: Item, convert: (given: Item | undefined) => string): string {
    const name = this.typeOf(item);
    const key = `${kind} ${name}`;
    if (this.followed.length === 0) this.steps = 0;
    if (this.followed.includes(key) || ++this.steps > MOST_FOLLOWED)
      throw this.report.refusal("xstate-too-large", item.where);
    this.followed.push(key);
    try {
      return convert(this.implementation(kind, name));
    } finally {
      this.followed.pop();
    }
  }

  /** The value is `undefined` if the key is absent or null. */
  get({ value, where }: Item, name: string): Item {
    const found = isRecord(value) ? member(value, name) : undefined;
    return {
      value: found ?? undefined,
      name,
      where: found === undefined ? where : (this.file.at(value as object, name) ?? where),
    };
  }

  /** What a key holds that takes one value or a list of them. */
  list(item: Item): Item[] {
    const { value, name } = item;
    if (!Array.isArray(value)) return value === undefined ? [] : [item];
    return value.map((each, index) => ({
      value: each ?? undefined,
      name,
      where: this.file.at(value, index) ?? item.where,
    }));
  }

  /** The members of an object, in the order that XState meets them. */
  members(item: Item): Item[] {
    return item.value === undefined ? [] : Object.keys(this.object(item).value).map((key) => this.get(item, key));
  }

  object(item: Item): Item<JsonObject> {
    if (!isData(item.value)) throw this.bad(item);
    return { ...item, value: item.value };
  }

  text(item: Item): string | undefined {
    if (item.value instanceof Code) return this.source!.evaluator.nameFor(item.value, item.where);
    // An enum's members may be numbers.
    if (this.source && typeof item.value === "number") return String(item.value);
    if (item.value !== undefined && typeof item.value !== "string") throw this.bad(item);
    return item.value;
  }

  /** An action, a guard or an event is its name, or an object with the name as its `type`. */
  typeOf(item: Item): string {
    const written = isData(item.value) ? this.get(item, "type") : item;
    const name = written.value instanceof Code ? this.text(written) : written.value;
    if (typeof name !== "string" || name === "") throw this.bad(item);
    return name;
  }

  bad({ value, name, where }: Item): Refused {
    if (value instanceof Code) return this.report.refusal("xstate-computed", where, { found: excerpt(value.text) });
    return this.report.refusal("xstate-bad-value", where, { name, found: excerpt(JSON.stringify(value ?? null)) });
  }
}
