import type { Graph } from "../../compiler/graph/types.ts";
import { defaultValue } from "../../compiler/graph/value-types.ts";
import { isRecord, own } from "../../compiler/graph/values.ts";
import { compileEveryVariant } from "../../compiler/plan/compile.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { type ClassOptions, printClass, printFile } from "../../compiler/printers/csharp/print.ts";
import { OWN_NAMES, Surface } from "../../compiler/printers/csharp/surface.ts";
import { CSHARP_KEYWORDS, WINDOWS_DEVICES } from "../../compiler/printers/names.ts";
import { formerNames, lineageOf } from "../../runtime/saving/formerly.ts";
import { hashOfNames } from "../../runtime/saving/renames.ts";
import { encodeValue } from "../../runtime/saving/values.ts";
import type { Files, GraphToBuild, Target } from "../target.ts";
import { componentOf, hashOf, metaFiles } from "./unity.ts";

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

/** A hash of all that a running game cannot take from an edit: everything but the values of a blackboard. */
function shapeOf(game: Graph): string {
  const without = (section: Record<string, unknown>, key: string): unknown =>
    Object.entries(section).map(([name, each]) => [name, isRecord(each) ? { ...each, [key]: undefined } : each]);
  const text = JSON.stringify(game, (key, value) => {
    if (!isRecord(value)) return key === "statewood" ? undefined : value;
    if (key === "blackboard" || key === "variants") return without(value, key === "variants" ? "values" : "default");
    // A file that the editor has saved has its keys in the usual order. That of parameters matters.
    return key === "params" ? value : Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  return hashOf(text);
}

/** What the designers wrote, in the graph's own file or in one that it links to or uses. */
function notesOf({ source, links }: GraphToBuild): ClassOptions["noteOn"] {
  const compiled = [...compileEveryVariant(source, { links, invariants: false })];
  const files: Graph[] = [source, ...compiled.flatMap((each) => [...each.files.values()])];
  const noteIn = (holder: unknown, name: string): string | undefined =>
    (own(holder as Record<string, unknown> | undefined, name) as { note?: string } | undefined)?.note;
  return (sort, name) => {
    if (sort === "graph") return source.note;
    if (sort === "states") return compiled.map(({ plan }) => plan?.byId.get(name)?.written.note).find(Boolean);
    const [type, field] = name.split(".") as [string, string];
    const noteOf = (file: Graph) =>
      sort === "fields" ? noteIn(own(file.types, type)?.fields, field) : noteIn(file[sort], name);
    return files.map(noteOf).find(Boolean);
  };
}

/** `offers` is for a scenario's runner, and `onSurface` tells that what it has to implement. */
export function csharpTarget(runner?: { offers: boolean; onSurface(surface: Surface): void }): Target {
  return {
    version: VERSION,
    naming: { casing: "PascalCase", reserved: [...OWN_NAMES, ...WINDOWS_DEVICES.split(" "), "Components", "System"] },
    print(graph, { release, namespace = DEFAULT_NAMESPACE }) {
      const built = graph.variants();
      const surface = new Surface(graph.name, built);
      const noteOn = release ? () => undefined : notesOf(graph);
      const scope = namespace.replace(/[^.]+/g, (part) =>
        CSHARP_KEYWORDS.split(" ").includes(part) ? `@${part}` : part,
      );
      runner?.onSurface(surface);
      const printed = printClass(surface, {
        version: VERSION,
        variants: built.map(({ name }) => name),
        noteOn,
        moreTables: (plan) => ({ lineage: lineage(plan), shape: release ? undefined : shapeOf(graph.game) }),
        source: release ? undefined : JSON.stringify(graph.game),
        offers: runner?.offers,
      });
      return new Map([
        [`${graph.name}.cs`, printFile(graph.notice, scope, printed)],
        componentOf(surface, graph.notice, scope, noteOn),
      ]);
    },
    printEdit: ({ game, variants }) =>
      new Map(
        variants().map(({ name = "", plan }) => {
          const values = plan.variables.map(({ type, initial }) =>
            encodeValue(type, initial ?? defaultValue(type), String),
          );
          return [name, JSON.stringify({ shape: shapeOf(game), values })];
        }),
      ),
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
