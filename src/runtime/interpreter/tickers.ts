// Ticks agents on generated code where that can be done, and on the interpreter where it cannot.

import { throwFirst } from "../error.ts";
import { beginExecution, endExecution, executionOf, operate, record } from "./calls.ts";
import { ExecutionContext } from "./execution-context.ts";
import { AWAY, HAS_OWNED, HAS_RAISED, NOT_RUNNING, REMOVED, WATCHED } from "./mode.ts";
import type { AgentState, Page, Program, Ticker } from "./model.ts";
import { rowsOf } from "./pages.ts";
import { tick } from "./tick.ts";

/** A JIT compiler optimises one long call in mid-loop, to code that is half as fast, and may then stay with that. */
const ROWS_A_CALL = 100;

/**
 * A JIT compiler makes faster code for arrays that never change. The code that `load` made goes to the first group of some
 * size; a further copy has to be generated and tuned afresh, which only a crowd repays.
 */
function deservesOwnCode(page: Page): boolean {
  const { plan, copies } = page.groupState.program;
  return page.members !== undefined && rowsOf(page) >= (copies === 0 ? 100 : Math.max(1000, 20 * plan.nodes.length));
}

function interpreter(program: Program): Ticker {
  const exec = new ExecutionContext(program);
  function tickRows(first: number, end: number, dt: number): number {
    for (let row = first; row < end; row++) {
      exec.row = row;
      exec.base = row * exec.page.size;
      const { mode } = exec;
      if (mode & NOT_RUNNING) continue;
      if (mode & (WATCHED | AWAY)) return row;
      tick(exec, dt);
      if (exec.needsDraining) return row;
    }
    return end;
  }
  return { exec, tickRows };
}

function tickerFor(page: Page): Ticker {
  const { program } = page.groupState;
  if (program.compile && deservesOwnCode(page)) page.ticker = program.compile(page);
  else page.ticker = program.ticker ??= program.compile?.() ?? interpreter(program);
  return page.ticker;
}

/** A ticker keeps its execution for itself, so its errors and queued calls are seen to on another. */
function takeOver(exec: ExecutionContext, from: ExecutionContext): void {
  exec.errors = from.errors;
  exec.needsDraining = true;
  if (from.settling === from.row) Object.assign(exec, { settling: exec.row, steps: from.steps });
  from.errors = undefined;
  from.needsDraining = false;
}

/** Returns the row at which the ticker stopped, if that is before `end`. */
function tickRows(ticker: Ticker, page: Page, first: number, end: number, dt: number, alone?: AgentState): number {
  const exec = beginExecution(ticker.exec);
  exec.turnTo(page, alone);
  exec.dt = dt;
  try {
    for (let row = first; row < end; row += ROWS_A_CALL) {
      const until = Math.min(row + ROWS_A_CALL, end);
      const stopped = ticker.tickRows(row, until, dt);
      if (stopped < until) return stopped;
    }
    return end;
  } finally {
    endExecution(exec);
  }
}

/** An agent that is recorded and not traced has a copy of the code that calls the game through the interpreter. */
function tickApart(agent: AgentState, dt: number): void {
  const { page, row, mode, extras } = agent;
  const { program } = page.groupState;
  if (extras?.recorders && !extras.tracers && !(mode & (NOT_RUNNING | HAS_RAISED | HAS_OWNED)) && program.source) {
    program.recording ??= program.compile?.(undefined, true);
    const ticker = program.recording;
    if (ticker && !ticker.exec.isOpen) {
      record(agent, { kind: "tick", dt });
      if (tickRows(ticker, page, row, row + 1, dt, agent) === row) operate(agent, takeOver, ticker.exec);
      return;
    }
  }
  operate(agent, tick, dt);
}

/** Does for an agent what the ticker stopped for. */
function finishTurn({ exec }: Ticker, page: Page, agent: AgentState, dt: number): void {
  if (exec.needsDraining) operate(agent, takeOver, exec);
  else if (agent.page === page) tickApart(agent, dt);
  else if (!(agent.mode & REMOVED)) tickOne(agent, dt);
}

/** Ticks a group's members, none of which may be in the middle of a call. One's error does not stop the others. */
export function tickMembers(page: Page, dt: number): void {
  const ticker = page.ticker ?? tickerFor(page);
  const members = page.members!;
  const end = members.length;
  let unhandled: unknown[] | undefined;
  for (let row = tickRows(ticker, page, 0, end, dt); row < end; row = tickRows(ticker, page, row + 1, end, dt)) {
    try {
      finishTurn(ticker, page, members[row]!, dt);
    } catch (thrown) {
      unhandled ??= [];
      unhandled.push(thrown);
    }
  }
  throwFirst(unhandled);
}

export function tickOne(agent: AgentState, dt: number): void {
  const { page, row } = agent;
  const ticker = page.ticker ?? tickerFor(page);
  // Game code that a ticker calls cannot use it again, since its execution is taken.
  if (ticker.exec.isOpen || executionOf(agent)) operate(agent, tick, dt);
  else if (tickRows(ticker, page, row, row + 1, dt, agent) === row) finishTurn(ticker, page, agent, dt);
}
