// Ties controls to places in the graph on show.

import { type Address, addressKey, setAt, valueAt } from "../../../analysis/editing/address.ts";
import { edit, endGesture, useDocument } from "../../project/document/store.ts";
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
