import { within } from "../graph/problem.ts";
import type { Compiler } from "./compiler.ts";
import { readLiteral } from "./declarations.ts";
import { isDisabled } from "./plan.ts";

/** Checks the names in every variant, and gives the chosen one's values to the blackboard. */
export function applyVariants({ outline, declarations, report }: Compiler, chosen: string | undefined): void {
  const { graph, place } = outline.mounts[0]!.file;
  const linksAreReplaced = outline.mounts.some((mount) => mount.isReplacement);
  for (const [variantName, variant] of Object.entries(graph.variants ?? {})) {
    const at = within(place, "variants", variantName);
    // What lies behind a link is known only for the graphs that are linked in this load.
    const seesAll = variantName === chosen || (!variant.links && !linksAreReplaced && outline.disabled.size === 0);

    for (const [name, literal] of Object.entries(variant.values ?? {})) {
      const variable = declarations.blackboard.get(name);
      const where = within(at, "values", name);
      if (!variable) {
        if (seesAll) report.add("unknown-variable", where, { name }, () => declarations.blackboard.keys());
        continue;
      }
      const value = readLiteral(variable.type, literal, where, report);
      if (variantName === chosen) variable.initial = value;
    }

    const check = (name: string, key: "disabled" | "links"): void => {
      const node = outline.byId.get(name);
      if (node && key === "links" && node.written.link === undefined)
        report.add("not-a-link", within(at, key), { name });
      if (node || isDisabled(outline.disabled, name) || (name.includes("/") && !seesAll)) return;
      report.add("unknown-node", within(at, key), { name }, () => outline.byId.keys());
    };
    variant.disabled?.forEach((name) => {
      check(name, "disabled");
    });
    for (const name of Object.keys(variant.links ?? {})) check(name, "links");
  }
}
