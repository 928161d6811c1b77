// What the exports to formats that say less than a graph have in common.

import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, Transition } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { CONVERT_MESSAGES } from "./messages.ts";
import { Reporter, type Where } from "./report.ts";

/** Keys that never change what a graph does. `disabled` nodes are absent before anything is written. */
const INERT = [
  "$schema",
  "statewood",
  "id",
  "name",
  "label",
  "note",
  "says",
  "category",
  "silence",
  "disabled",
  "layout",
  "invariants",
  "scenarios",
  "scene",
];

/** Reports the keys of a graph, a node or a transition that say something and are not among those written. */
export type LeaveOut = (holder: object, written: readonly string[], where: Where) => void;

function saysSomething(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length > 0;
  return value !== undefined && value !== false && value !== "";
}

/** An export lists the keys that it writes, never those that it drops, so a new key is reported until it is written. */
export function unwrittenKeys(holder: object, written: readonly string[]): string[] {
  return Object.entries(holder)
    .filter(([key, value]) => saysSomething(value) && !INERT.includes(key) && !written.includes(key))
    .map(([key]) => key);
}

export function leavingOut(problems: Problem[]): LeaveOut {
  const report = new Reporter(CONVERT_MESSAGES, problems);
  return (holder, written, where) => {
    const keys = unwrittenKeys(holder, written).map((key) => `"${key}"`);
    if (keys.length > 0) report.warn("export-keys-left-out", where, { keys: keys.join(", ") });
  };
}

/** By table, the keys of a declaration that an export writes, reports where they are used, or can do without. */
export const DECLARATION_KEYS = {
  blackboard: ["type", "default", "min", "max", "options", "const"],
  events: ["payload"],
  host: ["params", "returns", "preview"],
  conditions: ["when", "params", "every"],
};

/** For an export that writes those tables: reports any other key of their entries. */
export function leaveOutOfDeclarations(graph: Graph, leaveOut: LeaveOut): void {
  for (const [table, written] of Object.entries(DECLARATION_KEYS)) {
    for (const [name, declaration] of Object.entries(graph[table as keyof typeof DECLARATION_KEYS] ?? {}))
      if (isRecord(declaration)) leaveOut(declaration, written, { path: [table, name] });
  }
}

/** What makes a transition fire, in UML's notation: `hit after 2 s [hp < 5]`. */
export function triggerText({ on, after, every, when, for: held }: Transition, event: string | undefined): string {
  const parts = [
    event,
    on !== undefined && on !== "tick" && `on ${on}`,
    after !== undefined && `after ${after} s`,
    every !== undefined && `every ${every} s`,
    when?.trim() && `[${when.trim().replace(/\s*\n\s*/g, " ")}]`,
    held !== undefined && `for ${held} s`,
  ];
  return parts.filter(Boolean).join(" ");
}
