// What turns the attributes of an element into values and conditions, and what happens when that fails.
import type { AnyNode } from "acorn";
import { excerpt } from "../convert/report.ts";
import { ifThen, lines } from "../statechart/code.ts";
import { CurrentEvent, type Details } from "./current-event.ts";
import { attribute } from "./document.ts";
import { Translator } from "./expressions.ts";
import type { Session, Site } from "./session.ts";
import { flatten, inlineExpression, parseExpression, pathOf } from "./syntax.ts";
import { constant, Invalid, NOTHING, Unsupported, type Value } from "./values.ts";
import { Variables } from "./variables.ts";

const NAME = /[\p{ID_Continue}$]+/gu;

/** Statements, and whether they raise an error, which ends the block that they are in. */
export interface Step {
  code: string;
  fails: "never" | "sometimes" | "always";
}

export function sound(code: string): Step {
  return { code, fails: "never" };
}

export class Code {
  readonly session: Session;
  readonly variables: Variables;
  readonly event: CurrentEvent;
  /** The expression being translated, for the message if it fails. */
  private source = "";

  constructor(session: Session) {
    this.session = session;
    this.variables = new Variables(session);
    this.event = new CurrentEvent(session);
  }

  /** The variable that says that a block has met an error. */
  get failed(): string {
    return this.session.helpers.variable("block failed", false);
  }

  parse(source: string): AnyNode {
    this.source = source;
    const { parsed } = this.session;
    if (!parsed.has(source)) parsed.set(source, parseExpression(source));
    return parsed.get(source)!;
  }

  translate(node: AnyNode, site: Site): Value {
    return new Translator(this.session, this.variables, this.event, site).value(node);
  }

  /** The attribute `name` as it stands, or else `nameexpr` worked out. */
  text(site: Site, name: string): Value | undefined {
    const written = attribute(site.element, name);
    const source = attribute(site.element, `${name}expr`);
    if (written !== undefined) this.source = written;
    return written !== undefined
      ? constant(written)
      : source === undefined
        ? undefined
        : this.translate(this.parse(source), site);
  }

  /** An element's `expr`, or else what is written inside it. */
  content({ element }: Site): AnyNode | undefined {
    const source = attribute(element, "expr");
    if (source !== undefined) return this.parse(source);
    this.source = `<${element.children[0]?.name}>`;
    if (element.children.length > 0) throw new Unsupported();
    return element.text.trim() === "" ? undefined : this.parse(inlineExpression(element.text));
  }

  location(source: string): string {
    const node = this.parse(source);
    const path = pathOf(node);
    if (!path) throw node.type === "MemberExpression" ? new Unsupported() : new Invalid();
    return path.join(".");
  }

  /** An object is worked out whole, and then replaces the old one whole. */
  assign(path: string, node: AnyNode, site: Site): string {
    const { variables } = this;
    const [first, then]: [string[], string[]] = [[], []];
    const kept = (name: string, code: string): string => {
      const local = this.session.helpers.local(`new ${name}`);
      first.push(`let ${local} = ${code}`);
      return local;
    };
    const gone = new Set(variables.fieldsIn(path));
    const changed = new Set<string>();
    for (const [field, each] of flatten(node, path)) {
      const value = { ...this.translate(each, site) };
      if (value.code.match(NAME)?.some((name) => changed.has(name))) {
        value.code = kept(field, value.code);
        if (value.defined !== "true") value.defined = kept(`${field} is set`, value.defined);
      }
      then.push(variables.assign(field, value, site));
      changed.add(variables.read(field)!.code);
      gone.delete(field);
    }
    return lines(...first, ...then, ...Array.from(gone, (field) => variables.assign(field, NOTHING, site)));
  }

  /** Names what the next failure is about. */
  blame(source: string): void {
    this.source = source;
  }

  error(name = "error.execution", details?: Details): string {
    return this.event.raise(constant(name), "platform", details);
  }

  /** What is not ECMAScript may be sound in the chart's own language. */
  private isInvalid(error: unknown): boolean {
    return error instanceof Invalid && !this.session.facts.has("other language");
  }

  /** What `convert` gives, unless it meets code that is invalid or more than a graph can say. */
  attempt(site: Site, convert: () => Step, details?: Details): Step {
    try {
      return convert();
    } catch (error) {
      if (!(error instanceof Invalid || error instanceof Unsupported)) throw error;
      const values = { found: excerpt(this.source), element: site.element.name };
      const isInvalid = this.isInvalid(error);
      this.session.report.warn(isInvalid ? "scxml-error" : "scxml-expression", site.element, values, site.owner);
      return isInvalid ? { code: this.error(undefined, details), fails: "always" } : sound("");
    }
  }

  /** An element's `cond`, and the statements that testing it comes to if it is invalid. */
  condition(site: Site): { test: string; error: string } {
    const source = attribute(site.element, "cond");
    try {
      const translator = new Translator(this.session, this.variables, this.event, site);
      return { test: source === undefined ? "true" : translator.test(this.parse(source)), error: "" };
    } catch (error) {
      if (!(error instanceof Invalid || error instanceof Unsupported)) throw error;
      const name = this.variables.standIn(source!, site);
      const values = { found: excerpt(source!), name };
      this.session.report.warn("scxml-condition", site.element, values, site.owner);
      if (!this.isInvalid(error)) return { test: name, error: "" };
      this.session.report.warn("scxml-error", site.element, values, site.owner);
      return { test: name, error: this.error() };
    }
  }

  /** A step's statements, for use inside a branch, where failing has to leave a mark. */
  marked({ code, fails }: Step): string {
    return fails === "always" ? lines(code, `${this.failed} = true`) : code;
  }

  /** Only a branch that can be reached is converted. */
  branch(test: string, yes: () => Step, no: () => Step): Step {
    if (test === "true" || test === "false") return test === "true" ? yes() : no();
    const steps = [yes(), no()] as const;
    const code = ifThen(test, this.marked(steps[0]), this.marked(steps[1]));
    return { code, fails: steps.every((step) => step.fails === "never") ? "never" : "sometimes" };
  }
}
