// What a transition would do if it were taken now, by the interpreter's own selection.

import type { PlanState } from "../../compiler/plan/plan.ts";
import type { Agent } from "../../runtime/api.ts";
import { selectFor } from "../../runtime/inspect.ts";
import type { NodeOrTransition } from "../../runtime/trace.ts";
import { findTransition } from "./attempts.ts";
import { sourcesOf } from "./moment.ts";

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
  const { exits, entries, obstacle } = selectFor(copy, transition);
  const ids = (states: readonly PlanState[]): string[] => states.map(({ id }) => id);
  return { exits: ids(exits), entries: ids(entries), supposed, ...(obstacle && { obstacle: obstacle.id }) };
}
