// Godot and Unity destroy objects that an agent may still hold. JavaScript does not, but has to replay games that do.

import type { Type } from "../../compiler/graph/value-types.ts";
import { keptVariables, type Variable } from "../../compiler/language/code.ts";
import { HAS_EVENTS } from "../../compiler/plan/mode.ts";
import type { PlanTree } from "../../compiler/plan/plan.ts";
import type { Agent } from "../api.ts";
import { activeStates, isActive } from "../interpreter/active.ts";
import { operate, record } from "../interpreter/calls.ts";
import { claimingNodes, giveClaimBack, heldKey, holdClaim } from "../interpreter/claims.ts";
import { armingEvent, setArmingEvent } from "../interpreter/delays.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { sender, waitingEvents } from "../interpreter/inbox.ts";
import { read, write } from "../interpreter/memory.ts";
import type { AgentEvent, AgentState } from "../interpreter/model.ts";
import { setTask, taskOf } from "../interpreter/tasks.ts";

/** The value itself if it does not hold the object. */
function without(object: unknown, type: Type | undefined, value: unknown): unknown {
  if (type?.kind === "ref") return value === object ? null : value;
  if (type?.kind === "list" && type.element.kind === "ref" && (value as unknown[]).includes(object))
    return Object.freeze((value as unknown[]).map((item) => (item === object ? null : item)));
  if (type?.kind === "map" && type.key.kind === "ref" && (value as unknown[][]).some(([key]) => key === object))
    return Object.freeze((value as unknown[][]).filter(([key]) => key !== object));
  return value;
}

function forgetInVariables(exec: ExecutionContext, object: unknown): void {
  const { agent, plan } = exec;
  const caches = plan.caches.filter(({ slot }) => exec.numbers[exec.base + slot] !== -Infinity);
  // A ranking has only candidates, so the object leaves it, and its total too.
  for (const { result, totals } of caches) {
    const items = totals ? (read(agent, result) as unknown[]) : [];
    if (!items.includes(object)) continue;
    for (const variable of [result, totals!])
      write(
        agent,
        variable,
        Object.freeze((read(agent, variable) as unknown[]).filter((_, at) => items[at] !== object)),
      );
  }
  const variables: Variable[] = [...plan.variables, ...caches.flatMap(keptVariables)];
  for (const variable of variables) {
    const value = read(agent, variable);
    const left = without(object, variable.type, value);
    if (!Object.is(left, value)) write(agent, variable, left);
  }
  agent.given &&= Object.fromEntries(
    Object.entries(agent.given).map(([name, value]) => [name, without(object, plan.blackboard.get(name)?.type, value)]),
  );
}

function forgetInEvents(exec: ExecutionContext, object: unknown): void {
  const { agent, plan } = exec;
  const cleaned = (event: AgentEvent): AgentEvent => ({
    ...event,
    payload: event.payload?.map(([name, value]) => [name, without(object, plan.fields.get(name), value)]),
  });
  for (const events of [agent.mode & HAS_EVENTS ? waitingEvents(agent) : [], agent.extras?.raised ?? []])
    for (const [at, event] of events.entries()) events[at] = cleaned(event);
  for (const delay of activeStates(agent).flatMap(({ delays }) => delays)) {
    const event = armingEvent(agent, delay);
    if (event) setArmingEvent(exec, delay, cleaned(event));
  }
  for (const { delayed } of agent.extras?.owned?.values() ?? []) {
    for (const each of delayed.list()) {
      const event = each.event && cleaned(each.event);
      if (event) Object.assign(each, { event, call: sender(agent, event) });
    }
  }
}

function forgetInTreeNode(exec: ExecutionContext, node: PlanTree, object: unknown): void {
  const task = node.task && taskOf(exec, node);
  if (task) {
    task.args = task.args.map((value, at) => without(object, node.task!.host.params[at]!.type, value));
    setTask(exec, node, task);
  }
  if (!node.each) return;
  const at = exec.valueBase + node.each.slot;
  exec.values[at] = without(object, node.each.list.type, exec.values[at]);
}

function forget(exec: ExecutionContext, object: unknown): void {
  record(exec.agent, { kind: "destroyed", object });
  forgetInVariables(exec, object);
  forgetInEvents(exec, object);
  for (const node of activeStates(exec).flatMap(({ treeNodes }) => treeNodes))
    if (isActive(exec, node)) forgetInTreeNode(exec, node, object);
  for (const node of claimingNodes(exec)) {
    if (node.claim!.key?.type.kind !== "ref" || heldKey(exec, node.claim!) !== object) continue;
    giveClaimBack(exec, node);
    holdClaim(exec, node.claim!, null);
  }
}

/** Wherever the agent holds the object it now has `null`, except that it leaves maps, kept rankings and claims. */
export function forgetObject(agent: Agent, object: unknown): void {
  operate(agent as AgentState, forget, object);
}
