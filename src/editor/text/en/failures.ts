export const failures = {
  "failure.atStart": "Failed at the start",
  "failure.atStep": "Failed at step {step}, tick {tick}",
  "failure.mismatch": "{subject}: expected {expected}, but got {actual}",
  "failure.leaves": "Active states",
  "failure.status": "Status",
  "failure.log": "Line {line} of the log",
  "failure.calls": "Call {line}",
  "failure.active": "{name} is not active, and should be",
  "failure.inactive": "{name} is active, and should not be",
  "failure.invariant": "The invariant “{name}” is broken",
  "failure.noLine": "nothing",
} as const;
