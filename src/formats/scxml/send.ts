import { any, bracketed, lines, literal, raise } from "../statechart/code.ts";
import type { Element } from "../xml/read.ts";
import { type Code, type Step, sound } from "./code.ts";
import { HAS_DATA } from "./current-event.ts";
import { attribute, words } from "./document.ts";
import { DURATION } from "./expressions.ts";
import { SEND } from "./mailbox.ts";
import { EVENT_PROCESSOR, OWN_ADDRESS, type Site } from "./session.ts";
import { flatten } from "./syntax.ts";
import { asType, constant, equals, Invalid, Unsupported, type Value } from "./values.ts";

const OWN_TYPES = ["scxml", EVENT_PROCESSOR, EVENT_PROCESSOR.replace("/#", "#")];
const UNITS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };

/** A bare number counts as milliseconds, as most processors read it. */
export function secondsIn(duration: string): number | undefined {
  const [, amount, unit] = DURATION.exec(duration) ?? DURATION.exec(`${duration}ms`) ?? [];
  return unit === undefined ? undefined : Number((Number(amount) * UNITS[unit.toLowerCase()]!).toPrecision(15));
}

/** Whether it is plain to see that the event goes to another processor, or to another session. */
export function leavesChart(send: Element): boolean {
  const [type = "scxml", target = ""] = ["type", "target"].map((key) => attribute(send, key));
  return !OWN_TYPES.includes(type) || /^(?:#_(?!internal$|scxml_)|\w+:)/.test(target);
}

function delayOf(code: Code, site: Site): string {
  const delay = code.text(site, "delay") ?? constant(0);
  const { facts, report } = code.session;
  if (delay.constant !== undefined) {
    const seconds = secondsIn(String(delay.constant));
    if (seconds === undefined) throw new Invalid();
    return literal(seconds);
  }
  if (delay.type === "number" || delay.type === "unknown") return `${bracketed(delay.code)} / 1000`;
  const [amount, unit, ...more] = delay.pieces ?? [];
  const factor = amount?.type === "number" && more.length === 0 ? secondsIn(`1${unit!.constant}`) : undefined;
  if (factor !== undefined) return factor === 1 ? amount!.code : `${bracketed(amount!.code)} * ${factor}`;
  if (delay.type !== "string") throw new Unsupported();
  report.warn("scxml-delay", site.element, { found: attribute(site.element, "delayexpr")! }, site.owner);
  const cases = facts.all("durations").map((each) => `${equals(delay, constant(each))} ? ${secondsIn(each)} : `);
  return `${cases.join("")}0`;
}

/** The data of a `<send>` or a `<donedata>`. */
export function dataOf(code: Code, site: Site): Map<string, Value> {
  const { document, report } = code.session;
  const data = new Map<string, Value>();
  const add = (key: string, node: Parameters<typeof flatten>[0] | undefined): void => {
    for (const [field, each] of node ? flatten(node, key) : []) data.set(field, code.translate(each, site));
  };
  for (const name of words(attribute(site.element, "namelist"))) add(`data.${name}`, code.parse(name));
  for (const element of document.children(site.element, "param")) {
    const name = attribute(element, "name");
    if (name === undefined) throw report.refusal("scxml-needs", element, { element: "param", name: "name" });
    add(`data.${name}`, code.parse(attribute(element, "expr") ?? attribute(element, "location") ?? ""));
  }
  for (const element of document.children(site.element, "content")) add("data", code.content({ ...site, element }));
  return data.size > 0 ? data.set(HAS_DATA, constant(true)) : data;
}

function isOneOf(value: Value | undefined, texts: readonly string[]): string {
  if (value?.constant !== undefined) return String(texts.includes(String(value.constant)));
  return value ? any(texts.map((text) => equals(value, constant(text)))) : "true";
}

function dispatch(code: Code, site: Site, id: Value | undefined): Step {
  const { element, owner } = site;
  const { report, facts } = code.session;
  const about = new Map(id && [["sendid", id]]);
  const [name, target, type] = ["event", "target", "type"].map((key) => code.text(site, key));
  const delay = delayOf(code, site);
  const details = new Map([...about, ...dataOf(code, site)]);

  const elsewhere = (where: Value, key: string) => (): Step => {
    const text = where.constant === undefined ? undefined : String(where.constant);
    const isSession = key === "target" && (text === undefined || text.startsWith("#_scxml_"));
    const isValid = text === undefined || key === "type" || /^(?:#_|\w+:)/.test(text);
    code.blame(text ?? "");
    if (!isValid) throw new Invalid();
    report.warn("scxml-outside", element, { name: text ?? attribute(element, `${key}expr`)! }, owner);
    return sound(isSession ? code.error("error.communication", about) : "");
  };
  const named = (): Value => {
    if (name) return name;
    throw report.refusal("scxml-needs", element, { element: "send", name: "event" });
  };
  const post = (): Step => {
    facts.note("mailbox");
    const from = { type: "external", origin: OWN_ADDRESS, origintype: EVENT_PROCESSOR };
    const payload = code.event.payload(
      new Map([...details, ...Object.entries(from).map(([key, text]) => [key, constant(text)] as const)]),
    );
    const due = delay === "0" ? "time" : `time + ${bracketed(delay, /\?/)}`;
    return sound(
      raise(SEND, due, asType(named(), "string"), id?.code ?? "''", ...(code.event.isDetailed ? payload : [])),
    );
  };
  const route = (): Step =>
    code.branch(isOneOf(target, ["", OWN_ADDRESS]), post, () =>
      code.branch(
        isOneOf(target, ["#_internal", "_internal"]),
        () => sound(code.event.raise(named(), "internal", details)),
        elsewhere(target!, "target"),
      ),
    );
  return code.branch(isOneOf(type, OWN_TYPES), route, elsewhere(type!, "type"));
}

export function send(code: Code, site: Site): Step {
  const { element, owner } = site;
  // Its data may name things that only the other processor has, and that must not end the block.
  if (leavesChart(element)) {
    code.session.report.warn(
      "scxml-outside",
      element,
      { name: attribute(element, "target") ?? attribute(element, "type")! },
      owner,
    );
    return sound("");
  }
  const location = attribute(element, "idlocation");
  const written = attribute(element, "id") ?? (location && `send.${element.line}.${element.column}`);
  const id = written === undefined ? undefined : constant(written);
  const isDelayed = element.attributes.has("delay") || element.attributes.has("delayexpr");
  if (location && isDelayed) code.session.report.warn("scxml-send-id", element, {}, owner);
  return code.attempt(site, () => {
    const stored = location ? code.variables.assign(code.location(location), id!, site) : "";
    const step = code.attempt(site, () => dispatch(code, site, id), new Map(id && [["sendid", id]]));
    return { ...step, code: lines(stored, step.code) };
  });
}
