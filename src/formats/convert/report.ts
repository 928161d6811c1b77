import {
  describeCause,
  type Place,
  type Problem,
  type ProblemValues,
  wordProblem,
} from "../../compiler/graph/problem.ts";

/** A position in the foreign file, or for an export a place in the graph. */
export type Where = Partial<Place>;

/** A graph, a node, a transition or a declaration. */
export interface Noted {
  note?: string;
}

/** Stops a conversion. */
export class Refused extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export function addNote(owner: Noted, text: string): void {
  owner.note = owner.note ? `${owner.note}\n${text}` : text;
}

/** How a warning is noted on what it concerns. The editor finds that again by this text. */
export function noteOf({ file, line }: Where, cause: string): string {
  return `Import${line ? `, ${file ? `${file}, ` : ""}line ${line}` : ""}: ${cause}`;
}

/** Words the problems of one format. In its `messages`, `{key}` stands for a value. */
export class Reporter<Code extends string> {
  private readonly messages: Readonly<Record<Code, string>>;
  private readonly problems: Problem[];
  private readonly said = new Set<string>();

  constructor(messages: Readonly<Record<Code, string>>, problems: Problem[]) {
    this.messages = messages;
    this.problems = problems;
  }

  /** Reports an approximation or an omission, once, and notes it on what it concerns. */
  warn(code: Code, where: Where, values: ProblemValues = {}, owner?: Noted): void {
    const problem = this.problem("warning", code, where, values);
    if (this.said.has(problem.message)) return;
    this.said.add(problem.message);
    this.problems.push(problem);
    if (owner) addNote(owner, noteOf(where, describeCause(problem)));
  }

  /** The error to throw. */
  refusal(code: Code, where: Where, values: ProblemValues = {}): Refused {
    return new Refused(this.problem("error", code, where, values));
  }

  private problem(severity: Problem["severity"], code: Code, where: Where, values: ProblemValues): Problem {
    // `where` may be a whole element, of which only the place is wanted.
    const { file, node, path = [], line, column = 1 } = where;
    const place: Place = { ...(file && { file }), ...(node && { node }), path, ...(line && { line, column }) };
    return { severity, code, place, values, message: wordProblem(this.messages, code, place, values) };
  }
}

/** The values for a message about an unknown name: the name, and a known one that looks like it. */
export function withNearest(name: string, nearest: string | undefined): ProblemValues {
  return nearest === undefined ? { name } : { name, nearest };
}

/** A piece of the user's file, short enough for a message. */
export function excerpt(text: string): string {
  const line = text.trim().slice(0, 200).replace(/\s+/g, " ");
  return line.length > 60 ? `${line.slice(0, 59).replace(/\p{Cs}$/u, "")}…` : line;
}
