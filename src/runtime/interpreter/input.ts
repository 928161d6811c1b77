import type { Result } from "../../compiler/graph/types.ts";
import type { Agent } from "../api.ts";
import type { Question } from "../game.ts";

/** An event has few fields, so a list is quicker to make and to search than a map. */
export type Payload = readonly (readonly [field: string, value: unknown])[];

/**
 * One thing that reached an agent from outside its graph. With a snapshot, these are enough to repeat a run.
 * Whatever game code does during a tick comes before the `answer` or `hook` that ends that call.
 */
export type Input =
  | { kind: "tick" | "frame"; dt: number }
  | { kind: "send" | "raise"; name: string; payload: Payload | undefined }
  | { kind: "set"; name: string; holder: string | undefined; value: unknown }
  | { kind: "goTo"; id: string; force: boolean }
  | { kind: "finish"; id: string | undefined; result: Result }
  /** `end` is `ctx.finish()` or `ctx.fail()` in a plain host function; `random` is `ctx.random()`. */
  | { kind: "end"; result: Result }
  | { kind: "stop" | "reset" | "swap" | "random" }
  /** What the game answered or threw. A task answers once in each tick that polls it. */
  | { kind: "answer"; question: Question; args: readonly unknown[]; result: unknown; threw?: string }
  /** How many other members held a claim for the key of that id, and the first few of them. */
  | { kind: "holders"; claim: string; key: unknown; count: number; members: readonly Agent[] }
  | { kind: "math"; name: string; args: readonly unknown[]; result: number }
  | { kind: "destroyed"; object: unknown }
  | { kind: "hook"; node: string; hook: string; result: unknown; threw?: string };

export type InputListener = (input: Input) => void;
