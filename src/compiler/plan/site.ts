import type { ProblemCode } from "../graph/messages.ts";
import { listParameters } from "../graph/parameters.ts";
import type { Place, ProblemValues } from "../graph/problem.ts";
import type { Candidates, Report } from "../graph/report.ts";
import { NUMBER, readType, STRING, type Type } from "../graph/value-types.ts";
import { own } from "../graph/values.ts";
import type { Signature } from "../language/builtins.ts";
import { checkExpression } from "../language/check.ts";
import { checkStatements, checkTask } from "../language/check-statements.ts";
import {
  BROKEN,
  type Claim,
  constant,
  type Expression,
  type HostCall,
  type HostFunction,
  type Local,
  type ObjectField,
  type OwnerQuestion,
  type Statement,
} from "../language/code.ts";
import { expectType } from "../language/fit.ts";
import { type Parsed, parseExpression, parseStatements } from "../language/parse.ts";
import type { Scope } from "../language/scope.ts";
import type { CallSyntax, NameSyntax, Span } from "../language/syntax.ts";
import { orderValues } from "./agreement.ts";
import type { Compiler } from "./compiler.ts";
import type { Definition, Expansion, Named } from "./definitions.ts";
import type { GraphInstance } from "./outline.ts";
import { type ContextChain, contextNames, findContext, isDisabled, type PlanState } from "./plan.ts";

/** What code can see at one node. */
export interface Spot {
  context: ContextChain | undefined;
  /** The state whose clock it reads; none where that is always 0. */
  state: PlanState | undefined;
  /** The state that it is written on or in. */
  nearest: PlanState | undefined;
  expansions: Map<Definition, Expansion>;
}

export interface SiteOptions {
  instance: GraphInstance;
  place: Place;
  /** None while a definition is checked by itself. */
  spot: Spot | undefined;
  report: Report;
  params?: Signature["params"];
  /** Names that the text is given from outside, such as a query's candidate. Each has its place here as its `index`. */
  locals?: readonly Local[];
  sensing?: boolean;
  inTask?: boolean;
}

/** One piece of text in a graph: compiles it, and answers the checker's questions about what surrounds it. */
export class Site implements Scope {
  readonly instance: GraphInstance;
  readonly spot: Spot | undefined;
  readonly sensing: boolean;
  readonly inTask: boolean;
  readonly prefix: string;
  readonly fields: ReadonlyMap<string, Type>;
  readonly locals: Local[];
  failed = false;
  /** As on an `Expansion`. */
  perSpot = false;
  placeName: string | undefined;
  innerName: string | undefined;
  private readonly compiler: Compiler;
  private readonly options: SiteOptions;

  constructor(compiler: Compiler, options: SiteOptions) {
    this.compiler = compiler;
    this.options = options;
    this.instance = options.instance;
    this.spot = options.spot;
    this.locals = [...(options.locals ?? [])];
    this.sensing = options.sensing ?? false;
    this.inTask = options.inTask ?? false;
    this.prefix = options.instance.prefix;
    this.fields = compiler.declarations.fields;
  }

  expression(written: string | number | boolean, type: Type): Expression {
    if (typeof written !== "string") return expectType(this, constant(written), type, { start: 0, end: 0 });
    return this.checked(parseExpression(written), (syntax) => checkExpression(this, syntax, type)) ?? BROKEN;
  }

  statements(written: string): Statement[] {
    return this.checked(parseStatements(written), (syntax) => checkStatements(this, syntax)) ?? [];
  }

  task(written: string): HostCall<Statement[]> | undefined {
    return this.checked(parseExpression(written), (syntax) => checkTask(this, syntax));
  }

  /** Code with a syntax fault is not checked: its other problems might only follow from that one. */
  private checked<Tree, Code>(parsed: Parsed<Tree>, check: (syntax: Tree) => Code): Code | undefined {
    const { fault } = parsed;
    if (!fault) return check(parsed.syntax);
    this.report(fault.code, fault.span, fault.values);
    return undefined;
  }

  report(code: ProblemCode, span: Span | undefined, values?: ProblemValues, candidates?: Candidates): void {
    const { place, report } = this.options;
    this.failed = true;
    report.add(code, span ? { ...place, start: span.start, end: span.end } : place, values, candidates);
  }

  term<T extends Expression | Statement>(check: () => T): T {
    const { compiler } = this;
    const term = compiler.meter.term(check);
    compiler.readsChange ||= term.op === "fromState" || term.op === "toState";
    const refusal = term.op === "assign" && compiler.declarations.assignmentRefusal(term.variable, this.instance.file);
    if (refusal) this.report("assigns-outer-type", undefined, refusal);
    compiler.raises ||= term.op === "raise";
    compiler.readsTrees ||=
      term.op === "activeById" || (term.op === "active" && compiler.outline.nodes[term.node]!.kind !== "state");
    return term;
  }

