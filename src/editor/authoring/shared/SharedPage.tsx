// What stands in for the canvas and the inspector while a shared file is open.
import "./shared.css";
import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorCount } from "../../project/files/ErrorCount.tsx";
import { usersOf } from "../../project/folder/links.ts";
import { stemOf } from "../../project/folder/paths.ts";
import { usePaths } from "../../project/graphs-only.ts";
import { openPath } from "../../project/open.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { Inspector } from "../inspector/Inspector.tsx";

export function SharedPage(): ReactNode {
  return (
    <div className="shared-page">
      <Inspector />
    </div>
  );
}

/** The files that use the open one, however indirectly. */
export function UsedBy(): ReactNode {
  const open = useWorkspace(({ path }) => path);
  const users = usePaths((files) => usersOf(files, open));
  return (
    <aside className="pane" aria-label={t("shared.usedBy")}>
      <div className="pane-scroll">
        {users.length === 0 && <p className="pane-empty">{t("shared.unused")}</p>}
        <ul className="shared-users">
          {users.map((path) => (
            <li key={path}>
              <button type="button" className="list-row" onClick={() => openPath(path)}>
                <FileText size={13} />
                <span className="list-name truncate">{stemOf(path)}</span>
                <ErrorCount path={path} />
              </button>
            </li>
          ))}
        </ul>
      </div>
    </aside>
  );
}
