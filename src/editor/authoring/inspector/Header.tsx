import { ChevronLeft, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { renameNode } from "../../../compiler/editing/edit.ts";
import type { GraphNode } from "../../../compiler/graph/types.ts";
import { NOTHING, nodeSelection } from "../../project/document/selection.ts";
import { edit, select, useDocument } from "../../project/document/store.ts";
import { editCommands } from "../../shell/commands/general-commands.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { idProblem } from "../canvas/edits/drafts.ts";
import { TextInput } from "../fields/TextInput.tsx";
import { travel } from "../fields/undoable.ts";
import { FormerlyRow } from "./rows/FormerlyRow.tsx";
import { fieldAt, Row } from "./rows/Row.tsx";

/** Says what is selected, and leads back to the graph's own settings. */
export function SelectionHeader({ title }: { title: string }): ReactNode {
  const deletable = useDocument(editCommands.delete.enabled);
  return (
    <div className="pane-header" data-leads-back>
      <IconButton small icon={ChevronLeft} label={t("inspector.backToGraph")} onClick={() => select(NOTHING)} />
      <h2 className="truncate">{title}</h2>
      {deletable && (
        <IconButton small icon={Trash2} label={t("inspector.deleteSelection")} onClick={editCommands.delete.run} />
      )}
    </div>
  );
}

export function NodeName({ node }: { node: GraphNode }): ReactNode {
  const field = fieldAt({ of: { node: node.id, path: [] }, name: "node.id" });
  const refuse = (text: string): string | undefined =>
    text.trim() ? idProblem(useDocument.getState().graph, node.id, text.trim()) : t("rename.empty");
  const onEnd = (text: string): void => {
    const name = text.trim();
    edit((graph) => renameNode(graph, node.id, name), {
      select: nodeSelection(name),
      renamed: { from: node.id, to: name },
    });
  };
  return (
    <div className="section-body node-name">
      <Row {...field}>
        <TextInput {...field} {...{ refuse, onEnd }} value={node.id} onTravel={travel} />
      </Row>
      <FormerlyRow of={{ node: node.id, path: [] }} />
    </div>
  );
}
