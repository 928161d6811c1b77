// Says what a guard or an assignment's function returns, in our language. Throws `Unsayable` at all else.
import type { AnyNode, CallExpression } from "acorn";
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { ValueType } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { isName } from "../../compiler/language/tokens.ts";
import { all, any, bracketed, literal, not } from "../statechart/code.ts";
import { isScalar, MATH, variableType } from "../statechart/data.ts";
import type { Fields } from "./fields.ts";
import type { Evaluator } from "./source/evaluate.ts";
import { bare, isFunction } from "./source/syntax.ts";
import { Code, type Scope } from "./source/values.ts";

const DEEPEST = 40;
const BLANKS: Record<string, string> = { number: "0", string: "''", boolean: "false", ref: "null" };

const IS_RANDOM = /\brandom\(/;

/** Puts a value in a local, and gives the local's name. */
type Keep = (name: string, code: string) => string;

export class Unsayable extends Error {}

export interface Typed {
  code: string;
  type: ValueType;
  /** For what may be null although its type cannot, the condition that it is not. */
  isSet?: string;
}

/** An expression, with the names that it can see. */
export interface Term {
  node: AnyNode;
  scope: Scope;
}

/** A part of what XState passes to a function. */
class Given extends Code {}

function pathTo(code: Code): string | undefined {
  const above = code.holder && pathTo(code.holder);
  return code instanceof Given ? code.name : above && `${above}.${code.name}`;
}

/** Nothing if it cannot be said. */
export function ifSayable<T>(say: () => T): T | undefined {
  try {
    return say();
  } catch (error) {
    if (error instanceof Unsayable) return undefined;
    throw error;
  }
}

export function blankOf(type: ValueType): string {
  return BLANKS[type] ?? "[]";
}

export class Functions {
  /** The paths in the context that have been read. */
  readonly reads = new Set<string>();
  /** The event being handled, if only one can be. "" in `always`, where XState keeps the last and a graph has none. */
  event: string | undefined;
  /** Gives the condition for a `check(guard)` in `enqueueActions`. */
  check: ((guard: Term) => string) | undefined;
  /** In `enqueueActions`, gives the value that a path of the context had before any of its actions. */
  earlier: ((path: string, now: Typed) => Typed) | undefined;
  private readonly fields: Fields;
  private readonly evaluator: Evaluator;
  private readonly isOld: boolean;
  /** The scopes that each call makes anew, with the random values that have been drawn in them. */
  private readonly draws = new WeakMap<Scope, Map<AnyNode, { local: Typed; keep: Keep | undefined }>>();
  private keep: Keep | undefined;
  private depth = 0;
  private steps = 0;

  constructor(fields: Fields, evaluator: Evaluator, isOld: boolean) {
    this.fields = fields;
    this.evaluator = evaluator;
    this.isOld = isOld;
  }

  /** Says how to keep a random value that has a name. Where there are no statements, it can be used only once. */
  keepWith(keep: Keep | undefined): void {
    this.keep = keep;
  }

  /** The statements of a function as XState calls it. With `isEarly`, its context stays as it is at the call. */
  enter(code: Code, params: unknown, isEarly = false): Term[] {
    if (this.depth === 0) this.steps = 0;
    const named = (name: string): AnyNode => ({ type: "Identifier", name, start: code.node.start, end: code.node.end });
    const parts = Object.fromEntries(
      ["context", "event", "enqueue", "check"].map((path) => [path, new Given(named(path), code.scope, path)]),
    );
    if (isEarly) parts.context = new Given(named("earlier"), code.scope, "earlier");
    const rest = Object.fromEntries(
      ["self", "system", "spawn", "state"].map((name) => [name, new Code(named(name), code.scope, name)]),
    );
    return this.call(
      code,
      this.isOld
        ? [parts.context, parts.event, { ...rest, cond: params, action: params }]
        : [{ ...rest, ...parts }, params],
    );
  }

  /** The one expression that a function returns. */
  returned(code: Code, params: unknown, isEarly = false): Term {
    return this.onlyReturn(this.enter(code, params, isEarly));
  }

  /** What a function returns, or a value that is written in its place. Unless `isExact`, anything can be a boolean. */
  result(value: unknown, params: unknown, type?: ValueType, isExact = false): Typed {
    if (!(value instanceof Code)) return this.constant(value, type);
    return this.returns(this.enter(value, params), type, !isExact);
  }

  /** The path that an expression spells into what XState passed, such as `context.home.x`. */
  pathOf({ node: written, scope }: Term): string | undefined {
    const node = bare(written);
    const value =
      node.type === "Identifier" || node.type === "MemberExpression" ? this.evaluator.value(node, scope) : undefined;
    return value instanceof Code ? pathTo(value) : undefined;
  }

  /** The object that a function for `params` or for an event returns, with expressions as its fields. */
  parameters(value: unknown, params?: unknown): unknown {
    if (!(value instanceof Code)) return value;
    const term = ifSayable(() => this.returned(value, params, !this.earlier));
    return term ? this.evaluator.value(term.node, term.scope) : value;
  }

  /** The arguments of a `log`, which puts spaces between them by itself. */
  words(value: unknown, params: unknown): string[] {
    const { node, scope } = value instanceof Code ? this.returned(value, params) : {};
    if (node?.type !== "TemplateLiteral") return [this.result(value, params).code];
    return node.quasis.flatMap(({ value: { cooked } }, at) => [
      ...(cooked?.trim() ? [literal(cooked.trim())] : []),
      ...node.expressions.slice(at, at + 1).map((each) => this.value({ node: each, scope: scope! }).code),
    ]);
  }

  /** A value of just this type. */
  as(term: Term, type: ValueType): string {
    return this.fitted(this.value(term, type), type);
  }

  fitted({ code, type: found }: Typed, type: ValueType): string {
    if (found !== type || code.length > LIMITS.expressionLength / 4) throw new Unsayable();
    return code;
  }

  test(term: Term): string {
    const node = bare(term.node);
    const { scope } = term;
    if (node.type !== "LogicalExpression" || node.operator === "??") return truthy(this.value(term, "boolean"));
    const tests = this.nested(() => [node.left, node.right].map((side) => this.test({ node: side, scope })));
    return node.operator === "&&" ? all(tests) : any(tests);
  }

  /** `wanted` decides the type of an event's field that nothing has typed yet. */
  value(term: Term, wanted?: ValueType): Typed {
    const path = term instanceof Code && pathTo(term);
    const typed =
      (path && this.read(path, wanted)) || this.nested(() => this.translate(bare(term.node), term.scope, wanted));
    return term instanceof Code && term.name && IS_RANDOM.test(typed.code) ? this.drawn(term, typed) : typed;
  }

  /** A constant stands for its expression, but a random one must not be drawn again at each use. */
  private drawn({ node, scope, name }: Code, typed: Typed): Typed {
    const { keep } = this;
    const draws = this.draws.get(scope);
    const earlier = draws?.get(node);
    if (keep && earlier?.keep === keep) return earlier.local;
    if (!draws || earlier) throw new Unsayable();
    const local = keep ? { ...typed, code: keep(name!, typed.code) } : typed;
    draws.set(node, { local, keep });
    return local;
  }

  constant(value: unknown, wanted?: ValueType): Typed {
    if (value === undefined || isScalar(value))
      return { code: literal(value ?? null), type: variableType(value ?? null) ?? "number" };
    const type = Array.isArray(value) && (value.length === 0 && wanted?.endsWith("[]") ? wanted : variableType(value));
    if (!type) throw new Unsayable();
    return { code: `[${(value as string[]).map(literal).join(", ")}]`, type };
  }

  /** Counts a step, so that a small file cannot spell a huge expression. */
  nested<T>(translate: () => T): T {
    if (this.depth >= DEEPEST || ++this.steps > LIMITS.expressionLength) throw new Unsayable();
    this.depth++;
    try {
      return translate();
    } finally {
      this.depth--;
    }
  }

  private call({ node, scope: outer }: Code, args: readonly unknown[]): Term[] {
    if (!isFunction(node) || node.async) throw new Unsayable();
    const scope = outer.inner();
    for (const [at, pattern] of node.params.entries()) this.evaluator.bind(pattern, () => args[at], scope);
    const { start, end } = node.body;
    const body =
      node.body.type === "BlockStatement"
        ? node.body.body
        : [{ type: "ReturnStatement" as const, argument: node.body, start, end }];
    return this.declared(body, scope);
  }

  /** The statements that are left once the constants are declared. */
  private declared(body: readonly AnyNode[], scope: Scope): Term[] {
    this.evaluator.declare(body, scope);
    this.draws.set(scope, new Map());
    return body
      .filter((each) => each.type !== "VariableDeclaration" && !isRemark(each))
      .map((node) => ({ node, scope }));
  }

  /** The statements of a block, or of one side of an `if`. */
  block(node: AnyNode | null | undefined, scope: Scope): Term[] {
    return this.declared(node?.type === "BlockStatement" ? node.body : node ? [node] : [], scope.inner());
  }

  onlyReturn([first]: readonly Term[]): Term {
    if (first?.node.type !== "ReturnStatement" || !first.node.argument) throw new Unsayable();
    return { node: first.node.argument, scope: first.scope };
  }

  /** A function's `if` and `return` statements, as one expression. */
  private returns(body: readonly Term[], type: ValueType | undefined, isTest: boolean): Typed {
    const [first, ...rest] = body;
    if (first?.node.type !== "IfStatement") {
      const term = this.onlyReturn(body);
      return isTest && type === "boolean" ? { code: this.test(term), type } : this.value(term, type);
    }
    const { node, scope } = first;
    const branch = (side: AnyNode | null | undefined): Typed =>
      this.nested(() => this.returns([...this.block(side, scope), ...rest], type, isTest));
    return this.choice(this.test({ node: node.test, scope }), branch(node.consequent), branch(node.alternate));
  }

  private choice(test: string, yes: Typed, no: Typed): Typed {
    const { type } = yes;
    if (test === "true" || test === "false") return test === "true" ? yes : no;
    const either = (a = "true", b = "true"): string => `${bracketed(test, /\?/)} ? ${bracketed(a, /\?/)} : ${b}`;
    const isSet = (yes.isSet ?? no.isSet) && `(${either(yes.isSet, no.isSet)})`;
    return { code: either(yes.code, this.fitted(no, type)), type, isSet };
  }

  private read(path: string, wanted: ValueType | undefined): Typed | undefined {
    const [root, ...keys] = path.split(".");
    if (root === "context" || root === "earlier") {
      const variable = this.fields.find(keys.join("."));
      if (variable) this.reads.add(keys.join("."));
      const now = variable && { code: variable.name, type: variable.type, isSet: variable.flag };
      return now && root === "earlier" && this.earlier ? this.earlier(keys.join("."), now) : now;
    }
    const [field = "", ...deeper] = keys;
    if (root !== "event" || this.event === "" || deeper.length > 0 || !isName(field) || field === "name")
      return undefined;
    return field === "type"
      ? { code: "event.name", type: "string" }
      : { code: `event.${field}`, type: this.fields.eventField(field, wanted, this.event) };
  }

  private translate(node: AnyNode, scope: Scope, wanted: ValueType | undefined): Typed {
    const term = (inner: AnyNode): Term => ({ node: inner, scope });
    const path = this.pathOf(term(node));
    const found = path ? this.read(path, wanted) : undefined;
    if (found) return found;
    switch (node.type) {
      case "UnaryExpression":
        if (node.operator === "!") return { code: not(this.test(term(node.argument))), type: "boolean" };
        if (node.operator !== "-") throw new Unsayable();
        return { code: `-${bracketed(this.as(term(node.argument), "number"), /[ -]/)}`, type: "number" };
      case "BinaryExpression":
        return this.binary(term(node.left), node.operator, term(node.right), wanted);
      case "LogicalExpression": {
        const left = this.value(term(node.left), wanted);
        const right = this.value(term(node.right), left.type);
        const parts = [left.code, this.fitted(right, left.type)];
        if (node.operator !== "??" && left.type === "boolean")
          return { code: (node.operator === "&&" ? all : any)(parts), type: "boolean" };
        const present = { code: left.code, type: left.type };
        if (node.operator === "??" && left.isSet) return this.choice(left.isSet, present, right);
        // A field that an event lacks, or an item outside a list, is 0 or empty, so `??` would not see it missing.
        if (node.operator === "??" && left.type !== "ref") {
          if (/^event\.|\]$/.test(left.code) && right.code !== blankOf(left.type)) throw new Unsayable();
          return left;
        }
        if (IS_RANDOM.test(left.code)) throw new Unsayable();
        return node.operator === "&&"
          ? this.choice(truthy(left), right, left)
          : this.choice(truthy(left), present, right);
      }
      case "ConditionalExpression": {
        const yes = this.value(term(node.consequent), wanted);
        return this.choice(this.test(term(node.test)), yes, this.value(term(node.alternate), yes.type));
      }
      case "CallExpression":
        return this.called(node, scope, wanted);
      case "ArrayExpression": {
        const [first, ...added] = node.elements;
        if (first?.type !== "SpreadElement") break;
        const list = this.list(term(first.argument));
        const code = added.reduce(
          (sofar, each) => `append(${sofar}, ${this.as(term(each ?? node), list.type.slice(0, -2))})`,
          list.code,
        );
        return { code, type: list.type };
      }
      case "TemplateLiteral": {
        if (!(this.evaluator.value(node, scope) instanceof Code)) break;
        const pieces = node.quasis.flatMap(({ value: { cooked } }, at) => [
          ...(cooked ? [literal(cooked)] : []),
          ...node.expressions.slice(at, at + 1).map((each) => bracketed(this.as(term(each), "string"), /\?/)),
        ]);
        return { code: pieces.join(" + "), type: "string" };
      }
      case "MemberExpression":
        if (node.computed && this.evaluator.value(node, scope) instanceof Code) {
          const { code, type } = this.list(term(node.object));
          return {
            code: `${bracketed(code, /\?/)}[${this.as(term(node.property), "number")}]`,
            type: type.slice(0, -2),
          };
        }
        if (!node.computed && node.property.type === "Identifier" && node.property.name === "length" && path) {
          return { code: `length(${this.list(term(node.object)).code})`, type: "number" };
        }
    }
    const value = this.evaluator.value(node, scope);
    if (!(value instanceof Code)) return this.constant(value, wanted);
    if (value.text === "Math.PI") return this.constant(Math.PI);
    // A constant that is worked out from the context stands for its expression.
    if (value.node === node || pathTo(value)) throw new Unsayable();
    return this.value(value, wanted);
  }

  private list(term: Term): Typed {
    const list = this.value(term);
    if (!list.type.endsWith("[]")) throw new Unsayable();
    return list;
  }

  private binary(a: Term, written: string, b: Term, wanted: ValueType | undefined): Typed {
    const operator = written.replace(/^([=!]=)=$/, "$1");
    const isLoose = /^(?:[=!]=|\+)$/.test(operator);
    // The side that knows its type goes first, and tells the other.
    const isTurned = isLoose && this.pathOf(a)?.startsWith("event.");
    const first = this.value(isTurned ? b : a, operator === "+" ? wanted : isLoose ? undefined : "number");
    const other = isLoose && operator !== "+" && first.isSet ? this.value(isTurned ? a : b, first.type) : undefined;
    if (other?.code === "null") return { code: operator === "==" ? not(first.isSet!) : first.isSet!, type: "boolean" };
    if (other) {
      const isSame = all([
        first.isSet!,
        other.isSet ?? "true",
        `${first.code} == ${bracketed(this.fitted(other, first.type))}`,
      ]);
      return { code: operator === "==" ? isSame : not(isSame), type: "boolean" };
    }
    const second = { code: this.as(isTurned ? a : b, first.type), type: first.type };
    const [left, right] = isTurned ? [second.code, first.code] : [first.code, second.code];
    const { type } = first;
    if (
      /^(?:[=!]=|[<>]=?)$/.test(operator) &&
      (isLoose ? !type.endsWith("[]") : type === "number" || type === "string")
    ) {
      return { code: [left, right].map((side) => bracketed(side, /[?|&=<>]/)).join(` ${operator} `), type: "boolean" };
    }
    if (type !== "number" && !(type === "string" && operator === "+")) throw new Unsayable();
    if (operator === "**") return { code: `pow(${left}, ${right})`, type };
    if (!/^[-+*/%]$/.test(operator)) throw new Unsayable();
    const isSum = "+-".includes(operator);
    return {
      code: `${bracketed(left, isSum ? /\?/ : /\?| [-+] /)} ${operator} ${bracketed(right, isSum ? /\?| [-+] / : / /)}`,
      type,
    };
  }

  private called(
    { callee: written, arguments: args }: CallExpression,
    scope: Scope,
    wanted: ValueType | undefined,
  ): Typed {
    const term = (node: AnyNode): Term => ({ node, scope });
    const callee = this.evaluator.value(written, scope);
    if (!(callee instanceof Code)) throw new Unsayable();
    if (isFunction(callee.node)) {
      const inner = this.call(
        callee,
        args.map((each) => this.evaluator.value(each, scope)),
      );
      return this.returns(inner, wanted, false);
    }
    if (pathTo(callee) === "check" && this.check && args[0])
      return { code: this.check(term(args[0])), type: "boolean" };
    const { name = "", holder } = callee;
    const count = holder?.name === "Math" ? own<number>(MATH, name) : undefined;
    if (count === args.length || (count === -1 && args.length > 1)) {
      return { code: `${name}(${args.map((each) => this.as(term(each), "number")).join(", ")})`, type: "number" };
    }
    const member = bare(written);
    if (name === "Boolean" && args.length === 1) return { code: this.test(term(args[0]!)), type: "boolean" };
    if (name !== "includes" || member.type !== "MemberExpression" || args.length !== 1) throw new Unsayable();
    const list = this.list(term(member.object));
    return { code: `contains(${list.code}, ${this.as(term(args[0]!), list.type.slice(0, -2))})`, type: "boolean" };
  }
}

function truthy({ code, type, isSet }: Typed): string {
  if (type.endsWith("[]")) return isSet ?? "true";
  return type === "boolean" ? code : `${bracketed(code, /[?|&=<>]/)} != ${blankOf(type)}`;
}

/** A statement that changes nothing in the machine. */
function isRemark(node: AnyNode): boolean {
  const call =
    node.type === "ExpressionStatement" && node.expression.type === "CallExpression" && node.expression.callee;
  const first = call && (call.type === "MemberExpression" ? call.object : call);
  return !!first && first.type === "Identifier" && ["console", "assertEvent"].includes(first.name);
}
