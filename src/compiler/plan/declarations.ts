// The names that a graph shares with those it links to: blackboard, events and host functions.

import { listParameters } from "../graph/parameters.ts";
import { type Place, type ProblemValues, within } from "../graph/problem.ts";
import { expectedValue, type Report, show } from "../graph/report.ts";
import { checkSays } from "../graph/says.ts";
import type {
  ClaimDeclaration,
  EventDeclaration,
  HostDeclaration,
  VariableDeclaration,
  WrittenParameters,
} from "../graph/types.ts";
import { defaultValue, fromLiteral, isAssignable, parseType, printType, type Type } from "../graph/value-types.ts";
import type { Signature } from "../language/builtins.ts";
import { BROKEN, type Claim, type HostFunction, type Variable } from "../language/code.ts";
import { Agreement } from "./agreement.ts";
import type { GraphFile } from "./files.ts";
import { accepts, checkDeclaredName, ObjectTypes } from "./object-types.ts";
import type { GraphInstance } from "./outline.ts";
import type { PlanEvent } from "./plan.ts";

/** The declaration that won, and where it is written. */
export interface Declared<Written, Value> {
  written: Written;
  value: Value;
  instance: GraphInstance;
  place: Place;
}

export { checkDeclaredName };

function readParams(params: WrittenParameters | undefined, place: Place, report: Report): PlanEvent["payload"] {
  const seen = new Set<string>();
  // An item that does not fit has left a hole, which `flatMap` passes over.
  return listParameters(params).flatMap(({ name, type: written, default: literal }, index) => {
    const item = within(place, Array.isArray(params) ? index : name);
    const at = Array.isArray(params) ? within(item, "name") : item;
    checkDeclaredName(name, at, report);
    if (seen.has(name)) report.add("duplicate-name", at, { name });
    seen.add(name);
    const type = parseType(written);
    if (literal === undefined) return { name, type };
    return { name, type, default: readLiteral(type, literal, within(item, "default"), report) };
  });
}

/** The parameters of something that can be called, with its sentence checked against them. */
export function readCallable(
  { params, says }: Pick<HostDeclaration, "params" | "says">,
  place: Place,
  report: Report,
): Signature["params"] {
  const listed = readParams(params, within(place, "params"), report);
  checkSays(
    says,
    listed.map(({ name }) => name),
    place,
    report,
  );
  return listed;
}

export function readLiteral(type: Type, literal: unknown, place: Place, report: Report): unknown {
  const value = fromLiteral(type, literal);
  if (value === undefined && type.kind !== "unknown")
    report.add("wrong-type", place, { ...expectedValue(type), found: show(literal) });
  return value ?? defaultValue(type);
}

export function newVariable(name: string, type: Type, initial: unknown, node?: string): Variable {
  return { name, node, type, initial, isConst: false, shared: -1, slot: -1, givenSlot: -1 };
}

function describeHost({ params, returns }: Signature & Pick<HostFunction, "returns">): string {
  const result = returns ? ` → ${returns === "task" ? returns : printType(returns)}` : "";
  return `(${params.map((param) => printType(param.type)).join(", ")})${result}`;
}

/** Calls are checked against the declaration that is used, so a ref is never passed for an object of a declared type. */
function acceptsHost(mine: HostFunction, used: HostFunction): boolean {
  const [gives, given] = [mine.returns, used.returns];
  return (
    (typeof gives === "object" && typeof given === "object" ? accepts(gives, given) : gives === given) &&
    mine.params.length === used.params.length &&
    mine.params.every(({ type }, at) => accepts(type, used.params[at]!.type))
  );
}

export class Declarations {
  readonly blackboard = new Map<string, Variable>();
  readonly shared: Variable[] = [];
  readonly fields = new Map<string, Type>();
  readonly events = new Map<string, Declared<EventDeclaration, PlanEvent>>();
  readonly hosts = new Map<string, Declared<HostDeclaration, HostFunction>>();
  readonly types: ObjectTypes;
  /** The variables that a file declares as refs, and an outer graph gives a declared type. */
  private readonly narrowed = new Map<GraphFile, Set<Variable>>();
  readonly claims = new Map<string, Declared<ClaimDeclaration, Claim>>();
  /** The first instance of each file, outermost first. */
  readonly firstInstances: GraphInstance[] = [];
  private readonly report: Report;
  private readonly agreement: Agreement;
  /** The file whose declaration of each variable, and of each payload field, is used. */
  private readonly homes = new Map<string, GraphFile>();
  private readonly fieldHomes = new Map<string, GraphFile>();

