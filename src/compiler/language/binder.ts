// Gives each name in some code its symbol, and each expression its type, whatever errors the code has.
// It knows no rule of the language: it runs the type checker, and keeps what that finds on its way.
import type { ProblemCode } from "../graph/messages.ts";
import type { Literal } from "../graph/types.ts";
import { BOOLEAN, NUMBER, STRING, type Type, UNKNOWN } from "../graph/value-types.ts";
import type { Parameter, Signature } from "./builtins.ts";
import { checkExpression } from "./check.ts";
import { checkStatements, checkTask } from "./check-statements.ts";
import {
  BROKEN,
  type Expression,
  type HostFunction,
  type Local,
  type ObjectField,
  type OwnerQuestion,
  type QueryCode,
  type Variable,
} from "./code.ts";
import { parseExpression, parseStatements, type SyntaxFault } from "./parse.ts";
import type { Defined, Observer, Origin, Scope } from "./scope.ts";
import type { CallSyntax, NameSyntax, Span, StatementSyntax, Syntax } from "./syntax.ts";
import { quote } from "./tokens.ts";

/** What a name stands for. An undeclared one has only `origin` and `name`, since a graph that links here may declare it. */
export interface CodeSymbol {
  origin: Origin;
  name: string;
  /** Absent for a call that gives nothing. */
  type?: Type;
  isTask?: boolean;
  /** Present for what has to be called. */
  params?: readonly Parameter[];
  options?: readonly Literal[];
  /** The id of the node whose context it is in. */
  node?: string;
  /** For a local that the code itself declares: where it does so. */
  declared?: Span;
  assignable?: boolean;
  /** For a field of an object, the declared type of that object, if it is known. */
  holder?: string;
}

/** What is declared where some code is written. */
export interface Environment {
  /** A parameter, or a variable of a context or the blackboard. */
  value?(name: string): CodeSymbol | undefined;
  /** A named condition, a query or a curve. */
  condition?(name: string): CodeSymbol | undefined;
  host?(name: string): CodeSymbol | undefined;
  payload?(event: string): readonly Parameter[];
  fields?: ReadonlyMap<string, Type>;
  /** The names of the declared types, and the fields of one. */
  typeNames?(): Iterable<string>;
  fieldsOf?(type: string): ReadonlyMap<string, ObjectField> | undefined;
  owner?: OwnerQuestion;
}

/** What some code has to be: statements, the call of a task, or an expression of a type. */
export type Goal = Type | { kind: "statements" } | { kind: "task" };

/** A name in code. That of an event or a node is in quotes, which its span includes. */
export interface Reference extends Span {
  symbol: CodeSymbol;
}

export interface Term {
  expression: Expression;
  /** The locals that can be seen from it, outermost first. */
  locals: readonly Local[];
  /** The values that are usual here, from the parameter that it is given to, or what it is compared with or assigned to. */
  usual?: Pick<Parameter, "options" | "names">;
}

/** Stands for any variable. No code that the binder checks is ever run. */
export function anyVariable(type: Type): Expression {
  return { op: "variable", variable: { type } as Variable, type };
}

export class Binder implements Scope, Observer {
  readonly observer = this;
  readonly sensing = false;
  readonly inTask = true;
  readonly prefix = "";
  readonly fields: ReadonlyMap<string, Type>;
  readonly locals: Local[] = [];
  fault: SyntaxFault | undefined;
  readonly terms = new Map<Syntax, Term>();
  readonly calls = new Map<CallSyntax, Signature["params"]>();
  readonly statements: StatementSyntax[] = [];
  private readonly symbols = new Map<Syntax, CodeSymbol>();
  private readonly localSymbols = new Map<Local, CodeSymbol>();
  private readonly environment: Environment;

  constructor(environment: Environment) {
    this.environment = environment;
    this.fields = environment.fields ?? new Map();
  }

  bind(code: string, goal: Goal): this {
    if (goal.kind === "statements") {
      const { syntax, fault } = parseStatements(code);
      this.fault = fault;
      checkStatements(this, syntax);
      return this;
    }
    const { syntax, fault } = parseExpression(code);
    this.fault = fault;
    if (goal.kind === "task") checkTask(this, syntax);
    else checkExpression(this, syntax, goal);
    const [task] = goal.kind === "task" ? this.calls.keys() : [];
    if (task) this.statement(task);
    else this.visit(syntax);
    return this;
  }

  /** In the order of the text. */
  get references(): Reference[] {
    const found = Array.from(this.symbols, ([syntax, symbol]) => {
      const { start, end } = syntax.bare ?? syntax;
      return { symbol, start, end };
    });
    return found.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
  }

  /** The checker does not look inside a call that is in the wrong place, but its names still count. */
  private visit(syntax: Syntax): Term {
    if (!this.terms.has(syntax)) checkExpression(this, syntax);
    return this.terms.get(syntax)!;
  }

