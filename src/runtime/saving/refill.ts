// Puts what was saved into an agent's blank memory, as far as it fits.

import type { ProblemCode } from "../../compiler/graph/messages.ts";
import { type Problem, type ProblemValues, problem } from "../../compiler/graph/problem.ts";
import { TREE_KINDS } from "../../compiler/graph/tree-kinds.ts";
import type { Clock, Variable } from "../../compiler/language/code.ts";
import { HAS_EVENTS, HAS_FINISHED, HAS_RAISED } from "../../compiler/plan/mode.ts";
import { FAILURE, outcomeOf, SUCCESS } from "../../compiler/plan/outcome.ts";
import {
  clocksOf,
  matchesEvent,
  type PlanDelay,
  type PlanNode,
  type PlanState,
  type PlanTree,
} from "../../compiler/plan/plan.ts";
import {
  CLOCK_LENGTH,
  cooldownSlot,
  enteredAtSlot,
  HEARD,
  RANDOM,
  STATE_TICKS,
  stateTag,
  TICK,
  TIME,
} from "../../compiler/plan/slots.ts";
import { occupy } from "../interpreter/change.ts";
import { holdClaim, NO_KEY, takeClaim } from "../interpreter/claims.ts";
import { setArmingEvent } from "../interpreter/delays.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { startClock } from "../interpreter/hooks.ts";
import { canHandle, waitingEvents } from "../interpreter/inbox.ts";
import { setWord, write } from "../interpreter/memory.ts";
import { type AgentEvent, extrasOf, newEvent, type SharedCell } from "../interpreter/model.ts";
import type { Fit } from "./fit.ts";
import type { Saved, SavedClock, SavedEvent, SavedNode, SavedState, SavedValue } from "./format.ts";
import type { Rename, Renames } from "./renames.ts";
import type { SavedNumber } from "./values.ts";
import { carriesOver } from "./values.ts";

export class Refill {
  readonly mismatches: Problem[] = [];
  private readonly exec: ExecutionContext;
  private readonly rename: Rename;
  private readonly renames: Renames;
  private readonly inUse: ReadonlySet<SharedCell> | undefined;
  private readonly messages = new Set<string>();

  /** `inUse` are the shared variables of other members, which are newer than what was saved. */
  constructor(exec: ExecutionContext, renames: Renames, inUse?: ReadonlySet<SharedCell>) {
    this.exec = exec;
    this.rename = renames.node;
    this.renames = renames;
    this.inUse = inUse;
  }

  note(code: ProblemCode, node: string | undefined, values: ProblemValues): void {
    const found = problem(code, { node, path: [] }, values);
    // A state and the action that stands for its task have one id.
    if (!this.messages.has(found.message)) this.mismatches.push(found);
    this.messages.add(found.message);
  }

  leaveOut(name: string, node?: string): void {
    this.note("no-longer-fits", node, { name });
  }

  private put(slot: number, value: SavedNumber): void {
    this.exec.numbers[this.exec.base + slot] = Number(value);
  }

  private putClock(slot: number, { due, length }: SavedClock): void {
    this.put(slot, due);
    this.put(slot + CLOCK_LENGTH, length);
  }

  private variable(saved: SavedValue, variable: Variable | undefined): void {
    const { agent } = this.exec;
    const cell = variable && variable.shared >= 0 ? agent.cells[variable.shared] : undefined;
    const isInUse = cell !== undefined && this.inUse?.has(cell);
    if (!variable || !carriesOver(saved.type, variable.type, this.exec.plan)) this.leaveOut(saved.name, saved.node);
    else if (cell && saved.counts?.length === 2) {
      const [count, cleared] = saved.counts as [number, number];
      // If the flag has moved on since the save, it is seen as a newcomer sees it.
      if (isInUse && count !== cell.value) return;
      cell.value = count;
      cell.cleared = Math.max(Math.min(cell.cleared, Math.abs(count)), cleared);
      this.put(variable.slot, cleared);
    } else if (!isInUse) write(agent, variable, saved.value);
    if (isInUse) saved.lost = false;
  }

