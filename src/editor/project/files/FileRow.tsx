import {
  ChevronDown,
  ChevronRight,
  CircleAlert,
  Copy,
  Ellipsis,
  FileText,
  Library,
  PencilLine,
  Plus,
  Trash2,
} from "lucide-react";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { isShared } from "../../../compiler/graph/uses.ts";
import { t } from "../../text/text.ts";
import { clickHandler, IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { baseName, isFolder } from "../folder/paths.ts";
import { openPath } from "../open.ts";
import { deletePath, duplicateFile } from "../operations.ts";
import { useWorkspace } from "../workspace.ts";
import { ErrorCount } from "./ErrorCount.tsx";

export const FILE_DRAG = "application/x-statewood-file";

interface RowProps {
  path: string;
  /** Starts renaming a file or a folder. */
  onRename: (path: string) => void;
}

interface EntryProps extends RowProps, ComponentProps<"button"> {
  icon: ReactNode;
  /** The items of its menu, besides renaming and deleting. */
  actions?: ReactNode;
}

/** What files and folders have in common. `children` come before the menu. */
function Entry({ path, onRename, icon, actions, children, ...button }: EntryProps): ReactNode {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const name = isFolder(path) ? path.split("/").at(-2)! : baseName(path);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "F2") onRename(path);
    else if (event.key === "Delete") deletePath(path);
    else return;
    event.preventDefault();
  };
  return (
    <>
      <button
        type="button"
        className="file-entry"
        title={path}
        draggable
        onDragStart={({ dataTransfer }) => dataTransfer.setData(FILE_DRAG, path)}
        onContextMenu={(event) => {
          event.preventDefault();
          setMenuOpen(true);
        }}
        onKeyDown={onKeyDown}
        {...button}
      >
        {icon}
        <span className="truncate">{name}</span>
      </button>
      {children}
      <Menu
        open={isMenuOpen}
        onOpenChange={setMenuOpen}
        trigger={<IconButton small icon={Ellipsis} label={t("files.actions", { name })} />}
      >
        <MenuItem icon={PencilLine} label={t("files.rename")} shortcut="F2" onSelect={() => onRename(path)} />
        {actions}
        <MenuItem icon={Trash2} label={t("command.delete")} onSelect={() => deletePath(path)} />
      </Menu>
    </>
  );
}

export function FileRow({ path, onRename }: RowProps): ReactNode {
  const isOpen = useWorkspace((workspace) => workspace.path === path);
  const isUnreadable = useWorkspace(({ files }) => files.get(path)?.unreadable);
  const isTroubled = useWorkspace(({ files }) => Boolean(files.get(path)?.conflict || files.get(path)?.failure));
  const graph = useWorkspace(({ files }) => files.get(path)?.graph);
  const Icon = graph && isShared(graph) ? Library : FileText;
  const entry = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isOpen) entry.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  const trouble = t(isTroubled ? "save.failed" : "files.unreadable");
  return (
    <Entry
      {...{ path, onRename }}
      ref={entry}
      aria-current={isOpen}
      onClick={clickHandler(() => isOpen || openPath(path))}
      onDoubleClick={() => onRename(path)}
      icon={
        isUnreadable || isTroubled ? (
          <CircleAlert size={13} className="file-trouble" aria-label={trouble} />
        ) : (
          <Icon size={13} />
        )
      }
      actions={
        <MenuItem
          icon={Copy}
          label={t("files.duplicate")}
          disabled={isUnreadable}
          onSelect={() => onRename(duplicateFile(path))}
        />
      }
    >
      <ErrorCount path={path} />
    </Entry>
  );
}

interface FolderRowProps extends RowProps {
  isFolded: boolean;
  onFold: () => void;
  onAdd: () => void;
}

export function FolderRow({ isFolded, onFold, onAdd, ...row }: FolderRowProps): ReactNode {
  const Chevron = isFolded ? ChevronRight : ChevronDown;
  return (
    <Entry {...row} aria-expanded={!isFolded} onClick={clickHandler(onFold)} icon={<Chevron size={13} />}>
      <IconButton small icon={Plus} label={t("files.newIn", { name: row.path })} onClick={onAdd} />
    </Entry>
  );
}
