/** For each field that holds text which is not in the graph yet, what applies it. */
export const unappliedFields: Set<() => void> = new Set();

/** Ends the typing as Enter would, so that what is saved or exported is what the user sees. */
export function applyTyping(): void {
  for (const apply of [...unappliedFields]) apply();
}
