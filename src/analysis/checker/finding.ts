import type { Path, Place, ProblemValues } from "../../compiler/graph/problem.ts";
import { describePlace, within } from "../../compiler/graph/problem.ts";
import type { Scenario } from "../../compiler/graph/types.ts";
import type { PlanNode, PlanTransition } from "../../compiler/plan/plan.ts";
import type { Explorer } from "../explorer/explore.ts";
import type { Demonstration } from "../explorer/scenario.ts";
import type { Model } from "../model/model.ts";
import type { Reach } from "../model/reach.ts";
import type { Searches } from "../model/searches.ts";
import type { FixCheck } from "./fix-checks.ts";
import type { Fix } from "./fixes.ts";
import { FINDING_TEXT, NOTE_TEXT } from "./messages.ts";

export type FindingKey = keyof typeof FINDING_TEXT;

/** A likely mistake in a graph that loads. */
export interface Finding {
  severity: "warning" | "info";
  code: string;
  /** Which wording explains it. */
  key: FindingKey;
  place: Place;
  /** The node's id with those of the links above it. */
  node: string | undefined;
  values: ProblemValues;
  /** The variants that have it, unless all do; `undefined` among them is the graph with no variant. */
  variants?: (string | undefined)[];
  /** Makes it happen. */
  scenario?: Scenario;
  /** The tick of that scenario in which it has just happened. */
  tick?: number;
  /** Whether there are fixes to try. `FixTrials` gives those that work. */
  hasCandidates?: boolean;
  /** Which node says not to report it, and why. */
  silenced?: { node: string; reason: string };
}

/** A finding in one variant, before it is weighed against the others. */
export interface Draft extends Pick<Finding, "key" | "values"> {
  at: PlanNode;
  path?: Path;
  /** Where it is written, if that is on no node of the plan. */
  place?: Place;
  /** Absent for a warning. */
  isInfo?: boolean;
  /** Other nodes on which it can be silenced. */
  involves?: readonly PlanNode[];
  /** It says that something never happens, which may be just what a variant or a link's argument is for. */
  isSwitchedOff?: boolean;
  demonstrate?(): Demonstration | undefined;
  /** Edits that may mend it, the best of each kind first. */
  fixes?: Fix[];
  /** How to tell that the fault has gone, where it is not enough that the demonstration no longer shows it. */
  fixCheck?: FixCheck;
}

export function codeOfKey(key: FindingKey): string {
  return key.split(".")[0]!;
}

export function nameOf({ id }: PlanNode): string {
  return `"${id}"`;
}

const MOST_NAMES = 8;

export function listed(names: readonly string[]): string {
  return [...names.slice(0, MOST_NAMES), ...(names.length > MOST_NAMES ? ["…"] : [])].join(", ");
}

/** `"Root → Dead" (#2)` */
export function nameOfTransition({ source, targets, index }: PlanTransition): string {
  return `"${[source.id, ...targets.map(({ id }) => id)].join(" → ")}" (#${index + 1})`;
}

export function atTransition({ source, index }: PlanTransition): Pick<Draft, "at" | "path"> {
  return { at: source, path: ["transitions", index] };
}

export function placeOf({ at, place = at.place, path = [] }: Draft): Place {
  return within(place, ...path);
}

export type Wording = (key: FindingKey | keyof typeof NOTE_TEXT, values: ProblemValues) => string;

const english: Wording = (key, values) =>
  ({ ...FINDING_TEXT, ...NOTE_TEXT })[key]
    .replace(/`(?:\w+\.)?(\w+)`/g, "$1")
    .replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));

/** What is wrong, without the place. */
export function explainFinding({ key, values, variants }: Finding, word: Wording = english): string {
  const names = variants?.flatMap((name) => (name === undefined ? [] : `"${name}"`)) ?? [];
  const note = !variants
    ? ""
    : names.length === 0
      ? word("inBase", {})
      : variants.includes(undefined)
        ? ""
        : word("inVariants", { variants: listed(names) });
  const inputs = values.inputs ? word("inputs", values) : "";
  return [word(key, values), inputs, note].filter(Boolean).join(" ");
}

export function findingMessage(finding: Finding): string {
  return [describePlace(finding.place), explainFinding(finding)].filter(Boolean).join(": ");
}

/** What reasoning and exploring have found out about one variant. */
export interface Facts {
  model: Model;
  reach: Reach;
  searches: Searches;
  explorer: Explorer;
}
