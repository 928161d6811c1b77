// Ticks agents on generated code where that can be done, and on the interpreter where it cannot.
import { type Body, type Compiled, type Home, REMOVED, WATCHED } from "./model.ts";
import { closeRun, drain, isIdle, leaveUnhandled, openRun, operate, type Run, runOf, throwFirst } from "./run.ts";
import { tick } from "./tick.ts";

function prepare(run: Run, { program }: Home, dt: number): void {
  run.use(program);
  run.compiled = program.compiled;
  run.dt = dt;
}

function runCompiled(compiled: Compiled, agents: readonly Body[], home: Home, dt: number): void {
  const run = openRun();
  prepare(run, home, dt);
  compiled.isBusy = true;
  try {
    compiled.tickAll(run, agents, home, dt);
    throwFirst(run.unhandled);
  } finally {
    compiled.isBusy = false;
    closeRun(run);
  }
}

/** Whether generated code could tick them. */
export function tickMany(agents: readonly Body[], home: Home, dt: number): boolean {
  const { compiled } = home.program;
  // Inside another call, one of them may be in the middle of something.
  if (!compiled || !isIdle()) return false;
  runCompiled(compiled, agents, home, dt);
  return true;
}

/** Generated code reads its list before it calls any game code, so one list serves every single agent. */
const ALONE: Body[] = [undefined as never];

export function tickOne(agent: Body, dt: number): void {
  const { home } = agent;
  const { compiled } = home.program;
  if (!compiled || compiled.isBusy || agent.mode & WATCHED || runOf(agent)) operate(agent, tick, dt);
  else {
    ALONE[0] = agent;
    runCompiled(compiled, ALONE, home, dt);
    ALONE[0] = undefined as never;
  }
}

/** For a member that generated code passes by: it is watched, has its own graph, or is not running. */
export function tickApart(run: Run, agent: Body, dt: number): void {
  run.agent = undefined as never;
  try {
    if (!(agent.mode & REMOVED)) tickOne(agent, dt);
  } catch (thrown) {
    leaveUnhandled(run, thrown);
  }
}

/** Ends one agent's turn, and readies the run for the next. */
export function drainTurn(run: Run, home: Home, dt: number): void {
  drain(run);
  prepare(run, home, dt);
}
