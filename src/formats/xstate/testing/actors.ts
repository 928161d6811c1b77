import { transformSync } from "esbuild";

export const STEP_MS = 100;

/** Counts steps in place of time. Timers that are due together have no order that both sides promise. */
export function steppedClock() {
  const timers = new Map();
  let now = 0;
  let ids = 0;
  return {
    setTimeout(call, delay) {
      timers.set(++ids, { call, due: now + delay });
      return ids;
    },
    clearTimeout: (id) => timers.delete(id),
    advance() {
      now += STEP_MS;
      const due = [...timers].filter(([, timer]) => timer.due <= now);
      if (due.length === 1) {
        timers.delete(due[0][0]);
        due[0][1].call();
      }
      return due.length <= 1;
    },
  };
}

export function leavesOf(value) {
  if (typeof value === "string") return [value];
  return Object.entries(value).flatMap(([key, inner]) => (Object.keys(inner).length > 0 ? leavesOf(inner) : [key]));
}

export function realMachine(source: string, library: object) {
  const module = { exports: {} as { machine?: never } };
  new Function("module", "require", transformSync(source, { loader: "ts", format: "cjs" }).code)(module, () => library);
  return module.exports.machine!;
}
