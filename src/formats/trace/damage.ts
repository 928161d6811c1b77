import type { Damage } from "./read.ts";

/** What is wrong with a trace, in English. `{detail}` is the message of a problem. */
export const DAMAGE_TEXTS = {
  "too-large": "A trace can be up to {limit} MB. Keep fewer seconds.",
  newer: "The trace has version {version}, and this statewood reads up to {limit}. Update statewood.",
  "cut-off": "The file is cut off, or broken, at line {line}. Copy or save it again to get the rest.",
  "bad-graph": "Graph {graph} in the trace cannot be run: {detail}",
  "bad-keyframe": "The saved state at tick {tick} cannot be read.",
  "bad-input": "An input after tick {tick} cannot be read, so the ticks that depend on it are left out.",
  "bad-row":
    'An input after tick {tick} cannot be read: {row} has no valid "{field}". The ticks that depend on it are left out. Copy or save the trace again.',
  gap: "The ticks after {tick} do not follow on from it, so only the longer part is shown.",
  empty: "No part of the run can be read. Copy or save the trace again.",
  "no-members": "The squad had no members while this trace was kept. Give the squad to each agent that is spawned.",
} as const satisfies Record<Exclude<Damage["code"], "not-text">, string>;
