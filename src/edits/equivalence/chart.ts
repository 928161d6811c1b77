// The states of a run, with links expanded and what is disabled left out, and what can be known about them without
// running. Unlike a plan, a chart exists for a graph that has errors, whose behaviour an edit has to keep as well.

import { valueIn } from "../../analysis/editing/address.ts";
import { mapGraphs, pathOf } from "../../analysis/editing/graphs.ts";
import { layersOf, outlineOf, variantNames } from "../../analysis/editing/variants.ts";
import { isKept } from "../../analysis/names/code.ts";
import { groupBy } from "../../common/lists.ts";
import type { Graph, Result, State, Transition } from "../../compiler/graph/types.ts";
import { listOf, own } from "../../compiler/graph/values.ts";
import type { GraphInstance, Outline } from "../../compiler/plan/outline.ts";
import { contains, isBelow, type PlanState } from "../../compiler/plan/plan.ts";
import { allBelow, findDomain } from "../../compiler/plan/targets.ts";
import { namesIn, ownResults } from "./code.ts";
import type { Refusal } from "./refusal.ts";

/** A transition that is in force. */
export interface Arrow {
  written: Transition;
  source: PlanState;
  index: number;
  trigger: NonNullable<Transition["on"]> | "event";
  targets: PlanState[];
  domain: PlanState | undefined;
  /** It does nothing while its targets are active. */
  arrives: boolean;
  /** It can keep its targets from being left. */
  holds: boolean;
}

export const triggerOf = ({ event, on = "tick" }: Transition): Arrow["trigger"] => (event ? "event" : on);
export const awaitsResult = (trigger: Arrow["trigger"]): boolean => ["done", "success", "failure"].includes(trigger);
export const keysOf = (state: PlanState): State => state.written as State;

