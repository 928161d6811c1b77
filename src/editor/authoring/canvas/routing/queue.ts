/** A binary heap of integers, lowest priority first. */
export class Queue {
  private readonly items: number[] = [];
  private readonly priorities: number[] = [];

  get lowest(): number {
    return this.priorities[0] ?? Infinity;
  }

  push(item: number, priority: number): void {
    const { items, priorities } = this;
    let at = items.length;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (priorities[parent]! <= priority) break;
      items[at] = items[parent]!;
      priorities[at] = priorities[parent]!;
      at = parent;
    }
    items[at] = item;
    priorities[at] = priority;
  }

  pop(): number {
    const { items, priorities } = this;
    const top = items[0]!;
    const item = items.pop()!;
    const priority = priorities.pop()!;
    if (items.length === 0) return top;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && priorities[child + 1]! < priorities[child]!) child++;
      if (priorities[child]! >= priority) break;
      items[at] = items[child]!;
      priorities[at] = priorities[child]!;
      at = child;
    }
    items[at] = item;
    priorities[at] = priority;
    return top;
  }
}
