// All that the runtime needs beyond ECMAScript. Browsers, workers and Node each have it.
interface AbortSignal {
  readonly aborted: boolean;
}

declare class AbortController {
  readonly signal: AbortSignal;
  abort(): void;
}
