/** Listeners in the order of adding. Adding and removing one take constant time. */
export class Listeners<Listener> {
  private readonly entries = new Set<{ listener: Listener }>();
  private copy: readonly Listener[] | undefined = undefined;

  get size(): number {
    return this.entries.size;
  }

  /** A change makes a new list, so that a listener may add or remove another while they are being called. */
  get list(): readonly Listener[] {
    this.copy ??= Array.from(this.entries, ({ listener }) => listener);
    return this.copy;
  }

  /** Returns a function that removes it. */
  add(listener: Listener): () => void {
    const entry = { listener };
    this.entries.add(entry);
    this.copy = undefined;
    return () => {
      if (this.entries.delete(entry)) this.copy = undefined;
    };
  }
}
