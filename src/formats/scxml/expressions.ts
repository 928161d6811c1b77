// Translates ECMAScript expressions. Throws `Unsupported` or `Invalid`.
import type { AnyNode, BinaryExpression, CallExpression, UnaryExpression } from "acorn";
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { ValueType } from "../../compiler/graph/types.ts";
import { elementType, parseType, printType } from "../../compiler/graph/value-types.ts";
import { own } from "../../compiler/graph/values.ts";
import { all, any, bracketed, isActive, not } from "../statechart/code.ts";
import { isScalar, MATH } from "../statechart/data.ts";
import { isHistory } from "../statechart/model.ts";
import type { CurrentEvent } from "./current-event.ts";
import { attribute } from "./document.ts";
import { EVENT_PROCESSOR, OWN_ADDRESS, SESSION_ID, type Session, type Site } from "./session.ts";
import { literalOf, pathOf } from "./syntax.ts";
import {
  arithmetic,
  asNumber,
  constant,
  differs,
  equals,
  Invalid,
  isNotBlank,
  NOTHING,
  orders,
  plus,
  truthy,
  typed,
  Unsupported,
  type Value,
} from "./values.ts";
import type { Variables } from "./variables.ts";

const NUMBERS: Record<string, number> = { "Math.PI": Math.PI, "Math.E": Math.E, Infinity: Number.POSITIVE_INFINITY };
const EVENT_KEYS = ["name", "type", "sendid", "origin", "origintype", "invokeid", "data"];
const SYSTEM_NAMES = ["_event", "_sessionid", "_name", "_ioprocessors", "undefined"];
const GLOBALS =
  /^(?:Math|JSON|Date|Number|String|Boolean|Array|Object|NaN|Infinity|parseInt|parseFloat|isNaN|isFinite)$/;
export const DURATION = /^(\d+\.?\d*|\.\d+) *(ms|s|m|h|d)$/i;

export class Translator {
  private readonly session: Session;
  private readonly variables: Variables;
  private readonly event: CurrentEvent;
  private readonly site: Site;
  private depth = 0;

  constructor(session: Session, variables: Variables, event: CurrentEvent, site: Site) {
    this.session = session;
    this.variables = variables;
    this.event = event;
    this.site = site;
  }

  test(node: AnyNode): string {
    if (node.type !== "LogicalExpression" || node.operator === "??") {
      const value = this.value(node);
      // A variable that is only tested is most likely a switch.
      if (value.slot && value.slot !== "_event.data") this.session.facts.note("tested", value.slot);
      return truthy(value);
    }
    const tests = this.nested(() => [this.test(node.left), this.test(node.right)]);
    return node.operator === "&&" ? all(tests) : any(tests);
  }

  value(node: AnyNode): Value {
    const value = this.nested(() => this.translate(node));
    // `a || b` spells `a` twice, so a chain of them would double at each step.
    if (value.code.length + value.defined.length > LIMITS.expressionLength) throw new Unsupported();
    return value;
  }

  private nested<T>(translate: () => T): T {
    if (++this.depth > LIMITS.expressionNesting / 2) throw new Unsupported();
    const result = translate();
    this.depth--;
    return result;
  }

  private translate(node: AnyNode): Value {
    const written = literalOf(node);
    if (typeof written === "string" && DURATION.test(written)) this.session.facts.note("durations", written);
    if (isScalar(written)) return constant(written);
    const path = pathOf(node);
    if (path) return this.read(path);
    switch (node.type) {
      case "UnaryExpression":
        return this.unary(node);
      case "BinaryExpression":
        return this.binary(node);
      case "CallExpression":
        return this.call(node);
      case "LogicalExpression": {
        const [left, right] = this.pair(node.left, node.right);
        if (left.type === "boolean" && right.type === "boolean" && node.operator !== "??") {
          return typed("boolean", (node.operator === "&&" ? all : any)([left.code, right.code]));
        }
        const test = node.operator === "??" ? left.defined : truthy(left);
        return node.operator === "&&" ? choice(test, right, left) : choice(test, { ...left, defined: "true" }, right);
      }
      case "ConditionalExpression":
        return choice(this.test(node.test), ...this.pair(node.consequent, node.alternate));
      case "TemplateLiteral":
        return node.expressions.reduce(
          (text, each, index) => plus(plus(text, this.value(each)), constant(node.quasis[index + 1]!.value.cooked!)),
          constant(node.quasis[0]!.value.cooked!),
        );
      case "MemberExpression": {
        const list = this.value(node.object);
        const element = elementType(parseType(list.type));
        const type = list.type === "unknown" ? list.type : element && printType(element);
        if (!type || !node.computed) throw new Unsupported();
        return typed(type, `${list.code}[${this.number(node.property)}]`);
      }
      default:
        throw new Unsupported();
    }
  }

  private number(node: AnyNode): string {
    const value = this.value(node);
    if (value.slot) this.session.facts.learn(value.slot, "number");
    return asNumber(value);
  }

  /** Two values that are used together, so that the type of one shows the other's. */
  private pair(a: AnyNode, b: AnyNode, learns = true): [Value, Value] {
    const values: [Value, Value] = [this.value(a), this.value(b)];
    for (const [index, { slot }] of values.entries()) {
      const { type } = values[1 - index]!;
      const isKnown = !["nothing", "pieces", "unknown"].includes(type);
      if (slot && isKnown && (learns || type === "number")) this.session.facts.learn(slot, type as ValueType);
    }
    return values;
  }

