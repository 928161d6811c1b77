// Checked expressions as ECMAScript, and statements as executable content.
import { LIMITS } from "../../../compiler/graph/limits.ts";
import type { Curve } from "../../../compiler/graph/types.ts";
import { defaultValue, elementType, printType } from "../../../compiler/graph/value-types.ts";
import { own } from "../../../compiler/graph/values.ts";
import type {
  CollectionFunction,
  Expression,
  HostCall,
  Local,
  LoopFunction,
  Statement,
} from "../../../compiler/language/code.ts";
import { isName } from "../../../compiler/language/tokens.ts";
import type { Plan } from "../../../compiler/plan/plan.ts";
import type { Where } from "../../convert/report.ts";
import { bracketed, literal } from "../../statechart/code.ts";
import { isScalar } from "../../statechart/data.ts";
import { type Tag, tag } from "../../xml/write.ts";
import type { ScxmlReporter } from "../document.ts";
import type { Naming } from "./naming.ts";

/** Its message is what SCXML lacks. */
class Unsayable extends Error {}

const STRICT: Readonly<Record<string, string>> = { "==": "===", "!=": "!==" };

export function scriptValue(value: unknown): string {
  if (!isScalar(value)) return `[${(value as unknown[]).map(scriptValue).join(", ")}]`;
  return literal(value).replace(
    /[\p{Cc}\p{Cs}\u2028\u2029\uFFFE\uFFFF]/gu,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Calls a function that is written on the spot, so that each argument is worked out once, and in order. */
function applied(params: string, body: string, args: readonly string[]): string {
  return `(function (${params}) { ${body} })(${args.join(", ")})`;
}

/** Function bodies over `list` and `item`. These and `LOOPS` keep to ECMAScript 5, which is all that some processors have. */
const LIST_FUNCTIONS: Partial<Record<CollectionFunction, string>> = {
  append: "return list.concat([item]);",
  without: "return list.filter(function (each) { return each !== item; });",
  reverse: "return list.slice().reverse();",
  contains: "return list.indexOf(item) >= 0;",
};

/** Function bodies over `list`, the function `of` for one item, and `none`, which is the type's default. */
const LOOPS: Record<LoopFunction, string> = {
  any: "return list.some(of);",
  all: "return list.every(of);",
  count: "return list.filter(of).length;",
  filter: "return list.filter(of);",
  sum: "return list.reduce(function (sum, item) { return sum + of(item); }, none);",
  best: "var top = NaN; return list.reduce(function (best, item) { var score = of(item); if (score !== score || score <= top) return best; top = score; return item; }, none);",
};

function curveScript(points: Curve, x: string): string {
  const written = points.map((point) => point.map((each) => bracketed(scriptValue(each), /^-/)));
  const pieces = written.map(([x1, y1], at) => {
    const [x0, y0] = written[at - 1] ?? [];
    return at === 0
      ? `if (x <= ${x1}) return ${y1};`
      : `if (x < ${x1}) return ${y0} + (${y1} - ${y0}) * (x - ${x0}) / (${x1} - ${x0});`;
  });
  return applied("x", `${pieces.join(" ")} return x !== x ? x : ${written.at(-1)![1]};`, [x]);
}

export interface Writing {
  plan: Plan;
  naming: Naming;
  report: ScxmlReporter;
}

/** Writes the code at one place in a graph. */
export class CodeWriter {
  private readonly writing: Writing;
  private readonly where: Where;
  /** Whether an event is always being handled here. Elsewhere SCXML still has the last one, and a graph has none. */
  private readonly hasEvent: boolean;
  /** A local whose `let` was left out is absent, so what reads it is left out too. */
  private readonly locals = new Map<Local, string>();

  constructor(writing: Writing, where: Where, hasEvent = false) {
    this.writing = writing;
    this.where = where;
    this.hasEvent = hasEvent;
  }

  /** An expression as ECMAScript, or `undefined` if SCXML cannot say it. */
  expression(expression: Expression): string | undefined {
    return this.attempt(() => this.script(expression, []));
  }

  statements(statements: readonly Statement[]): Tag[] {
    return statements.flatMap((statement) => this.attempt(() => this.statement(statement)) ?? []);
  }

  private attempt<T>(write: () => T): T | undefined {
    try {
      return write();
    } catch (error) {
      if (!(error instanceof Unsayable)) throw error;
      this.writing.report.warn("scxml-export-code", this.where, { name: error.message });
      return undefined;
    }
  }

  /** An argument is written out at each use, so conditions that call each other can grow without end. */
  private bounded(script: string, name: string): string {
    if (script.length > LIMITS.expressionLength) throw new Unsayable(name);
    return script;
  }

  private differs(name: string): void {
    this.writing.report.warn("scxml-export-differs", this.where, { name });
  }

  private declare(local: Local): string {
    if (!this.locals.has(local)) this.locals.set(local, this.writing.naming.local(local));
    return this.locals.get(local)!;
  }

  private local(local: Local): string {
    if (!this.locals.has(local)) throw new Unsayable(local.name);
    return this.locals.get(local)!;
  }

  private statement(statement: Statement): Tag {
    const { naming } = this.writing;
    const script = (expression: Expression): string => this.script(expression, []);
    switch (statement.op) {
      case "assign":
        return tag("assign", { location: naming.variable(statement.variable), expr: script(statement.value) });
      case "if": {
        const tests = statement.branches.map(({ test }) => this.expression(test) ?? "false");
        const bodies = statement.branches.flatMap(({ body }, index) => [
          ...(index > 0 ? [tag("elseif", { cond: tests[index] })] : []),
          ...this.statements(body),
        ]);
        const otherwise = this.statements(statement.otherwise);
        return tag("if", { cond: tests[0] }, [...bodies, ...(otherwise.length > 0 ? [tag("else")] : []), ...otherwise]);
      }
      case "log":
        return tag("log", { expr: statement.args.map((each) => bracketed(script(each))).join(" + ' ' + ") });
      case "raise": {
        const { name, fields } = statement;
        const event = name.op === "constant" ? naming.event(name.value as string, this.where) : undefined;
        if (event && fields.length === 0) return tag("raise", { event });
        const params = fields.map((field) => tag("param", { name: field.name, expr: script(field.value) }));
        return tag("send", { ...(event ? { event } : { eventexpr: script(name) }), target: "#_internal" }, params);
      }
      case "call":
        return tag("script", {}, this.call(statement, []));
      case "discard":
        return tag("script", {}, script(statement.value));
      case "let": {
        const value = script(statement.value);
        return tag("script", {}, `var ${this.declare(statement.local)} = ${value};`);
      }
      case "assignLocal":
        return tag("assign", { location: this.local(statement.local), expr: script(statement.value) });
      case "for": {
        const attributes = { array: script(statement.list), item: this.declare(statement.item) };
        return tag("foreach", attributes, this.statements(statement.body));
      }
      case "tell":
        throw new Unsayable("tell()");
      case "finish":
        throw new Unsayable(statement.result === "success" ? "finish()" : "fail()");
    }
  }

  private call({ host, args }: HostCall<unknown>, params: readonly string[]): string {
    if (!isName(host.name)) throw new Unsayable(host.name);
    this.writing.report.warn("scxml-export-host", { path: ["host", host.name] }, { name: host.name });
    return `${host.name}(${args.map((each) => this.script(each, params)).join(", ")})`;
  }

  private script(expression: Expression, params: readonly string[]): string {
    const { naming, plan } = this.writing;
    const plain = (inner: Expression): string => this.script(inner, params);
    const operand = (inner: Expression): string => bracketed(plain(inner), /^-| /);
    if ((elementType(expression.type) ?? expression.type).kind === "vector") throw new Unsayable("vector");
    if (expression.type.kind === "map") throw new Unsayable("map");
    switch (expression.op) {
      case "constant":
        return scriptValue(expression.value);
      case "variable":
        return naming.variable(expression.variable);
      case "parameter":
        return this.bounded(params[expression.index]!, "params");
      case "eventName":
      case "field":
        if (!this.hasEvent) this.differs("event");
        return expression.op === "field" ? `_event.data.${expression.name}` : "_event.name";
      case "random":
        return "Math.random()";
      case "active": {
        const node = plan.nodes[expression.node]!;
        if (node.kind !== "state") throw new Unsayable("tree");
        return `In(${scriptValue(naming.state(node))})`;
      }
      case "list":
        return `[${expression.items.map(plain).join(", ")}]`;
      case "collection": {
        const body = LIST_FUNCTIONS[expression.name];
        if (!body) throw new Unsayable("map");
        return applied("list, item", body, expression.args.map(plain));
      }
      case "loop": {
        const { name, list, item, body, type } = expression;
        const args = [plain(list), `function (${this.declare(item)}) { return ${plain(body)}; }`];
        return applied("list, of, none", LOOPS[name], [...args, scriptValue(defaultValue(type))]);
      }
      case "local":
        return this.local(expression.local);
      case "put":
        throw new Unsayable("map");
      case "taken":
        throw new Unsayable("taken()");
      case "query":
        throw new Unsayable(expression.query.name);
      case "curve":
        return curveScript(expression.points, plain(expression.x));
      case "tagged": {
        const { tag: word } = expression;
        if (word.op !== "constant") throw new Unsayable("tagged()");
        const holders = plan.states.filter(({ tags }) => tags.includes(word.value as string));
        return holders.map((state) => `In(${scriptValue(naming.state(state))})`).join(" || ") || "false";
      }
      case "self":
        throw new Unsayable("self");
      case "member":
        throw new Unsayable(expression.field.name);
      case "activeById":
        return `In(${plain(expression.id)})`;
      case "not":
        return `!${operand(expression.operand)}`;
      case "chain":
        return expression.rest.reduce((left, { operator, operand: right }) => {
          if (/[a-z]/.test(operator)) throw new Unsayable(printType(right.type));
          return `${left} ${own(STRICT, operator) ?? operator} ${operand(right)}`;
        }, operand(expression.first));
      case "choice":
        return `${operand(expression.test)} ? ${operand(expression.yes)} : ${operand(expression.no)}`;
      case "index":
        return `${operand(expression.list)}[${plain(expression.index)}] || ${scriptValue(defaultValue(expression.type))}`;
      case "math": {
        const [first, ...rest] = expression.args.map(plain);
        if (expression.name === "count") return `${first}.length`;
        if (expression.name === "clamp") return `Math.min(Math.max(${first}, ${rest[0]}), ${rest[1]})`;
        if (expression.name === "lerp") return applied("a, b, t", "return a + (b - a) * t;", [first!, ...rest]);
        return `Math.${expression.name}(${[first, ...rest].join(", ")})`;
      }
      case "linkArgument":
        return plain(expression.body);
      case "condition":
        if (expression.cache) this.differs("every");
        return this.bounded(this.script(expression.body, expression.args.map(operand)), expression.name);
      case "host":
        return this.call(expression, params);
      case "axis":
        throw new Unsayable("vector");
      case "dt":
      case "time":
      case "tick":
      case "taskTime":
      case "fromState":
      case "toState":
      case "previousState":
      case "stateTime":
      case "stateTicks":
        throw new Unsayable(expression.op);
    }
  }
}
