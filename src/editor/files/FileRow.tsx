import { CircleAlert, Copy, Ellipsis, FileText, PencilLine, Trash2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { baseName, stemOf } from "../project/folder/paths.ts";
import { openPath } from "../project/open.ts";
import { deleteFile, duplicateFile, refusePath, renameFile, typedPath } from "../project/operations.ts";
import { useWorkspace } from "../project/workspace.ts";
import { t } from "../text/text.ts";
import { clickHandler, IconButton } from "../ui/Button.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";

export const FILE_DRAG = "application/x-statewood-file";

interface FileRowProps {
  path: string;
  isRenaming: boolean;
  /** Starts renaming a file or, with none, stops. */
  onRename: (path?: string) => void;
}

/** The whole path can be typed, so a new name can also move the file. */
function PathInput({ path, onEnd }: { path: string; onEnd: () => void }): ReactNode {
  const [text, setText] = useState(stemOf(path));
  const input = useRef<HTMLInputElement>(null);
  const hasEnded = useRef(false);
  const refusal = refusePath(path, typedPath(text));
  useEffect(() => {
    // A menu that is closing holds the focus until its next frame.
    const frame = requestAnimationFrame(() => {
      input.current?.focus();
      input.current?.setSelectionRange(path.lastIndexOf("/") + 1, path.length);
    });
    return () => cancelAnimationFrame(frame);
  }, [path]);
  const end = (commit: boolean): void => {
    if (hasEnded.current) return;
    hasEnded.current = true;
    if (commit && !refusal && text !== stemOf(path)) void renameFile(path, typedPath(text));
    onEnd();
  };
  return (
    <div className="file-name">
      <input
        ref={input}
        className="input"
        aria-label={t("files.name")}
        aria-invalid={refusal !== undefined}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onBlur={() => end(true)}
        onKeyDown={({ key }) => (key === "Escape" || (key === "Enter" && !refusal)) && end(key === "Enter")}
      />
      <small role={refusal && "alert"}>{refusal ?? t("files.nameHelp")}</small>
    </div>
  );
}

export function FileRow({ path, isRenaming, onRename }: FileRowProps): ReactNode {
  const isOpen = useWorkspace((workspace) => workspace.path === path);
  const isUnreadable = useWorkspace(({ files }) => files.get(path)?.unreadable);
  const isTroubled = useWorkspace(({ files }) => Boolean(files.get(path)?.conflict || files.get(path)?.failure));
  const entry = useRef<HTMLButtonElement>(null);
  const [isMenuOpen, setMenuOpen] = useState(false);
  useEffect(() => {
    if (isOpen) entry.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  if (isRenaming) return <PathInput path={path} onEnd={onRename} />;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "F2") onRename(path);
    else if (event.key === "Delete") void deleteFile(path);
    else return;
    event.preventDefault();
  };
  return (
    <>
      <button
        type="button"
        ref={entry}
        className="file-entry"
        title={path}
        aria-current={isOpen}
        draggable
        onDragStart={({ dataTransfer }) => dataTransfer.setData(FILE_DRAG, path)}
        onClick={clickHandler(() => isOpen || openPath(path))}
        onDoubleClick={() => onRename(path)}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenuOpen(true);
        }}
        onKeyDown={onKeyDown}
      >
        {isUnreadable || isTroubled ? (
          <CircleAlert
            size={13}
            className="file-trouble"
            aria-label={t(isTroubled ? "save.failed" : "files.unreadable")}
          />
        ) : (
          <FileText size={13} />
        )}
        <span className="truncate">{baseName(path)}</span>
      </button>
      <Menu
        open={isMenuOpen}
        onOpenChange={setMenuOpen}
        trigger={<IconButton small icon={Ellipsis} label={t("files.actions", { name: baseName(path) })} />}
      >
        <MenuItem icon={PencilLine} label={t("files.rename")} shortcut="F2" onSelect={() => onRename(path)} />
        <MenuItem
          icon={Copy}
          label={t("files.duplicate")}
          disabled={isUnreadable}
          onSelect={() => onRename(duplicateFile(path))}
        />
        <MenuItem icon={Trash2} label={t("command.delete")} onSelect={() => void deleteFile(path)} />
      </Menu>
    </>
  );
}