  private read(path: string[]): Value {
    const [first, ...rest] = path as [string, ...string[]];
    const whole = path.join(".");
    const variable = this.variables.read(whole);
    if (variable) return variable;
    const list = rest.at(-1) === "length" ? this.variables.read(path.slice(0, -1).join(".")) : undefined;
    if (list && elementType(parseType(list.type))) return typed("number", `length(${list.code})`);
    if (first === "_event" && rest.length > 0) return this.event.detail(rest.join("."), this.site);
    if (whole === "_sessionid") return constant(SESSION_ID);
    if (whole === "_name") return constant(attribute(this.session.document.top, "name") ?? "");
    if (whole === "undefined") return NOTHING;
    if (own(NUMBERS, whole) !== undefined) return constant(NUMBERS[whole]!);
    const isProcessor = first === "_ioprocessors" && [undefined, "scxml", EVENT_PROCESSOR].includes(rest[0]);
    if (isProcessor && rest.slice(1).join() === "location") return constant(OWN_ADDRESS);
    if (whole === "_event" || (isProcessor && rest.length < 2)) {
      this.session.report.warn("scxml-object", this.site.element, { found: whole }, this.site.owner);
      return whole === "_event" ? this.event.name(this.site) : constant(whole);
    }
    throw this.isDeclared(first) ? new Unsupported() : new Invalid();
  }

  private isDeclared(name: string): boolean {
    // A script may declare anything.
    return (
      this.variables.knows(name) ||
      SYSTEM_NAMES.includes(name) ||
      GLOBALS.test(name) ||
      this.session.facts.has("script")
    );
  }

  /** The value, for a test of whether there is one. */
  private presence(node: AnyNode): Value {
    if (node.type === "Identifier" && !this.isDeclared(node.name)) return NOTHING;
    if (node.type === "Identifier" && node.name === "_event") return this.event.name(this.site);
    const value = this.value(node);
    if (!value.slot?.startsWith("_event.data.")) return value;
    this.session.report.warn("scxml-missing-field", this.site.element, { found: value.slot }, this.site.owner);
    return { ...value, defined: isNotBlank(value) };
  }

  private unary({ operator, argument }: UnaryExpression): Value {
    if (operator === "!") return typed("boolean", not(this.test(argument)));
    if (operator === "+") return typed("number", this.number(argument));
    if (operator === "-") return typed("number", `-${bracketed(this.number(argument), /^-| /)}`);
    if (operator !== "typeof") throw new Unsupported();
    const { type, defined } = this.presence(argument);
    const name = ["number", "string", "boolean"].includes(type) ? type : "object";
    return choice(defined, constant(name), constant("undefined"));
  }

  private binary({ operator, left, right }: BinaryExpression): Value {
    if (operator === "**") return typed("number", `pow(${this.number(left)}, ${this.number(right)})`);
    if ("-*/%".includes(operator)) {
      return arithmetic(typed("number", this.number(left)), operator, typed("number", this.number(right)));
    }
    if (operator === "+") return plus(...this.pair(left, right, false));
    if (operator === "in" && pathOf(right)?.join() === "_event" && typeof literalOf(left) === "string") {
      return constant(EVENT_KEYS.includes(literalOf(left) as string));
    }
    if (/^[<>]=?$/.test(operator)) {
      const [a, b] = this.pair(left, right);
      return typed("boolean", orders(a, operator, b));
    }
    if (!/^[=!]==?$/.test(operator)) throw new Unsupported();
    const absent = this.absence(left, right) ?? this.absence(right, left);
    if (absent !== undefined) return typed("boolean", operator.startsWith("!") ? not(absent) : absent);
    return typed(
      "boolean",
      (operator.startsWith("!") ? differs : equals)(...this.pair(left, right), operator.length === 3),
    );
  }

  /** The condition for `typeof x == "undefined"`, `x == undefined` or `x == null`, if the two sides are that. */
  private absence(subject: AnyNode, other: AnyNode): string | undefined {
    const isTypeof = subject.type === "UnaryExpression" && subject.operator === "typeof";
    if (isTypeof) return literalOf(other) === "undefined" ? not(this.presence(subject.argument).defined) : undefined;
    return literalOf(other) === null || pathOf(other)?.join() === "undefined"
      ? not(this.presence(subject).defined)
      : undefined;
  }

  private call({ callee, arguments: args }: CallExpression): Value {
    const path = pathOf(callee) ?? [];
    const [first] = args;
    if (path.join() === "In" && args.length === 1) {
      // The null data model's processors accept the id without quotes.
      const bare = pathOf(first!)?.join(".");
      const id =
        bare !== undefined && !this.variables.knows(bare) && this.session.document.find(bare)
          ? constant(bare)
          : this.value(first!);
      if (id.type !== "string" && id.type !== "unknown") throw new Unsupported();
      if (id.constant === undefined) return typed("boolean", `active(${id.code})`);
      const state = this.session.document.find(id.constant as string);
      return state && !isHistory(state) ? typed("boolean", isActive(state)) : constant(false);
    }
    const count = path.length === 2 && path[0] === "Math" ? own(MATH, path[1]!) : undefined;
    if (count === args.length || (count === -1 && first)) {
      return typed("number", `${path[1]}(${args.map((each) => this.number(each)).join(", ")})`);
    }
    // The page or the game may supply a function, so an unknown one is no sign of a mistake.
    throw new Unsupported();
  }
}

function choice(test: string, yes: Value, no: Value): Value {
  if (test === "true" || test === "false") return test === "true" ? yes : no;
  if (yes.type === "unknown" || no.type === "unknown") return typed("unknown", yes.code);
  if (yes.type !== no.type || yes.type === "pieces") throw new Unsupported();
  const code = `${bracketed(test, /\?/)} ? ${bracketed(yes.code, /\?/)} : ${no.code}`;
  const defined =
    yes.defined === no.defined ? yes.defined : any([all([test, yes.defined]), all([not(test), no.defined])]);
  return { code, type: yes.type, defined };
}
