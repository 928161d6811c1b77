// Checks a graph as itself and as each of its variants, and weighs what each finds against the others.

import { isError } from "../../common/errors.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import { isShared } from "../../compiler/graph/uses.ts";
import { own } from "../../compiler/graph/values.ts";
import { compile, compileEveryVariant } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import type { Plan, PlanNode } from "../../compiler/plan/plan.ts";
import { choiceKey, choiceName } from "../editing/variants.ts";
import { type Doubt, Explorer, FULL_WORK } from "../explorer/explore.ts";
import { Model, type Subject } from "../model/model.ts";
import { Reach } from "../model/reach.ts";
import { Searches } from "../model/searches.ts";
import { scenarioProblems } from "../scenarios/problems.ts";
import { codeOfKey, type Draft, type Finding, placeOf } from "./finding.ts";
import { Absences } from "./rules/absences.ts";
import { conditionFindings } from "./rules/conditions.ts";
import { contextTextFindings } from "./rules/context-text.ts";
import { emptyValueFindings } from "./rules/empty-values.ts";
import { judgeLoop, probeTheRest } from "./rules/flicker.ts";
import { flowFindings } from "./rules/flow.ts";
import { idleScoreFindings } from "./rules/idle-scores.ts";
import { type InvariantOutcome, invariantFindings } from "./rules/invariants.ts";
import { keptClaimFindings } from "./rules/kept-claims.ts";
import { lateCleanUpFindings } from "./rules/late-clean-ups.ts";
import { regionFindings } from "./rules/regions.ts";
import { restartFindings } from "./rules/restarts.ts";
import { staleArgumentFindings } from "./rules/stale-arguments.ts";
import { turnFindings } from "./rules/turns.ts";
import { noteUses, unusedFindings } from "./rules/unused.ts";

/** Enough to see all of most hand-drawn graphs. */
const QUICK_WORK = 40_000;
const PROBING_WORK = 30_000;
const NODES_NARROWED = 1000;
const MOST_SCENARIOS = 25;

export interface CheckOptions {
  links?: Links;
  explore?: boolean;
  /** Another graph links to this one. */
  isLinked?: boolean;
  /** Whether to make the scenarios that show findings, or the one code to make them for. */
  demonstrate?: boolean | Finding["code"];
}

export interface Exploration {
  variant: string | undefined;
  situations: number;
  /** None if it was exhaustive. */
  doubts: Doubt[];
  /** Present if it was asked to explore, and the graph has invariants. */
  invariants?: InvariantOutcome[];
}

export interface CheckResult {
  /** What loading the graph and each variant reports, and what keeps a scenario from being played. */
  problems: Problem[];
  findings: Finding[];
  explorations: Exploration[];
}

export function subjectOf(
  graph: Graph,
  options: CheckOptions,
  variant?: VariantChoice,
): { subject?: Subject; problems: Problem[]; variants: string[] } {
  const { plan, problems, graphs, variants } = compile(graph, { links: options.links, variant, orShared: true });
  return {
    problems,
    variants,
    subject: plan && { plan, graphs, variant, isLinked: options.isLinked },
  };
}

/** A context variable that only unreachable nodes change never changes, which may leave more of them unreachable. */
function narrowed(general: Model): { model: Model; reach: Reach } {
  const writers = [...general.assignments].flatMap(([{ node }, sites]) =>
    node === undefined ? [] : sites.map((site) => site.node),
  );
  let live: ReadonlySet<PlanNode> = new Set([general.plan.root]);
  for (let rounds = writers.length > 0 ? NODES_NARROWED / general.plan.nodes.length : 0; rounds >= 1; rounds--) {
    const model = new Model(general.subject, live);
    const reach = new Reach(model);
    if (writers.every((node) => live.has(node) || !reach.nodes.has(node))) return { model, reach };
    live = new Set([...live, ...reach.nodes]);
  }
  return { model: general, reach: new Reach(general) };
}