  constructor(instances: readonly GraphInstance[], report: Report) {
    this.report = report;
    this.agreement = new Agreement(instances, report);
    const seen = new Set<unknown>();
    for (const instance of [...instances].sort((a, b) => a.depth - b.depth)) {
      if (seen.has(instance.file)) continue;
      seen.add(instance.file);
      this.firstInstances.push(instance);
    }
    const files = new Set(this.firstInstances.flatMap(({ file }) => [...file.used, file]));
    this.types = new ObjectTypes(
      Array.from(files, ({ own, place }) => ({ graph: own, place })),
      report,
    );
    for (const instance of this.firstInstances) {
      const { graph, placeOf } = instance.file;
      checkSays(graph.says, Object.keys(graph.root.context ?? {}), instance.file.place, this.report);
      for (const [name, written] of Object.entries(graph.blackboard ?? {})) {
        this.variable(name, written, instance, placeOf("blackboard", name));
      }
      for (const [name, written] of Object.entries(graph.events ?? {})) {
        this.event(name, written, instance, placeOf("events", name));
      }
      for (const [name, written] of Object.entries(graph.host ?? {})) {
        this.host(name, written, instance, placeOf("host", name));
      }
      for (const [name, written] of Object.entries(graph.claims ?? {})) {
        this.claim(name, written, instance, placeOf("claims", name));
      }
    }
  }

  /** A file's `ref` accepts an outer graph's declared type only if the file never assigns it. */
  assignmentRefusal(variable: Variable, file: GraphFile): ProblemValues | undefined {
    if (!this.narrowed.get(file)?.has(variable)) return undefined;
    const { name, type } = variable;
    return { name, found: file.graph.blackboard![name]!.type, expected: printType(type) };
  }

  /** Whether this is the name's first declaration. A later one only has to agree with it. */
  private isFirst(name: string, found: string, expected: string | undefined, place: Place): boolean {
    if (expected !== undefined && expected !== found)
      this.report.add("types-disagree", place, { name, found, expected });
    return expected === undefined;
  }

  private variable(name: string, written: VariableDeclaration, instance: GraphInstance, place: Place): void {
    const type = this.types.known(parseType(written.type));
    checkDeclaredName(name, place, this.report);
    const literal = written.default === undefined ? defaultValue(type) : written.default;
    const variable = newVariable(name, type, readLiteral(type, literal, within(place, "default"), this.report));
    const first = this.blackboard.get(name);
    const earlier = first && printType(first.type);
    if (written.formerly) (first ?? variable).formerly = [...(first?.formerly ?? []), ...written.formerly];
    const isAccepted = first !== undefined && accepts(type, first.type);
    if (isAccepted) this.agreement.check("blackboard", name, instance.file, this.homes.get(name)!);
    if (isAccepted && !isAssignable(type, first.type))
      this.narrowed.set(instance.file, (this.narrowed.get(instance.file) ?? new Set<Variable>()).add(first));
    if (isAccepted || !this.isFirst(name, written.type, earlier, place)) return;
    this.homes.set(name, instance.file);
    variable.isConst = written.const ?? false;
    if (written.shared) variable.shared = this.shared.push(variable) - 1;
    this.blackboard.set(name, variable);
  }

  private event(name: string, written: EventDeclaration, instance: GraphInstance, place: Place): void {
    const payload = readParams(written.payload, within(place, "payload"), this.report);
    listParameters(written.payload).forEach((field, index) => {
      const at = within(place, "payload", Array.isArray(written.payload) ? index : field.name);
      if (field.name === "name") this.report.add("reserved-name", at, { name: field.name });
      const earlier = this.fields.get(field.name);
      const type = parseType(field.type);
      const isOuter = this.fieldHomes.get(field.name) !== instance.file;
      if (earlier && isOuter && accepts(type, earlier)) {
        // What this file raises has to be of the type that the outer graph reads.
        for (const each of payload) if (each.name === field.name) each.type = earlier;
      } else if (this.isFirst(field.name, printType(type), earlier && printType(earlier), at)) {
        this.fields.set(field.name, type);
        this.fieldHomes.set(field.name, instance.file);
      }
    });
    const earlier = this.events.get(name);
    if (earlier) this.agreement.check("events", name, instance.file, earlier.instance.file);
    else this.events.set(name, { written, value: { payload, buffer: undefined }, instance, place });
  }

  private claim(name: string, written: ClaimDeclaration, instance: GraphInstance, place: Place): void {
    const earlier = this.claims.get(name);
    if (earlier) this.agreement.check("claims", name, instance.file, earlier.instance.file);
    else this.claims.set(name, { written, value: { name, limit: BROKEN }, instance, place });
  }

  private host(name: string, written: HostDeclaration, instance: GraphInstance, place: Place): void {
    checkDeclaredName(name, place, this.report);
    const params = readCallable(written, place, this.report);
    const returns =
      written.returns === "task" ? "task" : written.returns && this.types.known(parseType(written.returns));
    const value: HostFunction = { name, index: this.hosts.size, params, returns };
    const earlier = this.hosts.get(name);
    const [found, expected] = [describeHost(value), earlier && describeHost(earlier.value)];
    if (earlier && acceptsHost(value, earlier.value)) {
      this.agreement.check("host", name, instance.file, earlier.instance.file);
      // This file's calls may leave out an argument for which the declaration in use has no default.
      earlier.value.params = earlier.value.params.map((param, at) => {
        const offered = params[at]!.default;
        return param.default === undefined && offered !== undefined ? { ...param, default: offered } : param;
      });
    } else if (this.isFirst(name, found, expected, place)) this.hosts.set(name, { written, value, instance, place });
  }
}
