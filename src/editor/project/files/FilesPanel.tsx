import "./FilesPanel.css";
import { Library, Plus, TriangleAlert, Undo2 } from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { notify } from "../../ui/notices.ts";
import { folderOf, isFolder, stemOf } from "../folder/paths.ts";
import { usePaths } from "../graphs-only.ts";
import { openNew, openNewShared, openPath } from "../open.ts";
import { refusePath, renamePath, restoreFiles } from "../operations.ts";
import { useMayBeErased } from "../start.ts";
import { useWorkspace } from "../workspace.ts";
import { FILE_DRAG, FileRow, FolderRow } from "./FileRow.tsx";
import { PathInput } from "./PathInput.tsx";
import { rowsOf } from "./rows.ts";

const INDENT = 12;

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("[type=search], button.file-entry")];
  const at = stops.indexOf(event.target as HTMLElement);
  if (step === 0 || at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

/** Makes an element take files and folders that are dragged to it into a folder. */
function dropInto(folder: string): Record<"onDragOver" | "onDrop", (event: DragEvent) => void> {
  return {
    onDragOver: (event) => event.dataTransfer.types.includes(FILE_DRAG) && event.preventDefault(),
    onDrop: (event) => {
      event.stopPropagation();
      const path = event.dataTransfer.getData(FILE_DRAG);
      if (path === "") return;
      const to = folder + path.slice(folderOf(path.slice(0, -1)).length);
      if (to === path || folder === path) return;
      const refusal = refusePath(path, to);
      if (refusal) notify({ tone: "error", title: t("files.cannotRename", { name: path }), details: [refusal] });
      else renamePath(path, to);
    },
  };
}

function ErasureWarning(): ReactNode {
  if (!useMayBeErased()) return null;
  return (
    <p className="files-warning" role="note">
      <TriangleAlert size={13} />
      {t("folder.mayBeErased")}
    </p>
  );
}

function Deleted(): ReactNode {
  const deleted = useWorkspace((workspace) => workspace.deleted);
  if (deleted.length === 0) return null;
  return (
    <>
      <h2>{t("files.recentlyDeleted")}</h2>
      <ul aria-label={t("files.recentlyDeleted")}>
        {deleted.map((file) => (
          <li key={file.id} className="file-row">
            <span className="file-entry faint">
              <span className="truncate">{stemOf(file.path)}</span>
            </span>
            <IconButton
              small
              icon={Undo2}
              label={t("files.restore", { name: stemOf(file.path) })}
              onClick={() => restoreFiles(file)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

/** The graphs of the folder. */
export function FilesPanel(): ReactNode {
  const place = useWorkspace(({ storage }) => storage.name);
  const [search, setSearch] = useState("");
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [renaming, setRenaming] = useState<string>();
  const rows = usePaths((files) => rowsOf(files, search, folded));
  const fold = (folder: string, hidden: boolean): void =>
    setFolded(new Set(hidden ? [...folded, folder] : [...folded].filter((other) => other !== folder)));
  const startRenaming = (path: string): void => {
    if (!rows.includes(path)) setSearch("");
    setRenaming(path);
  };
  const add = (folder: string): void => {
    fold(folder, false);
    startRenaming(openNew(undefined, folder));
  };
  const openFirstMatch = (): void => {
    const first = rows.find((path) => !isFolder(path));
    if (first) openPath(first);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only passes the focus between the controls inside it.
    <div className="pane files-panel" onKeyDown={moveFocus}>
      <div className="files-tools">
        <input
          type="search"
          className="input"
          aria-label={t("files.search")}
          placeholder={t("files.search")}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={({ key }) => key === "Enter" && openFirstMatch()}
        />
        <IconButton icon={Plus} label={t("command.newGraph")} onClick={() => add("")} />
        <IconButton icon={Library} label={t("shared.new")} onClick={() => startRenaming(openNewShared())} />
      </div>
      <div className="pane-scroll" {...dropInto("")}>
        <h2 className="truncate">{place ?? t("folder.browser")}</h2>
        <ErasureWarning />
        {rows.length === 0 && <p className="pane-empty">{t("files.noMatch")}</p>}
        <ul aria-label={t("files.label")}>
          {rows.map((path) => (
            <li
              key={path}
              className="file-row"
              style={{ paddingLeft: (path.slice(0, -1).split("/").length - 1) * INDENT }}
              {...dropInto(folderOf(path))}
            >
              {renaming === path ? (
                <PathInput path={path} onEnd={() => setRenaming(undefined)} />
              ) : isFolder(path) ? (
                <FolderRow
                  path={path}
                  isFolded={folded.has(path)}
                  onFold={() => fold(path, !folded.has(path))}
                  onAdd={() => add(path)}
                  onRename={startRenaming}
                />
              ) : (
                <FileRow path={path} onRename={startRenaming} />
              )}
            </li>
          ))}
        </ul>
        <Deleted />
      </div>
    </div>
  );
}