function* checkOne(
  general: Model,
  isDeep: boolean,
  share: number,
): Generator<number, { drafts: Draft[]; exploration: Exploration }> {
  const { model, reach } = narrowed(general);
  const loops = new Map<PlanNode, Draft>();
  // A large graph is past seeing whole, and its time is better spent on each state by itself.
  const quick = (QUICK_WORK * Math.min(1, share * 8)) / Math.max(1, model.plan.states.length / 100);
  const explorer = new Explorer(model, isDeep ? Math.max(quick, FULL_WORK * share) : quick, (loop, from) => {
    const draft = judgeLoop(model, loop, from);
    if (!draft) return false;
    // Each loop is reported on a state that has no such finding yet.
    const at = draft.isInfo ? draft.at : loop.states.find((state) => loops.get(state)?.isInfo ?? true);
    if (at && (!draft.isInfo || !loops.has(at))) loops.set(at, { ...draft, at });
    return !draft.isInfo;
  });
  yield* explorer.run();
  if (explorer.doubts.size > 0)
    yield* probeTheRest(explorer, reach, isDeep ? Math.max(PROBING_WORK, (FULL_WORK * share) / 3) : PROBING_WORK);
  const facts = { model, reach, searches: new Searches(model, reach.choices), explorer };
  for (const draft of restartFindings(facts)) if (loops.get(draft.at)?.isInfo ?? true) loops.set(draft.at, draft);
  const broken = isDeep && model.plan.invariants && (yield* invariantFindings(model, FULL_WORK * share, quick));
  const absences = new Absences(reach, explorer);
  const drafts = [
    ...loops.values(),
    ...(broken ? broken.drafts : []),
    ...absences.findings(isDeep),
    ...conditionFindings(general),
    ...emptyValueFindings(general),
    ...idleScoreFindings(general),
    ...contextTextFindings(general),
    ...flowFindings(facts),
    // Reasoning errs towards too much, and exploring may have ruled a node out.
    ...[turnFindings, regionFindings, lateCleanUpFindings, staleArgumentFindings, keptClaimFindings]
      .flatMap((rule) => rule(facts))
      .filter(({ at }) => absences.canHappen(at)),
  ];
  return {
    drafts,
    exploration: {
      variant: choiceName(model.subject.variant),
      situations: explorer.count,
      doubts: [...explorer.doubts],
      ...(broken && { invariants: broken.outcomes }),
    },
  };
}

/** Where a node is written. A graph that is linked twice has two nodes for each. */
const homeOf = ({ place }: PlanNode): string => `${place.node}/${place.file ?? ""}`;

/** A finding as it is in one variant. */
export interface VariantFinding {
  draft: Draft;
  variant: string | undefined;
}

function weigh(variantFindings: readonly VariantFinding[], uses: number, variantCount: number): Finding {
  const isEverywhere = new Set(variantFindings.map(({ draft }) => draft.at)).size >= uses;
  const isWarning = ({ draft }: VariantFinding): boolean => !draft.isInfo && !(draft.isSwitchedOff && !isEverywhere);
  const { draft } = variantFindings.find(isWarning) ?? variantFindings[0]!;
  const { key, values, fixes, at, involves = [] } = draft;
  const code = codeOfKey(key);
  const silencer = [at, ...involves].find(({ written }) => own(written.silence, code) !== undefined);
  const variants = [...new Set(variantFindings.map(({ variant }) => variant))];
  return {
    severity: variantFindings.some(isWarning) ? "warning" : "info",
    code,
    key,
    place: placeOf(draft),
    node: at.id,
    values,
    hasCandidates: fixes?.length ? true : undefined,
    variants: variants.length < variantCount && !isEverywhere ? variants : undefined,
    silenced: silencer && { node: silencer.written.id, reason: silencer.written.silence![code]! },
  };
}

/** Loading only warns of a scenario's unknown key, and the error takes that warning's place. */
function withScenarioProblems(loading: readonly Problem[], inScenarios: readonly Problem[]): Problem[] {
  const keyOf = ({ code, place }: Problem): string => JSON.stringify([code, place.file, place.node, place.path]);
  const told = new Set(inScenarios.map(keyOf));
  return [...loading.filter((each) => !told.has(keyOf(each))), ...inScenarios];
}

