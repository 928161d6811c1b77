// Ties controls to places in the displayed graph.

import { Plus } from "lucide-react";
import { type Address, addressKey, below, setAt, TOP, valueAt } from "../../../analysis/editing/address.ts";
import { freshName } from "../../../analysis/editing/records.ts";
import { mentionsIn } from "../../../analysis/names/mentions.ts";
import { scopeAt } from "../../../analysis/names/scope.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { firstCurve } from "../../../edits/curves.ts";
import { addQuery } from "../../../edits/queries.ts";
import { hostOffers } from "../../project/document/arena-offers.ts";
import { edit, endGesture, useDocument } from "../../project/document/store.ts";
import type { Command } from "../../shell/commands/command.ts";
import { inspect } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { wordCount } from "../fields/undoable.ts";

export function useValue<T>(at: Address): T | undefined {
  return useDocument((state) => valueAt(state.graph, at)) as T | undefined;
}

/** One undo step. */
export function write(at: Address, value: unknown): void {
  edit((graph) => setAt(graph, at, value));
}

/** Part of an undo step that lasts until `endGesture`, as for a drag. */
export function adjust(at: Address, value: unknown): void {
  edit((graph) => setAt(graph, at, value), { coalesce: addressKey(at) });
}

/** As `adjust`, except that each new word starts an undo step. */
export function typeInto(at: Address, value: unknown): void {
  if (wordCount(value) > wordCount(valueAt(useDocument.getState().graph, at))) endGesture();
  adjust(at, value);
}

/** What a new entry of each table starts as. A query depends on the lists that the graph has. */
const BLANKS = {
  blackboard: { type: "number" },
  conditions: "false",
  queries: undefined,
  curves: firstCurve(),
  events: {},
  host: {},
  types: {},
  objects: {},
  claims: { limit: 1 },
  variants: {},
  invariants: { always: "true" },
  context: 0,
};

export type DeclarationTable = keyof typeof BLANKS;

/** A name that the file has nowhere, so that what is given it captures no use. */
export function unusedName(file: Graph, base: string): string {
  return freshName(
    base,
    mentionsIn(file).map((mention) => mention.named.name),
  );
}

/** Adds an entry to a table of the displayed graph, or of one of its nodes, and asks for its name. */
export function addDeclaration(table: DeclarationTable, of: Address = TOP): void {
  const { file } = useDocument.getState();
  const name = unusedName(file, t(`inspector.new.${table}`));
  const at = below(of, table, name);
  edit((graph) =>
    table === "queries"
      ? addQuery(graph, name, scopeAt(file, graph, at, hostOffers(file)))
      : setAt(graph, at, BLANKS[table]),
  );
  inspect(at);
}

export const declarationCommands = (Object.keys(BLANKS) as DeclarationTable[])
  .filter((table) => table !== "context")
  .map(
    (table): Command => ({
      id: `edit.add.${table}`,
      label: `inspector.add.${table}`,
      icon: Plus,
      run: () => addDeclaration(table),
    }),
  );
