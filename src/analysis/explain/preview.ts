// What a transition would do if it were taken now, by the interpreter's own selection.
import type { Agent } from "../../runtime/api.ts";
import { operate } from "../../runtime/interpreter/calls.ts";
import { exitOrder } from "../../runtime/interpreter/change.ts";
import type { ExecutionContext } from "../../runtime/interpreter/execution-context.ts";
import type { AgentState } from "../../runtime/interpreter/model.ts";
import { Selection } from "../../runtime/interpreter/select.ts";
import type { NodeOrTransition } from "../../runtime/trace.ts";
import { findTransition } from "./attempts.ts";
import { sourcesOf } from "./sources.ts";

export interface Preview {
  /** Each in the order that it would happen. */
  exits: string[];
  entries: string[];
  /** The state that could not start, if the selection fails. */
  obstacle?: string;
  /** The source is not active, so this is how it would go had the agent just come there. */
  supposed: boolean;
}

/** `copy` is spoilt: it draws random numbers, and may be moved. */
export function previewTransition(copy: Agent, subject: NodeOrTransition): Preview | undefined {
  const transition = findTransition(sourcesOf(copy), subject);
  if (!transition) return undefined;
  const supposed = !copy.isActive(subject.node);
  if (supposed) copy.goTo(subject.node, { force: true });
  if (!copy.isActive(subject.node)) return undefined;
  const { domain } = transition;
  const preview: Preview = { exits: [], entries: [], supposed };
  const select = (run: ExecutionContext): void => {
    if (!domain) return;
    const selection = new Selection(run);
    if (!selection.below(domain, transition)) preview.obstacle = (selection.obstacle?.state ?? domain).id;
    else {
      preview.exits = exitOrder(run, domain).map(({ id }) => id);
      preview.entries = selection.chosen.map(({ state }) => state.id);
    }
  };
  operate(copy as AgentState, select, undefined);
  return preview;
}
