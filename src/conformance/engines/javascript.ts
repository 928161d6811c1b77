import { load } from "../../runtime/load.ts";
import { interpret, type Loader, playScript } from "../player.ts";
import type { Engine } from "./engine.ts";

function inNode(name: string, loader: Loader): Engine {
  return {
    name,
    find: () => process.execPath,
    play: async (scripts) => scripts.map((script) => playScript(script, loader)),
  };
}

export const interpreter: Engine = inNode("interpreter", interpret);

/** The code that `load` generates. */
export const loaded: Engine = inNode("load", ({ graph, variant }, options) => load(graph, { ...options, variant }));
