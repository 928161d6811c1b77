import "./prompts.css";
import { Command as List } from "cmdk";
import { AlignStartVertical, Paintbrush, Search } from "lucide-react";
import { DropdownMenu, Popover } from "radix-ui";
import { type CSSProperties, Fragment, type ReactNode } from "react";
import { TREE_KINDS } from "../../../runtime/graph/tree-kinds.ts";
import type { TreeKind } from "../../../runtime/graph/types.ts";
import { breakpointCommands } from "../../breakpoints/commands.ts";
import { checkerCommands } from "../../checker/commands.ts";
import { clipboardCommands } from "../../clipboard/commands.ts";
import { CommandMenuItem } from "../../commands/CommandControls.tsx";
import { type Command, isEnabled } from "../../commands/command.ts";
import { editCommands } from "../../document/commands.ts";
import { selectionSize } from "../../document/selection.ts";
import { useDocument } from "../../document/store.ts";
import { addTransitionCommand } from "../../outline/commands.ts";
import { t } from "../../text/text.ts";
import { MenuSeparator, Submenu } from "../../ui/Menu.tsx";
import { alignCommands, colourCommands, structureCommands } from "../arrange-commands.ts";
import { selectionCommands, viewCommands } from "../commands.ts";
import { KIND_ICONS } from "../drawing/icons.ts";
import { newStateRect, startNote, startState, startTreeNode } from "../edits/drafts.ts";
import { centre, type Point } from "../geometry/rect.ts";
import { currentScene, type Popup, useCanvas } from "../store.ts";
import { currentViewport, focusCanvas, visibleArea } from "../view/viewport.ts";

function anchoredAt(point: Point): CSSProperties {
  const { x, y, zoom } = currentViewport();
  return { position: "absolute", left: x + point.x * zoom, top: y + point.y * zoom };
}

function close(popup: Popup): void {
  // An item may have opened another.
  if (useCanvas.getState().popup === popup) useCanvas.setState({ popup: undefined });
}

function returnFocus(event: Event): void {
  event.preventDefault();
  if (document.activeElement === document.body) focusCanvas();
}

function menuAt(at: Point): Command[][] {
  if (selectionSize(useDocument.getState().selection) > 0) {
    const [first, adding, ...others] = selectionCommands;
    return [
      first!,
      [addTransitionCommand, ...adding!],
      ...others,
      [breakpointCommands.pauseHere, breakpointCommands.pauseOnExit, checkerCommands.getHere],
      structureCommands,
      [...Object.values(clipboardCommands), editCommands.delete],
    ];
  }
  const { addState, addNote, selectAll, tidy, fit, leave } = viewCommands;
  const addHere = { ...addState, run: () => startState({ parent: undefined, at: newStateRect(at) }) };
  return [
    [addHere, { ...addNote, run: () => startNote(at) }, clipboardCommands.paste, selectAll],
    [tidy, fit, leave],
  ];
}

function LookMenus(): ReactNode {
  if (!colourCommands.some(isEnabled)) return null;
  return (
    <>
      <MenuSeparator />
      <Submenu label={t("edit.colour")} icon={Paintbrush}>
        {colourCommands.map((command) => (
          <CommandMenuItem key={command.id} command={command} />
        ))}
      </Submenu>
      {alignCommands.some(isEnabled) && (
        <Submenu label={t("edit.arrange")} icon={AlignStartVertical}>
          {alignCommands.map((command) => (
            <CommandMenuItem key={command.id} command={command} />
          ))}
        </Submenu>
      )}
    </>
  );
}

function ContextMenu({ popup, at }: { popup: Popup; at: Point }): ReactNode {
  const groups = menuAt(at)
    .map((group) => group.filter(isEnabled))
    .filter((group) => group.length > 0);
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => close(popup)}>
      <DropdownMenu.Trigger style={anchoredAt(at)} tabIndex={-1} aria-label={t("canvas.tools")} />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          side="right"
          align="start"
          sideOffset={2}
          collisionPadding={8}
          onCloseAutoFocus={returnFocus}
        >
          {groups.map((group, index) => (
            <Fragment key={group[0]!.id}>
              {index > 0 && <MenuSeparator />}
              {group.map((command) => (
                <CommandMenuItem key={command.id} command={command} />
              ))}
            </Fragment>
          ))}
          <LookMenus />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** A match in the name comes before one in the explanation. */
function scoreKind(kind: string, search: string): number {
  const wanted = search.trim().toLowerCase();
  const names = [kind, t(`canvas.kind.${kind as TreeKind}`).toLowerCase()];
  if (names.some((name) => name.startsWith(wanted))) return 1;
  return [...names, t(`canvas.kind.${kind as TreeKind}.help`).toLowerCase()].some((text) => text.includes(wanted))
    ? 0.5
    : 0;
}

function Palette({ popup }: { popup: Popup & { kind: "add" | "wrap" } }): ReactNode {
  const box = currentScene().boxes.get(popup.node);
  const at = box ? { x: centre(box).x, y: box.y + box.card.height } : centre(visibleArea());
  const kinds = Object.entries(KIND_ICONS) as [TreeKind, (typeof KIND_ICONS)[TreeKind]][];
  return (
    <Popover.Root open onOpenChange={() => close(popup)}>
      <Popover.Anchor style={anchoredAt(at)} />
      <Popover.Portal>
        <Popover.Content
          className="menu palette"
          aria-label={t("canvas.palette.label")}
          sideOffset={10}
          collisionPadding={8}
          onCloseAutoFocus={returnFocus}
        >
          <List label={t("canvas.palette.search")} filter={scoreKind} loop>
            <div className="palette-search">
              <Search size={14} />
              <List.Input placeholder={t("canvas.palette.search")} />
            </div>
            <List.List label={t("canvas.palette.label")}>
              <List.Empty>{t("canvas.palette.none")}</List.Empty>
              {kinds
                .filter(([kind]) => popup.kind === "add" || TREE_KINDS[kind].holds !== "nothing")
                .map(([kind, Icon]) => (
                  <List.Item
                    key={kind}
                    className="palette-item"
                    value={kind}
                    onSelect={() => startTreeNode(popup.kind, popup.node, kind)}
                  >
                    <Icon size={14} />
                    <span className="menu-label">
                      {t(`canvas.kind.${kind}`)}
                      <small>{t(`canvas.kind.${kind}.help`)}</small>
                    </span>
                  </List.Item>
                ))}
            </List.List>
          </List>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function Popups(): ReactNode {
  const popup = useCanvas((canvas) => canvas.popup);
  if (!popup) return null;
  return popup.kind === "menu" ? (
    <ContextMenu key={`${popup.at.x} ${popup.at.y}`} popup={popup} at={popup.at} />
  ) : (
    <Palette popup={popup} />
  );
}
