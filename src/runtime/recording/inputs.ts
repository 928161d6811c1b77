// What a recording holds: everything that reached an agent from outside, as plain data.

import type { Result } from "../../compiler/graph/types.ts";
import { sameValue } from "../../compiler/graph/values.ts";

/** One call of game code. The `did` inputs just before it are what that code did. */
interface Call {
  node: string;
  did: number;
  result?: unknown;
  threw?: string;
}

/** `queued` marks what a hook asked for, which happened when the call before it had ended. */
export type RecordedInput =
  /** The checksum is of the agent just before the tick. */
  | { kind: "tick"; dt: number; checksum?: number }
  | { kind: "frame"; dt: number }
  /** What a function such as `sin` gave, whose last digit differs between platforms. */
  | { kind: "math"; name: string; args: readonly unknown[]; result: number }
  | { kind: "destroyed"; object: unknown }
  | { kind: "set"; name: string; value: unknown; holder?: string }
  /** The value that the agent's squad had given a shared variable, and the other member that wrote it, if one did. */
  | { kind: "shared"; name: string; value: unknown; member?: string }
  /** How many other members held a claim when the agent asked, and the names of the first few. */
  | { kind: "holders"; claim: string; key?: unknown; count: number; members: readonly string[] }
  | { kind: "send" | "raise"; name: string; payload?: readonly (readonly [string, unknown])[] }
  | { kind: "goTo"; id: string; force: boolean; queued?: boolean }
  | { kind: "finish"; id: string; result: Result; queued?: boolean }
  | { kind: "stop"; queued?: boolean }
  /** `seen` are the shared flags that are set for the agent, and will not be after it, since another member has seen them. */
  | { kind: "reset"; queued?: boolean; seen?: readonly string[] }
  | { kind: "end"; result: Result }
  | { kind: "swap" | "random" }
  | ({ kind: "answer"; name: string; args: readonly unknown[] } & Call)
  | ({ kind: "hook"; hook: string } & Call)
  | StandingAnswer
  /** What reached the world around the agent, such as a player's keys. Only that world reads it. */
  | { kind: "world"; value: unknown };

/** What a host function answers from now on, for those arguments or for any. With no result, its preview does. */
export interface StandingAnswer {
  kind: "standing";
  name: string;
  result?: unknown;
  args?: readonly unknown[];
}

export type InputKind = RecordedInput["kind"];

/** Each kind's fields, in the order that input logs and trace files hold them. */
export const FIELDS = {
  tick: ["dt", "checksum"],
  frame: ["dt"],
  set: ["name", "value", "holder"],
  shared: ["name", "value", "member"],
  send: ["name", "payload"],
  raise: ["name", "payload"],
  goTo: ["id", "force", "queued"],
  finish: ["id", "result", "queued"],
  stop: ["queued"],
  reset: ["queued", "seen"],
  end: ["result"],
  swap: [],
  random: [],
  answer: ["name", "args", "node", "did", "result", "threw"],
  hook: ["hook", "node", "did", "result", "threw"],
  standing: ["name", "result", "args"],
  world: ["value"],
  holders: ["claim", "count", "members", "key"],
  math: ["name", "args", "result"],
  destroyed: ["object"],
} as const satisfies Record<InputKind, readonly string[]>;

/** `next` gives each of the kind's fields in turn. */
export function buildInput(kind: InputKind, next: (field: string) => unknown): RecordedInput {
  const input: Record<string, unknown> = { kind };
  for (const field of FIELDS[kind]) {
    const value = next(field);
    if (value !== undefined) input[field] = value;
  }
  return input as RecordedInput;
}

/** The standing answers once `changed` has been given. */
export function withStanding(standing: readonly StandingAnswer[], changed: StandingAnswer): readonly StandingAnswer[] {
  const others = standing.filter(({ name, args }) => name !== changed.name || !sameValue(args, changed.args));
  return changed.result === undefined ? others : [...others, changed];
}
