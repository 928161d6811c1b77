// The variables that the timeline plots. Only these have their values kept, since all of them would not fit.
import { dropRowsBefore } from "../../../analysis/replay/overview.ts";
import type { Played } from "../../../analysis/replay/player.ts";
import { Series, sample } from "../../../analysis/replay/survey.ts";
import { Jobs } from "./jobs.ts";
import type { RunSession } from "./session.ts";

const MOST_PLOTS = 6;

export class Plots {
  readonly #session: RunSession;
  readonly #sampling = new Jobs();
  /** False while the series are being filled from the recording. */
  #isComplete = true;

  constructor(session: RunSession) {
    this.#session = session;
  }

  get #names(): string[] {
    return this.#session.state.plots.map(({ name }) => name);
  }

  /** Samples those variables from the start of the run. */
  plot(names: readonly string[] = this.#names): void {
    const { run } = this.#session.state;
    const series = names.map((name) => new Series(name));
    const show = (isComplete: boolean): void => {
      this.#isComplete = isComplete;
      this.#session.update({ plots: [...series] });
    };
    this.#sampling.cancel();
    show(false);
    if (run && series.length > 0)
      this.#sampling.start(
        sample(run.recording, series),
        () => show(true),
        () => show(false),
      );
  }

  toggle(name: string): void {
    const others = this.#names.filter((each) => each !== name);
    this.plot(others.length < this.#names.length ? others : [...others, name].slice(-MOST_PLOTS));
  }

  extend(played: Played, first: number): void {
    for (const each of this.#isComplete ? this.#session.state.plots : []) {
      each.add(played);
      if (each.ticks[1]! < first) dropRowsBefore([each.ticks, each.values], first);
    }
  }
}
