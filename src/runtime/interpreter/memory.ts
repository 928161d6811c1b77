// Reads and writes an agent's variables.
import type { Vector } from "../../compiler/graph/types.ts";
import { isCollection, sameType, type Type } from "../../compiler/graph/value-types.ts";
import type { Variable } from "../../compiler/language/code.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { cooldownSlot, RANDOM, SEEN, TICK } from "../../compiler/plan/slots.ts";
import { published } from "../collections.ts";
import type { AgentState, GroupState, MemoryRow, Program, SharedCell, SquadState } from "./model.ts";

export function word({ words, base }: MemoryRow, slot: number): number {
  return words[2 * base + slot]!;
}

export function setWord({ words, base }: MemoryRow, slot: number, value: number): void {
  words[2 * base + slot] = value;
}

/** A count of ticks is an unsigned word. */
export function ticksOf(memory: MemoryRow, slot: number = TICK): number {
  return word(memory, slot) >>> 0;
}

/** The cell of a shared list or map. It may hold a draft, which only code that changes it in place ever sees. */
class CollectionCell {
  stored: unknown;

  get value(): unknown {
    return published(this.stored);
  }

  set value(value: unknown) {
    this.stored = value;
  }
}

/** A list or a map as its variable holds it, which may be a draft. */
export function readStored(agent: MemoryRow, { shared, slot }: Variable): unknown {
  return shared >= 0
    ? (agent.cells[shared] as SharedCell & CollectionCell).stored
    : agent.values[agent.valueBase + slot];
}

export function read(agent: MemoryRow, variable: Variable): unknown {
  const { numbers } = agent;
  const at = agent.base + variable.slot;
  if (variable.shared >= 0) {
    const { value } = agent.cells[variable.shared]!;
    if (variable.type.kind === "flag") return (value as number) > numbers[at]!;
    return variable.type.kind === "vector" ? [...(value as Vector)] : value;
  }
  switch (variable.type.kind) {
    case "number":
      return numbers[at];
    case "boolean":
    case "flag":
      return numbers[at] !== 0;
    case "vector":
      return [numbers[at], numbers[at + 1], numbers[at + 2]];
    case "list":
    case "map":
      return published(agent.values[agent.valueBase + variable.slot]);
    case "string":
    case "ref":
    case "unknown":
      return agent.values[agent.valueBase + variable.slot];
    default:
      return variable.type satisfies never;
  }
}

export function store(
  row: Omit<MemoryRow, "groupState" | "plan" | "cells">,
  type: Type,
  slot: number,
  value: unknown,
): void {
  const { numbers, base } = row;
  switch (type.kind) {
    case "number":
    case "boolean":
    case "flag":
      numbers[base + slot] = Number(value);
      break;
    case "vector":
      numbers.set(value as Vector, base + slot);
      break;
    default:
      type.kind satisfies "string" | "ref" | "list" | "map" | "unknown";
      row.values[row.valueBase + slot] = value;
  }
}

function storeShared(cell: SharedCell, value: unknown): void {
  if (cell.type.kind !== "flag") cell.value = value;
  else cell.value = value ? Math.abs(cell.value as number) + 1 : -Math.abs(cell.value as number);
}

export function writeShared(cell: SharedCell, value: unknown, writer?: AgentState): void {
  storeShared(cell, value);
  cell.given = true;
  cell.writes++;
  cell.writer = writer;
}

export function write(agent: MemoryRow, variable: Variable, value: unknown): void {
  if (variable.shared >= 0) {
    // The cells of an agent that is alone may outlive it, and nobody asks who wrote them.
    const hasMates = agent.groupState.squad !== undefined || agent.agent?.extras?.membership !== undefined;
    writeShared(agent.cells[variable.shared]!, value, hasMates ? agent.agent : undefined);
    return;
  }
  store(agent, variable.type, variable.slot, value);
  if (variable.givenSlot >= 0) agent.numbers[agent.base + variable.givenSlot] = 1;
}

/** Whether the value is the agent's own, rather than one that follows edits to the graph. */
export function isOwnValue(agent: MemoryRow, variable: Variable): boolean {
  if (variable.shared >= 0) return !variable.isConst || agent.cells[variable.shared]!.given;
  return variable.givenSlot < 0 || agent.numbers[agent.base + variable.givenSlot] !== 0;
}

