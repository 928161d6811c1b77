import { type ComponentProps, type DragEvent, useState } from "react";
import type { Selection } from "../../project/document/selection.ts";
import { edit, reveal, useDocument } from "../../project/document/store.ts";
import { type Drop, dropOn } from "./drop.ts";
import { type Row, selectionOf } from "./rows.ts";

const ROWS_TYPE = "application/x-statewood-rows";

let dragged: Selection | undefined;

/** The props that let a row be dragged, with the rest of the selection if it is selected, and be dropped on. */
export function useDragging(row: Row, selected: boolean): ComponentProps<"div"> & { "data-drop"?: Drop["where"] } {
  const [where, setWhere] = useState<Drop["where"]>();
  const dropAt = ({ clientY, currentTarget, dataTransfer }: DragEvent): Drop | undefined => {
    if (!dragged || !dataTransfer.types.includes(ROWS_TYPE)) return undefined;
    const { top, height } = currentTarget.getBoundingClientRect();
    return dropOn(useDocument.getState().graph, dragged, row, (clientY - top) / height);
  };
  const hover = (event: DragEvent): void => {
    const drop = dropAt(event);
    if (drop) event.preventDefault();
    setWhere(drop?.where);
  };
  return {
    draggable: row.depth > 0,
    "data-drop": where,
    onDragStart({ dataTransfer }) {
      dragged = selected && !row.transition ? useDocument.getState().selection : selectionOf([row]);
      dataTransfer.setData(ROWS_TYPE, row.key);
      dataTransfer.effectAllowed = "move";
    },
    onDragEnd() {
      dragged = undefined;
    },
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave: () => setWhere(undefined),
    onDrop(event) {
      event.preventDefault();
      const drop = dropAt(event);
      setWhere(undefined);
      if (!drop) return;
      edit(drop.change);
      reveal(drop.selection);
    },
  };
}
