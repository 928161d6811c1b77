// A graph as a JavaScript module: the code that `load` would generate, and the plan that it goes with.

import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { RELOADS_ITSELF } from "../../runtime/agents/hot-reload.ts";
import { FACTORY_PARAMETERS, generate } from "../../runtime/codegen/generate.ts";
import { packPlan } from "../../runtime/codegen/pack.ts";
import { literal } from "../../runtime/codegen/text.ts";
import { indent } from "./indent.ts";

const NO_CODE = "const code = undefined;";

/** A plan's generated code. A graph that needs the interpreter, or is too large, gets none. */
function codeFor(plan: Plan): string {
  if (plan.needsInterpreter) return NO_CODE;
  try {
    return `function code(${FACTORY_PARAMETERS}) {\n${indent(generate(plan).replace('"use strict";', ""))}\n}`;
  } catch (error) {
    if (error instanceof RangeError) return NO_CODE;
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

export function toModule(plan: Plan, { hot = false }: ModuleOptions = {}): string {
  return `// Exported by statewood. Change the graph and export it again, rather than editing this.
import { ${hot ? "keepFresh, " : ""}loadPrecompiled } from "statewood/precompiled";

// The agent's numbers are \`n[b+k]\`, its states and counts \`w[c+k]\`, and its other values \`v[d+k]\`.
// In a tree, \`r\` is 1 for success, 2 for failure and 3 for running.
${codeFor(plan)}

const plan = ${literal(packPlan(plan))};

${exporting("loadPrecompiled(plan, code, options)", hot)}`;
}
