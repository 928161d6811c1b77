// Ticks agents on generated code where that can be done, and on the interpreter where it cannot.

import { closeRun, openRun, operate, record, runOf, throwFirst } from "./calls.ts";
import { AWAY, HAS_OWNED, HAS_RAISED, NOT_RUNNING, REMOVED, WATCHED } from "./mode.ts";
import type { Body, Page, Program, Ticker } from "./model.ts";
import { rowsOf } from "./pages.ts";
import { Run } from "./run.ts";
import { tick } from "./tick.ts";

/** An engine optimises one long call in mid-loop, to code that is half as fast, and may then stay with that. */
const ROWS_A_CALL = 100;

/**
 * An engine makes faster code for arrays that never change. The code that `load` made goes to the first group of some
 * size; a further copy has to be generated and tuned afresh, which only a crowd repays.
 */
function deservesOwnCode(page: Page): boolean {
  const { plan, copies } = page.home.program;
  return page.members !== undefined && rowsOf(page) >= (copies === 0 ? 100 : Math.max(1000, 20 * plan.nodes.length));
}

function interpreter(program: Program): Ticker {
  const run = new Run(program);
  function tickRows(first: number, end: number, dt: number): number {
    for (let row = first; row < end; row++) {
      run.row = row;
      run.base = row * run.page.size;
      const { mode } = run;
      if (mode & NOT_RUNNING) continue;
      if (mode & (WATCHED | AWAY)) return row;
      tick(run, dt);
      if (run.needsDraining) return row;
    }
    return end;
  }
  return { run, tickRows };
}

function tickerFor(page: Page): Ticker {
  const { program } = page.home;
  if (program.compile && deservesOwnCode(page)) page.ticker = program.compile(page);
  else page.ticker = program.ticker ??= program.compile?.() ?? interpreter(program);
  return page.ticker;
}

/** A ticker keeps its run for itself, so its errors and queued calls are seen to on another. */
function takeOver(run: Run, from: Run): void {
  run.errors = from.errors;
  run.needsDraining = true;
  if (from.settling === from.row) Object.assign(run, { settling: run.row, steps: from.steps });
  from.errors = undefined;
  from.needsDraining = false;
}

/** Returns the row at which the ticker stopped, if that is before `end`. */
function tickRows(ticker: Ticker, page: Page, first: number, end: number, dt: number, alone?: Body): number {
  const run = openRun(ticker.run);
  run.turnTo(page, alone);
  run.dt = dt;
  try {
    for (let row = first; row < end; row += ROWS_A_CALL) {
      const until = Math.min(row + ROWS_A_CALL, end);
      const stopped = ticker.tickRows(row, until, dt);
      if (stopped < until) return stopped;
    }
    return end;
  } finally {
    closeRun(run);
  }
}

/** An agent that is recorded and not traced has a copy of the code that calls the game through the engine. */
function tickApart(agent: Body, dt: number): void {
  const { page, row, mode, extras } = agent;
  const { program } = page.home;
  if (extras?.recorders && !extras.tracers && !(mode & (NOT_RUNNING | HAS_RAISED | HAS_OWNED)) && program.source) {
    program.recording ??= program.compile?.(undefined, true);
    const ticker = program.recording;
    if (ticker && !ticker.run.isOpen) {
      record(agent, { kind: "tick", dt });
      if (tickRows(ticker, page, row, row + 1, dt, agent) === row) operate(agent, takeOver, ticker.run);
      return;
    }
  }
  operate(agent, tick, dt);
}

/** Does for an agent what the ticker stopped for. */
function finishTurn({ run }: Ticker, page: Page, agent: Body, dt: number): void {
  if (run.needsDraining) operate(agent, takeOver, run);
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

export function tickOne(agent: Body, dt: number): void {
  const { page, row } = agent;
  const ticker = page.ticker ?? tickerFor(page);
  // Game code that a ticker calls cannot use it again, since its run is taken.
  if (ticker.run.isOpen || runOf(agent)) operate(agent, tick, dt);
  else if (tickRows(ticker, page, row, row + 1, dt, agent) === row) finishTurn(ticker, page, agent, dt);
}