/** A check's result, with what each finding was made from. It holds functions, so it cannot leave a worker. */
export interface Examination extends CheckResult {
  sources: Map<Finding, VariantFinding[]>;
}

export function* examining(graph: Graph, options: CheckOptions): Generator<number, Examination> {
  const result: Examination = { problems: [], findings: [], explorations: [], sources: new Map() };
  const variantFindings = new Map<string, VariantFinding[]>();
  const uses = new Map<string, number>();
  const used = new Set<string>();
  const plans = new Map<string, Plan>();
  const variants: (string | undefined)[] = [undefined];
  let hasHiddenVariants = false;
  for (const [position, variant] of variants.entries()) {
    const { subject, problems, variants: named } = subjectOf(graph, options, variant);
    result.problems.push(...problems);
    // A shared file does nothing, and what it declares is there for others to use.
    if ((!subject && position === 0) || isShared(graph)) return result;
    // A variant that is written once for the game is one of each graph that uses or links to its file.
    const available = graph.statewood > 1 ? named : [];
    if (position === 0) variants.push(...new Set([...Object.keys(graph.variants ?? {}), ...available]));
    hasHiddenVariants ||= available.some((name) => !variants.includes(name));
    if (!subject) continue;
    plans.set(choiceKey(variant), subject.plan);
    const model = new Model(subject);
    const work = checkOne(model, options.explore === true, 1 / variants.length);
    let step = work.next();
    for (; !step.done; step = work.next()) yield (position + Math.min(1, step.value)) / variants.length;
    result.explorations.push(step.value.exploration);
    noteUses(model, used);
    for (const node of model.plan.byId.values()) uses.set(homeOf(node), (uses.get(homeOf(node)) ?? 0) + 1);
    for (const draft of step.value.drafts) {
      const key = JSON.stringify([
        homeOf(draft.at),
        draft.path,
        codeOfKey(draft.key),
        draft.values.value,
        draft.key === "unhandled-event" && draft.values.name,
      ]);
      variantFindings.set(key, [...(variantFindings.get(key) ?? []), { draft, variant }]);
    }
  }
  // A link that one variant puts in may bring variants of its own.
  for (const { problems } of hasHiddenVariants ? compileEveryVariant(graph, { links: options.links }) : [])
    result.problems.push(...problems.filter(isError));
  result.problems = withScenarioProblems(result.problems, scenarioProblems(graph, plans, options.links));
  let scenarios = 0;
  for (const each of [...variantFindings.values()].sort((a, b) => a[0]!.draft.at.index - b[0]!.draft.at.index)) {
    const finding = weigh(each, uses.get(homeOf(each[0]!.draft.at))!, variants.length);
    const { demonstrate } = each.find(({ draft }) => draft.values === finding.values)!.draft;
    const isAsked = options.demonstrate === true || options.demonstrate === finding.code;
    const isWanted = isAsked && demonstrate && finding.silenced === undefined;
    const shown = isWanted && scenarios++ < MOST_SCENARIOS && demonstrate();
    if (shown) Object.assign(finding, { scenario: shown.scenario, tick: shown.tick });
    result.findings.push(finding);
    result.sources.set(finding, each);
  }
  result.findings.push(...unusedFindings(graph, used));
  result.findings.sort((a, b) => b.severity.localeCompare(a.severity));
  return result;
}

/** Yields its progress from 0 to 1, so that the caller can show it or stop. */
export function* checking(graph: Graph, options: CheckOptions = {}): Generator<number, CheckResult> {
  const { problems, findings, explorations } = yield* examining(graph, options);
  return { problems, findings, explorations };
}

/** Runs such a piece of work to its end. */
export function complete<Result>(work: Generator<number, Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function check(graph: Graph, options?: CheckOptions): CheckResult {
  return complete(checking(graph, options));
}
