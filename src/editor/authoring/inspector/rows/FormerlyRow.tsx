import { Eraser, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { formerNamesOf, withoutFormerNames } from "../../../../analysis/editing/former-names.ts";
import { mapGraphs } from "../../../../analysis/editing/graphs.ts";
import { unlessEmpty } from "../../../../analysis/editing/records.ts";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { editFolder } from "../../../project/document/store.ts";
import { useWorkspace } from "../../../project/workspace.ts";
import type { Command } from "../../../shell/commands/command.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { notify } from "../../../ui/notices.ts";
import { useValue, write } from "../binding.ts";
import { fieldAt, Row } from "./Row.tsx";

/** The old names of a node or a variable, if it has any. */
export function FormerlyRow({ of }: { of: Address }): ReactNode {
  const field = fieldAt({ of, name: "formerly" });
  const formerly = useValue(field.at);
  const names = [...new Set(formerNamesOf({ formerly }))];
  if (formerly === undefined) return null;
  return (
    <Row {...field}>
      <ul className="former-names">
        {names.map((name) => (
          <li key={name}>
            <span className="truncate" title={name}>
              {name}
            </span>
            <IconButton
              small
              icon={X}
              label={t("inspector.forgetName", { name })}
              onClick={() => write(field.at, unlessEmpty(names.filter((each) => each !== name)))}
            />
          </li>
        ))}
      </ul>
    </Row>
  );
}

/** In the whole folder, as one undo step, since a variable has its old name in each graph that declares it. */
function forgetAll(): void {
  const forget = (file: Graph): Graph => mapGraphs(file, withoutFormerNames);
  const all = [...useWorkspace.getState().files].flatMap(([path, { graph, unreadable }]) =>
    graph && !unreadable && forget(graph) !== graph ? [[path, forget(graph)] as const] : [],
  );
  editFolder(forget, new Map(all));
  notify({ title: all.length > 0 ? t("inspector.forgotNames", { count: all.length }) : t("inspector.noOldNames") });
}

export const forgetNamesCommand: Command = {
  id: "edit.forgetNames",
  label: "inspector.forgetNames",
  icon: Eraser,
  run: forgetAll,
};
