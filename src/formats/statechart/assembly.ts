import type { ContextEntry } from "../../compiler/graph/types.ts";
import { asName, type Names } from "../convert/names.ts";
import type { Reporter } from "../convert/report.ts";
import type { CHART_MESSAGES } from "./messages.ts";
import type { ChartState, Dialect } from "./model.ts";

export type ChartReporter = Pick<Reporter<keyof typeof CHART_MESSAGES>, "warn" | "refusal">;

/** Variables that only the conversion needs. They go in the root's context, and leave the blackboard to the user. */
export class Helpers {
  readonly context: Map<string, ContextEntry> = new Map();
  private readonly given = new Map<string, string>();
  private readonly names: Names;

  /** `names` has the names of the user's own variables. */
  constructor(names: Names) {
    this.names = names;
  }

  has(purpose: string): boolean {
    return this.given.has(purpose);
  }

  /** A free name for a `let` or a loop. */
  local(purpose: string): string {
    return this.names.claim(asName(purpose));
  }

  /** The variable for this purpose, declared on first use. */
  variable(purpose: string, first: ContextEntry): string {
    const name = this.given.get(purpose) ?? this.names.claim(asName(purpose));
    this.given.set(purpose, name);
    this.context.set(name, first);
    return name;
  }
}

/** What the parts of building one graph share. */
export interface Assembly {
  root: ChartState;
  dialect: Dialect;
  helpers: Helpers;
  report: ChartReporter;
}
