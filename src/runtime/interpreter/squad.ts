// What the members of a squad do to each other: they hold places, tell each other of events, and leave.

import { isAssignable, printType, readType, toValue } from "../../compiler/graph/value-types.ts";
import { SEED } from "../../compiler/plan/slots.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { canHandle, post, postPlain } from "./inbox.ts";
import type { Payload } from "./input.ts";
import { word } from "./memory.ts";
import { type AgentEvent, type AgentState, type Holders, newEvent, type Program, squadOf } from "./model.ts";

/** So that naming them costs the same in a squad of any size. */
const MOST_NAMED = 8;

export function holdersOf(agent: AgentState, claim: string, id: unknown): Holders | undefined {
  return squadOf(agent)?.claims.get(claim)?.get(id);
}

export function countOthers(agent: AgentState, holders: Holders | undefined): number {
  return holders ? holders.size - Number(holders.has(agent)) : 0;
}

/** The other holders that have held it longest. */
export function firstOthers(agent: AgentState, holders: Holders | undefined): AgentState[] {
  const others: AgentState[] = [];
  for (const holder of holders?.keys() ?? []) if (holder !== agent && others.push(holder) === MOST_NAMED) break;
  return others;
}

export function addHold(agent: AgentState, claim: string, id: unknown): void {
  const claims = squadOf(agent)?.claims;
  if (!claims || id === null) return;
  const byKey = claims.get(claim) ?? new Map<unknown, Holders>();
  const holders: Holders = byKey.get(id) ?? new Map();
  claims.set(claim, byKey.set(id, holders.set(agent, (holders.get(agent) ?? 0) + 1)));
}

export function dropHold(agent: AgentState, claim: string, id: unknown): void {
  const claims = squadOf(agent)?.claims;
  const byKey = claims?.get(claim);
  const holders = byKey?.get(id);
  const count = holders?.get(agent);
  if (!count) return;
  if (count > 1) holders!.set(agent, count - 1);
  else if (holders!.size > 1) holders!.delete(agent);
  else if (byKey!.size > 1) byKey!.delete(id);
  else claims!.delete(claim);
}

/** What a trace calls a member: its owner's name, or else its root and its seed. */
export function nameOfMember(member: AgentState): string {
  const { owner } = member;
  const name = typeof owner === "object" ? owner?.name : owner;
  return name !== "" && (typeof name === "string" || typeof name === "number")
    ? String(name)
    : `${member.plan.root.id} #${word(member, SEED)}`;
}

/** The event with the fields that the listener's graph has. */
function eventFor(exec: ExecutionContext, listener: Program, event: string, payload: Payload): AgentEvent {
  const { fields, events } = listener.plan;
  const known = payload.flatMap(([name, told]) => {
    const type = fields.get(name);
    const mine = exec.plan.fields.get(name)!;
    const value = type && isAssignable(readType(mine), readType(type)) ? toValue(type, told) : undefined;
    if (value !== undefined) return [[name, value] as const];
    // A field of that name may belong to another of its events.
    if (type && canHandle(listener, event) && events.get(event)?.payload.some((field) => field.name === name))
      exec.report("told-wrong-type", { name, event, found: printType(mine), expected: printType(type) });
    return [];
  });
  return newEvent(event, known.length > 0 ? known : undefined);
}

export function tell(exec: ExecutionContext, name: string, payload: Payload): void {
  const { agent } = exec;
  const squad = squadOf(agent);
  if (exec.traced) exec.emit({ type: "tell", node: exec.node.id, name });
  if (!squad || name === "") return;
  const events = new Map<Program, AgentEvent>();
  for (const member of squad.members) {
    if (member === agent || squadOf(member) !== squad || (payload.length === 0 && postPlain(member, name))) continue;
    const { program } = member.groupState;
    if (!events.has(program)) events.set(program, eventFor(exec, program, name, payload));
    try {
      post(member, events.get(program)!);
    } catch (thrown) {
      // One member's full inbox must not keep the event from the rest.
      exec.caught(thrown);
    }
  }
}

/** For an agent that has ended, which its squad must not keep alive. */
export function leaveSquad(agent: AgentState): void {
  agent.extras?.membership?.squad.members.delete(agent);
  for (const cell of squadOf(agent)?.cellsByName.values() ?? []) {
    if (cell.writer === agent) cell.writer = typeof WeakRef === "function" ? new WeakRef(agent) : undefined;
  }
}
