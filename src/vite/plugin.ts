// Lets a game import a graph file as the module that `statewood export --to js` would write.
import type { Plugin } from "vite";
import { GraphFile } from "../cli/graph-file.ts";
import { toModule } from "../formats/javascript/module.ts";
import { GraphError } from "../runtime/graph/problem.ts";
import { compile } from "../runtime/plan/compile.ts";

const GRAPH_IMPORT = /^(.+\.statewood\.json)(?:\?variant=(.+))?$/;
/** Vite would read an id that ends in `.json` as JSON. */
const MODULE_ID = /^(.+\.statewood\.json)(?:\.variant-(.+))?\.js$/;

export default function statewood(): Plugin {
  let hot = false;
  return {
    name: "statewood",
    enforce: "pre",
    // Bundled together with "statewood", so that both have the same engine.
    config: () => ({ optimizeDeps: { include: ["statewood/precompiled"] } }),
    configResolved({ command }) {
      hot = command === "serve";
    },
    async resolveId(source, importer) {
      const isModule = MODULE_ID.test(source);
      const [, path, variant] = (isModule ? MODULE_ID : GRAPH_IMPORT).exec(source) ?? [];
      const found = path === undefined ? null : await this.resolve(path, importer, { skipSelf: true });
      if (!found) return null;
      // In hexadecimal, since the id has to pass as a file's name and as a URL.
      const tag = variant && (isModule ? variant : Buffer.from(decodeURIComponent(variant)).toString("hex"));
      return `${found.id}${tag ? `.variant-${tag}` : ""}.js`;
    },
    load(id) {
      const [, path, tag] = MODULE_ID.exec(id) ?? [];
      if (path === undefined) return null;
      const variant = tag && Buffer.from(tag, "hex").toString();
      const file = new GraphFile(path);
      const graph = file.check({ variant });
      for (const each of file.paths) this.addWatchFile(each);
      if (!graph) this.error(`${path} has errors, which are listed in the terminal.`);
      const { plan, problems } = compile(graph, { links: file.links, variant });
      if (!plan) throw new GraphError(problems);
      return toModule(plan, { hot });
    },
  };
}
