// Works out what an expression is, as far as the text alone tells: literals, constants, enums, spreads, and calls of
// helpers that only return something. All else stays `Code`.
import type { AnyNode, AssignmentPattern, CallExpression, ObjectExpression, Pattern } from "acorn";
import { isRecord, own } from "../../../compiler/graph/values.ts";
import { excerpt, type Where } from "../../convert/report.ts";
import { isScalar } from "../../statechart/data.ts";
import type { Version } from "../version.ts";
import { create, isCreator, versionOfCreator } from "./creators.ts";
import { bare, isFunction, type TypeNode, type XStateReporter } from "./syntax.ts";
import { Code, Input, isInput, type Scope } from "./values.ts";

/** Constants may be made of each other, so a short file can spell a huge value. */
const MOST_PARTS = 1_000_000;
const DEEPEST = 300;
/** They give back their argument. */
const TRANSPARENT = ["freeze", "createStateConfig", "createAction"];

type Numbers = (a: number, b: number) => unknown;
const OPERATORS: Record<string, Numbers> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": (a, b) => a ** b,
  "===": (a, b) => a === b,
  "!==": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
};

export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  return isRecord(value) && !(value instanceof Code);
}

/** `given ?? default`, for a value that only running would tell. */
function withDefault(given: Code, { right, start, end }: AssignmentPattern, outer: Scope): Code {
  const left = { type: "Identifier", name: "(given)", start, end } as const;
  const scope = outer.inner();
  scope.declare(left.name, () => given);
  return new Code({ type: "LogicalExpression", operator: "??", left, right, start, end }, scope);
}

/** A machine, or what `setup` or `createModel` has gathered for one. */
export class Blueprint {
  readonly config: unknown;
  /** The guards, actions and delays, in the order in which they replace each other. */
  readonly sources: readonly unknown[];
  readonly context: unknown;

  constructor(config: unknown, sources: readonly unknown[], context?: unknown) {
    this.config = config;
    this.sources = sources;
    this.context = context;
  }
}

export class Evaluator {
  /** The versions that the functions in use belong to. */
  readonly versions = new Set<Version>();
  private readonly places = new WeakMap<object, { where: Where; members: Map<string | number, Where> }>();
  private readonly sizes = new WeakMap<object, number>();
  private readonly report: XStateReporter;
  private depth = 0;
  private steps = 0;

  constructor(report: XStateReporter) {
    this.report = report;
  }

  /** Where an object or a list is written, or one member of it. */
  at(holder: object, key?: string | number): Where | undefined {
    const place = this.places.get(holder);
    return place?.members.get(key!) ?? place?.where;
  }

  value(written: AnyNode, scope: Scope): unknown {
    const where = (): Where => scope.file.whereOf(written.start);
    if (++this.steps > MOST_PARTS * 5 || this.depth > DEEPEST) throw this.report.refusal("xstate-too-large", where());
    this.depth++;
    const value = this.evaluate(bare(written), scope);
    this.depth--;
    if (this.sizeOf(value) > MOST_PARTS) throw this.report.refusal("xstate-too-large", where());
    return value;
  }

  /** Gives the names of a parameter or a declaration their parts of a value. */
  bind(pattern: Pattern, read: () => unknown, scope: Scope): void {
    if (pattern.type === "Identifier") scope.declare(pattern.name, read);
    else if (pattern.type === "AssignmentPattern") {
      const orDefault = (): unknown => {
        const given = read();
        const isUnknown = given instanceof Code && !isFunction(given.node);
        if (given === undefined || (isUnknown && isInput(given))) return this.value(pattern.right, scope);
        return isUnknown ? withDefault(given, pattern, scope) : given;
      };
      this.bind(pattern.left, orDefault, scope);
    } else if (pattern.type === "ObjectPattern") {
      for (const part of pattern.properties) {
        if (part.type === "RestElement") this.bind(part.argument, () => new Code(part, scope), scope);
        else this.bind(part.value, () => this.member(read(), this.keyOf(part, scope), part, scope), scope);
      }
    } else {
      const parts =
        pattern.type === "ArrayPattern" ? pattern.elements : pattern.type === "RestElement" ? [pattern.argument] : [];
      for (const part of parts) if (part) this.bind(part, () => new Code(part, scope), scope);
    }
  }

