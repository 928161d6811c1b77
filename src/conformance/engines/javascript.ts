// The three ways in which JavaScript runs a graph.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { javascriptTarget } from "../../build/targets/javascript.ts";
import { listOf } from "../../compiler/graph/values.ts";
import type { LoadedGraph } from "../../runtime/api.ts";
import { load } from "../../runtime/load.ts";
import * as precompiled from "../../runtime/precompiled.ts";
import type { CaseGraph, Row, Script } from "../case.ts";
import { interpret, type Loader, playScript } from "../player.ts";
import { buildCaseGraph } from "./build.ts";
import { type Engine, EngineError, packScripts } from "./engine.ts";

/** A case that fell back to the interpreter would prove nothing about the code. */
function generated(graph: LoadedGraph): LoadedGraph {
  if (graph.interpreted) throw new EngineError("no JavaScript could be generated for a graph, which may be too large.");
  return graph;
}

const find = (): string => process.execPath;

function inNode(name: string, loader: Loader): Engine {
  return { name, find, play: async (scripts) => scripts.map((script) => playScript(script, loader)) };
}

export const interpreter: Engine = inNode("interpreter", interpret);

/** The code that `load` generates. */
export const loaded: Engine = inNode("load", ({ graph, variant }, options) =>
  generated(load(graph, { ...options, variant })),
);

const LIBRARY = "statewood.precompiled";

function save(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** The built modules have to import the very library that the runner has, which in the command is part of one file. */
function installLibrary(folder: string): void {
  const exported = Object.keys(precompiled).join(", ");
  Reflect.set(globalThis, Symbol.for(LIBRARY), precompiled);
  save(join(folder, "package.json"), JSON.stringify({ type: "module", exports: { "./precompiled": "./library.js" } }));
  save(join(folder, "library.js"), `export const { ${exported} } = globalThis[Symbol.for("${LIBRARY}")];\n`);
}

async function playBuilt(scripts: readonly Script[]): Promise<Row[][]> {
  const packed = packScripts(scripts);
  const home = mkdtempSync(join(tmpdir(), "statewood-"));
  // Below node_modules, a test runner leaves the modules to Node.
  const output = join(home, "node_modules", "output");
  const loaders = new Map<CaseGraph, Loader>();
  try {
    installLibrary(join(home, "node_modules", "statewood"));
    save(join(output, "package.json"), JSON.stringify({ type: "module" }));
    for (const [index, graph] of packed.graphs.entries()) {
      for (const [path, text] of buildCaseGraph(graph, `graph${index}`, javascriptTarget(graph.previews)).files)
        save(join(output, path), text);
      const module = await import(/* @vite-ignore */ pathToFileURL(join(output, `graph${index}.js`)).href);
      loaders.set(graph, ({ variant }, options) => module.load({ ...options, variant: listOf(variant) }));
    }
  } finally {
    rmSync(home, { recursive: true });
  }
  return packed.scripts.map(({ graphs, inputs }) =>
    playScript({ graphs: graphs.map((index) => packed.graphs[index]!), inputs }, (graph, options) =>
      generated(loaders.get(graph)!(graph, options)),
    ),
  );
}

/** The output of `statewood build --for js`. */
export const built: Engine = { name: "js", find, play: playBuilt };
