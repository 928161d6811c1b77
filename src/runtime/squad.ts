// The squad that a game holds. Agents join it in agents/membership.ts.

import { type Problem, problem } from "../compiler/graph/problem.ts";
import { refuse } from "../compiler/graph/report.ts";
import { parseType, printType } from "../compiler/graph/value-types.ts";
import { at, checkOptions, checkValue } from "./agents/arguments.ts";
import { registerSquad } from "./agents/membership.ts";
import { INSPECT } from "./agents/variables.ts";
import type { RestoreOptions, SnapshotOptions, Squad, SquadSnapshot, Variables } from "./api.ts";
import { newCell, writeShared } from "./interpreter/memory.ts";
import type { SharedCell } from "./interpreter/model.ts";
import { readSquadSnapshot, type SavedShared, SQUAD_VERSION } from "./saving/format.ts";
import { encodeSaved } from "./saving/snapshot.ts";

type Cells = Map<string, SharedCell>;

/** A flag is set until a member has seen it. */
function readCell({ type, value, cleared }: SharedCell): unknown {
  if (type.kind === "flag") return (value as number) > cleared;
  return type.kind === "vector" ? [...(value as number[])] : value;
}

/** A proxy, since it gains variables as members join, and a name that none has declared has to be refused. */
function blackboardView(cells: Cells): Variables {
  const printable = {
    [INSPECT]: () => Object.fromEntries(Array.from(cells, ([name, cell]) => [name, readCell(cell)])),
  };
  return new Proxy<Variables>(printable, {
    ownKeys: () => [...cells.keys()],
    has: (target, name) => cells.has(name as string) || name in target,
    get: (target, name: string) => (cells.has(name) ? readCell(cells.get(name)!) : target[name]),
    getOwnPropertyDescriptor: (_, name: string) =>
      cells.has(name)
        ? { value: readCell(cells.get(name)!), writable: true, enumerable: true, configurable: true }
        : undefined,
    set(_, key, given) {
      const name = String(key);
      const cell = cells.get(name) ?? refuse("unknown-variable", at("blackboard"), { name }, () => cells.keys());
      if (cell.isConst) refuse("assigns-const", at("blackboard"), { name });
      writeShared(cell, checkValue(cell.type, given, "blackboard", name));
      return true;
    },
    defineProperty: () => false,
    deleteProperty: () => false,
    preventExtensions: () => false,
  });
}

function takeSnapshot(cells: Cells, options: SnapshotOptions): SquadSnapshot {
  checkOptions(options, ["saveRef"]);
  const variables = Array.from(cells, ([name, cell]): SavedShared => {
    const { type, value, cleared, isConst, given } = cell;
    return {
      name,
      type: printType(type),
      value: readCell(cell),
      ...(type.kind === "flag" && { counts: [(value as number) || 0, cleared] }),
      ...(isConst && { const: true }),
      ...(given && { given }),
    };
  });
  for (const each of variables) encodeSaved(each, (ref) => options.saveRef?.(ref));
  return { statewoodSquad: SQUAD_VERSION, variables };
}

function restoreCell({ type, value, counts, const: isConst = false, given = false }: SavedShared): SharedCell {
  const cell = Object.assign(newCell(parseType(type), value, isConst), { given, isRestored: true });
  return cell.type.kind === "flag" && counts?.length === 2 ? { ...cell, value: counts[0], cleared: counts[1]! } : cell;
}

/**
 * A squad, which agents join with the `squad` option of `spawn` and `restore`. With a snapshot, it has those shared values.
 * @throws {GraphError} If the snapshot is damaged.
 */
export function createSquad(snapshot?: SquadSnapshot, options: Pick<RestoreOptions, "restoreRef"> = {}): Squad {
  checkOptions(options, ["restoreRef"]);
  const saved = snapshot === undefined ? [] : readSquadSnapshot(snapshot, options.restoreRef);
  const cells: Cells = new Map(saved.map((each) => [each.name, restoreCell(each)]));
  const mismatches: Problem[] = saved.flatMap(({ name, lost }) => (lost ? problem("lost-ref", at(), { name }) : []));
  const squad: Squad = {
    blackboard: blackboardView(cells),
    mismatches,
    snapshot: (given = {}) => takeSnapshot(cells, given),
  };
  registerSquad(squad, { cellsByName: cells, claims: new Map(), members: new Set() });
  return squad;
}
