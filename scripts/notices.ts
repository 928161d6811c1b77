// The licences of other people's code and fonts, worked out from what the bundlers say that they put in.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Metafile } from "esbuild";
import type { Plugin } from "vite";

export const NOTICES_FILE = "THIRD-PARTY-NOTICES.txt";

const LEGAL_FILE = /^(licen[cs]e|copying|notice|third.party)/i;
/** Those whose terms this file is enough to meet. Another needs a person to read it first. */
const KNOWN_LICENCES = ["MIT", "ISC", "0BSD", "BSD-2-Clause", "BSD-3-Clause", "Apache-2.0", "OFL-1.1", "EPL-2.0"];
/** Packages that come without their text, each with a neighbour that has the same licence and copyright holder. */
const TEXT_FROM = new Map([
  ["react-compiler-runtime", "../react"],
  ["sirv", "../totalist"],
  ["@polka/url", "../../totalist"],
]);
const RULE = "=".repeat(80);

/** The files that esbuild took code from, for the output called `name` and all that it imports. */
export function inputsOf({ outputs }: Metafile, name: string): string[] {
  const reached = new Set(Object.keys(outputs).filter((path) => basename(path) === name));
  for (const path of reached) for (const each of outputs[path]!.imports) if (!each.external) reached.add(each.path);
  return [...reached].flatMap((path) =>
    Object.entries(outputs[path]!.inputs).flatMap(([input, { bytesInOutput }]) => (bytesInOutput > 0 ? input : [])),
  );
}

/** Adds to `inputs` the files that a Vite build takes code, styles or assets from. */
export function collectInputs(inputs: string[]): Plugin {
  return {
    name: "collect-inputs",
    generateBundle(_options, bundle) {
      for (const output of Object.values(bundle)) {
        inputs.push(...(output.type === "chunk" ? output.moduleIds : output.originalFileNames));
      }
    },
  };
}

/** The folder of the installed package that a file belongs to. Nothing for a file of our own. */
export function packageOf(file: string): string | undefined {
  return /^\0?((?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(file.replaceAll("\\", "/"))?.[1];
}

interface Bundled {
  title: string;
  source: string;
  text: string;
}

function readPackage(folder: string): Bundled {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const chosen = `${license}`.split(/ OR |[()]/).find((each) => KNOWN_LICENCES.includes(each));
  if (!chosen) throw new Error(`${name} is bundled, and its licence is ${license}. Read it, and see KNOWN_LICENCES.`);
  const holder = join(folder, TEXT_FROM.get(name) ?? ".");
  const texts = readdirSync(holder)
    .filter((file) => LEGAL_FILE.test(file))
    .sort()
    .map((file) => readFileSync(join(holder, file), "utf8").replaceAll("\r\n", "\n").trim());
  if (texts.length === 0)
    throw new Error(`${name} is bundled, and comes with no licence text. Find it, and see TEXT_FROM.`);
  const address = `${repository?.url ?? repository ?? `the npm package ${name}`}`;
  const source = address
    .replace(/^git\+|\.git$/g, "")
    .replace(
      /^(github:)?(?=[\w.-]+\/[\w.-]+$)|^(ssh:\/\/)?git@github\.com[:/]|^git:\/\/github\.com\//,
      "https://github.com/",
    );
  return { title: `${name} ${version} (${chosen})`, source, text: texts.join("\n\n") };
}

/** `parts` has the input files of each thing that is shipped. Packages with the same text share one copy of it. */
export function notices(parts: Readonly<Record<string, readonly string[]>>): string {
  const byText = new Map<string, Set<string>>();
  const lists = Object.entries(parts).map(([part, files]) => {
    const packages = [...new Set(files.flatMap((file) => packageOf(file) ?? []))].map(readPackage);
    packages.sort((a, b) => (a.title < b.title ? -1 : 1));
    for (const { title, source, text } of packages) {
      byText.set(text, (byText.get(text) ?? new Set<string>()).add(`${title}, source: ${source}`));
    }
    const titles = [...new Set(packages.map(({ title }) => title))];
    return [`${part}:`, ...(titles.length > 0 ? titles : ["nothing"])].join("\n  ");
  });
  const texts = [...byText].map(([text, users]) => `${RULE}\n${[...users].join("\n")}\n\n${text}`);
  const heading = "statewood bundles the packages below, each under its own licence. The texts follow the lists.";
  return `${[heading, ...lists, ...texts].join("\n\n")}\n`;
}
