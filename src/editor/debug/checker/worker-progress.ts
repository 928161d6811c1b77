/** In a worker, does some work. It posts the share that is done now and then, and at last the result. */
export function reportWork(work: Generator<number, unknown>): void {
  let told = 0;
  let step = work.next();
  for (; !step.done; step = work.next()) {
    if (step.value - told < 0.02) continue;
    told = step.value;
    self.postMessage({ value: told });
  }
  self.postMessage(step);
}
