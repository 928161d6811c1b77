// Holds the game while any editor asks for that, and lets it through a tick at a time.

import type { Agent } from "../runtime/api.ts";
import { recordInputs, setSuspended } from "../runtime/inspect.ts";

/** A step gives up after this, since the agent may have ended, or be one that the game is not ticking. */
const LONGEST_STEP_MS = 2000;

export class PauseController {
  private readonly holders = new Set<number>();
  private readonly agents: () => Agent[];
  private readonly onPause: ((paused: boolean) => void) | undefined;
  private readonly stopped = new Set<Agent>();
  private stepping: { left: number; end: () => void; timer: ReturnType<typeof setTimeout> } | undefined;
  isOn = false;

  constructor(agents: () => Agent[], onPause: PauseController["onPause"]) {
    this.agents = agents;
    this.onPause = onPause;
  }

  hold(editor: number): void {
    this.holders.add(editor);
    this.endStep();
  }

  release(editor: number): void {
    if (this.holders.delete(editor)) this.endStep();
  }

  /** Lets the game run until that agent has begun one more tick. */
  step(editor: number, agent: Agent): void {
    this.holders.add(editor);
    if (this.stepping) {
      this.stepping.left++;
      return;
    }
    const end = recordInputs(agent, ({ kind }) => {
      if (kind !== "tick" || --this.stepping!.left > 0) return;
      if (this.onPause) this.endStep();
      else {
        // The agents that come after this one have yet to take the same step.
        this.stop(agent);
        queueMicrotask(() => this.endStep());
      }
    });
    this.stepping = { left: 1, end, timer: setTimeout(() => this.endStep(), LONGEST_STEP_MS) };
    this.turn(false);
  }

  private endStep(): void {
    this.stepping?.end();
    clearTimeout(this.stepping?.timer);
    this.stepping = undefined;
    this.turn(this.holders.size > 0);
  }

  private stop(agent: Agent): void {
    setSuspended(agent, true);
    this.stopped.add(agent);
  }

  private turn(isOn: boolean): void {
    if (!isOn) {
      for (const agent of this.stopped) setSuspended(agent, false);
      this.stopped.clear();
    }
    if (isOn === this.isOn) return;
    this.isOn = isOn;
    if (this.onPause) this.onPause(isOn);
    else if (isOn) for (const agent of this.agents()) this.stop(agent);
  }
}
