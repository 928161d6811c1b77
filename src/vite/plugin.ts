// Lets a game import a graph file as a module, like the one that `statewood export --to js` writes.
import type { Plugin } from "vite";
import { asChoice } from "../analysis/editing/variants.ts";
import { identity } from "../cli/disk.ts";
import { GraphFile } from "../cli/graph-file.ts";
import { toModule, toModuleWithGraph } from "../formats/javascript/module.ts";
import { forGame, planForGame } from "../formats/statewood/game.ts";
import { readGraph } from "../formats/statewood/read.ts";
import { checkOptions } from "../runtime/agents/arguments.ts";

/** With another query, such as `?raw`, the import is left to Vite. */
const GRAPH_IMPORT = /^([^?]+\.statewood\.json)(?:\?variant=(.+))?$/;
/** Vite treats any id with `.json` in it as JSON, so the path and the variant are encoded. */
const PREFIX = "\0statewood:";
/** Vite cannot find the import of the first by itself, and leaves out the others if the package is a link to a folder. */
const SHARING_THE_ENGINE = ["statewood/precompiled", "statewood", "statewood/live", "statewood/formats"];

interface Options {
  precompile?: boolean;
  /** Of the graph files that are not UTF-8. */
  encoding?: string;
}

export default function statewood(options: Options = {}): Plugin {
  checkOptions(options, ["precompile", "encoding"]);
  return {
    ...graphModules(options),
    config: () => ({
      optimizeDeps: { include: SHARING_THE_ENGINE },
      // A build bundles each worker by itself, with none of the page's plugins.
      worker: { plugins: () => [graphModules(options)] },
    }),
  };
}

function graphModules({ precompile, encoding }: Options): Plugin {
  let hot = false;
  /** For each module, the graph files that went into it. */
  const sources = new Map<string, string[]>();
  return {
    name: "statewood",
    enforce: "pre",
    configResolved({ command }) {
      hot = command === "serve";
    },
    async resolveId(source, importer) {
      const [, path, variant] = GRAPH_IMPORT.exec(source) ?? [];
      const found = path === undefined ? null : await this.resolve(path, importer, { skipSelf: true });
      if (!found) return null;
      const wanted = {
        path: found.id,
        variant: variant && asChoice(variant.split("&variant=").map(decodeURIComponent)),
      };
      return PREFIX + Buffer.from(JSON.stringify(wanted)).toString("base64url");
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const { path, variant } = JSON.parse(Buffer.from(id.slice(PREFIX.length), "base64url").toString());
      const file = new GraphFile(path, (bytes) => readGraph(bytes, encoding));
      const lines: string[] = [];
      // The graph goes whole into a module, and a build should not be the first to refuse what was served.
      const graph = file.check({ variant, every: true, invariants: false }, (more) => lines.push(...more));
      sources.set(id, file.paths.map(identity));
      for (const each of file.paths) this.addWatchFile(each);
      if (!graph) this.error({ message: lines.join("\n"), id: path, stack: "" });
      for (const line of lines) this.warn(line);
      if (!(precompile ?? !hot)) return toModuleWithGraph(forGame(graph, file.links), { variant, hot });
      return toModule(planForGame(graph, file.links, variant), { hot });
    },
    hotUpdate({ file }) {
      // The watcher and a link may spell one file with other separators, or in another case.
      const path = identity(file);
      const changed = [...sources].filter(([, paths]) => paths.includes(path));
      return changed.length > 0
        ? changed.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? [])
        : undefined;
    },
  };
}
