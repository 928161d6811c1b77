// A run's inputs in a scenario's terms, one small thing at a time, so that the needless ones can be left out.

import type { Literal, ScenarioStep } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { claimInName } from "../../runtime/claim-keys.ts";
import type { RecordedInput } from "../../runtime/recording/inputs.ts";
import { calledName } from "../names/code.ts";
import { callKey, countsAsWritten, isFieldName, type WrittenCounts } from "./calls.ts";

export type Cue = {
  /** It comes just before this tick. */
  tick: number;
  /** Whether it may be left out if the run is the same without it. What the user plainly meant may not. */
  spare: boolean;
} & (
  | { kind: "set" | "host"; name: string; value: Literal; handsBack?: boolean }
  | { kind: "send"; event: NonNullable<ScenarioStep["send"]>[number] }
  | { kind: "others"; name: string; value: WrittenCounts }
  | { kind: "dt"; dt: number }
  | { kind: "stop" }
);

export interface Turn {
  tick: number;
  inputs: readonly RecordedInput[];
}

/** A value that is replaced sooner than this was on a slider's way to another. */
const PASSING_SECONDS = 0.25;

export function isLiteral(value: unknown): value is Literal {
  if (Array.isArray(value)) return value.every(isLiteral);
  return typeof value === "number" ? Number.isFinite(value) : value === null || /^(string|boolean)$/.test(typeof value);
}

type Answered = Extract<RecordedInput, { kind: "answer" }>;

/** The functions that gave two results in one tick, and so need an answer for each set of arguments. */
function dependOnArguments(turns: readonly Turn[]): Set<string> {
  const names = new Set<string>();
  for (const { inputs } of turns) {
    const results = new Map<string, string>();
    for (const input of inputs) {
      if (input.kind !== "answer") continue;
      const result = JSON.stringify(input.result);
      if ((results.get(input.name) ?? result) !== result) names.add(input.name);
      results.set(input.name, result);
    }
  }
  return names;
}

class CueWriter {
  readonly cues: Cue[] = [];
  private readonly byArguments: Set<string>;
  /** What the scenario answers so far, and what the user had fixed. */
  private readonly answers = new Map<string, string>();
  private readonly standing = new Map<string, Literal>();
  private readonly lastSet = new Map<string, { cue: Cue; time: number }>();
  private readonly others = new Map<string, WrittenCounts>();
  private answeredBefore = new Set<string>();
  private time = 0;
  private dt: number | undefined;

  constructor(turns: readonly Turn[]) {
    this.byArguments = dependOnArguments(turns);
  }

  private answer(tick: number, name: string, result: unknown, keys: { spare: boolean; handsBack?: boolean }): void {
    const value = result ?? null;
    if (!isLiteral(value) || this.answers.get(name) === JSON.stringify(value)) return;
    this.answers.set(name, JSON.stringify(value));
    this.cues.push({ tick, kind: "host", name, value, ...keys });
  }

  private keyOf({ name, args }: Answered): string {
    return this.byArguments.has(name) || isFieldName(name) ? callKey(name, args) : name;
  }

  private set(tick: number, name: string, value: Literal): void {
    const last = this.lastSet.get(name);
    if (last && this.time - last.time < PASSING_SECONDS) last.cue.spare = true;
    const cue: Cue = { tick, kind: "set", name, value, spare: false };
    this.lastSet.set(name, { cue, time: this.time });
    this.cues.push(cue);
  }

  private setOthers(tick: number, name: string, value: WrittenCounts, spare: boolean): void {
    this.others.set(name, value);
    this.cues.push({ tick, kind: "others", name, value, spare });
  }

  /** A cue says all that is known of its claim, since a step's `others` takes the place of the last. */
  private learn(tick: number, { claim, key, count }: Extract<RecordedInput, { kind: "holders" }>): void {
    const known = this.others.get(claim) ?? 0;
    if (key === null || count === (typeof known === "number" ? known : (own(known, String(key)) ?? 0))) return;
    const byKey = Object.entries({ ...(typeof known === "object" && known), [String(key)]: count });
    this.setOthers(
      tick,
      claim,
      key === undefined ? count : countsAsWritten(byKey.filter(([, each]) => each > 0)),
      true,
    );
  }

  take(tick: number, input: RecordedInput): void {
    if (input.kind === "tick") {
      if (input.dt !== this.dt) this.cues.push({ tick, kind: "dt", dt: input.dt, spare: this.dt !== undefined });
      this.dt = input.dt;
      this.time += input.dt;
    } else if ((input.kind === "shared" || (input.kind === "set" && !input.holder)) && isLiteral(input.value)) {
      this.set(tick, input.name, input.value);
    } else if (input.kind === "holders") this.learn(tick, input);
    else if (input.kind === "standing" && claimInName(input.name) !== undefined) {
      this.setOthers(tick, claimInName(input.name)!, countsAsWritten(input.result), false);
    } else if (input.kind === "standing") {
      const key = input.args ? callKey(input.name, input.args) : input.name;
      this.standing.set(key, (input.result ?? null) as Literal);
      this.answer(tick, key, input.result, { spare: false });
    } else if (input.kind === "answer" && !(isFieldName(input.name) && input.threw !== undefined))
      this.answer(tick, this.keyOf(input), input.result, { spare: true });
    else if (input.kind === "stop") this.cues.push({ tick, kind: "stop", spare: false });
  }

  turn({ tick, inputs }: Turn): void {
    const answered = new Set(inputs.flatMap((input) => (input.kind === "answer" ? [this.keyOf(input)] : [])));
    // A recorded answer was for one call, but a scenario's lasts.
    for (const key of this.answeredBefore) {
      if (!answered.has(key) && !isFieldName(calledName(key)))
        this.answer(tick, key, this.standing.get(key), { spare: true, handsBack: true });
    }
    this.answeredBefore = answered;
    let sentAt = tick;
    for (const input of inputs) {
      if (input.kind === "tick") sentAt = tick + 1;
      if (input.kind !== "send") this.take(tick, input);
      else {
        const payload = input.payload?.filter(([, value]) => isLiteral(value)) as [string, Literal][] | undefined;
        const event = payload?.length ? { name: input.name, payload: Object.fromEntries(payload) } : input.name;
        this.cues.push({ tick: sentAt, kind: "send", event, spare: false });
      }
    }
  }
}

/** What a scenario cannot say, such as a `goTo`, is left out. `standing` comes before the spawn, at tick 0. */
export function cuesOf(standing: readonly RecordedInput[], turns: readonly Turn[]): Cue[] {
  const writer = new CueWriter(turns);
  for (const input of standing) writer.take(0, input);
  for (const turn of turns) writer.turn(turn);
  return writer.cues.sort((a, b) => a.tick - b.tick);
}

/** A run's turns, with the answers that another run of the same inputs got to calls that this one did not make. */
export function withAnswersOf(turns: readonly Turn[], others: readonly Turn[]): Turn[] {
  const answersIn = (turn: Turn | undefined): Answered[] => turn?.inputs.filter((each) => each.kind === "answer") ?? [];
  const byTick = new Map(others.map((turn) => [turn.tick, turn]));
  return turns.map((turn) => {
    const asked = new Set(answersIn(turn).map(({ name, args }) => callKey(name, args)));
    const added = answersIn(byTick.get(turn.tick)).filter(({ name, args }) => !asked.has(callKey(name, args)));
    return { ...turn, inputs: [...turn.inputs, ...added] };
  });
}
