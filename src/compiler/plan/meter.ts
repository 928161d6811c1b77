import { LIMITS } from "../graph/limits.ts";
import type { Phrase } from "../graph/phrases.ts";
import type { Place } from "../graph/problem.ts";
import { refuse } from "../graph/report.ts";

/** How large some code is with everything that it reads written out. */
export interface Extent {
  terms: number;
  depth: number;
}

/** Going through a name takes about as much stack as this many operators. */
const DEPTH_OF_A_NAME = 9;

/**
 * Bounds expansion. Fifty conditions that each read the next one twice are a short file, and would
 * take years to evaluate.
 */
export class Meter {
  place: Place = { path: [] };
  private terms = 0;
  private depth = 0;
  private deepest = 0;
  private total = 0;

  private check(amount: number, limit: number, unit: Phrase): void {
    if (amount > limit) refuse("expansion-too-large", this.place, { limit, unit });
  }

  /** Counts code that was measured earlier as if it were written here. */
  add({ terms, depth }: Extent): void {
    this.terms += terms;
    this.deepest = Math.max(this.deepest, this.depth + depth);
    this.check(this.terms, LIMITS.expandedTerms, "expanded-terms");
    this.check(this.deepest, LIMITS.expandedNesting, "expanded-levels");
  }

  term<T>(compile: () => T): T {
    this.check(++this.total, LIMITS.graphTerms, "graph-terms");
    this.add({ terms: 1, depth: 1 });
    this.depth++;
    const compiled = compile();
    this.depth--;
    return compiled;
  }

  /** Measures a piece of code by itself, leaving the count of what is around it unchanged. */
  measure<T>(place: Place, compile: () => T): [T, Extent] {
    const outer = { place: this.place, terms: this.terms, depth: this.depth, deepest: this.deepest };
    this.place = place;
    this.terms = 0;
    this.depth += DEPTH_OF_A_NAME;
    this.deepest = this.depth;
    const compiled = compile();
    const extent = { terms: this.terms, depth: this.deepest - outer.depth };
    Object.assign(this, outer);
    return [compiled, extent];
  }
}
