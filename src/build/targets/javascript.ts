import { literal } from "../../compiler/printers/javascript/names.ts";
import { identifiers, JAVASCRIPT_KEYWORDS, WINDOWS_DEVICES } from "../../compiler/printers/names.ts";
import { toModule } from "../../formats/javascript/module.ts";
import { declarations } from "../../formats/types/export.ts";
import type { Files, Target } from "../target.ts";

const BASE = "base";
const RESERVED = [
  BASE,
  "graph",
  "load",
  "loadBuilt",
  "variants",
  ...WINDOWS_DEVICES.split(" "),
  ...JAVASCRIPT_KEYWORDS.split(" "),
];

/** A module whose `load` takes `variant`, its types, and a folder with the code of each variant. `offers` is for scenarios. */
export const javascriptTarget = (offers?: boolean): Target => ({
  version: 1,
  print({ path, notice, source, links, game, variants }, { release }) {
    const built = variants();
    const names = identifiers(
      built.flatMap(({ name }) => name ?? []),
      { casing: "camelCase", reserved: RESERVED, ignoresCase: true },
    );
    const files: Files = new Map();
    // Node reads an import as a URL and bundlers read it as a path, and they disagree on these characters.
    const folder = `${path.replace(/[#%?\\](?=[^/]*$)/g, "_")}.code`;
    const imports: string[] = [];
    const rows: string[] = [];
    for (const { name, plan } of built) {
      const identifier = name === undefined ? BASE : names.get(name)!;
      const file = `${folder}/${identifier}.js`;
      files.set(
        file,
        toModule(plan, { offers }).replace(/^\/\/ Exported.*\n|^/, () => `// ${notice}\n`),
      );
      imports.push(`import ${identifier} from ${literal(`./${file.split("/").slice(-2).join("/")}`)};\n`);
      rows.push(`  [${literal(plan.variants)}, ${identifier}],\n`);
    }
    const graph = `\n// For recordings and the editor. --release leaves it out.\nconst graph = ${literal(JSON.stringify(game))};\n`;
    const entry = `// ${notice}
import { loadBuilt } from "statewood/precompiled";
${imports.join("")}
const variants = [
${rows.join("")}];
${release ? "" : graph}
export function load(options) {
  return loadBuilt(variants, options${release ? "" : ", graph"});
}

export default load;
`;
    return files.set(`${path}.js`, entry).set(`${path}.d.ts`, `// ${notice}\n${declarations(source, links, true)}`);
  },
});

export const javascript: Target = javascriptTarget();
