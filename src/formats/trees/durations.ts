// The time in a node's settings, however its author spelt it.
import type { Amount } from "../../compiler/graph/types.ts";
import type { Warn } from "./sheet.ts";

const TIME_KEY =
  /time|duration|delay|wait|cool|interval|period|sec|milli|(?<![a-z])(?:ms|cd)(?![a-z])|^(?:value|min|max)$|时|秒|冷却/;
const MILLISECONDS = /milli|msec|(?<![a-z])ms(?![a-z])|毫秒/;
const SECONDS = /sec|(?<![a-z])s$|秒/;
const AMOUNT = /^\s*(\d+(?:\.\d*)?|\.\d+)\s*(ms|s|secs?|seconds?|毫秒|秒)?\s*$/i;
/** Few waits last this many seconds, and few are shorter than this many milliseconds. */
const LEAST_MILLISECONDS = 100;

/** `waitMs` as `wait ms`. */
function inWords(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
}

/** Seconds, at random if the settings give a least and a most. Where nothing names the unit, the guess is reported. */
export function durationIn(
  type: string,
  settings: Iterable<readonly [string, unknown]>,
  warn: Warn,
): Amount | undefined {
  const times = Array.from(settings).flatMap(([key, value]) => {
    const [, amount, unit = ""] = (TIME_KEY.test(inWords(key)) && AMOUNT.exec(String(value))) || [];
    return amount ? { key, amount: Number(amount), hints: [unit, key, type].map(inWords) } : [];
  });
  const [least, most] = [/min/i, /max/i].map((word) => times.find(({ key }) => word.test(key)));
  const isRange = least && most;
  // An editor writes the defaults of its palette too.
  const time = isRange ? most : (times.find(({ amount }) => amount > 0) ?? times[0]);
  if (!time) return undefined;
  const hint = time.hints.find((each) => MILLISECONDS.test(each) || SECONDS.test(each));
  const perSecond = (hint ? MILLISECONDS.test(hint) : time.amount >= LEAST_MILLISECONDS) ? 1000 : 1;
  if (!hint && time.amount > 0) {
    warn(perSecond === 1 ? "tree-assumed-seconds" : "tree-assumed-milliseconds", { key: time.key, found: time.amount });
  }
  if (!isRange) return time.amount / perSecond;
  return `${least.amount / perSecond} + random() * ${(most.amount - least.amount) / perSecond}`;
}
