import type { Problem } from "../compiler/graph/problem.ts";
import type { Agent } from "./api.ts";

/** Something went wrong while an agent ran: game code threw, or the graph looped. `cause` is what was thrown. */
export class AgentError extends Error {
  /** Tells it from other errors. */
  override readonly name = "AgentError";
  /** What went wrong, as data. */
  readonly problem: Problem;
  /** The id of the node whose code was running. */
  readonly node: string;
  /** The key of that code, such as `"enter"` or `"when"`. */
  readonly hook: string;
  /** The agent that it happened to, which is still in a valid configuration. */
  declare readonly agent: Agent;
  /** When it is thrown rather than handled: the errors that followed it in the same call. */
  readonly others: AgentError[] = [];

  /** @internal */
  constructor(problem: Problem, node: string, hook: string, agent: Agent, cause: unknown) {
    super(problem.message);
    // Before ES2022, `Error` takes no options.
    Object.defineProperty(this, "cause", { value: cause, writable: true, configurable: true });
    this.problem = problem;
    this.node = node;
    this.hook = hook;
    // Not enumerable, or printing the error would print the whole game.
    Object.defineProperty(this, "agent", { value: agent });
  }
}

export function describeThrown(thrown: unknown): string {
  try {
    return thrown instanceof Error ? thrown.message : String(thrown);
  } catch {
    return "game code threw an object";
  }
}

/** Throws the first of the errors that no handler took, with the rest as its `others`. */
export function throwFirst(unhandled: readonly unknown[] | undefined): void {
  if (!unhandled?.length) return;
  const [first, ...others] = unhandled;
  if (first instanceof AgentError)
    for (const other of others) if (other instanceof AgentError) first.others.push(other, ...other.others.splice(0));
  throw first;
}
