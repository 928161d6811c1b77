// A declaration that one side removed goes, unless the other side has renamed it or has begun to use it.
import type { Graph } from "../../compiler/graph/types.ts";
import { newPassages } from "../diff/passages.ts";
import { tableOf } from "../diff/renamed-declarations.ts";
import { entryName, entryPath, namedIn, TABLES } from "../diff/respell.ts";
import { type Keys, without } from "../diff/values.ts";
import { setIn, valueIn } from "../editing/address.ts";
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
      const removed = Object.keys(tableOf(base, table))
        .filter(
          (name) => !Object.hasOwn(tableOf(graphs[by], table), name) && Object.hasOwn(tableOf(keeper, table), name),
        )
        .filter(
          (name) => table !== "fields" || Object.hasOwn(tableOf(graphs[by], "types"), namedIn(table, name).owner!),
        );
      if (removed.length === 0) continue;
      const newUses = new Set(
        newPassages(graphs.base, keeper).flatMap(({ mentions }) => mentions.map(({ named }) => namedKey(named))),
      );
      // A name that the remover still uses has not gone: it is declared elsewhere, or is an event that needs no declaration.
      const alive = new Set(mentionsIn(graphs[by]).map(({ named }) => entryName(named)));
      const spared = removed.filter(
        (name) => renamed.get(table)!.has(name) || (newUses.has(namedKey(namedIn(table, name))) && !alive.has(name)),
      );
      for (const path of spared.map((name) => entryPath(table, name))) {
        base = setIn(base, path.slice(0, -1), without(valueIn(base, path.slice(0, -1)) as Keys, path.at(-1)!));
        conflicts.push({ kind: "removed", by, path });
      }
    }
  }
  return { base, conflicts };
}
