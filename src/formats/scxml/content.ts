// Executable content, as statements.
import { block, ifThen, lines, literal, not, raise } from "../statechart/code.ts";
import type { Element } from "../xml/read.ts";
import { type Code, type Step, sound } from "./code.ts";
import { attribute } from "./document.ts";
import { CANCEL } from "./mailbox.ts";
import { send } from "./send.ts";
import type { Site } from "./session.ts";
import { asType, constant, logArguments, NOTHING, typed, Unsupported } from "./values.ts";

interface Kind {
  attributes: string;
  convert(content: Content, site: Site): Step;
}

const KINDS = new Map<string, Kind>([
  ["raise", { attributes: "event", convert: raiseEvent }],
  ["assign", { attributes: "location expr", convert: assign }],
  ["log", { attributes: "label expr", convert: log }],
  ["if", { attributes: "cond", convert: branches }],
  ["foreach", { attributes: "array item index", convert: forEach }],
  ["cancel", { attributes: "sendid sendidexpr", convert: cancel }],
  [
    "send",
    {
      attributes: "event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr namelist",
      convert: ({ code }, site) => send(code, site),
    },
  ],
]);

export class Content {
  readonly code: Code;
  /** The statements that stand for some elements. */
  private readonly replaced: ReadonlyMap<Element, string>;

  constructor(code: Code, replaced: ReadonlyMap<Element, string>) {
    this.code = code;
    this.replaced = replaced;
  }

  /** What is inside an `<onentry>`, an `<onexit>` or a `<transition>`. */
  block(site: Site): string {
    const step = this.sequence(site.element.children, site);
    return step.fails === "sometimes" ? lines(`${this.code.failed} = false`, step.code) : step.code;
  }

  sequence(elements: readonly Element[], site: Site): Step {
    const statements: string[] = [];
    let fails: Step["fails"] = "never";
    for (const element of elements) {
      const replacement = this.replaced.get(element);
      const step = replacement === undefined ? this.step({ ...site, element }) : sound(replacement);
      statements.push(fails === "never" ? step.code : ifThen(not(this.code.failed), this.code.marked(step)));
      if (fails === "never") fails = step.fails;
      if (step.fails === "always") break;
    }
    return { code: statements.filter(Boolean).join("\n"), fails };
  }

  private step(site: Site): Step {
    const { element, owner } = site;
    const { document, report } = this.code.session;
    const kind = document.isOwn(element) ? KINDS.get(element.name) : undefined;
    if (kind) {
      document.checkParts(element, undefined, kind.attributes, owner);
      return this.code.attempt(site, () => kind.convert(this, site));
    }
    // Qt's editor keeps its drawing among the content.
    if (element.name !== "editorinfo") report.warn("chart-left-out", element, { name: `<${element.name}>` }, owner);
    return sound("");
  }
}

function required({ code }: Content, { element }: Site, name: string): string {
  const value = attribute(element, name);
  if (value === undefined) throw code.session.report.refusal("scxml-needs", element, { element: element.name, name });
  return value;
}

function raiseEvent(content: Content, site: Site): Step {
  return sound(content.code.event.raise(constant(required(content, site, "event")), "internal"));
}

function assign({ code }: Content, site: Site): Step {
  const location = attribute(site.element, "location") ?? "";
  const path = code.location(location);
  const isKnown = code.variables.knows(path);
  const node = isKnown ? code.content(site) : undefined;
  return sound(node ? code.assign(path, node, site) : code.variables.assign(path, NOTHING, site));
}

function log({ code }: Content, site: Site): Step {
  const label = attribute(site.element, "label");
  const source = attribute(site.element, "expr");
  const values = source === undefined ? [] : logArguments(code.translate(code.parse(source), site));
  return sound(`log(${[...(label ? [literal(label)] : []), ...values].join(", ")})`);
}

function cancel(content: Content, site: Site): Step {
  const { code } = content;
  const id = code.text(site, "sendid") ?? constant(required(content, site, "sendid"));
  return sound(code.session.facts.has("mailbox") ? raise(CANCEL, asType(id, "string")) : "");
}

function forEach(content: Content, site: Site): Step {
  const { code } = content;
  const { helpers } = code.session;
  const [item, index] = [required(content, site, "item"), attribute(site.element, "index")];
  const list = code.translate(code.parse(required(content, site, "array")), site);
  if (!list.type.endsWith("[]") && list.type !== "unknown") throw new Unsupported();
  const [each, count] = [helpers.local(`each ${item}`), helpers.local(`${item} count`)];
  const take = lines(
    code.variables.assign(item, typed(list.type.replace("[]", ""), each), site),
    index ? lines(code.variables.assign(index, typed("number", count), site), `${count}++`) : "",
  );
  const step = content.sequence(site.element.children, site);
  const body = lines(take, code.marked(step));
  const loop = `for (${each} in ${list.code}) ${block(step.fails === "never" ? body : ifThen(not(code.failed), body))}`;
  return { code: lines(index ? `let ${count} = 0` : "", loop), fails: step.fails === "never" ? "never" : "sometimes" };
}

function branches(content: Content, site: Site): Step {
  const { code } = content;
  const parts = [{ head: site.element, body: [] as Element[] }];
  for (const child of site.element.children) {
    if (child.name === "elseif" || child.name === "else") parts.push({ head: child, body: [] });
    else parts.at(-1)!.body.push(child);
  }
  let fails: Step["fails"] = "never";
  const converted = parts.map(({ head, body }) => {
    if (head.name !== "else") required(content, { ...site, element: head }, "cond");
    const condition = code.condition({ ...site, element: head });
    // Some processors read an `<else>` that encloses its statements.
    const step = content.sequence([...(head === site.element ? [] : head.children), ...body], site);
    if (step.fails !== "never") fails = "sometimes";
    return { ...condition, body: code.marked(step) };
  });
  let rest = "";
  let isChain = false;
  for (const { test, error, body } of converted.reverse()) {
    const isFixed = test === "true" || test === "false";
    rest = lines(error, isChain && !isFixed ? `if (${test}) ${block(body)} else ${rest}` : ifThen(test, body, rest));
    isChain = !isFixed && !error && rest !== "";
  }
  return { code: rest, fails };
}