  /** Declares the names that a list of statements does. */
  declare(statements: readonly AnyNode[], scope: Scope): void {
    for (const outer of statements) {
      const statement = ("declaration" in outer && outer.declaration) || outer;
      const typed = statement as unknown as TypeNode;
      if (statement.type === "VariableDeclaration") {
        for (const { id, init } of statement.declarations) {
          const read = (): unknown => {
            const value = init ? this.value(init, scope) : undefined;
            // A `let` may have changed by the time that a guard reads it.
            const isFixed = statement.kind === "const" || (init && !isScalar(value));
            return isFixed ? value : new Code(id, scope, id.type === "Identifier" ? id.name : undefined);
          };
          this.bind(id, read, scope);
        }
      } else if (statement.type === "FunctionDeclaration" && statement.id) {
        scope.declare(statement.id.name, () => new Code(statement, scope));
      } else if (typed.type === "TSEnumDeclaration") {
        scope.declare((typed.id as { name: string }).name, () => this.enumeration(typed, scope));
      }
    }
  }

  /** What a function returns, if it does nothing but declare constants and return. */
  apply(code: Code, args: readonly unknown[]): unknown {
    const { node } = code;
    if (!isFunction(node) || node.async) return code;
    const scope = code.scope.inner();
    for (const [at, pattern] of node.params.entries()) this.bind(pattern, () => args[at], scope);
    if (node.body.type !== "BlockStatement") return this.value(node.body, scope);
    const statements = node.body.body;
    const last = statements.at(-1);
    const isPlain = statements.slice(0, -1).every(({ type }) => type.endsWith("Declaration"));
    if (!isPlain || last?.type !== "ReturnStatement" || !last.argument) return code;
    this.declare(statements, scope);
    return this.value(last.argument, scope);
  }

  keyOf({ key, computed }: { key: AnyNode; computed: boolean }, scope: Scope): string | Code {
    const value = key.type === "Identifier" && !computed ? key.name : this.value(key, scope);
    return isScalar(value) ? String(value) : value instanceof Code ? value : new Code(key, scope);
  }

  /** A name from a file that is not at hand, such as `States.Idle`, is taken to stand for its own last word. */
  nameFor(code: Code, where: Where): string {
    const found = excerpt(code.text);
    if (code.name === undefined || isFunction(code.node))
      throw this.report.refusal("xstate-computed", where, { found });
    this.report.warn("xstate-assumed-name", where, { found, name: code.name });
    return code.name;
  }

  private sizeOf(value: unknown): number {
    if (typeof value !== "object" || value === null) return typeof value === "string" ? 1 + value.length / 10 : 1;
    if (!this.sizes.has(value))
      this.sizes.set(
        value,
        Object.values(value).reduce<number>((sum, part) => sum + this.sizeOf(part), 1),
      );
    return this.sizes.get(value)!;
  }

  private evaluate(node: AnyNode, scope: Scope): unknown {
    const unknown = (name?: string): Code => new Code(node, scope, name);
    switch (node.type) {
      case "Literal":
        return node.regex || node.bigint ? unknown() : node.value;
      case "TemplateLiteral": {
        const parts = node.expressions.map((each) => this.value(each, scope));
        if (!parts.every(isScalar)) return unknown();
        return node.quasis.map(({ value }, at) => `${value.cooked}${at < parts.length ? parts[at] : ""}`).join("");
      }
      case "Identifier": {
        const read = scope.find(node.name);
        const value = read
          ? read()
          : node.name === "undefined"
            ? undefined
            : node.name === "Infinity"
              ? Infinity
              : unknown(node.name);
        if (!(value instanceof Code) || value.name) return value;
        return new (value instanceof Input ? Input : Code)(value.node, value.scope, node.name);
      }
      case "MemberExpression":
        return this.member(
          this.value(node.object, scope),
          this.keyOf({ key: node.property, computed: node.computed }, scope),
          node,
          scope,
        );
      case "ArrayExpression": {
        const members = new Map<number, Where>();
        const list = node.elements.flatMap((each) => {
          const value = each && this.value(each.type === "SpreadElement" ? each.argument : each, scope);
          const items =
            each?.type !== "SpreadElement" ? [value] : Array.isArray(value) ? value : [new Code(each, scope)];
          for (const _ of items) members.set(members.size, scope.file.whereOf((each ?? node).start));
          return items;
        });
        this.places.set(list, { where: scope.file.whereOf(node.start), members });
        return list;
      }
      case "ObjectExpression":
        return this.object(node, scope);
      case "UnaryExpression": {
        const value = this.value(node.argument, scope);
        return node.operator === "-" && typeof value === "number"
          ? -value
          : node.operator === "!" && isScalar(value)
            ? !value
            : unknown();
      }
      case "BinaryExpression": {
        const [a, b] = [this.value(node.left, scope), this.value(node.right, scope)];
        const operate = own<Numbers>(OPERATORS, node.operator);
        return operate && isScalar(a) && isScalar(b) ? operate(a as number, b as number) : unknown();
      }
      case "LogicalExpression": {
        const left = this.value(node.left, scope);
        if (left instanceof Code) return unknown();
        const isSettled = node.operator === "??" ? left != null : Boolean(left) === (node.operator === "||");
        return isSettled ? left : this.value(node.right, scope);
      }
      case "ConditionalExpression": {
        const test = this.value(node.test, scope);
        return test instanceof Code ? unknown() : this.value(test ? node.consequent : node.alternate, scope);
      }
      case "CallExpression":
        return this.call(node, scope) ?? unknown();
      default:
        return unknown();
    }
  }

