// What `JSON.parse` does not say about a text: where an offset lies, and which keys it has dropped.
import { LIMITS } from "./limits.ts";
import { type Place, type Problem, problem } from "./problem.ts";
import { refuse } from "./report.ts";

/** A level of nodes is two of JSON, and the rest is room for carried graphs. It keeps a reader's stack small. */
export const MAX_JSON_DEPTH: number = LIMITS.nesting * 4;

/** Of each severity. Finding a line reads the text again, which for thousands of keys would take minutes. */
const MOST_REPEATS = 20;

const [QUOTE, COLON, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE, COMMA] = Array.from('":[]{},', (mark) => mark.charCodeAt(0));

export function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

/** A repeated key loses nothing if it has the same value both times. */
export function severityOfRepeat(earlier: unknown, later: unknown): Problem["severity"] {
  return JSON.stringify(earlier) === JSON.stringify(later) ? "warning" : "error";
}

/** A key with its value, as offsets. */
interface Member {
  key: string;
  start: number;
  valueStart: number;
  end: number;
}

/** The offset of the quote that closes the string which opens at `start`. */
function closingQuote(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); ; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text[end - escapes - 1] === "\\") escapes++;
    if (escapes % 2 === 0) return end;
  }
}

/** The keys that an object has twice. `text` has to be valid JSON. */
export function repeatedKeys(text: string, place: Place): Problem[] {
  const found: Record<Problem["severity"], Problem[]> = { error: [], warning: [] };
  const parsed = ({ valueStart, end }: Member): unknown => JSON.parse(text.slice(valueStart, end));
  const report = (earlier: Member, later: Member): void => {
    const severity = severityOfRepeat(parsed(earlier), parsed(later));
    if (found[severity].length === MOST_REPEATS) return;
    const values = { key: later.key, firstLine: positionAt(text, earlier.start).line };
    const repeat = problem("json-repeated-key", { ...place, ...positionAt(text, later.start) }, values);
    found[severity].push({ ...repeat, severity });
  };

  const open: { members?: Map<string, Member>; current?: Member }[] = [];
  let stringStart = 0;
  let stringEnd = 0;
  for (let at = 0; at < text.length && found.error.length < MOST_REPEATS; at++) {
    const mark = text.charCodeAt(at);
    if (mark === QUOTE) {
      stringStart = at;
      stringEnd = at = closingQuote(text, at);
    } else if (mark === COLON) {
      const spelt = text.slice(stringStart + 1, stringEnd);
      const key = spelt.includes("\\") ? JSON.parse(`"${spelt}"`) : spelt;
      open.at(-1)!.current = { key, start: stringStart, valueStart: at + 1, end: at };
    } else if (mark === OPEN || mark === OPEN_LIST) {
      if (open.push({}) > MAX_JSON_DEPTH)
        refuse("too-deep", { ...place, ...positionAt(text, at) }, { limit: LIMITS.nesting });
    } else if (mark === COMMA || mark === CLOSE || mark === CLOSE_LIST) {
      const container = mark === COMMA ? open.at(-1)! : open.pop()!;
      const { current } = container;
      if (!current) continue;
      current.end = at;
      container.members ??= new Map();
      const earlier = container.members.get(current.key);
      if (earlier) report(earlier, current);
      container.members.set(current.key, current);
    }
  }
  return [...found.error, ...found.warning];
}
