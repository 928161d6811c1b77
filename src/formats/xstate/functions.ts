// Says what a guard or an assignment's function returns, in our language. Throws `Unsayable` at all else.
import type { AnyNode } from "acorn";
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { ValueType } from "../../compiler/graph/types.ts";
import { isName } from "../../compiler/language/tokens.ts";
import { all, any, literal } from "../statechart/code.ts";
import { translate } from "./expressions.ts";
import type { Fields } from "./fields.ts";
import type { Evaluator } from "./source/evaluate.ts";
import { bare, isFunction } from "./source/syntax.ts";
import { Code, type Scope } from "./source/values.ts";
import {
  choice,
  constant,
  fitted,
  Given,
  IS_RANDOM,
  ifSayable,
  pathTo,
  type Term,
  type Typed,
  truthy,
  Unsayable,
} from "./terms.ts";

const DEEPEST = 40;

/** Puts a value in a local, and gives the local's name. */
type Keep = (name: string, code: string) => string;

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
  readonly evaluator: Evaluator;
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
    if (!(value instanceof Code)) return constant(value, type);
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
    return fitted(this.value(term, type), type);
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
      (path && this.read(path, wanted)) || this.nested(() => translate(this, bare(term.node), term.scope, wanted));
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

  call({ node, scope: outer }: Code, args: readonly unknown[]): Term[] {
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
  returns(body: readonly Term[], type: ValueType | undefined, isTest: boolean): Typed {
    const [first, ...rest] = body;
    if (first?.node.type !== "IfStatement") {
      const term = this.onlyReturn(body);
      return isTest && type === "boolean" ? { code: this.test(term), type } : this.value(term, type);
    }
    const { node, scope } = first;
    const branch = (side: AnyNode | null | undefined): Typed =>
      this.nested(() => this.returns([...this.block(side, scope), ...rest], type, isTest));
    return choice(this.test({ node: node.test, scope }), branch(node.consequent), branch(node.alternate));
  }

  read(path: string, wanted: ValueType | undefined): Typed | undefined {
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
}

/** A statement that changes nothing in the machine. */
function isRemark(node: AnyNode): boolean {
  const call =
    node.type === "ExpressionStatement" && node.expression.type === "CallExpression" && node.expression.callee;
  const first = call && (call.type === "MemberExpression" ? call.object : call);
  return !!first && first.type === "Identifier" && ["console", "assertEvent"].includes(first.name);
}
