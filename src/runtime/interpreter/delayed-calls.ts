// The calls that `ctx.after` has put off for one state, as a binary heap: the soonest first, then the oldest.
import { isDue } from "../../compiler/plan/time.ts";
import type { AgentEvent, Callback } from "./model.ts";

export interface DelayedCall extends Omit<Callback, "call"> {
  due: number;
  /** Absent once it has been cancelled. */
  call: (() => void) | undefined;
  /** What `call` sends, if that is all that it does. A snapshot can keep only these. */
  event?: AgentEvent;
}

interface HeapItem extends DelayedCall {
  serial: number;
  /** Its place in the heap, or -1. */
  index: number;
}

function compare(a: HeapItem, b: HeapItem): number {
  return a.due - b.due || a.serial - b.serial;
}

export class DelayedCalls {
  private readonly heap: HeapItem[] = [];
  private serial = 0;

  get size(): number {
    return this.heap.length;
  }

  /** In the order that they will be made. */
  list(): DelayedCall[] {
    return [...this.heap].sort(compare);
  }

  /** Returns a function that cancels it. */
  add({ due, call, event, node, ctx }: DelayedCall): () => void {
    const entry: HeapItem = { due, call, event, node, ctx, serial: this.serial++, index: this.heap.length };
    this.heap.push(entry);
    this.sift(entry);
    return () => {
      entry.call = undefined;
      if (entry.index >= 0) this.remove(entry);
    };
  }

  /** Takes out all that are due before any is made, so that a call which asks for another cannot loop in one tick. */
  takeDue(time: number): DelayedCall[] | undefined {
    let due: HeapItem[] | undefined;
    for (let first = this.heap[0]; first && isDue(time, first.due); first = this.heap[0]) {
      this.remove(first);
      due ??= [];
      due.push(first);
    }
    return due;
  }

  private remove(entry: HeapItem): void {
    const last = this.heap.pop()!;
    if (last !== entry) {
      last.index = entry.index;
      this.heap[last.index] = last;
      this.sift(last);
    }
    entry.index = -1;
  }

  private sift(entry: HeapItem): void {
    const { heap } = this;
    for (;;) {
      const { index } = entry;
      const parent = index > 0 && heap[(index - 1) >> 1];
      const left = heap[2 * index + 1];
      const right = heap[2 * index + 2];
      const child = left && right && compare(right, left) < 0 ? right : left;
      const other = parent && compare(entry, parent) < 0 ? parent : child && compare(child, entry) < 0 && child;
      if (!other) return;
      entry.index = other.index;
      other.index = index;
      heap[entry.index] = entry;
      heap[index] = other;
    }
  }
}