/** Notes which flags are set as a check begins. Each member of a group sees a shared flag for one check of its own. */
export function markFlags(memory: MemoryRow): void {
  const { numbers, base, plan } = memory;
  for (let index = 0; index < plan.flags.length; index++) {
    const { slot, shared } = plan.flags[index]!;
    if (shared >= 0) numbers[base + slot + 1] = memory.cells[shared]!.value as number;
    else if (numbers[base + slot] !== 0) numbers[base + slot] = SEEN;
  }
}

export function clearSeenFlags(memory: MemoryRow): void {
  const { numbers, base, plan } = memory;
  for (let index = 0; index < plan.flags.length; index++) {
    const { slot, shared } = plan.flags[index]!;
    const at = base + slot;
    if (shared >= 0) {
      const cell = memory.cells[shared]!;
      numbers[at] = Math.max(numbers[at]!, numbers[at + 1]!);
      cell.cleared = Math.max(cell.cleared, numbers[at]!);
    } else if (numbers[at] === SEEN) numbers[at] = 0;
  }
}

export function random({ words, base }: MemoryRow): number {
  return randomAt(words, 2 * base);
}

/** Mulberry32, for the row whose words begin at `start`. */
export function randomAt(words: Int32Array, start: number): number {
  const state = (words[start + RANDOM]! + 0x6d2b79f5) | 0;
  words[start + RANDOM] = state;
  let mixed = Math.imul(state ^ (state >>> 15), state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

/** The memory of an agent that has not started. */
export function blankMemory(plan: Plan, moreValues = 0): Program["blank"] {
  const numbers = new Float64Array(plan.numberSlots);
  const values = Array.from<unknown>({ length: plan.valueSlots + moreValues });
  const memory = { numbers, words: new Int32Array(numbers.buffer), values, base: 0, valueBase: 0 };
  for (const { shared, type, slot, initial } of plan.variables) if (shared < 0) store(memory, type, slot, initial);
  for (const slot of [...plan.nodes.map(cooldownSlot), ...plan.caches.map((cache) => cache.slot)]) {
    if (slot !== undefined) memory.numbers[slot] = -Infinity;
  }
  return memory;
}

export function newCell(type: Type, initial: unknown, isConst: boolean): SharedCell {
  const plain = { type, value: 0, cleared: 0, given: false, isConst, writes: 0, writer: undefined };
  const cell = isCollection(type) ? Object.assign(new CollectionCell(), plain) : plain;
  storeShared(cell, initial);
  return cell;
}

/** A squad that was saved before a rename has the value under the old name. */
function formerCell(plan: Plan, { formerly }: Variable, cells: Map<string, SharedCell>): SharedCell | undefined {
  const isOnlyHeir = (old: string): boolean => plan.shared.filter((each) => each.formerly?.includes(old)).length === 1;
  const name = formerly?.filter((old) => cells.has(old) && !plan.blackboard.has(old) && isOnlyHeir(old)).pop();
  return name === undefined ? undefined : cells.get(name);
}

/**
 * The cells of a plan's shared variables. Those that `cellsByName` lacks, or has with another type, are added to it. A
 * const that was never given a value takes the plan's, if `followsPlan` says so.
 */
export function cellsFor(
  plan: Plan,
  cellsByName: Map<string, SharedCell>,
  followsPlan: (variable: Variable) => boolean,
): SharedCell[] {
  return plan.shared.map((variable) => {
    const { name, type, initial, isConst } = variable;
    const known = cellsByName.get(name) ?? formerCell(plan, variable, cellsByName);
    const cell = known && sameType(known.type, type) ? known : newCell(type, initial, isConst);
    if (cell === known && isConst && !cell.given && followsPlan(variable)) storeShared(cell, initial);
    cellsByName.set(name, cell);
    return cell;
  });
}

/** A group state for the program, which takes over the shared variables of `cellsByName` that it also declares. */
export function newGroupState(
  program: Program,
  cellsByName: Map<string, SharedCell> = new Map(),
  squad?: SquadState,
): GroupState {
  return { program, cells: cellsFor(program.plan, cellsByName, () => true), cellsByName, squad };
}
