import { create } from "zustand";
import type { Literal, Result } from "../../../compiler/graph/types.ts";
import { remote } from "./remote.ts";

export interface SentEvent {
  name: string;
  payload: Record<string, Literal>;
}

/** The circumstances of the local run. None of it is in the file. */
interface Situation {
  /** What host functions answer in place of their previews. */
  answers: ReadonlyMap<string, Literal>;
  /** Events that wait for the next tick. */
  queued: readonly SentEvent[];
  /** How running tasks end in the next tick, by the node that runs each. */
  verdicts: ReadonlyMap<string, Result>;
  /** The error that paused the run. */
  failure: { message: string; node?: string } | undefined;
}

export const NO_INPUTS = { queued: [], verdicts: new Map() } satisfies Partial<Situation>;

export const useSituation = create<Situation>(() => ({ ...NO_INPUTS, answers: new Map(), failure: undefined }));

function withValue<T>(map: ReadonlyMap<string, T>, key: string, value: T | undefined): Map<string, T> {
  const changed = new Map(map);
  if (value === undefined) changed.delete(key);
  else changed.set(key, value);
  return changed;
}

/** Fixes what a host function answers; `undefined` hands it back to its preview. */
export function setAnswer(name: string, answer: Literal | undefined): void {
  useSituation.setState(({ answers }) => ({ answers: withValue(answers, name, answer) }));
}

export function setVerdict(node: string, result: Result | undefined): void {
  useSituation.setState(({ verdicts }) => ({ verdicts: withValue(verdicts, node, result) }));
}

export function sendEvent(event: SentEvent): void {
  if (remote()) remote()!.send(event.name, event.payload);
  else useSituation.setState(({ queued }) => ({ queued: [...queued, event] }));
}
