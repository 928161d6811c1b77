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
  /** All the settles of one tick, with the calls that its hooks queue, beyond the `freeSteps` that each has. */
  tickSteps: 100_000,
  freeSteps: 10,
  /** How many of an endless settle's last steps are watched, to name the states in its loop. */
  watchedSteps: 100,
  queuedCalls: 1_000,
  /** Events that the graph can handle, waiting for one agent's next tick. */
  waitingEvents: 65_536,
  /** What a list or a map may grow to. */
  items: 65_536,
  /** The turns of all the loops in one agent's tick. */
  tickLoops: 10_000_000,
  /** The clean-ups of one active state, and likewise its delayed calls. */
  callbacks: 1_000_000,
} as const;

export const FILE_BYTES_LIMIT: number = LIMITS.fileMegabytes * 1024 * 1024;
