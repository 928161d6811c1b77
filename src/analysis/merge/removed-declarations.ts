// A declaration that one side removed goes, unless the other side has renamed it or has begun to use it.
import type { Graph } from "../../compiler/graph/types.ts";
import { newPassages } from "../diff/passages.ts";
import { tableOf } from "../diff/renamed-declarations.ts";
import { KINDS, TABLES } from "../diff/respell.ts";
import { without } from "../diff/values.ts";
import { mentionsIn } from "../names/mentions.ts";
import { namedKey } from "../names/names.ts";
import { type Conflict, otherSide, SIDES, type Versions } from "./conflict.ts";
import type { Renamed } from "./names.ts";

/** A base without the declarations that have to stay, so that they merge as additions, and a conflict for each. */
export function spareDeclarations(
  graphs: Versions<Graph>,
  renamed: Renamed["declarations"],
): { base: Graph; conflicts: Conflict[] } {
  let { base } = graphs;
  const conflicts: Conflict[] = [];
  for (const by of SIDES) {
    const keeper = graphs[otherSide(by)];
    for (const table of TABLES) {
      const removed = Object.keys(tableOf(base, table)).filter(
        (name) => !Object.hasOwn(tableOf(graphs[by], table), name) && Object.hasOwn(tableOf(keeper, table), name),
      );
      if (removed.length === 0) continue;
      const newUses = new Set(
        newPassages(graphs.base, keeper).flatMap(({ mentions }) => mentions.map(({ named }) => namedKey(named))),
      );
      // A name that the remover still uses has not gone: it is declared elsewhere, or is an event that needs no declaration.
      const alive = new Set(mentionsIn(graphs[by]).map(({ named }) => named.name));
      const spared = removed.filter(
        (name) =>
          renamed.get(table)!.has(name) || (newUses.has(namedKey({ kind: KINDS[table], name })) && !alive.has(name)),
      );
      if (spared.length > 0) base = { ...base, [table]: without(tableOf(base, table), ...spared) };
      for (const name of spared) conflicts.push({ kind: "removed", by, path: [table, name] });
    }
  }
  return { base, conflicts };
}
