import { callKey } from "./calls.ts";

export interface Answer {
  name: string;
  /** Absent if it is for every call. */
  args?: unknown[];
  /** Absent if the preview is to answer. */
  result?: unknown;
}

/** What a scenario has said, so far, that the game answers. */
export class Answers {
  private readonly byKey = new Map<string, unknown>();

  add(answers: readonly Answer[]): void {
    for (const { name, args, result } of answers) {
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
