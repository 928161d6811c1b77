import type { ValueType } from "../../compiler/graph/types.ts";

/**
 * What one part of a document tells the others: a variable's type, or that something reads `_event.type`. The document
 * is converted again for as long as a pass learns something.
 */
export class Facts {
  /** Whether this pass has learnt anything. */
  hasGrown = false;
  /** Whether to stop waiting for types that nothing has shown. */
  isSettled = false;
  /** Whether this pass has met a value whose type is not known. */
  hasUnknowns = false;
  private readonly lists = new Map<string, Set<string>>();
  private readonly types = new Map<string, ValueType>();

  note(list: string, item = ""): void {
    const items = this.lists.get(list) ?? new Set();
    this.hasGrown ||= !items.has(item);
    this.lists.set(list, items.add(item));
  }

  has(list: string, item = ""): boolean {
    return this.lists.get(list)?.has(item) ?? false;
  }

  all(list: string): string[] {
    return [...(this.lists.get(list) ?? [])];
  }

  typeOf(slot: string): ValueType | undefined {
    const type = this.types.get(slot);
    this.hasUnknowns ||= type === undefined;
    return type ?? (this.isSettled ? "number" : undefined);
  }

  /** Whether anything has shown the slot's type. */
  isTyped(slot: string): boolean {
    return this.types.has(slot);
  }

  /** The first type stands, except that what is assigned both numbers and text holds text. */
  learn(slot: string, type: ValueType, isAssigned = false): void {
    const known = this.types.get(slot);
    if (known !== undefined && !(isAssigned && known === "number" && type === "string")) return;
    this.types.set(slot, type);
    this.hasGrown = true;
  }
}
