import { MESSAGES, type ProblemCode } from "./messages.ts";

/** Keys and list indexes that lead into a JSON value. */
export type Path = readonly (string | number)[];

/** Where a problem is. */
export interface Place {
  /** The linked graph that it is in; absent for the main one. */
  file?: string;
  /** The id of the node, as its own file spells it. */
  node?: string;
  /** The keys that lead to it: from the node, or without one from the top of the file. */
  path: Path;
  /** The offset at which it starts, in the expression at that path. */
  start?: number;
  /** The offset just after it. */
  end?: number;
  /** The line of the file's text, from 1. */
  line?: number;
  /** The column in that line, from 1. */
  column?: number;
}

/** The names and numbers that a message mentions. */
export type ProblemValues = Readonly<Record<string, string | number>>;

/** Something wrong with a graph, or with what was asked of one. */
export interface Problem {
  /** An error stops the work, and a warning does not. */
  severity: "error" | "warning";
  /** Its kind, such as `"unknown-name"`. Unlike the wording of the message, it stays the same in later versions. */
  code: string;
  /** Where it is. */
  place: Place;
  /** What the message mentions. `nearest` is a known name that looks like the wrong one. */
  values: ProblemValues;
  /** The place, the cause and the remedy, in English. */
  message: string;
}

const WARNINGS: readonly ProblemCode[] = [
  "unknown-key",
  "file-sorted-keys",
  "numbered-keys",
  "previews-disagree",
  "merge-conflict",
  "ignored-key",
  "unusable-name",
  "no-longer-fits",
  "lost-ref",
  "lost-callback",
  "lost-fields",
  "reused-name",
  "not-json",
  "owner-differs",
  "lost-mount",
  "lost-mounted-code",
  "task-restarts",
  "other-variant",
];

const ITEM_NAMES = new Map([
  ["transitions", "transition"],
  ["timers", "timer"],
  ["listen", "listener"],
  ["children", "child"],
  ["scenarios", "scenario"],
  ["steps", "step"],
]);

/** The steps that lead to a place, with `itemNames` for what each list holds. */
export function stepsTo({ file, node, path }: Place, itemNames: ReadonlyMap<string, string>): string[] {
  const parts = [file, node].filter((part) => part !== undefined);
  for (const key of path) {
    if (typeof key === "string") parts.push(key);
    else {
      const list = parts.pop() ?? "";
      parts.push(`${itemNames.get(list) ?? list} ${key + 1}`);
    }
  }
  return parts;
}

/** `Patrol › transition 2 › when` */
export function describePlace(place: Place): string {
  const parts = stepsTo(place, ITEM_NAMES);
  if (place.line !== undefined) parts.push(`line ${place.line}, column ${place.column}`);
  return parts.join(" › ");
}

/** The message without its place. */
export function describeCause({ place, message }: Problem): string {
  const prefix = `${describePlace(place)}: `;
  return message.startsWith(prefix) ? message.slice(prefix.length) : message;
}

function hintFor({ nearest, since }: ProblemValues): string {
  if (since !== undefined)
    return ` It belongs to version ${since} of the file: to use it, write "statewood": ${since}.`;
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}

export function problem(code: ProblemCode, place: Place, values: ProblemValues = {}): Problem {
  const where = describePlace(place);
  const cause = MESSAGES[code].replace(/\{(\w+)\}/g, (_, key: string) => String(values[key]));
  return {
    severity: WARNINGS.includes(code) ? "warning" : "error",
    code,
    place,
    values,
    message: `${where && `${where}: `}${cause}${hintFor(values)}`,
  };
}

export function within(place: Place, ...keys: Path): Place {
  return { ...place, path: [...place.path, ...keys] };
}

/** Thrown when a graph, a snapshot or an argument is refused. Nothing has changed. */
export class GraphError extends Error {
  /** Tells it from other errors. */
  override readonly name = "GraphError";
  /** Every problem that was found, warnings included. */
  readonly problems: readonly Problem[];

  /** @internal */
  constructor(problems: readonly Problem[]) {
    const lines = problems.map((each) => each.message);
    super(lines.length === 1 ? lines[0] : `${lines.length} problems:\n- ${lines.join("\n- ")}`);
    this.problems = problems;
  }
}
