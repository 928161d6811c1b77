// A graph as a JavaScript module: the code that `load` would generate, and the plan that it goes with.

import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { literal } from "../../compiler/printers/javascript/names.ts";
import { FACTORY_PARAMETERS, type GameCode, printJavaScript } from "../../compiler/printers/javascript/print.ts";
import { RELOADS_ITSELF } from "../../runtime/agents/hot-reload.ts";
import { packPlan } from "../../runtime/generated/pack.ts";

function factory(name: string, plan: Plan, game: GameCode): string {
  return `function ${name}(${FACTORY_PARAMETERS}) {\n${printJavaScript(plan, game).replace(/^(?=.)/gm, "  ")}\n}`;
}

/** A graph whose code would be longer or deeper than JavaScript allows gets none. */
function codeFor(plan: Plan, offers: boolean | undefined): string {
  try {
    return `// For a game that supplies every host function, and binds no code.
${factory("whole", plan, { isSupplied: () => true })}

// For a game that uses previews or \`bind\`.
${factory("open", plan, { isSupplied: () => undefined, bound: () => undefined, offers })}

const code = { whole, open };`;
  } catch (error) {
    if (error instanceof RangeError) return "const code = undefined;";
    throw error;
  }
}

interface ModuleOptions {
  /** It is for Vite's development server, and swaps each edit under the agents that are running. */
  hot?: boolean;
}

function exporting(call: string, hot: boolean): string {
  const declared = hot
    ? `export const load = keepFresh(import.meta.hot?.data, (options) => ${call});\nimport.meta.hot?.accept();`
    : `export function load(options) {\n  return ${call};\n}`;
  return `${declared}\n\nexport default load;\n`;
}

/** The same exports as `toModule`, but on the usual `load`, so that its agents can be watched and recorded. */
export function toModuleWithGraph(
  graph: Graph,
  { variant, hot = false }: ModuleOptions & { variant?: VariantChoice },
): string {
  const settled = `{ ...moduleOptions(options), variant: ${typeof variant === "object" ? `[${variant.map(literal).join(", ")}]` : variant && literal(variant)}, ${
    hot ? `[Symbol.for(${literal(RELOADS_ITSELF.description)})]: !!import.meta.hot ` : ""
  }}`;
  return `import { load as loadGraph } from "statewood";
import { ${hot ? "keepFresh, " : ""}moduleOptions } from "statewood/precompiled";

const text = ${literal(JSON.stringify(graph))};

${exporting(`loadGraph(text, ${settled})`, hot)}`;
}

export function toModule(plan: Plan, { hot = false, offers }: ModuleOptions & Pick<GameCode, "offers"> = {}): string {
  return `// Exported by statewood. Change the graph and export it again, rather than editing this.
import { ${hot ? "keepFresh, " : ""}loadPrecompiled } from "statewood/precompiled";

// The agent's numbers are \`n[b + k]\`, its states and counts \`w[c + k]\`, and its other values \`v[d + k]\`.
// In a tree, an outcome is 1 for success, 2 for failure and 3 for running.
${codeFor(plan, offers)}

const plan = ${literal(packPlan(plan))};

${exporting("loadPrecompiled(plan, code, options)", hot)}`;
}
