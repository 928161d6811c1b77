// Built code tells events apart by a number, which is worked out once from the name.
import { eventPatternsOf, type Plan } from "./plan.ts";

/**
 * An even code, from 2 up, for each name that the plan waits for or buffers. The names that begin with one and a dot come
 * straight after it, so what a pattern matches is a range.
 */
export function eventCodesOf({ states, events }: Plan): Map<string, number> {
  const buffered = Array.from(events, ([name, { buffer }]) => (buffer ? [name] : [])).flat();
  const names = Array.from(new Set([...states.flatMap(eventPatternsOf), ...buffered]), (name) => ({
    name,
    order: name.split(".").join("\0"),
  }));
  names.sort((a, b) => (a.order < b.order ? -1 : 1));
  return new Map(names.map(({ name }, at) => [name, 2 * at + 2]));
}

/** The name's own code; else one more than that of its longest part before a dot; else 0. */
export function eventCode(codes: ReadonlyMap<string, number>, name: string): number {
  const own = codes.get(name);
  if (own !== undefined) return own;
  for (let dot = name.lastIndexOf("."); dot > 0; dot = name.lastIndexOf(".", dot - 1)) {
    const above = codes.get(name.slice(0, dot));
    if (above !== undefined) return above + 1;
  }
  return 0;
}
