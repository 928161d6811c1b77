// `_event`. It outlives the step that handles it, and says more than a graph's `event` does, so the root keeps a copy.
import type { Listener, ValueType } from "../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../compiler/graph/value-types.ts";
import { asName, Names } from "../convert/names.ts";
import { IS_OWN_EVENT, OWN_EVENTS } from "../statechart/build.ts";
import { ifThen, lines, not, raise } from "../statechart/code.ts";
import type { Session, Site } from "./session.ts";
import { asType, blank, constant, NOTHING, typed, Unsupported, type Value } from "./values.ts";

/** Comes just before an event that the chart sends itself, with that event's details. */
const ANNOUNCEMENT = `${OWN_EVENTS}.announce`;
const OPTIONAL = ["sendid", "origin", "origintype"];
/** The detail that says whether there is any data. */
export const HAS_DATA = "hasData";

/** What is known of an event besides its name, by keys such as `type` and `data.damage`. */
export type Details = ReadonlyMap<string, Value>;

interface Field {
  key: string;
  /** In a payload. */
  name: string;
  type: ValueType;
}

export class CurrentEvent {
  /** The details that anything reads. */
  readonly fields: Field[];
  /** Whether the chart's own events need announcing. */
  readonly isDetailed: boolean;
  private readonly session: Session;
  private readonly byKey: Map<string, Field>;

  constructor(session: Session) {
    const { facts } = session;
    const names = new Names(["name", "_due", "_name", "_id"]);
    this.session = session;
    this.fields = facts.all("details").map((key) => ({
      key,
      name: names.claim(asName(isData(key) ? key.replace(/^data\./, "") : `_${key}`)),
      type: key === HAS_DATA ? "boolean" : isData(key) ? (facts.typeOf(slotOf(key)) ?? "number") : "string",
    }));
    this.byKey = new Map(this.fields.map((field) => [field.key, field]));
    this.isDetailed = this.fields.some(({ key }) => facts.has("sends data") || !isData(key));
  }

  name(site: Site): Value {
    if (site.events?.length) return typed("string", "event.name");
    this.session.facts.note("kept");
    const code = this.session.helpers.variable("_event name", "");
    return { code, type: "string", defined: `${code} != ''` };
  }

  /** `key` is what follows `_event.`. */
  detail(key: string, site: Site): Value {
    if (key === "name") return this.name(site);
    if (key === "type") return typed("string", this.read(key, site));
    if (OPTIONAL.includes(key)) {
      const code = this.read(key, site);
      return { code, type: "string", defined: `${code} != ''` };
    }
    if (key === "invokeid") return NOTHING;
    if (!isData(key)) throw new Unsupported();
    const { facts } = this.session;
    const slot = slotOf(key);
    const defined = key === "data" ? this.read(HAS_DATA, site) : "true";
    // Unless something shows it to be a single value, the data is an object, and is only tested for being there.
    if (key === "data" && facts.isSettled && !facts.isTyped(slot)) return { code: defined, type: "boolean", defined };
    return { code: this.read(key, site), type: facts.typeOf(slot) ?? "unknown", defined, slot };
  }

  /** The values of the fields, for a payload. */
  payload(details: Details): string[] {
    const { facts } = this.session;
    for (const [key, { type }] of details) {
      if (!isData(key)) continue;
      facts.note("sends data");
      if (type !== "nothing" && type !== "pieces" && type !== "unknown") facts.learn(slotOf(key), type, true);
    }
    return this.fields.map(({ key, type }) => (details.has(key) ? asType(details.get(key)!, type) : blank(type)));
  }

  /** Raises an event whose name and payload are code. */
  raiseWith(name: string, payload: readonly string[]): string {
    return lines(this.isDetailed ? raise(ANNOUNCEMENT, ...payload) : "", `raise(${name})`);
  }

  raise(name: Value, type: string, details: Details = new Map()): string {
    return this.raiseWith(asType(name, "string"), this.payload(new Map([...details, ["type", constant(type)]])));
  }

  declaredFields(): Record<string, ValueType> {
    return Object.fromEntries(this.fields.map(({ name, type }) => [name, type]));
  }

  /** The root's listeners, which keep the copy. */
  listeners(): Listener[] {
    const { facts, helpers, events } = this.session;
    if (!this.isDetailed && !facts.has("kept")) return [];
    if (this.fields.length > 0) events.set(ANNOUNCEMENT, { payload: this.declaredFields() });
    const isGiven = ({ key }: Field): boolean => key.startsWith("data.") || facts.isTyped(slotOf(key));
    const each = (statement: (field: Field) => string): string => lines(...this.fields.map(statement));
    const fromGame = ({ key, name }: Field): string =>
      key === "type" ? "'external'" : key === HAS_DATA ? String(this.fields.some(isGiven)) : `event.${name}`;
    const name = `${helpers.variable("_event name", "")} = event.name`;
    const copy = each((field) => `${this.kept(field)} = ${fromGame(field)}`);
    if (!this.isDetailed) return [{ event: "*", do: ifThen(not(IS_OWN_EVENT), lines(name, copy)) }];

    const announced = helpers.variable("_event announced", false);
    const keep = each((field) => `${this.kept(field)} = event.${field.name}`);
    return [
      { event: ANNOUNCEMENT, do: lines(keep, `${announced} = true`) },
      { event: "*", do: ifThen(not(IS_OWN_EVENT), lines(name, ifThen(announced, `${announced} = false`, copy))) },
    ];
  }

  private kept({ key, type }: Field): string {
    return this.session.helpers.variable(`_event ${key}`, defaultValue(parseType(type)));
  }

  private read(key: string, { events: triggers = [], element, owner }: Site): string {
    const { facts, events, report } = this.session;
    facts.note("details", key);
    const field = this.byKey.get(key);
    // The next pass will have it.
    if (!field) return "''";
    const written = key.replace(/^data\./, "");
    if (isData(key) && field.name !== written)
      report.warn("import-renamed", element, { name: written, renamed: field.name }, owner);
    for (const event of isData(key) ? triggers : []) {
      events.set(event, { payload: { ...events.get(event)?.payload, [field.name]: field.type } });
    }
    if (triggers.length > 0 && !this.isDetailed) return `event.${field.name}`;
    facts.note("kept");
    return this.kept(field);
  }
}

function isData(key: string): boolean {
  return key === "data" || key.startsWith("data.");
}

function slotOf(key: string): string {
  return `_event.${key}`;
}
