// A conformance case: some graphs, and all that passes between them and a game. conformance/README.md describes each row.

import type { Graph, VariantChoice } from "../compiler/graph/types.ts";
import type { BoundCode } from "../runtime/api.ts";
import { INEXACT_FUNCTIONS } from "../runtime/operators.ts";

/** A value as JSON. */
export type Value = null | boolean | number | string | { number: string } | { ref: string } | Value[];
export type Values = Record<string, Value>;

export interface CaseGraph {
  /** With its linked graphs inside. */
  graph: Graph;
  variant?: VariantChoice;
  /** The game has no code. Each question is an `ask` row, which may leave the answer to the preview. */
  previews?: boolean;
  /** The hooks of bound code, by node. Only JavaScript has such code. */
  bound?: Record<string, (keyof BoundCode)[]>;
}

export interface Placing {
  group?: string;
  squad?: string;
  owner?: Value;
}

type Result = "success" | "failure";

/** What the game does. */
export type Step =
  | ["squad", squad: string, snapshot?: unknown]
  | ["group", group: string, graph: number]
  | ["spawn", agent: string, graph: number, options: Placing & { seed: number; blackboard?: Values; start?: string }]
  | ["restore", agent: string, graph: number, options: Placing & { renamed?: Record<string, string> }, saved: unknown]
  | ["tick" | "frame", agent: string, dt: number]
  | ["send", agent: string, event: string, payload?: Values]
  | ["set", agent: string, name: string, value: Value, node?: string]
  | ["goTo", agent: string, state: string, force: boolean]
  | ["finish", agent: string, state: string | null, result: Result]
  | ["stop" | "reset" | "pause" | "resume" | "listen" | "look" | "snapshot", agent: string]
  | ["isActive" | "hasTag" | "stateTime" | "stateTicks", agent: string, name: string]
  | ["get", agent: string, name: string, node?: string]
  | ["tickGroup", group: string, dt: number, spread: number, skipped: string[]]
  | ["frameGroup", group: string, dt: number]
  | ["sendGroup", group: string, event: string, payload?: Values]
  | ["remove", group: string, agent: string]
  | ["setShared", squad: string, name: string, value: Value]
  | ["snapshotSquad", squad: string]
  | ["destroy", object: string]
  // Through the context of the call that is under way.
  | ["raise", event: string, payload?: Values]
  | ["after", seconds: number, event: string, payload?: Values]
  | ["end", result: Result]
  | ["random"];

/** How a call of game code ends. */
export type Answer = ["return", value?: Value] | ["throw"] | ["preview"];

export type Input = Step | Answer;

/** A call of game code, which takes the inputs up to the next answer. */
export type Question =
  | ["call" | "ask", agent: string, name: string, args: Value[]]
  | ["task", agent: string, name: string, phase: "start" | "resume" | "update" | "cancel", args: Value[]]
  | ["field", name: string, object: Value]
  | ["hook", agent: string, node: string, hook: string, args: Value[]];

export type Output =
  | Question
  | ["log", agent: string, text: string]
  | ["error", agent: string, node: string, hook: string, code: string]
  | ["change", agent: string, exited: string[], entered: string[]]
  | ["is", status: string, leaves: string[], blackboard: Values]
  | ["value", value: unknown]
  | ["mismatches", codes: string[]]
  | ["refused"];

export type Row = Input | Output;

export interface Case {
  name: string;
  graphs: CaseGraph[];
  rows: Row[];
}

/** What a runner is given of a case. */
export interface Script {
  graphs: CaseGraph[];
  inputs: Input[];
}

const QUESTIONS: ReadonlySet<string> = new Set<Question[0]>(["call", "ask", "task", "field", "hook"]);
const REPORTS: ReadonlySet<string> = new Set<Output[0]>([
  "log",
  "error",
  "change",
  "is",
  "value",
  "mismatches",
  "refused",
]);

export function isQuestion(row: Row): row is Question {
  return QUESTIONS.has(row[0]);
}

export function isInput(row: Row): row is Input {
  return !isQuestion(row) && !REPORTS.has(row[0]);
}

export function isAnswer(row: Row): row is Answer {
  return row[0] === "return" || row[0] === "throw" || row[0] === "preview";
}

/** Whether they may call a function such as `sin`, whose last digit differs between platforms. */
export function isInexact(graphs: readonly CaseGraph[]): boolean {
  const call = new RegExp(`\\b(${INEXACT_FUNCTIONS.join("|")})\\s*\\(`);
  return call.test(JSON.stringify(graphs).replaceAll(/\\[nrt]/g, " "));
}

export function scriptOf({ graphs, rows }: Case): Script {
  return { graphs, inputs: rows.filter(isInput) };
}
