import type { Problem } from "../compiler/graph/problem.ts";

export function isError({ severity }: { severity: Problem["severity"] | "info" }): boolean {
  return severity === "error";
}

/** What to tell the user of something thrown, which need not be an `Error`. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
