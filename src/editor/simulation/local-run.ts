// The source of frames that needs no game: one agent of the open file, on the library that games ship.

import type { AgentError } from "../../runtime/engine/error.ts";
import type { TraceEntry } from "../../runtime/engine/trace.ts";
import type { Graph, Literal } from "../../runtime/graph/types.ts";
import { fromLiteral } from "../../runtime/graph/values.ts";
import { type Agent, GraphError, type LoadedGraph, load } from "../../runtime/index.ts";
import { declaredIn } from "../document/declared.ts";
import { setProblems } from "../document/problems.ts";
import { useDocument } from "../document/store.ts";
import { problemMessage } from "../text/problems.ts";
import { t } from "../text/text.ts";
import { followDocument } from "./checking.ts";
import { setPlaying, startClock, usePlayback } from "./playback.ts";
import { clearRun, keepResults, showFrame, useRun } from "./run-store.ts";
import { NO_INPUTS, setAnswer, useSituation } from "./situation.ts";
import { survivingResults } from "./surviving-results.ts";

/** Ticks that a slow graph cannot fit in this are given up, so that the editor stays quick. */
const FRAME_BUDGET_MS = 10;

/** The latest version of the file that had no errors. */
let lastGood: { file: Graph; loaded: LoadedGraph } | undefined;
let agent: Agent | undefined;
/** Gives the agent an edit that is still waiting to be checked, before the user acts on what they see. */
let takeWaitingEdit: () => void;
let entries: TraceEntry[] = [];
/** What the user set before the first tick, which outlives the new spawn that an edit then causes. */
const setBeforeStart = new Map<string, Literal>();

function answer(name: string, _args: unknown, { node }: { node: string }): unknown {
  const { answers, verdicts } = useSituation.getState();
  return (useRun.getState().tasks.get(node) === name ? verdicts.get(node) : undefined) ?? answers.get(name);
}

function pauseOn({ message, node }: { message: string; node?: string }): void {
  setPlaying(false);
  useSituation.setState(({ failure }) => ({ failure: failure ?? { message, node } }));
}

function pauseOnError({ problem, node }: AgentError): void {
  pauseOn({ message: problemMessage(problem), node });
}

function publish(): void {
  if (!agent) return;
  const { ticks, time, status, paths, blackboard } = agent;
  const stateTimes = new Map(paths.flat().map((id) => [id, agent!.stateTime(id)]));
  showFrame({ tick: ticks, time, status, entries, paths, stateTimes, blackboard: new Map(Object.entries(blackboard)) });
  entries = [];
}

/** Makes a call that the runtime refuses if an edit has made its arguments wrong. */
function ifItFits(call: () => void): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
  }
}

function write(name: string, value: Literal): void {
  if (agent && Object.hasOwn(agent.blackboard, name)) ifItFits(() => Reflect.set(agent!.blackboard, name, value));
}

function spawn(): void {
  entries = [];
  clearRun();
  useSituation.setState({ failure: undefined });
  agent = lastGood?.loaded.spawn({ seed: 1, trace: (entry) => entries.push(entry) });
  for (const [name, value] of setBeforeStart) write(name, value);
  publish();
}

function restart(): void {
  setBeforeStart.clear();
  useSituation.setState(NO_INPUTS);
  spawn();
}

function advance(ticks: number): void {
  if (agent?.status !== "running") return;
  const { queued, verdicts, failure } = useSituation.getState();
  if (failure) useSituation.setState({ failure: undefined });
  setBeforeStart.clear();
  for (const { name, payload } of queued) ifItFits(() => agent!.send(name, payload));
  const deadline = performance.now() + FRAME_BUDGET_MS;
  for (let done = 0; done < ticks; done++) {
    agent.tick(1 / usePlayback.getState().tickRate);
    if (done === 0 && (queued.length > 0 || verdicts.size > 0)) useSituation.setState(NO_INPUTS);
    if (useSituation.getState().failure || performance.now() > deadline) break;
  }
  publish();
}

/** Forgets the answers of host functions that are gone, or now give another type. */
function dropStaleAnswers(file: Graph): void {
  const types = new Map(declaredIn(file, "host").map(({ name, declaration }) => [name, declaration.returns]));
  for (const [name, given] of useSituation.getState().answers) {
    const type = types.get(name);
    const fits = type === "task" ? given === "running" : type !== undefined && fromLiteral(type, given) !== undefined;
    if (!fits) setAnswer(name, undefined);
  }
}

/** Checks the file, and makes it the last good one if it has no errors. */
function tryLoading(file: Graph, variant: string | undefined): boolean {
  try {
    lastGood = { file, loaded: load(file, { variant, previews: true, answer, onError: pauseOnError }) };
    setProblems(lastGood.loaded.warnings);
    return true;
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    setProblems(error.problems);
    return false;
  }
}

function takeFile(file: Graph, variant: string | undefined, afresh: boolean): void {
  if (afresh) lastGood = undefined;
  const before = lastGood?.file;
  const isGood = tryLoading(file, variant);
  if (isGood) dropStaleAnswers(file);
  if (afresh) restart();
  else if (!isGood) return;
  // An agent that has not moved yet starts again, so that it starts where the graph now says.
  else if (agent?.status !== "running" || agent.ticks === 0) spawn();
  else {
    useSituation.setState({ failure: undefined });
    keepResults(survivingResults(before!, file));
    agent.swap(lastGood!.loaded);
    publish();
  }
}

/** A fault in the library stops the run and nothing else: the graph can still be edited and saved. */
function contained<Args extends unknown[]>(work: (...args: Args) => void): (...args: Args) => void {
  return (...args) => {
    try {
      work(...args);
    } catch (error) {
      pauseOn({ message: t("run.fault", { message: error instanceof Error ? error.message : String(error) }) });
      reportError(error);
    }
  };
}

export function setVariable(name: string, value: Literal): void {
  if (agent?.ticks === 0) setBeforeStart.set(name, value);
  write(name, value);
  publish();
}

export function resetRun(): void {
  takeWaitingEdit();
  restart();
}

export function stepRun(): void {
  takeWaitingEdit();
  setPlaying(false);
  contained(advance)(1);
}

export function togglePlaying(): void {
  takeWaitingEdit();
  const { playing } = usePlayback.getState();
  if (!playing && agent && agent.status !== "running") resetRun();
  setPlaying(!playing);
}

export function startLocalRun(): void {
  useDocument.subscribe((now, before) => {
    if (now.opened !== before.opened) useSituation.setState({ answers: new Map() });
  });
  takeWaitingEdit = followDocument(contained(takeFile));
  startClock(contained(advance));
}
