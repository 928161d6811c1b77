import type { Transition } from "../../compiler/graph/types.ts";

/** What makes a transition fire, in UML's notation: `hit after 2 s [hp < 5]`. */
export function triggerText({ on, after, every, when, for: held }: Transition, event: string | undefined): string {
  const parts = [
    event,
    on !== undefined && on !== "tick" && `on ${on}`,
    after !== undefined && `after ${after} s`,
    every !== undefined && `every ${every} s`,
    when?.trim() && `[${when.trim().replace(/\s*\n\s*/g, " ")}]`,
    held !== undefined && `for ${held} s`,
  ];
  return parts.filter(Boolean).join(" ");
}
