// The way into a tick. A ticker runs through the rows of a page, on generated code where there is any. An agent whose
// mode needs more than its ticker has is given to the interpreter's `tick`, as any other call is.

import { AWAY, HAS_OWNED, HAS_RAISED, NOT_RUNNING, WATCHED } from "../../compiler/plan/mode.ts";
import { throwFirst } from "../error.ts";
import { beginExecution, endExecution, executionOf, finishCall, operate, record } from "./calls.ts";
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
  const apart = WATCHED | AWAY;
  function tickRows(first: number, end: number, dt: number): number {
    for (let row = first; row < end; row++) {
      exec.row = row;
      exec.base = row * exec.page.size;
      const { mode } = exec;
      if (mode & NOT_RUNNING) continue;
      if (mode & apart) return row;
      tick(exec, dt);
      if (exec.needsDraining) return row;
    }
    return end;
  }
  return { exec, apart, tickRows };
}

function makeTicker(page: Page): Ticker {
  const { program } = page.groupState;
  if (program.compile && deservesOwnCode(page)) page.ticker = program.compile(page);
  else page.ticker = program.ticker ??= program.compile?.() ?? interpreter(program);
  return page.ticker;
}

function open({ exec }: Ticker, page: Page, dt: number, alone: AgentState | undefined): ExecutionContext {
  beginExecution(exec).turnTo(page, alone);
  exec.dt = dt;
  return exec;
}

/** Returns the row at which the ticker stopped, if that is before `end`. */
function runTicker(ticker: Ticker, page: Page, first: number, end: number, dt: number): number {
  const exec = open(ticker, page, dt, undefined);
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
function recordingTicker({ extras, mode, groupState: { program } }: AgentState): Ticker | undefined {
  if (!extras?.recorders || extras.tracers || mode & (HAS_RAISED | HAS_OWNED) || !program.source) return undefined;
  program.recording ??= program.compile?.(undefined, true);
  return program.recording;
}

export function tickAgent(agent: AgentState, dt: number): void {
  const { page, row, mode } = agent;
  const usual = page.ticker ?? makeTicker(page);
  const ticker = mode & usual.apart && !(mode & NOT_RUNNING) ? recordingTicker(agent) : usual;
  // Game code that a ticker calls cannot use that ticker again, since its execution is open.
  if (!ticker || ticker.exec.isOpen || executionOf(agent)) {
    operate(agent, tick, dt);
    return;
  }
  if (ticker !== usual) record(agent, { kind: "tick", dt });
  const exec = open(ticker, page, dt, agent);
  try {
    ticker.tickRows(row, row + 1, dt);
  } finally {
    endExecution(exec);
  }
  if (exec.needsDraining) finishCall(agent, exec);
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