  value(syntax: NameSyntax): Expression | undefined {
    const { name } = syntax;
    const { params = [] } = this.options;
    const index = params.findIndex((param) => param.name === name);
    if (index >= 0) return { op: "parameter", index, type: readType(params[index]!.type) };

    const variable = this.compiler.declarations.blackboard.get(name);
    if (!this.spot && this.instance.contextNames.has(name)) {
      // Whether a context hides this name, and with what type, is known only where it is read.
      this.perSpot = true;
      if (!variable && !this.condition(name)) this.readsPlace(syntax, this.isInRootContext(name));
      return BROKEN;
    }
    const inContext = findContext(this.spot?.context, name);
    if (!inContext) return variable && { op: "variable", variable, type: readType(variable.type) };
    this.readsPlace(syntax, this.isInRootContext(name));
    const extent = this.compiler.argumentExtents.get(inContext);
    if (extent) this.compiler.meter.add(extent);
    return inContext;
  }

  stateClock(syntax: NameSyntax): Expression {
    this.perSpot = true;
    this.readsPlace(syntax);
    const state = this.spot?.state;
    return state ? { op: syntax.name as "stateTime", node: state.index, type: NUMBER } : constant(0);
  }

  previousState(syntax: NameSyntax): Expression {
    this.perSpot = true;
    this.readsPlace(syntax);
    const state = this.spot?.nearest;
    if (!state) return constant("");
    state.keepsPrevious = true;
    return { op: "previousState", node: state.index, type: STRING };
  }

  /** Whether the root of this file has the name in its context, and no node between here and there hides it. */
  private isInRootContext(name: string): boolean {
    let chain = this.spot?.context;
    for (; chain?.outer; chain = chain.outer) if (chain.entries.has(name)) return false;
    return own(this.instance.file.graph.root.context, name) !== undefined;
  }

  readsPlace({ name }: NameSyntax, isOfRoot = false): void {
    this.placeName ??= name;
    if (!isOfRoot) this.innerName ??= name;
  }

  condition(name: string): Named | undefined {
    return this.compiler.definitions.namedIn(this.instance).get(name);
  }

  readCondition(syntax: NameSyntax, args: Expression[]): Expression {
    const named = this.condition(syntax.name)!;
    const name = this.prefix + syntax.name;
    if (named.origin === "curve")
      return { op: "curve", name, points: named.points, x: args[0] ?? BROKEN, type: NUMBER };
    const body = this.compiler.definitions.read(named, this, syntax) as Expression | undefined;
    if (!body) return BROKEN;
    if (body.op === "query" && named.origin === "query") return { ...body, args };
    return { op: "condition", name, args, body, cache: named.cache, type: body.type };
  }

  host(name: string): HostFunction | undefined {
    const host = this.compiler.declarations.hosts.get(name)?.value;
    if (host) this.compiler.needs.add(host);
    return host;
  }

  preview(name: NameSyntax): Expression | Statement[] | undefined {
    const { definitions } = this.compiler;
    const definition = definitions.previews.get(name.name);
    return definition && definitions.read(definition, this, name);
  }

  payload(event: string, call: CallSyntax): Signature["params"] {
    const used = this.compiler.declarations.events.get(event);
    if (!used) return [];
    const { payload } = used.value;
    // The call is written for its own file's declaration, and that of an outer graph may be the one in use.
    const mine = listParameters(own(this.instance.file.graph.events, event)?.payload).filter(Boolean);
    if (mine.slice(0, call.args.length - 1).some(({ name }, index) => name !== payload[index]?.name))
      this.report("order-disagrees", call, orderValues(event, mine, payload, used.instance.file));
    return payload;
  }

  fieldsOf(type: string): ReadonlyMap<string, ObjectField> | undefined {
    return this.compiler.declarations.types.byName.get(type);
  }

  owner(): OwnerQuestion | undefined {
    return this.compiler.declarations.types.owner;
  }

  node(id: string): number | null | undefined {
    const { byId, disabled } = this.compiler.outline;
    return byId.get(this.prefix + id)?.index ?? (isDisabled(disabled, this.prefix + id) ? null : undefined);
  }

  claim(name: string): Claim | undefined {
    return this.compiler.declarations.claims.get(name)?.value;
  }

  known(sort: Parameters<Scope["known"]>[0]): string[] {
    const { outline, declarations, definitions } = this.compiler;
    if (sort === "claims") return [...declarations.claims.keys()];
    if (sort === "nodes") {
      return [...outline.byId.keys()]
        .filter((id) => id.startsWith(this.prefix))
        .map((id) => id.slice(this.prefix.length));
    }
    const conditions = [...definitions.namedIn(this.instance).keys()];
    if (sort === "functions") return [...conditions, ...declarations.hosts.keys()];
    const params = this.options.params?.map((param) => param.name) ?? [];
    return [...params, ...contextNames(this.spot?.context), ...declarations.blackboard.keys(), ...conditions];
  }
}