  /** Where a node's context and history may be now. A link and the root behind it hand them to each other. */
  private holders(savedId: string): string[] {
    const { byId } = this.exec.plan;
    const id = this.rename(savedId);
    const node = byId.get(id);
    if (node?.kind === "state" && node.isLink) return [id, node.children[0]!.id];
    return node || !id.includes("/") ? [id] : [id, id.slice(0, id.lastIndexOf("/"))];
  }

  private variables(saved: Saved): void {
    const { plan } = this.exec;
    const byPlace = new Map(
      plan.variables.filter(({ isItem }) => !isItem).map((each) => [`${each.node ?? ""}/${each.name}`, each]),
    );
    const find = ({ node, name }: SavedValue): Variable | undefined => {
      if (node === undefined) return byPlace.get(`/${this.renames.variable(name)}`);
      const holders = this.holders(node).map((id) => byPlace.get(`${id}/${this.renames.context(name, id)}`));
      return holders.find((each) => each !== undefined);
    };
    for (const each of saved.variables) this.variable(each, find(each));
    for (const { clock, result, totals } of saved.caches) {
      const cache = plan.caches.find(({ key }) => key === clock.key);
      if (!cache || !carriesOver(result.type, cache.result.type, this.exec.plan)) continue;
      // A condition and a query are not the same thing, whatever their names.
      if (totals?.length !== (cache.totals && (result.value as unknown[]).length)) continue;
      if (cache.totals) write(this.exec, cache.totals, totals!.map(Number));
      this.putClock(cache.slot, clock);
      this.variable(result, cache.result);
    }
  }

  /** Returns the clocks that the state did not have before. */
  private state(saved: SavedState, state: PlanState): Clock[] {
    occupy(this.exec, state, saved.previous ? this.rename(saved.previous) : "");
    this.put(enteredAtSlot(state), saved.enteredAt);
    setWord(this.exec, state.lane + STATE_TICKS, saved.ticks);
    setWord(this.exec, state.lane, stateTag(state) + outcomeOf(saved.result));
    const delays = new Map(state.delays.map((delay) => [delay.clock, delay]));
    let unmatched = [...clocksOf(state), ...delays.keys()];
    const unused = new Set(saved.clocks);
    for (const by of ["key", "position"] as const) {
      const index = new Map(Array.from(unused, (each) => [each[by], each]));
      unmatched = unmatched.filter((clock) => {
        const match = index.get(clock[by]);
        if (!match || !unused.delete(match)) return !match;
        const delay = delays.get(clock);
        if (delay) this.rearm(match, delay);
        else this.putClock(clock.slot, match);
        return false;
      });
    }
    for (const { event } of unused) if (event) this.leaveOut(event.name, saved.id);
    return unmatched.filter(({ hook }) => hook !== "for" && hook !== "delay");
  }

  /** An edit may have put a transition for another event in an armed one's place. */
  private rearm(saved: SavedClock, delay: PlanDelay): void {
    const { event } = saved;
    const { source, events } = delay.arming;
    if (!event) return;
    if (matchesEvent(events, event.name)) {
      this.putClock(delay.clock.slot, saved);
      setArmingEvent(this.exec, delay, this.event(event));
    } else this.leaveOut(event.name, source.id);
  }

  private treeNode(saved: SavedNode, node: PlanTree): void {
    const { parent, children, dataSlot } = node;
    setWord(this.exec, node.runningSlot, node.kind === "wait" ? (saved.heard ? HEARD : 1) : saved.position);
    // A sibling may have been added before it, or taken away.
    for (let inner = node, outer = parent; outer; inner = outer, outer = outer.parent) {
      if (outer.kind !== "parallel") setWord(this.exec, outer.runningSlot, outer.children.indexOf(inner) + 1);
      // A link may be new, and so not among the saved nodes.
      if (outer.kind !== "link") break;
    }
    if (dataSlot >= 0 && TREE_KINDS[node.kind].memory !== "cooldown")
      for (const at of [0, 1]) this.put(dataSlot + at, saved.data?.[at] ?? 0);
    // An edit may have taken its count away.
    if (node.kind === "repeat" && !node.amount) this.put(dataSlot, Infinity);
    if (node.each) {
      const { item, slot } = node.each;
      const items = saved.items!.value as readonly unknown[];
      this.exec.values[this.exec.valueBase + slot] = items;
      write(this.exec, item, items[Number(saved.data![0])]);
    }
    const marks = new Map(saved.marks?.map(({ id, value }) => [this.rename(id), value]));
    for (const { id, markSlot, kind, children: behind } of children) {
      const mark = marks.get(id) ?? (kind === "link" ? marks.get(behind[0]?.id ?? id) : 0) ?? 0;
      if (markSlot >= 0)
        this.put(markSlot, node.kind !== "parallel" || mark === SUCCESS || mark === FAILURE ? mark : 0);
    }
  }

