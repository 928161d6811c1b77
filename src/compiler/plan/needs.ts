// A shared file declares for a whole game. A plan takes only the host functions and caches that its own code reaches.
import type { Invariant } from "../graph/types.ts";
import type { Cache, HostFunction } from "../language/code.ts";
import type { Definition } from "./definitions.ts";

type Need = Definition | HostFunction | Cache;
/** Nothing leads to an invariant, so what it reads is never reached through it. */
type Reader = Definition | Cache | Invariant;

/** What each definition's code reads and calls. */
export class Needs {
  /** What is being compiled; none for the code of nodes. */
  private reader: Reader | undefined;
  private readonly byReader = new Map<Need | Reader | undefined, Set<Need>>();

  add(need: Need): void {
    this.byReader.set(this.reader, (this.byReader.get(this.reader) ?? new Set<Need>()).add(need));
  }

  /** Counts what `compile` adds as needs of `reader`. */
  within<T>(reader: Reader, compile: () => T): T {
    const outer = this.reader;
    this.reader = reader;
    const result = compile();
    this.reader = outer;
    return result;
  }

  /** All that the code of nodes leads to, with or without going into previews. */
  reached(throughPreviews: boolean): ReadonlySet<Need> {
    const reached = new Set(this.byReader.get(undefined));
    for (const need of reached) {
      if ("isPreview" in need && need.isPreview && !throughPreviews) continue;
      for (const next of this.byReader.get(need) ?? []) reached.add(next);
    }
    return reached;
  }
}
