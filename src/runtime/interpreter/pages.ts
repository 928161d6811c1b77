// Where an agent's memory is kept: in a row of its group's page, or of a page for agents on their own.
import { CALL_CONTEXT, MODE, SEED } from "../../compiler/plan/slots.ts";
import { setWord, word } from "./memory.ts";
import { AWAY } from "./mode.ts";
import { type Body, extrasOf, type Home, type Page, type Slots } from "./model.ts";

/** Small, since one agent that lives on keeps the whole slab. */
const SLAB_NUMBERS = 512;

export function newPage(home: Home, rows: number, members?: readonly Body[]): Page {
  const { numberSlots, valueSlots } = home.program.plan;
  const numbers = new Float64Array(rows * numberSlots);
  const stride = members ? valueSlots : 0;
  const values = Array<unknown>(rows * stride).fill(undefined);
  return {
    home,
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
export function placeAlone(agent: Body, home: Home): void {
  const { program } = home;
  const { numberSlots, valueSlots } = program.plan;
  if (!program.slab || program.slabUsed === rowsOf(program.slab)) {
    program.slab = newPage(home, Math.ceil(SLAB_NUMBERS / numberSlots));
    program.slabUsed = 0;
  }
  const { slab } = program;
  const { numbers, words, size, stride, members, ticker } = slab;
  // Values hold the game's objects, which must not live as long as the agent's neighbours do.
  const isShared = valueSlots === 0 && slab.home === home;
  agent.page = isShared
    ? slab
    : { home, numbers, words, values: program.blank.values.slice(), size, stride, members, ticker };
  agent.row = program.slabUsed++;
}

function copyValues(to: Slots, from: readonly unknown[], start: number): void {
  const { values, valueBase, plan } = to;
  for (let at = 0; at < plan.valueSlots; at++) values[valueBase + at] = from[start + at];
}

/** Makes the agent's row that of one which has not started. */
export function fillBlank(agent: Body): void {
  const { program, cells } = agent.home;
  agent.numbers.set(program.blank.numbers, agent.base);
  copyValues(agent, program.blank.values, 0);
  for (const { slot, shared } of program.plan.flags) {
    if (shared >= 0) agent.numbers[agent.base + slot] = cells[shared]!.cleared;
  }
}

/** Has `place` give the agent another row, and takes its memory along unless its home changes. */
export function relocate(agent: Body, place: (agent: Body, home: Home) => void): void {
  const { page, words, values, base, valueBase, home } = agent;
  place(agent, home);
  if (agent.page === page && agent.base === base) return;
  if (agent.home === home) {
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

/** Blanks the agent's memory, in another home if one is given. It keeps its mode, its seed and its context. */
export function wipe(agent: Body, home?: Home): void {
  const { mode } = agent;
  const seed = word(agent, SEED);
  const hasContext = (): boolean => agent.plan.hosts.length > 0;
  const context = hasContext() ? agent.values[agent.valueBase + CALL_CONTEXT] : undefined;
  if (home) relocate(agent, () => placeAlone(agent, home));
  fillBlank(agent);
  agent.mode = mode;
  setWord(agent, SEED, seed);
  if (hasContext()) agent.values[agent.valueBase + CALL_CONTEXT] = context;
}

/** Notes how the agent was spawned, for `reset`. */
export function setOrigin(agent: Body, seed: number, given: Body["given"], start: string | undefined): void {
  setWord(agent, SEED, seed);
  agent.given = given;
  if (start !== undefined) extrasOf(agent).start = start;
}
