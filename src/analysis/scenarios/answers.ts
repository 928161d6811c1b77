import { type Place, within } from "../../runtime/graph/problem.ts";
import { refuse, show } from "../../runtime/graph/report.ts";
import type { Literal } from "../../runtime/graph/types.ts";
import type { HostFunction } from "../../runtime/language/code.ts";
import { readValue } from "./literals.ts";

const TASK_ANSWERS: readonly unknown[] = ["running", "success", "failure"];

/** How a scenario's `host` spells one call: `canSee(8)`, `play("walk",2)`. */
export function callKey(name: string, args: readonly unknown[]): string {
  return `${name}(${JSON.stringify(args).slice(1, -1)})`;
}

function parseArguments(key: string, place: Place): unknown[] {
  try {
    return JSON.parse(key.trim().replace(/^[^(]*\((.*)\)$/s, "[$1]"));
  } catch {
    return refuse("wrong-type", place, { expected: 'a call with JSON arguments, like play("walk", 2)', found: key });
  }
}

/** The same call can be spelt in many ways: with spaces, `8.0`, or a vector without its z. */
function readArguments({ name, params }: HostFunction, key: string, place: Place): unknown[] | undefined {
  if (!key.includes("(")) return undefined;
  const args = parseArguments(key, place);
  if (args.length !== params.length) {
    refuse("argument-count", place, { name, expected: params.length, found: args.length });
  }
  return params.map(({ type }, index) => readValue(type, args[index], place));
}

function readAnswer({ returns }: HostFunction, literal: Literal, place: Place): unknown {
  if (returns === undefined) return null;
  // Only a ref can be null, so for the rest it hands the call back to its preview.
  if (literal === null && returns !== "ref") return undefined;
  if (returns !== "task") return readValue(returns, literal, place);
  if (TASK_ANSWERS.includes(literal)) return literal;
  return refuse("bad-choice", place, { found: show(literal), choices: TASK_ANSWERS.map(show).join(", ") });
}

export interface Answer {
  name: string;
  /** Absent if it is for every call. */
  args?: unknown[];
  /** Absent if the preview is to answer. */
  result?: unknown;
}

/** Reads a `host` entry of a scenario or a step. Throws a `GraphError` if it does not fit the declarations. */
export function readAnswers(
  hosts: readonly HostFunction[],
  written: Record<string, Literal> | undefined,
  place: Place,
): Answer[] {
  return Object.entries(written ?? {}).map(([key, literal]) => {
    const at = within(place, key);
    const name = key.split("(", 1)[0]!.trim();
    const host =
      hosts.find((each) => each.name === name) ??
      refuse("unknown-function", at, { name }, () => hosts.map((each) => each.name));
    return { name, args: readArguments(host, key, at), result: readAnswer(host, literal, at) };
  });
}

/** What a scenario has said, so far, that the game answers. */
export class Answers {
  private readonly byKey = new Map<string, unknown>();

  add(hosts: readonly HostFunction[], written: Record<string, Literal> | undefined, place: Place): void {
    for (const { name, args, result } of readAnswers(hosts, written, place)) {
      const key = args ? callKey(name, args) : name;
      if (result === undefined) this.byKey.delete(key);
      else this.byKey.set(key, result);
    }
  }

  /** The answer to a call, or `undefined` to leave it to its preview. */
  get(name: string, args: readonly unknown[]): unknown {
    if (this.byKey.size === 0) return undefined;
    const call = callKey(name, args);
    return this.byKey.get(this.byKey.has(call) ? call : name);
  }
}
