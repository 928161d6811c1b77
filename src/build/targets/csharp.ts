import type { Graph } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { compileEveryVariant } from "../../compiler/plan/compile.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { type ClassOptions, printClass, printFile } from "../../compiler/printers/csharp/print.ts";
import { OWN_NAMES, Surface } from "../../compiler/printers/csharp/surface.ts";
import { CSHARP_KEYWORDS, WINDOWS_DEVICES } from "../../compiler/printers/names.ts";
import { formerNames, lineageOf } from "../../runtime/saving/formerly.ts";
import { hashOfNames } from "../../runtime/saving/renames.ts";
import type { Files, GraphToBuild, Target } from "../target.ts";
import { componentOf, metaFiles } from "./unity.ts";

const VERSION = 1;
export const DEFAULT_NAMESPACE = "Graphs";

/** Each heir with all the names that it and its link have had, which the library has no plan to work out. */
function lineage(plan: Plan): unknown {
  const { nodes, variables, contexts, reused } = lineageOf(plan);
  const table = (heirs: typeof nodes, sort: "nodes" | "variables"): unknown =>
    Object.fromEntries(
      Array.from(heirs, ([old, listed]) => [
        old,
        listed.map(({ name, isFull, link }) => ({
          name,
          isFull,
          formerly: formerNames(plan, name, sort),
          ...(link && { link: link.id, linkFormerly: formerNames(plan, link.id, sort) }),
        })),
      ]),
    );
  const tables = { nodes: table(nodes, "nodes"), variables: table(variables, "variables") };
  return { names: hashOfNames(plan), reused, ...tables, contexts: Object.fromEntries(contexts) };
}

/** What the designers wrote, in the graph's own file or in one that it links to or uses. */
function notesOf({ source, links }: GraphToBuild): ClassOptions["noteOn"] {
  const compiled = [...compileEveryVariant(source, { links })];
  const files: Graph[] = [source, ...compiled.flatMap((each) => Object.values(each.links) as Graph[])];
  const noteIn = (holder: unknown, name: string): string | undefined =>
    (own(holder as Record<string, unknown> | undefined, name) as { note?: string } | undefined)?.note;
  return (sort, name) => {
    if (sort === "graph") return source.note;
    if (sort === "states") return compiled.map(({ plan }) => plan?.byId.get(name)?.written.note).find(Boolean);
    const [type, field] = name.split(".") as [string, string];
    const noteOf = (file: Graph) => (sort === "fields" ? noteIn(own(file.types, type)?.fields, field) : noteIn(file[sort], name));
    return files.map(noteOf).find(Boolean);
  };
}

/** `offers` is for a scenario's runner, and `onSurface` tells that what it has to implement. */
export function csharpTarget(runner?: { offers: boolean; onSurface(surface: Surface): void }): Target {
  return {
    version: VERSION,
    naming: { casing: "PascalCase", reserved: [...OWN_NAMES, ...WINDOWS_DEVICES, "Components", "System"] },
    print(graph, { release, namespace = DEFAULT_NAMESPACE }) {
      const built = graph.variants();
      const surface = new Surface(graph.name, built);
      const noteOn = release ? () => undefined : notesOf(graph);
      const scope = namespace.replace(/[^.]+/g, (part) => (CSHARP_KEYWORDS.split(" ").includes(part) ? `@${part}` : part));
      runner?.onSurface(surface);
      const printed = printClass(surface, {
        version: VERSION,
        variants: built.map(({ name }) => name),
        noteOn,
        lineageOf: lineage,
        source: release ? undefined : JSON.stringify(graph.game),
        offers: runner?.offers,
      });
      return new Map([
        [`${graph.name}.cs`, printFile(graph.notice, scope, printed)],
        componentOf(surface, graph.notice, scope, noteOn),
      ]);
    },
    library(files, { release }): Files {
      const left = release ? "Statewood/Debugging/" : "Statewood/Release/";
      return new Map([...files].filter(([path]) => !path.startsWith(left)));
    },
    companions: metaFiles,
    keeps: (path) => path.endsWith(".meta"),
  };
}

/** A class for each graph, with the library beside them. The folder is also a Unity package. */
export const csharp: Target = csharpTarget();
