import { type Path, type Place, within } from "../graph/problem.ts";
import type { Report } from "../graph/report.ts";
import type { Amount } from "../graph/types.ts";
import { BOOLEAN, NUMBER, type Type, UNKNOWN } from "../graph/value-types.ts";
import { itemsOf } from "../language/check-collections.ts";
import type { Expression, HostCall, Statement } from "../language/code.ts";
import { Declarations } from "./declarations.ts";
import { Definitions } from "./definitions.ts";
import { type Extent, Meter } from "./meter.ts";
import { Needs } from "./needs.ts";
import type { GraphInstance, Outline } from "./outline.ts";
import { type ContextChain, type PlanNode, type PlanState, stateOf } from "./plan.ts";
import { Site, type Spot } from "./site.ts";

function spotAt(context?: ContextChain, state?: PlanState, nearest: PlanState | undefined = state): Spot {
  return { context, state, nearest, expansions: new Map() };
}

/** What the passes that compile one graph's code have in common. */
export class Compiler {
  readonly outline: Outline;
  readonly report: Report;
  readonly declarations: Declarations;
  readonly definitions: Definitions;
  readsChange = false;
  raises = false;
  readsTrees = false;
  readonly needs = new Needs();
  readonly meter = new Meter();
  readonly argumentExtents = new Map<Expression, Extent>();

  constructor(outline: Outline, report: Report) {
    this.outline = outline;
    this.report = report;
    this.declarations = new Declarations(outline.instances, report);
    this.definitions = new Definitions(this);
  }

  /** For an expression that belongs to a declaration rather than to a node. */
  outsideNodes(instance: GraphInstance, place: Place): Site {
    return new Site(this, { instance, place, spot: spotAt(), report: this.report });
  }
}

/** Compiles the code that is written on one node. */
export class NodeCode {
  readonly compiler: Compiler;
  readonly node: PlanNode;
  readonly instance: GraphInstance;
  private readonly spot: Spot;

  constructor(compiler: Compiler, node: PlanNode, spot: Spot = spotAt(node.context, stateOf(node))) {
    this.compiler = compiler;
    this.node = node;
    this.instance = compiler.outline.instanceOf[node.index]!;
    this.spot = spot;
  }

  /** For what is read before a state is entered, when its clock counts as 0. */
  beforeEntry(): NodeCode {
    return new NodeCode(this.compiler, this.node, spotAt(this.node.context, undefined, stateOf(this.node)));
  }

  at(...path: Path): Place {
    return within(this.node.place, ...path);
  }

  measured<T>(path: Path, compile: (site: Site) => T): [T, Extent] {
    const { compiler, instance, spot } = this;
    const place = this.at(...path);
    const site = new Site(compiler, { instance, place, spot, report: compiler.report, sensing: path[0] === "sense" });
    return compiler.meter.measure(place, () => compile(site));
  }

  private expression(written: Amount | undefined, type: Type, path: Path): Expression | undefined {
    return written === undefined ? undefined : this.measured(path, (site) => site.expression(written, type))[0];
  }

  condition(written: string | undefined, ...path: Path): Expression | undefined {
    return this.expression(written, BOOLEAN, path);
  }

  amount(written: Amount | undefined, ...path: Path): Expression | undefined {
    return this.expression(written, NUMBER, path);
  }

  statements(written: string | undefined, ...path: Path): Statement[] {
    return written === undefined ? [] : this.measured(path, (site) => site.statements(written))[0];
  }

  task(written: string | undefined): HostCall<Statement[]> | undefined {
    return written === undefined ? undefined : this.measured(["task"], (site) => site.task(written))[0];
  }

  /** What an `each` goes through, with the type of its items. */
  items(written: string): { list: Expression; type: Type } {
    const span = { start: 0, end: written.length };
    return this.measured(["in"], (site) => itemsOf(site, site.expression(written, UNKNOWN), span))[0];
  }

  argument(name: string, written: Amount | boolean, type: Type): Expression {
    const [body, extent] = this.measured(["args", name], (site) => site.expression(written, type));
    const argument: Expression = { op: "linkArgument", body, type: body.type };
    this.compiler.argumentExtents.set(argument, extent);
    return argument;
  }

  /** Reports two keys that cannot be used together, if `clash`. */
  forbid(clash: unknown, first: string, second: string, ...path: Path): void {
    if (clash) this.compiler.report.add("keys-conflict", this.at(...path, first), { first, second });
  }
}
