import { MESSAGES, type ProblemCode } from "./messages.ts";
import { PHRASES } from "./phrases.ts";
import { own } from "./values.ts";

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

/** The names, numbers and codes, such as `"a-list"`, that a message mentions. */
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
  "unknown-blank",
  "file-sorted-keys",
  "numbered-keys",
  "previews-disagree",
  "merge-conflict",
  "ignored-key",
  "not-shared",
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
  "context-given",
  "unmatched-node",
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

/** How one language words problems. */
export interface Wording {
  messages: Readonly<Record<string, string>>;
  phrases: Readonly<Record<string, string>>;
  /** Follows a cause that has the value `nearest`. */
  nearest: string;
  /** Follows a cause that has the value `since`. */
  since: string;
  placed(place: Place, cause: string): string;
}

export const ENGLISH: Wording = {
  messages: MESSAGES,
  phrases: PHRASES,
  nearest: ' Did you mean "{nearest}"?',
  since: ' It belongs to version {since} of the file: to use it, write "statewood": {since}.',
  placed: (place, cause) => [describePlace(place), cause].filter(Boolean).join(": "),
};

const INNER = "inner.";

/** The values by which one problem quotes another as its `{cause}`, after `place` if that is given. */
export function quote({ code, values }: Problem, place?: Place): ProblemValues {
  const inner = Object.fromEntries(Object.entries(values).map(([key, value]) => [INNER + key, value]));
  return { inner: code, ...(place && { innerPlace: JSON.stringify(place) }), ...inner };
}

function wordQuoted(wording: Wording, values: ProblemValues): string {
  const inner = Object.entries(values).flatMap(([key, value]) =>
    key.startsWith(INNER) ? [[key.slice(INNER.length), value]] : [],
  );
  const cause = wordCause(wording, `${values.inner}`, Object.fromEntries(inner)) ?? `${values.inner}`;
  return values.innerPlace ? wording.placed(JSON.parse(`${values.innerPlace}`), cause) : cause;
}

/**
 * A problem's cause and remedy, or `undefined` for a code that the wording lacks. In a message, `{key}` is a value as it
 * is, `{key:phrase}` is a value that may be the code of a phrase, and `{cause}` is the problem that it quotes.
 */
export function wordCause(wording: Wording, code: string, values: ProblemValues): string | undefined {
  const fill = (template: string): string =>
    template.replace(/\{(\w+)(:phrase)?\}/g, (_, key: string, isPhrase?: string) => {
      if (key === "cause" && values.inner) return wordQuoted(wording, values);
      const phrase = isPhrase && own(wording.phrases, `${values[key]}`);
      return phrase ? fill(phrase) : String(values[key]);
    });
  const message = own(wording.messages, code);
  const hint = values.since !== undefined ? wording.since : values.nearest !== undefined ? wording.nearest : "";
  return message && fill(message + hint);
}

/** A problem's place, cause and remedy, from one table of English messages. */
export function wordProblem<Code extends string>(
  messages: Readonly<Record<Code, string>>,
  code: Code,
  place: Place,
  values: ProblemValues,
): string {
  return ENGLISH.placed(place, wordCause({ ...ENGLISH, messages }, code, values)!);
}

export function problem(code: ProblemCode, place: Place, values: ProblemValues = {}): Problem {
  return {
    severity: WARNINGS.includes(code) ? "warning" : "error",
    code,
    place,
    values,
    message: wordProblem(MESSAGES, code, place, values),
  };
}

/** Whether a linked graph or a shared file was not found. Its path is the value `name`. */
export function isMissingFile({ code }: Pick<Problem, "code">): boolean {
  return code === "missing-link" || code === "missing-shared";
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