  private expect(syntax: Syntax, usual: Term["usual"]): void {
    this.visit(syntax).usual = usual;
    if (usual?.names && syntax.kind === "literal" && typeof syntax.value === "string")
      this.symbols.set(syntax, { origin: usual.names, name: syntax.value });
  }

  private usualFor(syntax: Syntax): Term["usual"] {
    const { op } = this.visit(syntax).expression;
    if (op === "fromState" || op === "toState" || op === "previousState") return { names: "node" };
    return op === "eventName" ? { names: "event" } : this.symbols.get(syntax);
  }

  private relate(syntax: Syntax | StatementSyntax): void {
    if (syntax.kind === "assign") this.expect(syntax.value, this.usualFor(syntax.target));
    if (syntax.kind === "call")
      for (const [at, argument] of syntax.args.entries()) this.expect(argument, this.calls.get(syntax)?.[at]);
    const link = syntax.kind === "chain" ? syntax.rest[0] : undefined;
    if (syntax.kind === "chain" && (link?.operator === "==" || link?.operator === "!=")) {
      this.expect(link.operand, this.usualFor(syntax.first));
      this.expect(syntax.first, this.usualFor(link.operand));
    }
  }

  name(syntax: NameSyntax, origin: Origin): void {
    this.symbols.set(syntax, { origin, name: syntax.name });
  }

  local(syntax: NameSyntax, local: Local): void {
    const { name, type, isLet } = local;
    if (!this.localSymbols.has(local))
      this.localSymbols.set(local, { origin: "local", name, type, declared: syntax, assignable: isLet });
    this.symbols.set(syntax, this.localSymbols.get(local)!);
  }

  member(syntax: NameSyntax, holder: string | undefined): void {
    this.symbols.set(syntax, { origin: "member", name: syntax.name, holder });
  }

  call(call: CallSyntax, origin: Origin, signature: Signature | undefined): void {
    this.name(call.callee, origin);
    this.calls.set(call, signature?.params ?? []);
  }

  expression(syntax: Syntax, expression: Expression): Expression {
    this.terms.set(syntax, { expression, locals: [...this.locals] });
    this.relate(syntax);
    return expression;
  }

  statement(syntax: StatementSyntax): void {
    this.statements.push(syntax);
    this.relate(syntax);
  }

  value(syntax: NameSyntax): Expression | undefined {
    const symbol = this.environment.value?.(syntax.name);
    if (symbol) this.symbols.set(syntax, symbol);
    return symbol && anyVariable(symbol.type ?? UNKNOWN);
  }

  condition(name: string): Defined | undefined {
    const symbol = this.environment.condition?.(name);
    return symbol && { origin: symbol.origin as Defined["origin"], params: symbol.params ?? [] };
  }

  readCondition({ name }: NameSyntax, args: Expression[]): Expression {
    const { origin, type = BOOLEAN } = this.environment.condition!(name)!;
    return origin === "query"
      ? { op: "query", query: {} as QueryCode, args, form: "winner", type }
      : { ...BROKEN, type };
  }

  host(name: string): HostFunction | undefined {
    const symbol = this.environment.host?.(name);
    return symbol && { name, index: 0, params: symbol.params ?? [], returns: symbol.isTask ? "task" : symbol.type };
  }

  fieldsOf(type: string): ReadonlyMap<string, ObjectField> | undefined {
    return this.environment.fieldsOf?.(type);
  }

  owner(): OwnerQuestion | undefined {
    return this.environment.owner;
  }

  payload(event: string, call: CallSyntax): Signature["params"] {
    const payload = this.environment.payload?.(event) ?? [];
    this.calls.set(call, [...this.calls.get(call)!, ...payload]);
    return payload;
  }

  term<T>(check: () => T): T {
    return check();
  }

  report(_code: ProblemCode, _span: Span): void {}
  readonly stateClock = (): Expression => ({ ...BROKEN, type: NUMBER });
  readonly previousState = (): Expression => ({ op: "previousState", node: 0, type: STRING });
  readonly readsPlace = (): void => undefined;
  readonly preview = (): undefined => undefined;
  readonly node = (): number => 0;
  readonly claim = (): undefined => undefined;
  readonly known = (): string[] => [];
}

/** Statements take in any expression, so they are the goal for code whose kind is not known. */
export function referencesIn(
  code: string,
  environment: Environment = {},
  goal: Goal = { kind: "statements" },
): Reference[] {
  return new Binder(environment).bind(code, goal).references;
}

/** The code with each of its `references` spelt as `rename` says. */
export function renameReferences(
  code: string,
  references: readonly Reference[],
  rename: (symbol: CodeSymbol) => string | undefined,
): string {
  return references.reduceRight((text, { symbol, start, end }) => {
    const name = rename(symbol) ?? symbol.name;
    if (name === symbol.name) return text;
    const mark = code[start];
    return text.slice(0, start) + (mark === "'" || mark === '"' ? quote(name, mark) : name) + text.slice(end);
  }, code);
}
