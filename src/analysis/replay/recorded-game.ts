// Plays the game's part from a recording. A replayed agent has one of these as its owner, and never sees the game.

import type { Agent, BoundCode, HostContext, LoadedGraph } from "../../runtime/api.ts";
import { ownedBy } from "../../runtime/interpreter/change.ts";
import type { AgentState, RunningTask } from "../../runtime/interpreter/model.ts";
import { taskOf } from "../../runtime/interpreter/tasks.ts";
import { load } from "../../runtime/load.ts";
import { apply } from "../../runtime/recording/apply.ts";
import { type Standing, sameValue } from "../../runtime/recording/inputs.ts";
import type { Edition } from "../../runtime/recording/recording.ts";
import type { Call, CallInput } from "./steps.ts";

export class RecordedGame {
  standing: readonly Standing[];
  /** The host functions whose previews have answered for want of a recorded result. */
  readonly previewed = new Set<string>();
  private calls: readonly Call[] = [];
  /** The calls of the step under way that have not been made yet. */
  private waiting: Call[] = [];

  constructor(standing: readonly Standing[]) {
    this.standing = standing;
  }

  /** Readies the answers of one step, and has the agent call back wherever the game's callbacks did something. */
  expect(agent: Agent, calls: readonly Call[]): void {
    const body = agent as AgentState;
    this.calls = calls;
    this.waiting = [...calls];
    body.extras?.owned?.clear();
    for (const { input } of calls) {
      const node = input.kind === "hook" && body.plan.byId.get(input.node);
      if (!node) continue;
      const call = (): unknown => this.callHook(agent, node.id, input.hook);
      if (input.hook === "task") {
        const action = node.kind === "state" ? node.tree : node;
        const task = action?.task && taskOf(body, action);
        if (task) task.abort = call;
      } else if (node.kind === "state" && (input.hook === "after" || input.hook === "onExit")) {
        const owned = ownedBy(body, node);
        if (input.hook === "after") owned.delayed.add({ due: 0, call, node });
        else owned.cleanUps.push({ call, node });
      }
    }
  }

  hasHook(node: string, hook: string): boolean {
    return this.waiting.some(({ input }) => input.kind === "hook" && input.hook === hook && input.node === node);
  }

  callHook(agent: Agent, node: string | undefined, hook: string): unknown {
    const call = this.take(
      (input) => input.kind === "hook" && input.hook === hook && (node ?? input.node) === input.node,
    );
    return call && this.repeat(agent, call);
  }

  answer(name: string, args: readonly unknown[], ctx: HostContext): unknown {
    const { agent, node } = ctx;
    const { plan } = (agent as AgentState).groupState.program;
    const { returns } = plan.hosts.find((host) => host.name === name)!;
    const isTask = returns === "task";
    if (isTask) (ctx as RunningTask).abort = () => this.callHook(agent, node, "task");
    const isSame = (input: CallInput): boolean =>
      input.kind === "answer" && input.name === name && sameValue(input.args, args);
    // A question has one answer whoever asks it, but a task's result is that of one node's work, or of its new name's.
    const call =
      this.take((input) => input.node === node && isSame(input)) ??
      this.take((input) => isSame(input) && !(isTask && plan.byId.has(input.node)));
    if (call) return this.repeat(agent, call) ?? null;
    const earlier = isTask ? undefined : this.calls.findLast(({ input }) => isSame(input) && !input.threw);
    if (earlier) return earlier.input.result ?? null;
    const fixed = this.standing.filter((each) => each.name === name);
    const standing = fixed.find((each) => sameValue(each.args, args)) ?? fixed.find((each) => !each.args);
    if (!standing && returns !== undefined) this.previewed.add(name);
    return standing?.result;
  }

  private take(fits: (input: CallInput) => boolean): Call | undefined {
    const at = this.waiting.findIndex(({ input }) => fits(input));
    return at < 0 ? undefined : this.waiting.splice(at, 1)[0];
  }

  private repeat(agent: Agent, { input, effects }: Call): unknown {
    for (const effect of effects) apply(agent, effect);
    if (input.threw !== undefined) throw new Error(input.threw);
    return input.result;
  }
}

const HOOKS = ["canEnter", "canExit", "enter", "update", "exit"] as const;

/** A class that has a method only while a call of it is recorded, since a missing method is not one that says no. */
function standInClass(exits: boolean): new (ctx: HostContext<RecordedGame>) => BoundCode {
  return class {
    constructor(ctx: HostContext<RecordedGame>) {
      for (const hook of HOOKS) {
        const method = (): unknown => ctx.owner.callHook(ctx.agent, ctx.node, hook);
        const get = (): unknown => ((hook === "exit" && exits) || ctx.owner.hasHook(ctx.node, hook)) && method;
        Object.defineProperty(this, hook, { get: () => get() || undefined });
      }
    }
  };
}

/** A long session leaves many editions behind, and few are looked at. */
const MOST_LOADED = 4;
const loaded = new Map<Edition, LoadedGraph<RecordedGame>>();

/** @throws {GraphError} If the edition's graph has errors. */
export function loadEdition(edition: Edition): LoadedGraph<RecordedGame> {
  const graph =
    loaded.get(edition) ??
    load<RecordedGame>(edition.graph, {
      variant: edition.variant,
      previews: true,
      interpret: true,
      bind: Object.fromEntries(edition.bound.map(({ id, exits }) => [id, standInClass(exits)])),
      answer: (name, args, ctx) => ctx.owner.answer(name, args, ctx),
      // The trace has them.
      onError: () => undefined,
    });
  loaded.delete(edition);
  loaded.set(edition, graph);
  if (loaded.size > MOST_LOADED) loaded.delete(loaded.keys().next().value!);
  return graph;
}
