import { type Address, below, setAt, TOP } from "../../../../analysis/editing/address.ts";
import { freshName } from "../../../../analysis/editing/records.ts";
import { mentionsIn } from "../../../../analysis/names/mentions.ts";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { inspect } from "../../../shell/panels/focus.ts";
import { t } from "../../../text/text.ts";

const BLANKS = { blackboard: { type: "number" }, events: {}, host: {}, conditions: "false", variants: {}, context: 0 };

export type Table = keyof typeof BLANKS;

/** A name that the file has nowhere, so that what is given it captures no use. */
export function unusedName(file: Graph, base: string): string {
  return freshName(
    base,
    mentionsIn(file).map((mention) => mention.named.name),
  );
}

/** Adds an entry to a table of the graph on show, or of one of its nodes, and asks for its name. */
export function addDeclaration(table: Table, of: Address = TOP): void {
  const at = below(of, table, unusedName(useDocument.getState().file, t(`inspector.new.${table}`)));
  edit((graph) => setAt(graph, at, BLANKS[table]));
  inspect(at);
}