  private member(holder: unknown, key: string | Code, node: AnyNode, scope: Scope): unknown {
    if (typeof key !== "string") return new Code(node, scope);
    if (holder instanceof Blueprint && key === "initialContext") return holder.context;
    const isKnown = (isData(holder) && !(holder instanceof Blueprint)) || Array.isArray(holder);
    return isKnown ? own(holder as Data, key) : new Code(node, scope, key, holder instanceof Code ? holder : undefined);
  }

  private object(node: ObjectExpression, scope: Scope): Data {
    const entries: [string, unknown][] = [];
    const members = new Map<string, Where>();
    for (const property of node.properties) {
      const where = scope.file.whereOf(property.start);
      if (property.type === "Property") {
        const key = this.keyOf(property, scope);
        const name = typeof key === "string" ? key : this.nameFor(key, where);
        entries.push([name, this.value(property.value, scope)]);
        members.set(name, where);
        continue;
      }
      const spread = this.value(property.argument, scope);
      if (spread instanceof Code)
        this.report.warn("chart-left-out", where, { name: `...${excerpt(new Code(property.argument, scope).text)}` });
      for (const entry of isData(spread) ? Object.entries(spread) : []) {
        entries.push(entry);
        members.set(entry[0], this.at(spread as Data, entry[0]) ?? where);
        this.steps++;
      }
    }
    const object = Object.fromEntries(entries);
    this.places.set(object, { where: scope.file.whereOf(node.start), members });
    return object;
  }

  private enumeration(node: TypeNode, scope: Scope): Data {
    const members = (node.members ?? (node.body as TypeNode).members) as { id: AnyNode; initializer?: AnyNode }[];
    let last: unknown = -1;
    return Object.fromEntries(
      members.map(({ id, initializer }) => {
        last = initializer ? this.value(initializer, scope) : Number(last) + 1;
        return [this.keyOf({ key: id, computed: false }, scope), last];
      }),
    );
  }

  private call(node: CallExpression, scope: Scope): unknown {
    const written = bare(node.callee);
    const holder = written.type === "MemberExpression" ? this.value(written.object, scope) : undefined;
    const callee =
      written.type === "MemberExpression"
        ? this.member(holder, this.keyOf({ key: written.property, computed: written.computed }, scope), written, scope)
        : this.value(written, scope);
    if (!(callee instanceof Code)) return undefined;
    const args = (): unknown[] => node.arguments.map((each) => this.value(each, scope));
    if (isFunction(callee.node)) {
      const result = this.apply(callee, args());
      return result instanceof Code && !isFunction(result.node) ? undefined : result === callee ? undefined : result;
    }
    const name = callee.name ?? "";
    const base = holder instanceof Blueprint ? holder : new Blueprint(undefined, []);
    const owner = holder instanceof Code ? holder.name : undefined;
    if (name === "setup") this.versions.add("5");
    if (["Machine", "createModel", "withConfig", "withContext"].includes(name)) this.versions.add("4");
    switch (name) {
      case "createMachine":
      case "Machine": {
        const [config, sources, context = base.context] = args();
        return new Blueprint(config, [...base.sources, sources], context);
      }
      case "setup":
      case "extend":
      case "provide":
      case "withConfig": {
        if (name !== "setup" && holder !== base) return undefined;
        const [sources, context = base.context] = args();
        return new Blueprint(base.config, [...base.sources, sources], context);
      }
      case "createModel":
      case "withContext":
        return new Blueprint(base.config, base.sources, args()[0]);
    }
    if (TRANSPARENT.includes(name)) return args()[0];
    if (!isCreator(name) || ["Object", "Math", "console"].includes(owner!)) return undefined;
    const version = versionOfCreator(name);
    if (version) this.versions.add(version);
    const made = create(name, args());
    this.places.set(made, { where: scope.file.whereOf(node.start), members: new Map() });
    return made;
  }
}
