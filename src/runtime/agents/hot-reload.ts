// Keeps track of what a module's graph has spawned, so that the next version of the module can swap it.

import type { Agent, Group, LoadedGraph, LoadOptions } from "../api.ts";
import { throwFirst } from "../error.ts";
import { swap } from "../swap.ts";
import { loadedProgram, register } from "./group-state.ts";

type Load = (options?: LoadOptions) => LoadedGraph;

interface Use {
  options: LoadOptions | undefined;
  current: LoadedGraph;
  /** What the game holds, which always leads to `current`. */
  handle: LoadedGraph;
  running: Set<WeakRef<Agent | Group>>;
}

/** What the bundler carries from one version of a module to the next. */
export interface HotData {
  load?: Load;
  uses?: Use[];
}

function follow(load: Load, options: LoadOptions | undefined): Use {
  const running: Use["running"] = new Set();
  const forget = new FinalizationRegistry<WeakRef<Agent | Group>>((ref) => running.delete(ref));
  function watched<T extends Agent | Group>(made: T): T {
    const ref = new WeakRef(made);
    running.add(ref);
    forget.register(made, ref);
    return made;
  }
  const handle: LoadedGraph = {
    get warnings() {
      return use.current.warnings;
    },
    get interpreted() {
      return use.current.interpreted;
    },
    spawn: (given) => watched(use.current.spawn(given)),
    restore: (snapshot, given) => watched(use.current.restore(snapshot, given)),
    group: () => watched(use.current.group()),
  };
  const use: Use = { options, current: load(options), handle, running };
  register(handle, loadedProgram(use.current));
  return use;
}

/** @internal Only modules that the Vite plugin writes call this. */
export function keepFresh(data: HotData | undefined, load: Load): Load {
  if (!data) return load;
  const uses = data.uses ?? [];
  // All are loaded first, so that a graph which the game cannot run changes nothing.
  const reloaded = uses.map((use) => load(use.options));
  Object.assign(data, { load, uses });
  const unhandled: unknown[] = [];
  uses.forEach((use, at) => {
    use.current = reloaded[at]!;
    register(use.handle, loadedProgram(use.current));
    for (const ref of use.running) {
      try {
        const target = ref.deref();
        if (target) swap(target, use.current);
      } catch (thrown) {
        unhandled.push(thrown);
      }
    }
  });
  throwFirst(unhandled);
  return (options) => {
    const use = follow(data.load!, options);
    uses.push(use);
    return use.handle;
  };
}

/** A key in the options of a graph whose bundler swaps in saved edits, so that live attach must not do so too. */
export const RELOADS_ITSELF = Symbol.for("statewood.reloadsItself");
