// Describes an agent by ids and names rather than by slots.

import { TREE_KINDS } from "../../compiler/graph/tree-kinds.ts";
import type { Result } from "../../compiler/graph/types.ts";
import { printType, toValue } from "../../compiler/graph/value-types.ts";
import type { Clock, Variable } from "../../compiler/language/code.ts";
import { HAS_EVENTS, PAUSED } from "../../compiler/plan/mode.ts";
import type { Outcome } from "../../compiler/plan/outcome.ts";
import { clocksOf, type Plan, type PlanDelay, type PlanNode, type PlanTree, sortOf } from "../../compiler/plan/plan.ts";
import { CLOCK_LENGTH, cooldownSlot, HEARD, RANDOM, SEED, STATE_TICKS } from "../../compiler/plan/slots.ts";
import { activeStates, entryTime, finishedAs, isActive, previousState, stateInLane } from "../interpreter/active.ts";
import { claimingNodes, heldKey } from "../interpreter/claims.ts";
import { armingEvent } from "../interpreter/delays.ts";
import { waitingEvents } from "../interpreter/inbox.ts";
import { isOwnValue, read, ticksOf, word } from "../interpreter/memory.ts";
import { type AgentEvent, type AgentState, newEvent, resultOf } from "../interpreter/model.ts";
import { taskOf } from "../interpreter/tasks.ts";
import {
  type Saved,
  type SavedClaim,
  type SavedClock,
  type SavedEvent,
  type SavedNode,
  type SavedValue,
  SNAPSHOT_VERSION,
} from "./format.ts";
import { encodeNumber } from "./values.ts";

function resultKey(outcome: Outcome): { result?: Result } {
  return outcome ? { result: resultOf(outcome) } : {};
}

/** A field that a swap has done away with is left out. */
export function describeEvent({ fields }: Plan, { name, payload = [], until }: AgentEvent): SavedEvent {
  return {
    name,
    payload: payload.flatMap(([field, value]) => {
      const type = fields.get(field);
      return type && toValue(type, value) !== undefined ? { name: field, type: printType(type), value } : [];
    }),
    ...(until !== undefined && { until: encodeNumber(until) }),
  };
}