  event({ name, payload, until, heard }: SavedEvent): AgentEvent {
    if (heard && !canHandle(this.exec.program, name)) this.leaveOut(name);
    const fitting = payload.filter((field) => {
      const type = this.exec.plan.fields.get(field.name);
      const fits = type && carriesOver(field.type, type, this.exec.plan);
      if (!fits) this.leaveOut(`${name}.${field.name}`);
      return fits;
    });
    const fields = fitting.map((field) => [field.name, field.value] as const);
    return newEvent(name, fields, until === undefined ? undefined : Number(until));
  }

  /** A node whose claim is new, or has another sort of key, takes it now. Limits count for neither. */
  private claims({ claims = [] }: Saved, nodes: readonly PlanNode[]): void {
    const byNode = new Map(claims.map((each) => [this.rename(each.node), each]));
    const unsaved = nodes.filter((node) => {
      const { id, claim } = node;
      if (!claim) return false;
      const { name, key, as } = byNode.get(id) ?? {};
      const fits = claim.key
        ? key && (key.value === null || carriesOver(key.type, claim.key.type, this.exec.plan))
        : !key;
      if (name !== claim.name || !fits) return true;
      // A variable that an edit has named in `as` has yet to be given the key.
      const holder = claim.as?.node;
      const kept = as && (holder ? this.renames.context(as, holder) : this.renames.variable(as));
      if (key && claim.as && claim.as.name !== kept) takeClaim(this.exec, node, key.value);
      else holdClaim(this.exec, claim, key ? key.value : NO_KEY);
      return false;
    });
    for (const node of unsaved) takeClaim(this.exec, node);
  }

  /** All that game code can change through its context. */
  values(saved: Saved): void {
    const { agent } = this.exec;
    setWord(this.exec, RANDOM, saved.random);
    this.variables(saved);
    // An event that is kept in the mode would otherwise outlast the list.
    if (agent.mode & HAS_EVENTS && saved.instances.length > 0) waitingEvents(agent);
    if (agent.extras || saved.events.length + saved.raised.length > 0) {
      const extras = extrasOf(agent);
      agent.mode |= HAS_EVENTS | HAS_RAISED;
      extras.events = saved.events.map((each) => this.event(each));
      extras.raised = saved.raised.map((each) => this.event(each));
    }
  }

  all(saved: Saved, { states, running }: Fit): void {
    const { exec, rename } = this;
    const { agent, plan } = exec;
    this.put(TIME, saved.time);
    setWord(exec, TICK, saved.ticks);
    agent.mode |= HAS_FINISHED;
    this.values(saved);
    for (const { id, child } of saved.history) {
      const state = plan.byId.get(rename(child));
      const parent = state?.kind === "state" ? state.parent : undefined;
      if (!parent || !this.holders(id).includes(parent.id)) {
        // A link that is no longer one remembers nothing but the root that was behind it.
        if (state || !saved.history.some((each) => each.id === child && child.startsWith(`${id}/`)))
          this.leaveOut(child, id);
      } else if (parent.historySlot >= 0) setWord(exec, parent.historySlot, stateTag(state as PlanState));
    }
    for (const clock of saved.cooldowns) {
      const slot = cooldownSlot(plan.byId.get(rename(clock.key)));
      if (slot !== undefined) this.putClock(slot, clock);
    }
    const kept = saved.states.filter((each) => states.has(each));
    const newClocks = kept.map((each) => this.state(each, states.get(each)!));
    for (const [each, node] of running) this.treeNode(each, node);
    this.claims(saved, [...kept.map((each) => states.get(each)!), ...running.values()]);
    // A clock that an edit added counts from when its state was entered.
    kept.forEach((each, at) => {
      for (const clock of newClocks[at]!) startClock(exec, clock, states.get(each)!, each.enteredAt);
    });
  }
}
