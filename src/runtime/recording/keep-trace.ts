import { refuse } from "../../compiler/graph/report.ts";
import { at, checkOptions, checkSeconds } from "../agents/arguments.ts";
import { isSquad } from "../agents/membership.ts";
import type { Agent, Squad, Untyped } from "../api.ts";
import { executionOf } from "../interpreter/calls.ts";
import type { AgentState } from "../interpreter/model.ts";
import { Recorder } from "./recorder.ts";
import { SquadRecorder } from "./squad-recorder.ts";
import { writeSquadTrace, writeTrace } from "./trace-file.ts";

/** The options of `keepTrace`. */
export interface KeepTraceOptions {
  /** How much of the agent's time is kept, at least. 30 by default. */
  seconds?: number;
  /** The name that stands in for a game object. By default its `name`, or its class and a number. */
  nameRef?(ref: Untyped): string | undefined;
}

/** An agent's or a squad's last seconds, as they are being kept. */
export interface KeptTrace {
  /** What has been kept so far, as the text of a file that the editor opens. */
  write(): string;
  /** Ends the keeping. What was kept can still be written. */
  stop(): void;
}

/** Ticks that take no time would otherwise be kept for ever. */
const MOST_BYTES = 32e6;

/**
 * Keeps an agent's last seconds, with all that the game did to it, to be scrubbed through in the editor.
 * For a squad it keeps those of each member, and of those that join later.
 */
export function keepTrace(agent: Agent | Squad, options: KeepTraceOptions = {}): KeptTrace {
  checkOptions(options, ["seconds", "nameRef"]);
  const { seconds = 30, nameRef } = options;
  checkSeconds(seconds, "seconds");
  if (isSquad(agent)) {
    const squad = new SquadRecorder(agent, { seconds, bytes: MOST_BYTES }, nameRef);
    return { write: () => writeSquadTrace(squad.members()), stop: squad.stop };
  }
  if (executionOf(agent as AgentState)) refuse("inside-hook", at(), { name: "keepTrace" });
  const { recording, stop } = new Recorder(agent, { seconds, bytes: MOST_BYTES, nameRef });
  return { write: () => writeTrace(recording), stop };
}
