// Joins generated code to a program.
import type { HostFunction } from "../../compiler/language/code.ts";
import { AWAY, HAS_OWNED, HAS_RAISED, NOT_RUNNING, WATCHED } from "../../compiler/plan/mode.ts";
import { ExecutionContext } from "../interpreter/execution-context.ts";
import { askGame, computeInexact } from "../interpreter/game-calls.ts";
import type { Callable, Page, Program, Ticker } from "../interpreter/model.ts";
import { readField } from "../interpreter/objects.ts";
import { FUNCTIONS, INEXACT_FUNCTIONS } from "../operators.ts";
import { takeOffered } from "./offers.ts";
import { SUPPORT } from "./support.ts";

interface Setting {
  exec: ExecutionContext;
  /** The code is for that page alone. Not `undefined`, which a JIT compiler does not take for a constant. */
  fixed: Page | null;
  hosts: Program["supplied"];
  readers: Program["fieldReaders"];
  /** Has the functions whose last digit differs between platforms. */
  math: object;
  apart: Ticker["apart"];
}

export type CodeFactory = (
  support: typeof SUPPORT,
  setting: Setting,
) => Pick<Ticker, "tick" | "tickRows"> & { places: NonNullable<ExecutionContext["places"]> };

/** Code that `records` calls the game through the interpreter, which notes each answer. */
function recordingCalls(exec: ExecutionContext): Pick<Setting, "hosts" | "readers" | "math"> {
  const { hosts, objectFields } = exec.plan;
  const recorded =
    (host: HostFunction): Callable =>
    (_, ...args) =>
      askGame(exec.caughtUp(), host, args);
  return {
    hosts: hosts.map(recorded),
    readers: objectFields.map((field) => (object) => readField(exec.caughtUp(), field, object)),
    math: Object.fromEntries(
      INEXACT_FUNCTIONS.map((name) => [name, (...args: unknown[]) => computeInexact(exec.caughtUp(), name, args)]),
    ),
  };
}

export function instantiate(factory: CodeFactory, program: Program, fixed?: Page, records = false): Ticker {
  const exec = new ExecutionContext(program);
  const { supplied, fieldReaders, bound, offers } = program;
  const calls = records ? recordingCalls(exec) : { hosts: supplied, readers: fieldReaders, math: FUNCTIONS };
  if (offers) calls.hosts = supplied.map(() => takeOffered);
  // The code leaves out what its graph cannot bring about, but an agent may have that from an earlier graph.
  const leftOut = supplied.length > 0 || bound || offers ? 0 : HAS_OWNED | HAS_RAISED;
  const apart = NOT_RUNNING | AWAY | leftOut | (records ? 0 : WATCHED);
  // A recorder hears of a tick first, and may pause the agent for the next one. So the mode is tested only before that.
  const { tick, tickRows, places } = factory(SUPPORT, {
    exec,
    fixed: fixed ?? null,
    ...calls,
    apart: records ? 0 : apart,
  });
  exec.places = places;
  return { exec, apart, tick, tickRows, inner: undefined };
}
