/** The latest version of the graph file. Every earlier one is read too. */
export const FORMAT_VERSION = 2;

/** Past any of these, loading or running stops with a message that names it. */
export const LIMITS = {
  fileMegabytes: 20,
  nodes: 20_000,
  nesting: 64,
  expressionLength: 10_000,
  expressionNesting: 100,
  /** One expression, with the named conditions, previews and link arguments that it reads written out. */
  expandedTerms: 100_000,
  expandedNesting: 1_000,
  /** All the expressions of a graph, likewise. */
  graphTerms: 10_000_000,
  settleSteps: 1_000,
  queuedCalls: 1_000,
  /** For an agent that is paused or passed over; the oldest are dropped. */
  waitingEvents: 256,
} as const;

export const FILE_BYTES_LIMIT: number = LIMITS.fileMegabytes * 1024 * 1024;
