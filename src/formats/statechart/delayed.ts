// Events that a chart sends itself after a delay, and that still arrive when their sender has been left. A transition's
// `delay` would drop an event that is sent while another waits, so each kind keeps a list of the times when it is due.
import type { State } from "../../compiler/graph/types.ts";
import type { Helpers } from "./assembly.ts";
import { bracketed, lines, raise } from "./code.ts";

/** Deadlines count to the microsecond, as the interpreter's do. */
export const NOW = "time + 1e-6";

export class DelayedEvents {
  private readonly helpers: Helpers;
  private readonly kinds = new Map<string, { raises: string; seconds: number }>();

  constructor(helpers: Helpers) {
    this.helpers = helpers;
  }

  /** The statement that sends it. Nothing if its id, or without one its name, already stands for another event. */
  send(event: string, seconds: number | string, id?: string, payload: readonly string[] = []): string | undefined {
    const list = this.list(id ?? event, id !== undefined);
    const raises = raise(event, ...payload);
    if ((this.kinds.get(list)?.raises ?? raises) !== raises) return undefined;
    this.kinds.set(list, { raises, seconds: Number(seconds) || 0 });
    return `${list} = append(${list}, time + ${bracketed(String(seconds), /\?/)})`;
  }

  cancel(id: string): string {
    return `${this.list(id, true)} = []`;
  }

  /** The root's keys that deliver them. */
  delivery(): Pick<State, "update"> {
    const kinds = [...this.kinds].sort(([, a], [, b]) => a.seconds - b.seconds);
    const statements = kinds.flatMap(([list, { raises }]) => [
      `for (due in ${list}) { if (due <= ${NOW}) { ${raises} } }`,
      `${list} = filter(due in ${list}, due > ${NOW})`,
    ]);
    return kinds.length > 0 ? { update: lines(...statements) } : {};
  }

  private list(name: string, isId: boolean): string {
    return this.helpers.variable(`${name} ${isId ? "deadlines" : "due"}`, { type: "number[]" });
  }
}
