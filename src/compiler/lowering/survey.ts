// What code may do, with the named conditions, queries and previews that it reads.
import type { Expression, Statement } from "../language/code.ts";
import { childrenOf, operandsOf } from "../language/walk.ts";
import type { Lowering } from "./lowering.ts";

type Term = Expression | Statement;

export interface Survey {
  /** How many terms it has, written out. */
  size: number;
  callsHosts: boolean;
  /** It calls the game in any way, or has a `finish()` or a `fail()`. */
  mayFinish: boolean;
  hasLoops: boolean;
}

function termsIn(code: Lowering, term: Term): readonly Term[] {
  const isPreviewed = (term.op === "host" || term.op === "call") && code.options.isSupplied(term.host) !== true;
  const preview = isPreviewed ? [term.preview ?? []].flat() : [];
  if ("type" in term) return [...operandsOf(term), ...preview];
  const { values, blocks } = childrenOf(term);
  return [
    ...values,
    ...blocks.flatMap(({ test, body }): readonly Term[] => (test ? [test, ...body] : body)),
    ...preview,
  ];
}

function surveyOne(code: Lowering, term: Term): Survey {
  const inner = survey(code, termsIn(code, term));
  const { op } = term;
  const callsHosts = op === "host" || op === "call";
  const callsGame = callsHosts || op === "member" || op === "log";
  return {
    size: inner.size + 1,
    callsHosts: inner.callsHosts || callsHosts,
    mayFinish: inner.mayFinish || op === "finish" || (callsGame && code.hasContexts),
    hasLoops: inner.hasLoops || op === "loop" || op === "for" || op === "query",
  };
}

export function survey(code: Lowering, terms: readonly (Term | undefined)[]): Survey {
  const all: Survey = { size: 0, callsHosts: false, mayFinish: false, hasLoops: false };
  for (const term of terms) {
    if (!term) continue;
    const { size, callsHosts, mayFinish, hasLoops } = code.once(term, () => surveyOne(code, term));
    all.size += size;
    all.callsHosts ||= callsHosts;
    all.mayFinish ||= mayFinish;
    all.hasLoops ||= hasLoops;
  }
  return all;
}