/** A state's parent, and so on up to the root. */
export function ancestorsOf({ parent }: PlanState): PlanState[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

export function statesFrom(top: PlanState): PlanState[] {
  return [top, ...top.children.flatMap(statesFrom)];
}

export function childTowards(state: PlanState, targets: readonly PlanState[]): PlanState | undefined {
  const target = targets.find((each) => isBelow(state, each));
  return target && state.children.find((child) => contains(child, target));
}

export function canBeActiveTogether(a: PlanState, b: PlanState): boolean {
  return contains(a, b) || contains(b, a) || ancestorsOf(a).find((each) => contains(each, b))!.parallel;
}

export function hasFixedScore(state: PlanState): boolean {
  const { score = 1 } = state.written;
  return typeof score === "number" && score > 0;
}

/** Whether selection below a state always finds a path, through these targets if it has any. */
export function alwaysSelects(state: PlanState, targets: readonly PlanState[] = []): boolean {
  const { children, parallel, select } = state;
  if (parallel || children.length === 0) return children.every((region) => alwaysEnters(region, targets));
  const onTheWay = childTowards(state, targets);
  if (onTheWay) return alwaysEnters(onTheWay, targets);
  const initial = childTowards(state, state.initial);
  return children.some((child) =>
    child === initial
      ? alwaysEnters(child, state.initial)
      : (select === "first" || hasFixedScore(child)) && alwaysEnters(child),
  );
}

export function alwaysEnters(state: PlanState, targets: readonly PlanState[] = []): boolean {
  const { canEnter, cooldown, claim } = keysOf(state);
  return (canEnter ?? cooldown ?? claim) === undefined && alwaysSelects(state, targets);
}

export class Chart {
  readonly arrows: Arrow[];
  private readonly outline: Outline;
  private readonly bySource: Map<PlanState, Arrow[]>;
  /** The functions whose every call shows in a run. */
  private readonly observed: Set<string>;

  constructor(outline: Outline) {
    this.outline = outline;
    const hosts = outline.instances.flatMap(({ file }) => Object.keys(file.graph.host ?? {}));
    this.observed = new Set(["random", "chance", ...hosts]);
    this.arrows = statesFrom(outline.root).flatMap((source) => {
      const { prefix } = this.instanceOf(source);
      const { initial, transitions = [] } = keysOf(source);
      source.initial = listOf(initial).flatMap((id) => this.state(prefix + id) ?? []);
      return transitions.flatMap((written, index) => this.arrow(source, written, index) ?? []);
    });
    this.bySource = groupBy(this.arrows, ({ source }) => source);
  }

  private arrow(source: PlanState, written: Transition, index: number): Arrow | undefined {
    const ids = listOf(written.to);
    const targets = ids.flatMap((id) => this.state(this.instanceOf(source).prefix + id) ?? []);
    if (written.disabled || targets.length < ids.length) return undefined;
    const { reenter = false, when } = written;
    const trigger = triggerOf(written);
    const domain = targets.length > 0 ? findDomain(source, targets, reenter) : undefined;
    const isPolled = trigger === "tick" || (written.delay !== undefined && targets.length > 0);
    const arrives = (isPolled || trigger === "immediate") && !reenter && allBelow(source, targets);
    const holds = arrives && trigger === "tick" && when !== undefined;
    return { written, source, index, trigger, targets, domain, arrives, holds };
  }

  state(id: string): PlanState | undefined {
    const node = this.outline.byId.get(id);
    return node?.kind === "state" ? node : undefined;
  }

  instanceOf(state: PlanState): GraphInstance {
    return this.outline.instanceOf[state.index]!;
  }

  /** What goes before the ids of the graph at a path, for each use of it. */
  prefixesOf(path: string | undefined): string[] {
    return this.outline.instances.filter(({ file }) => file.path === path).map(({ prefix }) => prefix);
  }

  arrowsFrom(state: PlanState): Arrow[] {
    return this.bySource.get(state) ?? [];
  }

  arrowsTo(state: PlanState): Arrow[] {
    return this.arrows.filter(({ targets }) => targets.includes(state));
  }

  /** Whether some expressions of a state can be worked out more or less often without the run showing it. */
  isPure(state: PlanState, ...code: unknown[]): boolean {
    return this.isPureIn(this.instanceOf(state), code);
  }

  private isPureIn({ file: { graph }, link, outer }: GraphInstance, code: unknown[]): boolean {
    return [...namesIn(graph, code)].every((name) => {
      const argument = own(link?.written.args, name);
      if (this.observed.has(name) || isKept(graph, name)) return false;
      return argument === undefined || this.isPureIn(outer!, [argument]);
    });
  }

  /** The same, for an attempt to enter a state. */
  entersPurely(top: PlanState): boolean {
    return statesFrom(top).every((state) => {
      const score = state === top || state.parent!.select === "first" ? undefined : state.written.score;
      return (
        state.select !== "random" &&
        this.isPure(state, keysOf(state).canEnter, score, valueIn(state.written, ["claim", "key"]))
      );
    });
  }

  /** The results that a state can finish with. */
  resultsOf(state: PlanState): Result[] {
    const { children, parallel, isLink, next } = state;
    const results = new Set([...ownResults(keysOf(state)), ...children.flatMap(({ final }) => final ?? [])]);
    if (parallel || isLink || next === "sequence") {
      const below = children.map((child) => this.unansweredResults(child));
      if (!parallel || below.every((each) => each.length > 0)) for (const result of below.flat()) results.add(result);
    }
    return [...results];
  }

  /** Those of its results that no transition is sure to wait for, and which its parent therefore acts on. */
  unansweredResults(state: PlanState): Result[] {
    const sure = this.arrowsFrom(state).filter(({ written }) => written.when === undefined);
    return this.resultsOf(state).filter(
      (result) => !sure.some(({ trigger }) => trigger === "done" || trigger === result),
    );
  }

  /** Whether its parent can replace it, once it has finished. */
  movesOn(state: PlanState): boolean {
    const { isRoot, parent } = state;
    return !isRoot && !parent!.parallel && parent!.next !== "stay" && this.unansweredResults(state).length > 0;
  }

  /** The holds from outside a state that can keep the agent in it. */
  holdsOn(state: PlanState): Arrow[] {
    return this.arrows.filter(
      ({ holds, source, targets }) => holds && isBelow(source, state) && targets.some((held) => contains(state, held)),
    );
  }

  /** The ways in which a state can be asked to resume, other than by its own `history`. */
  historyOverrides(state: PlanState): NonNullable<Transition["history"]>[] {
    const asked = (each: PlanState) => this.arrowsTo(each).flatMap(({ written }) => written.history ?? []);
    const isDeep = ancestorsOf(state).some((each) => each.history === "deep" || asked(each).includes("deep"));
    // A transition to a root selects below it afresh, since the root is never left.
    const isRestarted = state.isRoot && this.arrowsTo(state).length > 0;
    return [
      ...new Set([...asked(state), ...(isDeep ? ["deep" as const] : []), ...(isRestarted ? ["none" as const] : [])]),
    ];
  }
}

/** Nothing for a file that is too damaged to have states. */
function chartOf(file: Graph, variant?: string): Chart | undefined {
  const outline = outlineOf(file, variant);
  return outline && new Chart(outline);
}

/** A file with one of its graphs replaced. */
export function withGraph(file: Graph, graph: Graph, changed: Graph): Graph {
  const path = pathOf(file, graph);
  return mapGraphs(file, (each, at) => (at === path ? changed : each));
}

/** One use of an edited graph, in the file as drawn or in a variant of it. */
export interface Use {
  before: Chart;
  after: Chart;
  prefix: string;
}

/** The first refusal that `check` has, for any use of a graph that is to be replaced by `changed`. */
export function checkEveryUse(
  file: Graph,
  graph: Graph,
  changed: Graph,
  check: (use: Use) => Refusal | undefined,
): Refusal | undefined {
  const edited = withGraph(file, graph, changed);
  const reshapes = (name: string): boolean =>
    layersOf(file, name).some(({ variant }) => variant.disabled ?? variant.links);
  for (const name of [undefined, ...variantNames(file).filter(reshapes)]) {
    const before = chartOf(file, name);
    const after = changed === graph ? before : chartOf(edited, name);
    for (const prefix of (after && before?.prefixesOf(pathOf(file, graph))) ?? []) {
      const refusal = check({ before: before!, after: after!, prefix });
      if (refusal) return name === undefined ? refusal : { reason: "variant", node: refusal.node, name };
    }
  }
  return undefined;
}

/** What the file's own graph puts before the ids of one that it links to. */
export function prefixesOf(file: Graph, graph: Graph): string[] {
  const charts = file === graph ? [] : [undefined, ...variantNames(file)].map((each) => chartOf(file, each));
  return [...new Set(charts.flatMap((chart) => chart?.prefixesOf(pathOf(file, graph)) ?? []))];
}
