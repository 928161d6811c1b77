// WeChat mini games and some native builds have no AbortController.

type Listener = (event: { type: "abort"; target: PlainSignal }) => void;

/** What a task uses of an `AbortSignal`. */
class PlainSignal {
  aborted = false;
  reason: unknown = undefined;
  onabort: Listener | null = null;
  readonly listeners = new Set<Listener>();

  addEventListener(type: string, listener: Listener): void {
    if (type === "abort") this.listeners.add(listener);
  }

  removeEventListener(_type: string, listener: Listener): void {
    this.listeners.delete(listener);
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }
}

export function newAbortController(): AbortController {
  if (typeof AbortController === "function") return new AbortController();
  const signal = new PlainSignal();
  function abort(): void {
    if (signal.aborted) return;
    signal.aborted = true;
    signal.reason = Object.assign(new Error("The task was cancelled."), { name: "AbortError" });
    for (const listener of [signal.onabort, ...signal.listeners]) {
      try {
        listener?.call(signal, { type: "abort", target: signal });
      } catch (error) {
        // As with a real signal, the platform reports it, and the task is still cancelled.
        void Promise.reject(error);
      }
    }
  }
  return { signal, abort } as unknown as AbortController;
}
