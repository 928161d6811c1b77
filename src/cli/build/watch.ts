// Builds again after each change. It polls, for the reasons in server/changes.ts.

import { relative, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { BuildStatus, Failure } from "../../build/status.ts";
import { describeError, print, tell } from "../output.ts";
import { Builder } from "./builder.ts";
import type { Output } from "./config.ts";
import { describeOutcome, describeTrouble, terminalListener } from "./report.ts";

const LEAST_PAUSE_MS = 150;
const PAUSE_PER_SCAN = 10;
/** A file that was in the way may be moved, or a full disk cleared, without any graph changing. */
const RETRY_MS = 2000;

interface Watched {
  builder: Builder;
  failures?: Failure[];
  retryAt?: number;
}

export interface WatchOptions {
  folder: string;
  encoding?: string;
  /** Is asked before each scan, so that a change to the configuration takes effect. */
  outputs(): Output[];
  onStatus?(status: BuildStatus): void;
}

class Watcher {
  private readonly options: WatchOptions;
  private watched = new Map<string, Watched>();
  private configFailure: string | undefined;
  private lastStatus = "";

  constructor(options: WatchOptions) {
    this.options = options;
  }

  /** The builds that have to run. */
  scan(): Watched[] {
    const { folder, encoding } = this.options;
    const entries = this.outputs().map((output): [string, Watched] => {
      const key = JSON.stringify(output);
      return [key, this.watched.get(key) ?? { builder: new Builder(folder, output, encoding) }];
    });
    this.watched = new Map(entries);
    return [...this.watched.values()].filter(isDue);
  }

  async build(due: readonly Watched[]): Promise<void> {
    const listener = terminalListener();
    for (const watched of due) {
      const { builder, failures: before } = watched;
      let [isNews, trouble, summary] = [false, [] as string[], [] as string[]];
      const progress: typeof listener.progress = (...at) => {
        isNews = true;
        this.announce(true);
        listener.progress(...at);
      };
      try {
        const outcome = await builder.run({ ...listener, progress });
        watched.failures = outcome.failures;
        watched.retryAt = outcome.blocked.size > 0 ? performance.now() + RETRY_MS : undefined;
        isNews ||= outcome.written.length + outcome.removed.length + outcome.left.length > 0;
        trouble = describeTrouble(this.options.folder, builder.output, outcome);
        summary = describeOutcome(builder.output, outcome);
      } catch (error) {
        watched.failures = [{ cause: describeError(error) }];
        watched.retryAt = performance.now() + RETRY_MS;
        trouble = [`error: ${describeError(error)}`];
      }
      if (!isNews && JSON.stringify(before) === JSON.stringify(watched.failures)) continue;
      tell(trouble);
      await print(summary);
    }
    this.announce(false);
  }

  private outputs(): Output[] {
    try {
      const outputs = this.options.outputs();
      this.configFailure = undefined;
      return outputs;
    } catch (error) {
      if (describeError(error) !== this.configFailure) tell([`error: ${describeError(error)}`]);
      this.configFailure = describeError(error);
      return [];
    }
  }

  private announce(isBuilding: boolean): void {
    const all = [...this.watched.values()];
    const failures = all.flatMap((each) => each.failures ?? []);
    if (this.configFailure !== undefined) failures.push({ cause: this.configFailure });
    const status: BuildStatus = {
      isBuilding,
      outputs: all.map(({ builder: { output } }) => ({
        for: output.for,
        out: relative(this.options.folder, output.out).replaceAll(sep, "/") || ".",
      })),
      failures: [...new Map(failures.map((each) => [JSON.stringify(each), each])).values()],
    };
    if (JSON.stringify(status) !== this.lastStatus) this.options.onStatus?.(status);
    this.lastStatus = JSON.stringify(status);
  }
}

function isDue({ builder, failures, retryAt }: Watched): boolean {
  if (failures === undefined || performance.now() > (retryAt ?? Infinity)) return true;
  try {
    return builder.hasChanges();
  } catch {
    // The run says why the folder cannot be read.
    return retryAt === undefined;
  }
}

/** Never ends. */
export async function watch(options: WatchOptions): Promise<never> {
  const watcher = new Watcher(options);
  for (;;) {
    const started = performance.now();
    const due = watcher.scan();
    const pause = Math.max(LEAST_PAUSE_MS, (performance.now() - started) * PAUSE_PER_SCAN);
    await watcher.build(due);
    await sleep(pause);
  }
}
