// Sorts an input log's inputs into what the game asked of the agent, and what the agent then asked of the game.
import type { RecordedInput } from "../../runtime/recording/inputs.ts";

export type CallInput = Extract<RecordedInput, { kind: "answer" | "hook" }>;
export type HoldersInput = Extract<RecordedInput, { kind: "holders" }>;

export type MathInput = Extract<RecordedInput, { kind: "math" }>;

export interface Call {
  input: CallInput;
  effects: RecordedInput[];
}

export interface Step {
  input: RecordedInput;
  calls: Call[];
  /** What the agent learnt of claims meanwhile. */
  holders?: HoldersInput[];
  computed?: MathInput[];
}

export function toSteps(inputs: readonly RecordedInput[]): Step[] {
  const steps: Step[] = [];
  for (const input of inputs) {
    if (input.kind === "holders") {
      const step = steps.at(-1);
      if (step?.holders) step.holders.push(input);
      else if (step) step.holders = [input];
    } else if (input.kind === "math") {
      const step = steps.at(-1);
      if (step?.computed) step.computed.push(input);
      else if (step) step.computed = [input];
    } else if (input.kind !== "answer" && input.kind !== "hook") steps.push({ input, calls: [] });
    else {
      const effects: RecordedInput[] = [];
      // A tick is never something that a call did, whatever a damaged file says.
      while (effects.length < input.did && steps.length > 0 && steps.at(-1)!.input.kind !== "tick") {
        effects.push(steps.pop()!.input);
      }
      steps.at(-1)?.calls.push({ input, effects: effects.reverse() });
    }
  }
  return steps;
}

export function toInputs(steps: readonly Step[]): RecordedInput[] {
  return steps.flatMap(({ input, calls, holders = [], computed = [] }) => [
    input,
    ...holders,
    ...computed,
    ...calls.flatMap((call) => [...call.effects, call.input]),
  ]);
}

/** Whether the step belongs to the tick before it, whose hooks asked for it. */
export function isQueued(step: Step | undefined): boolean {
  return step !== undefined && "queued" in step.input;
}
