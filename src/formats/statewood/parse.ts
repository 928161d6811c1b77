import { visit } from "jsonc-parser";
import { MAX_JSON_DEPTH, severityOfRepeat } from "../../compiler/graph/json-text.ts";
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import { type Position, positionsIn } from "./position.ts";
import { fileProblem, Unreadable } from "./problems.ts";
import { explainSyntaxError } from "./syntax-errors.ts";

export type JsonPath = (string | number)[];

/** Text that has no place in the value, with the path of the value that it was written beside. */
export interface Remark {
  path: JsonPath;
  text: string;
}

export interface Parsed {
  value: unknown;
  comments: Remark[];
  /** The earlier values of repeated keys. */
  overridden: Remark[];
}

/** Where a value goes. Linked to its parent, so that a path is spelt out only when one is needed. */
interface PathLink {
  parent?: PathLink;
  key?: string | number;
}

interface Member {
  offset: number;
  end: number;
  value: unknown;
}

type Container = { slot: PathLink } & (
  | { items: unknown[] }
  | { members: Map<string, Member>; key: string; keyOffset: number }
);

function pathOf(slot: PathLink): JsonPath {
  return slot.parent ? [...pathOf(slot.parent), slot.key!] : [];
}

/** Parses JSON with comments and trailing commas. Throws `Unreadable` at the first syntax error. */
export function parse(text: string, problems: Problem[]): Parsed {
  const parsed: Parsed = { value: undefined, comments: [], overridden: [] };
  const open: Container[] = [];
  const comments = new CommentPlacer(parsed.comments);
  let previous: number | undefined;
  let positions: ((offset: number) => Position) | undefined;

  function positionOf(offset: number): Position {
    positions ??= positionsIn(text);
    return positions(offset);
  }

  function nextSlot(): PathLink {
    const container = open.at(-1);
    if (!container) return {};
    return { parent: container.slot, key: "items" in container ? container.items.length : container.key };
  }

  function add(value: unknown, end: number): void {
    const container = open.at(-1);
    if (!container) parsed.value = value;
    else if ("items" in container) container.items.push(value);
    else {
      const member = { offset: container.keyOffset, end, value };
      const earlier = container.members.get(container.key);
      if (earlier) reportRepeat(container.slot, container.key, earlier, member);
      container.members.set(container.key, member);
    }
  }

  function reportRepeat(slot: PathLink, key: string, earlier: Member, later: Member): void {
    const severity = severityOfRepeat(earlier.value, later.value);
    const values = { key, firstLine: positionOf(earlier.offset).line };
    problems.push(fileProblem("json-repeated-key", positionOf(later.offset), values, severity));
    if (severity === "error")
      parsed.overridden.push({ path: pathOf(slot), text: text.slice(earlier.offset, earlier.end) });
  }

  function begin(container: Container, offset: number, line: number): void {
    if (open.length >= MAX_JSON_DEPTH) throw new Unreadable("too-deep", positionOf(offset), { limit: LIMITS.nesting });
    comments.reach(container.slot, line);
    open.push(container);
    previous = offset;
  }

  function end(offset: number, length: number, line: number): void {
    // At the end of a cut-off file, the parser closes what is open before it complains.
    if (length === 0) throw new Unreadable("file-cut-off", positionOf(text.trimEnd().length));
    const container = open.pop()!;
    comments.close(container.slot, line);
    const value =
      "items" in container
        ? container.items
        : Object.fromEntries(Array.from(container.members, ([key, member]) => [key, member.value]));
    add(value, offset + length);
    previous = offset;
  }

  function checkDigits(value: number, offset: number, length: number): void {
    const found = text.slice(offset, offset + length);
    if (!/^-?\d{16,300}$/.test(found) || found === String(value) || BigInt(found) === BigInt(value)) return;
    problems.push(fileProblem("json-rounded-number", positionOf(offset), { found, value }, "warning"));
  }

  visit(
    text,
    {
      onObjectBegin: (offset, _length, line) =>
        begin({ slot: nextSlot(), members: new Map(), key: "", keyOffset: offset }, offset, line),
      onArrayBegin: (offset, _length, line) => begin({ slot: nextSlot(), items: [] }, offset, line),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, offset, _length, line) {
        Object.assign(open.at(-1)!, { key, keyOffset: offset });
        comments.reach(nextSlot(), line);
        previous = offset;
      },
      onLiteralValue(value, offset, length, line) {
        if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) checkDigits(value, offset, length);
        comments.reach(nextSlot(), line);
        add(value, offset + length);
        previous = offset;
      },
      onSeparator: () => comments.separate(),
      onComment: (offset, length, line) => comments.add(text.slice(offset, offset + length), line),
      onError(error, offset, length) {
        const container = open.at(-1);
        const closer = container && ("items" in container ? "]" : "}");
        throw explainSyntaxError(text, { error, offset, length, closer, previous });
      },
    },
    { allowTrailingComma: true },
  );
  comments.close({}, Number.POSITIVE_INFINITY);
  return parsed;
}

/** A comment at the end of a line is about what is on that line. Any other is about what follows it. */
class CommentPlacer {
  private readonly placed: Remark[];
  private waiting: { text: string; line: number }[] = [];
  private last: PathLink = {};
  private lastLine = -1;

  constructor(placed: Remark[]) {
    this.placed = placed;
  }

  add(source: string, line: number): void {
    const body = source.startsWith("//") ? source.replace(/^\/+/, "") : source.slice(2, -2).replace(/^[ \t]*\*+/gm, "");
    const lines = body.split(/\r\n?|\n/).map((part) => part.trim());
    const text = lines.join("\n").trim();
    if (text !== "") this.waiting.push({ text, line });
  }

  /** A name or a value starts. */
  reach(slot: PathLink, line: number): void {
    this.place(slot, line > this.lastLine);
    this.last = slot;
    this.lastLine = line;
  }

  /** An object or a list ends, so nothing follows the comments that are left in it. */
  close(slot: PathLink, line: number): void {
    this.place(slot, true);
    this.last = slot;
    this.lastLine = line;
  }

  /** What stands before a comma or a colon belongs to what stands before it. */
  separate(): void {
    this.place(this.last, true);
  }

  private place(next: PathLink, lastLineEnded: boolean): void {
    if (this.waiting.length === 0) return;
    for (const { text, line } of this.waiting) {
      this.placed.push({ path: pathOf(lastLineEnded && line === this.lastLine ? this.last : next), text });
    }
    this.waiting = [];
  }
}

export type JsonObject = Record<string, unknown>;

/** What an object or a list itself holds under a key; never something inherited, such as `constructor`. */
export function member(value: unknown, key: string | number): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
}
