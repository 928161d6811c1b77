import { GraphError, type Problem, within } from "../graph/problem.ts";
import { Report, refuse } from "../graph/report.ts";
import type { Graph, VariantChoice } from "../graph/types.ts";
import { isShared } from "../graph/uses.ts";
import { NUMBER } from "../graph/value-types.ts";
import { listOf, own } from "../graph/values.ts";
import type { HostFunction } from "../language/code.ts";
import { compileLimits } from "./claims.ts";
import { Compiler } from "./compiler.ts";
import { buildContexts } from "./contexts.ts";
import { Files, type Links } from "./files.ts";
import { checkInnerLinks, hasOtherLinks } from "./inner-links.ts";
import { compileInvariants } from "./invariants.ts";
import { compileNode } from "./nodes.ts";
import { Outline } from "./outline.ts";
import type { Plan } from "./plan.ts";
import { checkHiddenNames } from "./shared-agreement.ts";
import { assignSlots } from "./slots.ts";
import { rankTransitions } from "./transitions.ts";
import { applyVariants } from "./variants.ts";

export interface CompileOptions {
  links?: Links;
  variant?: VariantChoice;
  /** Checks a shared file by itself, as a graph that does nothing. Otherwise such a file is refused. */
  orShared?: boolean;
  /** False for a game, which neither checks nor compiles them. */
  invariants?: boolean;
}

export interface Compiled {
  /** Absent if there are errors. */
  plan?: Plan;
  /** The main graph as an object; absent if it could not be opened. */
  graph?: Graph;
  problems: Problem[];
  /** The linked graphs and shared files that were used, by path. */
  files: Map<string, Graph>;
  /** The names of the variants in the main graph and in those files. */
  variants: string[];
  /** The sound parts of the main graph and then of each linked one, with what each takes from shared files. */
  graphs: Graph[];
}

/** Checks the code that belongs to declarations, whether or not any node uses it. */
function compileDeclarations(compiler: Compiler): void {
  const { declarations, definitions } = compiler;
  for (const instance of declarations.firstInstances) {
    for (const named of definitions.namedIn(instance).values())
      if (named.origin !== "curve") definitions.general(named);
  }
  for (const preview of definitions.previews.values()) definitions.general(preview);
  for (const { written, value, instance, place } of declarations.events.values()) {
    if (written.buffer === undefined) continue;
    const at = within(place, "buffer");
    [value.buffer] = compiler.meter.measure(at, () =>
      compiler.outsideNodes(instance, at).expression(written.buffer!, NUMBER),
    );
  }
}

/** Leaves out what shared files declare and the graph never reaches, and numbers the host functions that remain. */
function neededParts({ declarations, definitions, needs }: Compiler): Pick<Plan, "hosts" | "spareHosts" | "caches"> {
  const [inGame, inPreviews] = [needs.reached(false), needs.reached(true)];
  const hosts: HostFunction[] = [];
  const spareHosts: HostFunction[] = [];
  for (const [name, { value: host }] of declarations.hosts) {
    const isOwn = declarations.firstInstances.some(({ file }) => own(file.own.host, name));
    if (!isOwn && !inGame.has(host)) host.isOptional = true;
    if (isOwn || inPreviews.has(host)) host.index = hosts.push(host) - 1;
    else spareHosts.push(Object.assign(host, { index: -1 }));
  }
  const caches = definitions.caches.filter((cache) => !definitions.sharedCaches.has(cache) || inPreviews.has(cache));
  return { hosts, caches, ...(spareHosts.length > 0 && { spareHosts }) };
}

