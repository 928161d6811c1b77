// Where in the manual each question is answered. A test checks that every page and anchor is there.

import type { ProblemCode } from "../../../compiler/graph/messages.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import { own } from "../../../compiler/graph/values.ts";
import type { ExportName, ImportName } from "../../../formats/registry.ts";

/** A page, then perhaps `#heading`, or `#heading.code` for the row of a table that starts with that code. */
export type Topic = string;

export const TOPICS = {
  manual: "index",
  tutorial: "tutorial",
  choosing: "choosing",
  expressions: "expressions",
  game: "game",
  rules: "rules",
  exporting: "import#exporting",
  building: "building#on-each-save",
  childrenRun: "choosing#how-children-run",
  whyChosen: "decisions#why-that-one",
  why: "debugger#what-it-can-tell-you",
  invariants: "scenarios#invariants",
  live: "live",
} as const;

/** By panel. */
export const TAB_TOPICS = {
  timeline: "timeline",
  conditions: "debugger#conditions",
  log: "debugger#events-and-previews",
  breakpoints: "debugger#breakpoints",
  scenarios: "scenarios",
  problems: "checker",
  balance: "checker#balance",
  variants: "format#variants",
  sheet: "projects#the-tuning-sheet",
  changes: "git",
  report: "import#in-the-editor",
} as const;

/** By the key in the file, for the fields whose one line of explanation is not the whole story. */
export const KEY_TOPICS: ReadonlyMap<unknown, Topic> = new Map([
  ["select", "rules#selecting"],
  ["score", "rules#selecting"],
  ["history", "rules#selecting"],
  ["next", "rules#moving-on"],
  ["priority", "rules#a-step"],
  ["force", "rules#a-step"],
  ["reenter", "rules#domains"],
  ["order", "rules#the-life-of-an-agent"],
  ["delay", "rules#delays"],
  ["cooldownFrom", "rules#time"],
  ["claim", "decisions#claims"],
  ["final", "rules#finishing"],
  ["link", "format#links"],
]);

const FORMAT_TOPICS: { from: Record<ImportName, Topic>; to: Record<ExportName, Topic> } = {
  from: {
    scxml: "import#from-scxml",
    xstate: "import#from-xstate",
    btcpp: "import-trees#behaviortreecpp",
    behavior3: "import-trees#behavior3",
    mermaid: "mermaid#reading",
    table: "tables#reading",
  },
  to: {
    scxml: "import#to-scxml",
    mermaid: "mermaid#writing",
    table: "tables#writing",
    types: "game#checked-names",
  },
};

const PROBLEM_TOPICS: Record<Topic, readonly ProblemCode[]> = {
  "format#limits": [
    "file-too-large",
    "too-many-nodes",
    "too-deep",
    "expression-too-long",
    "expression-too-deep",
    "expansion-too-large",
  ],
  "format#links": [
    "missing-link",
    "link-cycle",
    "link-needs-tree",
    "not-a-link",
    "unknown-parameter",
    "output-type",
    "output-read-only",
    "output-and-argument",
    "links-disagree",
    "previews-disagree",
    "order-disagrees",
  ],
  "projects#variants": ["variants-disagree", "unmatched-node"],
  "projects#shared-declarations": [
    "shared-not-graph",
    "missing-shared",
    "uses-graph",
    "uses-cycle",
    "uses-too-deep",
    "uses-disagree",
    "hidden-by-variable",
    "redeclared",
    "not-shared",
  ],
  "format#keys-of-every-node": ["bad-id", "duplicate-id", "disabled-root"],
  "format#variables": ["assigns-const"],
  "format#events": ["unknown-field"],
  "format#host-functions": ["task-misplaced", "not-a-task"],
  "format#parameters": ["argument-order", "file-sorted-keys", "numbered-keys", "duplicate-name"],
  "format#sentences": ["unknown-blank"],
  "format#versions": ["needs-version"],
  "decisions#curves": ["unknown-curve", "curve-empty", "curve-point", "curve-not-rising"],
  "decisions#queries": ["not-a-query", "weight-in-product", "query-depends-on-place", "name-defined-twice"],
  "format#named-conditions": ["definition-cycle", "depends-on-place", "fails-here"],
  "expressions#which-name-wins": ["unknown-name", "unknown-function"],
  "expressions#lists-and-maps": ["mixed-list", "bad-map-type", "too-many-items"],
  "expressions#loops-and-local-names": ["needs-in", "misplaced-in", "let-twice", "item-in-context", "too-many-loops"],
  "expressions#statements": ["assignment-in-expression", "not-a-statement", "not-assignable"],
  "expressions#values-and-operators": ["type-mismatch", "bad-operands", "reserved-name", "unusable-name"],
  "rules#settling": ["endless-loop"],
  "git#conflicts": ["merge-conflict"],
};

const SECTION_TOPICS: ReadonlyMap<unknown, Topic> = new Map([
  ["blackboard", "format#variables"],
  ["events", "format#events"],
  ["host", "format#host-functions"],
  ["conditions", "format#named-conditions"],
  ["curves", "decisions#curves"],
  ["queries", "decisions#queries"],
  ["variants", "format#variants"],
  ["scenarios", "format#scenarios"],
  ["transitions", "format#transitions"],
]);

/** By its code where that says enough, and otherwise by the part of the file that it is in. */
export function topicOfProblem({ code, place }: Pick<Problem, "code" | "place">): Topic {
  const listed = Object.entries(PROBLEM_TOPICS).find(([, codes]) => codes.includes(code as ProblemCode));
  if (listed) return listed[0];
  if (place.start !== undefined) return TOPICS.expressions;
  return SECTION_TOPICS.get(place.path[0]) ?? (place.node === undefined ? "format#the-graph" : "format#states");
}

export function topicOfFinding(code: string): Topic {
  return `checker#findings.${code}`;
}

export function topicOfTreeKind(kind: string): Topic {
  return `rules#behaviour-trees.${kind}`;
}

export function topicOfFormat(format: string | undefined, direction: "from" | "to"): Topic {
  return own<Topic>(FORMAT_TOPICS[direction], format ?? "") ?? "import";
}

/** Relative, since the editor may be hosted in a subfolder. */
export function addressOfTopic(topic: Topic, locale: string): string {
  return `docs/${locale}/${topic.replace(/#|$/, ".html$&")}`;
}
