// Where an agent's memory is kept: in a row of its group's page, or of a page for agents on their own.

import { AWAY } from "../../compiler/plan/mode.ts";
import { CALL_CONTEXT, MODE, SEED } from "../../compiler/plan/slots.ts";
import { setWord, word } from "./memory.ts";
import { type AgentState, extrasOf, type GroupState, type MemoryRow, type Page } from "./model.ts";

/** Small, since one agent that lives on keeps the whole slab. */
const SLAB_NUMBERS = 512;

export function newPage(groupState: GroupState, rows: number, members?: readonly AgentState[]): Page {
  const { plan, blank } = groupState.program;
  const { numberSlots } = plan;
  const numbers = new Float64Array(rows * numberSlots);
  const stride = members ? blank.values.length : 0;
  const values = Array<unknown>(rows * stride).fill(undefined);
  return {
    groupState,
    numbers,
    words: new Int32Array(numbers.buffer),
    values,
    size: numberSlots,
    stride,
    members,
    ticker: undefined,
  };
}

export function rowsOf({ numbers, size }: Page): number {
  return numbers.length / size;
}

/** Gives the agent a row outside any group. What is in the row is up to the caller. */
export function placeAlone(agent: AgentState, groupState: GroupState): void {
  const { program } = groupState;
  const { numberSlots } = program.plan;
  if (!program.slab || program.slabUsed === rowsOf(program.slab)) {
    program.slab = newPage(groupState, Math.ceil(SLAB_NUMBERS / numberSlots));
    program.slabUsed = 0;
  }
  const { slab } = program;
  const { numbers, words, size, stride, members, ticker } = slab;
  // Values hold the game's objects, which must not live as long as the agent's neighbours do.
  const isShared = program.blank.values.length === 0 && slab.groupState === groupState;
  agent.page = isShared
    ? slab
    : { groupState, numbers, words, values: program.blank.values.slice(), size, stride, members, ticker };
  agent.row = program.slabUsed++;
}

function copyValues(to: MemoryRow, from: readonly unknown[], start: number): void {
  const { values, valueBase, groupState } = to;
  for (let at = 0; at < groupState.program.blank.values.length; at++) values[valueBase + at] = from[start + at];
}

/** Makes the agent's row that of one which has not started. */
export function fillBlank(agent: AgentState): void {
  const { program } = agent.groupState;
  agent.numbers.set(program.blank.numbers, agent.base);
  copyValues(agent, program.blank.values, 0);
  startFlags(agent);
}

/** A newcomer does not see a shared flag that a member has seen already. */
export function startFlags(agent: AgentState): void {
  for (const { slot, shared } of agent.plan.flags) {
    if (shared >= 0) agent.numbers[agent.base + slot] = agent.cells[shared]!.cleared;
  }
}

/** Has `place` give the agent another row, and takes its memory along unless its group state changes. */
export function relocate(agent: AgentState, place: (agent: AgentState, groupState: GroupState) => void): void {
  const { page, words, values, base, valueBase, groupState } = agent;
  place(agent, groupState);
  if (agent.page === page && agent.base === base) return;
  if (agent.groupState === groupState) {
    const { words: target } = agent;
    for (let at = 0, to = 2 * agent.base; at < 2 * page.size; at++) target[to + at] = words[2 * base + at]!;
    copyValues(agent, values, valueBase);
  }
  words[2 * base + MODE] = AWAY;
  values.fill(undefined, valueBase, valueBase + page.stride);
}

/** Moves the members of a group's page to the same rows of a larger one. */
export function enlarge(old: Page, larger: Page): void {
  larger.words.set(old.words);
  for (let at = 0; at < old.values.length; at++) larger.values[at] = old.values[at];
  for (const agent of old.members!) if (agent.page === old) agent.page = larger;
}

/** Blanks the agent's memory, in another group state if one is given. It keeps its mode, its seed and its context. */
export function wipe(agent: AgentState, groupState?: GroupState): void {
  const { mode } = agent;
  const seed = word(agent, SEED);
  const hasContext = (): boolean => agent.plan.hosts.length > 0;
  const context = hasContext() ? agent.values[agent.valueBase + CALL_CONTEXT] : undefined;
  if (groupState) relocate(agent, () => placeAlone(agent, groupState));
  fillBlank(agent);
  agent.mode = mode;
  setWord(agent, SEED, seed);
  if (hasContext()) agent.values[agent.valueBase + CALL_CONTEXT] = context;
}

/** Notes how the agent was spawned, for `reset`. */
export function setOrigin(
  agent: AgentState,
  seed: number,
  given: AgentState["given"],
  start: string | undefined,
): void {
  setWord(agent, SEED, seed);
  agent.given = given;
  if (start !== undefined) extrasOf(agent).start = start;
}
