// Tries each fix on a copy of the graph, so that only those that work are offered.
import { GraphError, type Place } from "../../compiler/graph/problem.ts";
import type { Graph, State } from "../../compiler/graph/types.ts";
import { nodeIndex } from "../editing/address.ts";
import type { Demonstration } from "../explorer/scenario.ts";
import {
  type CheckOptions,
  check,
  complete,
  type Examination,
  examining,
  subjectOf,
  type VariantFinding,
} from "./check.ts";
import type { Finding } from "./finding.ts";
import { isNoLongerShown } from "./fix-checks.ts";
import { applyFix, type Fix } from "./fixes.ts";

/** A transition is known by where it leads and what sets it off, since a fix may change its position. */
function stablePath(graph: Graph, { file, node, path }: Place): unknown[] {
  const [list, index, ...rest] = path;
  if (file !== undefined || node === undefined || list !== "transitions" || typeof index !== "number") return [...path];
  const { transitions } = nodeIndex(graph).get(node)!.node as State;
  const shapes = transitions!.slice(0, index + 1).map(({ to, on, event }) => JSON.stringify([to, on, event]));
  return [list, shapes[index], shapes.filter((each) => each === shapes[index]).length, ...rest];
}

/** The same for one fault before and after an edit. */
function identityOf(graph: Graph, { code, place, values }: Finding): string {
  const kind = code === "quick-loop" ? "flicker" : code;
  return JSON.stringify([kind, place.file, place.node, stablePath(graph, place), values.value]);
}

const isRemoval = ({ kind }: Fix): boolean => kind === "remove" || kind === "removeTransition";

export class FixTrials {
  private readonly graph: Graph;
  private readonly options: CheckOptions;
  /** The graph as it is, checked quickly and, if need be, explored. */
  private readonly examinations = new Map<boolean, Examination>();
  private readonly demonstrations = new Map<VariantFinding, Demonstration | undefined>();

  constructor(graph: Graph, { links, isLinked }: CheckOptions = {}) {
    this.graph = graph;
    this.options = { links, isLinked };
  }

  /** At most one fix of each kind, for a finding of any check of this graph. */
  fixesFor(wanted: Finding): Fix[] {
    const identity = identityOf(this.graph, wanted);
    // A copy is checked as deeply as it took to find the fault.
    for (const explore of wanted.hasCandidates ? [false, true] : []) {
      const { findings, sources } = this.examine(explore);
      const finding = findings.find((each) => each.key === wanted.key && identityOf(this.graph, each) === identity);
      if (!finding) continue;
      const variantFindings = sources.get(finding)!;
      const { fixes = [] } = variantFindings.find(({ draft }) => draft.values === finding.values)!.draft;
      // What only some variants never use is needed by the others.
      const isDead = finding.severity === "warning" && finding.variants === undefined;
      const working: Fix[] = [];
      for (const fix of fixes) {
        if (working.some(({ kind }) => kind === fix.kind || fix.isFallback) || (isRemoval(fix) && !isDead)) continue;
        if (this.works(fix, identity, variantFindings, explore)) working.push(fix);
      }
      return working;
    }
    return [];
  }

  private examine(explore: boolean): Examination {
    if (!this.examinations.has(explore))
      this.examinations.set(explore, complete(examining(this.graph, { ...this.options, explore })));
    return this.examinations.get(explore)!;
  }

  private works(fix: Fix, identity: string, variantFindings: readonly VariantFinding[], explore: boolean): boolean {
    try {
      const fixed = applyFix(this.graph, fix);
      const isCured = isRemoval(fix) || variantFindings.every((each) => this.isCured(fixed, each));
      return isCured && this.checksClean(fixed, identity, explore);
    } catch (error) {
      if (error instanceof GraphError) return false;
      throw error;
    }
  }

  private isCured(fixed: Graph, variantFinding: VariantFinding): boolean {
    const { demonstrate, fixCheck = isNoLongerShown } = variantFinding.draft;
    if (!this.demonstrations.has(variantFinding)) this.demonstrations.set(variantFinding, demonstrate?.());
    const { subject } = subjectOf(fixed, this.options, variantFinding.variant);
    return subject !== undefined && fixCheck(subject, this.demonstrations.get(variantFinding));
  }

  /** The finding has gone, and there is no problem or warning that was not there before. */
  private checksClean(fixed: Graph, identity: string, explore: boolean): boolean {
    const before = this.examine(explore);
    const after = check(fixed, { ...this.options, explore });
    const isWarning = ({ severity }: Finding): boolean => severity === "warning";
    const warned = new Set(before.findings.filter(isWarning).map((each) => identityOf(this.graph, each)));
    const reported = new Set(before.problems.map(({ message }) => message));
    return (
      after.problems.every(({ message }) => reported.has(message)) &&
      after.findings.every((each) => {
        const now = identityOf(fixed, each);
        return now !== identity && (!isWarning(each) || warned.has(now));
      })
    );
  }
}