/** The values in it are the agent's own, not yet JSON. */
export function captureState(agent: AgentState): Saved {
  const { plan } = agent.groupState.program;
  const slot = (at: number): number => agent.numbers[agent.base + at]!;
  const clock = (key: string, at: number): SavedClock => ({
    key,
    due: encodeNumber(slot(at)),
    length: encodeNumber(slot(at + CLOCK_LENGTH)),
  });

  function variable(each: Variable): SavedValue {
    const { name, node, type, shared } = each;
    const counts = shared >= 0 &&
      type.kind === "flag" && [(agent.cells[shared]!.value as number) || 0, slot(each.slot)];
    return {
      name,
      ...(node !== undefined && { node }),
      type: printType(type),
      value: read(agent, each),
      ...(counts && { counts }),
    };
  }

  function treeNode(node: PlanTree): SavedNode {
    const task = node.task && taskOf(agent, node);
    const position = word(agent, node.runningSlot);
    const isHeard = node.events.length > 0 && position === HEARD;
    const marked = node.children.filter((child) => child.markSlot >= 0);
    const args =
      node.task?.host.params.map(({ name, type }, at) => ({ name, type: printType(type), value: task?.args[at] })) ??
      [];
    return {
      id: node.id,
      sort: sortOf(node),
      state: node.state.id,
      ...(node.parent && { parent: node.parent.id }),
      ...(isHeard ? { position: 1, heard: true } : { position }),
      ...(node.dataSlot >= 0 && TREE_KINDS[node.kind].memory !== "cooldown" && { data: dataOf(node) }),
      ...(node.each && {
        items: {
          name: node.each.item.name,
          type: printType(node.each.list.type),
          value: agent.values[agent.valueBase + node.each.slot],
        },
      }),
      ...(marked.length > 0 && {
        marks: marked.map(({ id, markSlot }) => ({ id, value: encodeNumber(slot(markSlot)) })),
      }),
      ...(task && {
        task: { name: task.name, args, startedAt: task.startedAt, ...resultKey(task.outcome), data: task.data },
      }),
    };
  }

  function dataOf({ kind, dataSlot }: PlanTree): SavedNode["data"] {
    return (TREE_KINDS[kind].memory === "timer" ? [dataSlot, dataSlot + CLOCK_LENGTH] : [dataSlot])
      .map(slot)
      .map(encodeNumber);
  }

  function heldClaim({ id, claim }: PlanNode): SavedClaim {
    const { name, key, as } = claim!;
    const value = heldKey(agent, claim!);
    // A forced entry may have found no key, and not every type has a null.
    const saved = key && { name, type: value === null ? "ref" : printType(key.type), value };
    return { node: id, name, ...(saved && { key: saved }), ...(as && { as: as.name }) };
  }

  const claims = claimingNodes(agent).map(heldClaim);
  const event = (each: AgentEvent): SavedEvent => describeEvent(plan, each);

  /** A clock that has stopped keeps no length worth saving. */
  function stateClock({ key, position, slot: at }: Clock): SavedClock {
    return { ...clock(key, at), position, ...(Number.isNaN(slot(at)) && { length: 0 }) };
  }

  function delayClock(delay: PlanDelay): SavedClock {
    const by = armingEvent(agent, delay);
    return { ...stateClock(delay.clock), ...(by && { event: event(newEvent(by.name, by.payload)) }) };
  }

  const states = activeStates(agent);
  const start = agent.extras?.start;
  return {
    statewoodSnapshot: SNAPSHOT_VERSION,
    status: agent.status,
    paused: (agent.mode & PAUSED) !== 0,
    time: agent.time,
    ticks: agent.ticks,
    seed: word(agent, SEED),
    random: word(agent, RANDOM),
    variables: plan.variables.filter((each) => !each.isItem && isOwnValue(agent, each)).map(variable),
    states: states.map((state) => ({
      id: state.id,
      enteredAt: entryTime(agent, state),
      ticks: ticksOf(agent, state.lane + STATE_TICKS),
      ...resultKey(finishedAs(agent, state)),
      clocks: [...clocksOf(state).map(stateClock), ...state.delays.map(delayClock)],
      ...(state.keepsPrevious && { previous: previousState(agent, state) }),
    })),
    running: states.flatMap((state) => state.treeNodes.filter((node) => isActive(agent, node)).map(treeNode)),
    history: plan.states
      .filter(({ historySlot }) => historySlot >= 0 && word(agent, historySlot) !== 0)
      .map(({ id, historySlot }) => ({ id, child: stateInLane(agent, historySlot)!.id })),
    cooldowns: plan.nodes.flatMap((node) => {
      const at = cooldownSlot(node);
      return at === undefined || slot(at) === -Infinity ? [] : clock(node.id, at);
    }),
    caches: plan.caches
      .filter((cache) => slot(cache.slot) !== -Infinity)
      .map(({ key, slot: at, result, totals }) => ({
        clock: clock(key, at),
        result: variable(result),
        ...(totals && { totals: (read(agent, totals) as number[]).map(encodeNumber) }),
      })),
    events: agent.mode & HAS_EVENTS ? waitingEvents(agent).map(event) : [],
    raised: agent.extras?.raised.map(event) ?? [],
    instances: [],
    ...(claims.length > 0 && { claims }),
    given: Object.entries(agent.given ?? {}).flatMap(([name, value]) => {
      const type = plan.blackboard.get(name)?.type;
      return type && toValue(type, value) !== undefined ? { name, type: printType(type), value } : [];
    }),
    ...(start !== undefined && { start }),
  };
}
