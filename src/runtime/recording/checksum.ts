// A number that stands for an agent's snapshot, by which a replay knows that it is still on course. docs/traces.md specifies it.

import type { Type } from "../../compiler/graph/value-types.ts";
import { RANDOM, STATE_TICKS } from "../../compiler/plan/slots.ts";
import type { Agent } from "../api.ts";
import { activeStates, isActive } from "../interpreter/active.ts";
import { read, word } from "../interpreter/memory.ts";
import type { AgentState } from "../interpreter/model.ts";

const START = 0x811c9dc5;
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function mix(sum: number, whole: number): number {
  const mixed = Math.imul(sum ^ whole, 0x01000193);
  return mixed ^ (mixed >>> 15);
}

function mixNumber(sum: number, value: number): number {
  // Processors do not agree on the bits of NaN.
  if (Number.isNaN(value)) return mix(mix(sum, 0), 0x7ff80000);
  bits.setFloat64(0, value, true);
  return mix(mix(sum, bits.getInt32(0, true)), bits.getInt32(4, true));
}

function mixText(sum: number, text: string): number {
  let own = START;
  for (let at = 0; at < text.length; at++) own = mix(own, text.charCodeAt(at));
  return mix(sum, own);
}

function mixValue(before: number, type: Type, value: unknown): number {
  let sum = before;
  switch (type.kind) {
    case "number":
      return mixNumber(sum, value as number);
    case "string":
      return mixText(sum, value as string);
    case "vector":
      return (value as number[]).reduce(mixNumber, sum);
    case "list":
      for (const item of value as unknown[]) sum = mixValue(sum, type.element, item);
      return mix(sum, (value as unknown[]).length);
    case "map":
      for (const [key, item] of value as unknown[][]) sum = mixValue(mixValue(sum, type.key, key), type.value, item);
      return mix(sum, (value as unknown[]).length);
    case "ref":
      return mix(sum, value === null ? 0 : 1);
    default:
      type.kind satisfies "boolean" | "flag" | "unknown";
      return mix(sum, value ? 1 : 0);
  }
}

export function checksumOf(subject: Agent): number {
  const agent = subject as AgentState;
  const states = activeStates(agent);
  let sum = mix(mixNumber(START, agent.time), word(agent, RANDOM));
  for (const state of states) sum = mix(mixText(sum, state.id), word(agent, state.lane + STATE_TICKS));
  for (const state of states)
    for (const node of state.treeNodes) if (isActive(agent, node)) sum = mixText(sum, node.id);
  for (const variable of agent.plan.blackboard.values())
    if (!variable.isConst && variable.shared < 0) sum = mixValue(sum, variable.type, read(agent, variable));
  return sum >>> 0;
}
