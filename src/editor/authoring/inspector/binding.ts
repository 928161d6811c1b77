// Ties controls to places in the displayed graph.

import { type Address, addressKey, below, setAt, TOP, valueAt } from "../../../analysis/editing/address.ts";
import { freshName } from "../../../analysis/editing/records.ts";
import { mentionsIn } from "../../../analysis/names/mentions.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { edit, endGesture, useDocument } from "../../project/document/store.ts";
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

const BLANKS = { blackboard: { type: "number" }, events: {}, host: {}, conditions: "false", variants: {}, context: 0 };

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
  const at = below(of, table, unusedName(useDocument.getState().file, t(`inspector.new.${table}`)));
  edit((graph) => setAt(graph, at, BLANKS[table]));
  inspect(at);
}