function buildPlan(outline: Outline, variant: VariantChoice | undefined, report: Report): Plan | undefined {
  const main = outline.instances[0]!.file;
  const known = outline.variantNames();
  for (const name of listOf(variant))
    if (!known.has(name)) refuse("unknown-variant", within(main.place, "variants"), { name }, () => known);

  const compiler = new Compiler(outline, report);
  checkInnerLinks(outline, report);
  checkHiddenNames(
    outline.instances.map(({ file }) => file),
    report,
  );
  compileDeclarations(compiler);
  compileLimits(compiler);
  const contextVariables = buildContexts(compiler);
  applyVariants(compiler, contextVariables);
  for (const node of outline.nodes) compileNode(compiler, node);
  const invariants = compileInvariants(compiler);
  if (report.failed) return undefined;

  const { root, nodes, byId, disabled } = outline;
  const { blackboard, shared, fields, events } = compiler.declarations;
  const states = nodes.filter((node) => node.kind === "state");
  const variables = [...blackboard.values(), ...contextVariables];
  rankTransitions(states);
  const plan: Plan = {
    version: main.graph.statewood,
    variants: [...listOf(variant)],
    checkFirst: main.graph.order === "check-first",
    root,
    nodes,
    states,
    byId,
    disabled,
    ...(hasOtherLinks(outline) && { hasOtherLinks: true as const }),
    blackboard,
    variables,
    flags: variables.filter((variable) => variable.type.kind === "flag"),
    shared,
    events: new Map(Array.from(events, ([name, { value }]) => [name, value])),
    fields,
    ...neededParts(compiler),
    types: compiler.declarations.types.byName,
    objectFields: compiler.declarations.types.fields,
    owner: compiler.declarations.types.owner,
    claims: Array.from(compiler.declarations.claims.values(), ({ value }) => value),
    initialised: states.filter((state) => state.init.length > 0),
    hasSense: states.some((state) => state.sense.length > 0),
    hasReactive: states.some((state) => state.reactive),
    readsChange: compiler.readsChange,
    raises: compiler.raises,
    readsTrees: compiler.readsTrees,
    hasChecked: states.some((state) => state.checked.length + state.delays.length > 0),
    hasImmediate: states.some((state) => state.immediate.length > 0),
    lanesEnd: 0,
    numberSlots: 0,
    valueSlots: 0,
    ...(invariants.length > 0 && { invariants }),
  };
  assignSlots(plan);
  return plan;
}

/** Turns a graph, as an object or JSON text, into a plan, or says all that is wrong with it. */
export function compile(source: unknown, { links, variant, orShared, invariants }: CompileOptions = {}): Compiled {
  const report = new Report();
  const files = new Files(links, report, invariants);
  const compiled: Compiled = { problems: report.problems, files: new Map(), variants: [], graphs: [] };
  try {
    const main = files.open(source);
    if (main && isShared(main.source) && !orShared) refuse("shared-not-graph", main.place, { file: "this-file" });
    compiled.graph = main?.source;
    if (main) compiled.graphs.push(main.graph);
    const outline = main && new Outline(main, files, variant, report);
    compiled.variants = [...(outline?.variantNames() ?? [])];
    compiled.plan = outline && buildPlan(outline, variant, report);
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    // What stopped the work matters most.
    report.problems.unshift(...error.problems);
  }
  for (const [path, file] of files.linked) {
    if (file) compiled.files.set(path, file.source);
    if (file && !isShared(file.source)) compiled.graphs.push(file.graph);
  }
  return compiled;
}

/**
 * The graph as it is drawn, and then as each variant that a game can ask for. A name that only a replacing link brings
 * is tried after the variants that bring it. `isOwn` is false if only a linked graph has the last name: a shared
 * file's variant is meant for every graph that uses it.
 */
export function* compileEveryVariant(
  graph: Graph,
  options: Omit<CompileOptions, "variant"> = {},
): Generator<Compiled & { isOwn: boolean }> {
  const choices: string[][] = [[]];
  const seen = new Set<string>();
  for (const variant of choices) {
    const compiled = compile(graph, { ...options, variant });
    for (const name of compiled.variants.filter((each) => !seen.has(each))) {
      seen.add(name);
      choices.push([...variant, name]);
    }
    const homes = [graph, ...[...compiled.files.values()].filter((file) => isShared(file))];
    const isOwn = variant.length === 0 || homes.some((file) => own(file.variants, variant.at(-1)!) !== undefined);
    yield { ...compiled, isOwn };
  }
}

/** What is wrong with the graph as it is drawn, or as any variant that is its own. */
export function problemsInEveryVariant(graph: Graph, options?: Omit<CompileOptions, "variant">): Problem[] {
  return [...compileEveryVariant(graph, options)].flatMap(({ problems, isOwn }) => (isOwn ? problems : []));
}
