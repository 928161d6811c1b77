// All that the runtime needs beyond ECMAScript. Where a platform lacks it, agents/abort.ts stands in.
interface AbortSignal {
  readonly aborted: boolean;
}

declare class AbortController {
  readonly signal: AbortSignal;
  abort(): void;
}
