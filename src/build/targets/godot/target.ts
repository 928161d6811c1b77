import { identifiers, WINDOWS_DEVICES } from "../../../compiler/printers/names.ts";
import type { BuildOptions, Files, GraphToBuild, Target } from "../../target.ts";
import { OUTPUT_VERSION, printCode } from "./code.ts";
import { hostMethods } from "./names.ts";
import { printNode } from "./node.ts";

/** The add-on's folder in the output. */
const ADD_ON = "statewood";
const BASE = "base";

/** With `offers`, a scenario's runner is asked before each preview. */
export function printGodot(graph: GraphToBuild, { release = false }: BuildOptions, offers = false): Files {
  const { path, notice, source } = graph;
  const built = graph.variants();
  const methods = hostMethods(built.map(({ plan }) => plan));
  const names = identifiers(
    built.flatMap(({ name }) => name ?? []),
    { casing: "snake_case", reserved: [BASE, ...WINDOWS_DEVICES.split(" ")], ignoresCase: true },
  );
  const folders = path.split("/");
  const stem = folders.pop()!;
  const addOn = `${"../".repeat(folders.length)}${ADD_ON}`;
  const setting = { title: source.name ?? stem, methods, offers };
  const variants = built.map(({ name, plan }) => ({
    name,
    plan,
    path: `${stem}.code/${name === undefined ? BASE : names.get(name)}.gd`,
  }));
  return new Map([
    [`${path}.gd`, printNode(graph, variants, release)],
    ...variants.map(({ plan, path: file }): [string, string] => [
      [...folders, file].join("/"),
      `# ${notice}\nextends "../${addOn}/agent.gd"\n\n${printCode(plan, setting)}`,
    ]),
  ]);
}

/** A node for each graph, a folder with the code of each of its variants, and the add-on. */
export const godot: Target = {
  version: OUTPUT_VERSION,
  naming: { casing: "PascalCase", reserved: [] },
  print: (graph, options) => printGodot(graph, options),
  printEdit({ source, variants }) {
    const built = variants();
    const setting = { title: source.name ?? source.root.id, methods: hostMethods(built.map(({ plan }) => plan)) };
    return new Map(built.map(({ name = "", plan }) => [name, printCode(plan, setting)]));
  },
  library: (files, { release }) =>
    new Map(
      Array.from(files)
        .filter(([path]) => !path.endsWith(".uid") && !(release && path.startsWith("debug/")))
        .map(([path, text]) => [`${ADD_ON}/${path}`, text]),
    ),
  keeps: (path) => path.endsWith(".uid"),
};
