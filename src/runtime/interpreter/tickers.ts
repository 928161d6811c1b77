// The way into a tick. A ticker ticks one row of a page or runs through them, on generated code where there is any. An
// agent that is traced is given to the interpreter's `tick`, as any other call is.

import { AWAY, NOT_RUNNING, WATCHED } from "../../compiler/plan/mode.ts";
import { MODE } from "../../compiler/plan/slots.ts";
import { throwFirst } from "../error.ts";
import { beginExecution, endExecution, executionOf, finishCall, isOpen, operate, record } from "./calls.ts";
import { ExecutionContext } from "./execution-context.ts";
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
  const apart = NOT_RUNNING | WATCHED | AWAY;
  function tickRows(page: Page, first: number, end: number, dt: number): number {
    for (let row = first; row < end; row++) {
      const mode = page.words[2 * row * page.size + MODE]!;
      if (mode & NOT_RUNNING) continue;
      if (mode & apart) return row;
      exec.turnTo(page, exec.alone, row);
      tick(exec, dt);
      if (exec.needsDraining) return row;
    }
    return end;
  }
  return { exec, apart, tick: tickApart, tickRows, inner: undefined };
}

function makeTicker(page: Page): Ticker {
  const { program } = page.groupState;
  program.prepare?.();
  if (program.compile && deservesOwnCode(page)) page.ticker = program.compile(page);
  else page.ticker = program.ticker ??= program.compile?.() ?? interpreter(program);
  return page.ticker;
}

/** Returns the row at which the ticker stopped, if that is before `end`. */
function runTicker(ticker: Ticker, page: Page, first: number, end: number, dt: number): number {
  const exec = beginExecution(ticker.exec);
  exec.turnTo(page, undefined, first);
  exec.dt = dt;
  try {
    for (let row = first; row < end; row += ROWS_A_CALL) {
      const until = Math.min(row + ROWS_A_CALL, end);
      const stopped = ticker.tickRows(page, row, until, dt);
      if (stopped < until) return stopped;
    }
    return end;
  } finally {
    endExecution(exec);
  }
}

/** Nothing if only the interpreter will do. An agent that is recorded and not traced has a copy of the code that records. */
function tickerFor({ page, extras, mode }: AgentState): Ticker | undefined {
  const { program } = page.groupState;
  const records = (mode & WATCHED) !== 0;
  if (records && (extras!.tracers || !program.source)) return undefined;
  program.prepare?.();
  if (records) program.recording ??= program.compile?.(undefined, true);
  let ticker = records ? program.recording : (page.ticker ?? makeTicker(page));
  // Game code that a ticker calls cannot use that ticker again, since its execution is open.
  while (ticker && isOpen(ticker.exec)) {
    ticker.inner ??= program.compile?.(undefined, records);
    ticker = ticker.inner;
  }
  return ticker && !(mode & ticker.apart) ? ticker : undefined;
}

/** For an agent that needs more than the usual ticker sets up, or that game code ticks in the middle of a call. */
export function tickApart(agent: AgentState, dt: number): void {
  const ticker = executionOf(agent) ? undefined : tickerFor(agent);
  if (!ticker) {
    operate(agent, tick, dt);
    return;
  }
  if (agent.mode & WATCHED) record(agent, { kind: "tick", dt });
  const exec = beginExecution(ticker.exec);
  exec.alone = agent;
  exec.dt = dt;
  try {
    ticker.tickRows(agent.page, agent.row, agent.row + 1, dt);
  } finally {
    endExecution(exec);
  }
  if (exec.needsDraining) finishCall(agent, exec);
}

export function tickAgent(agent: AgentState, dt: number): void {
  const { ticker } = agent.page;
  if (ticker === undefined) tickApart(agent, dt);
  else ticker.tick(agent, dt);
}

/** Ticks a group's members, none of which may be in the middle of a call. One's error does not stop the others. */
export function tickMembers(page: Page, dt: number): void {
  const ticker = page.ticker ?? makeTicker(page);
  const members = page.members!;
  const end = members.length;
  let unhandled: unknown[] | undefined;
  for (let row = runTicker(ticker, page, 0, end, dt); row < end; row = runTicker(ticker, page, row + 1, end, dt)) {
    try {
      if (ticker.exec.needsDraining) finishCall(members[row]!, ticker.exec);
      else tickAgent(members[row]!, dt);
    } catch (thrown) {
      unhandled ??= [];
      unhandled.push(thrown);
    }
  }
  throwFirst(unhandled);
}
