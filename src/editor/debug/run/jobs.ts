// Long work in slices, so that the editor answers while an hour is being replayed.

/** Most runs are short enough to be done within the first slice, and so never show as being worked on. */
const FIRST_SLICE_MS = 60;
const SLICE_MS = 12;

/** Runs one job at a time: starting another gives up the last. */
export class Jobs {
  #timer: ReturnType<typeof setTimeout> | undefined;

  start<Progress, Result>(
    job: Iterator<Progress, Result>,
    onDone: (result: Result) => void,
    onPause?: (progress: Progress) => void,
  ): void {
    const work = (milliseconds: number): void => {
      const deadline = performance.now() + milliseconds;
      let step = job.next();
      while (!step.done && performance.now() < deadline) step = job.next();
      if (step.done) onDone(step.value);
      else {
        this.#timer = setTimeout(work, 0, SLICE_MS);
        onPause?.(step.value);
      }
    };
    this.cancel();
    work(FIRST_SLICE_MS);
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}

/** Ticks that a slow graph cannot fit in this are given up, so that the editor stays quick. */
const FRAME_BUDGET_MS = 10;

/** Calls `tick` up to that many times, until it returns false or the time is up. */
export function repeat(ticks: number, tick: () => boolean, milliseconds = FRAME_BUDGET_MS): void {
  const deadline = performance.now() + milliseconds;
  for (let done = 0; done < ticks; done++) if (!tick() || performance.now() > deadline) return;
}
