import { AlignStartVertical, Paintbrush } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { Fragment, type ReactNode } from "react";
import { alignCommands, colourCommands, structureCommands } from "../../authoring/canvas/arrange-commands.ts";
import { selectionCommands, viewCommands } from "../../authoring/canvas/commands.ts";
import { newStateRect, startNote, startState } from "../../authoring/canvas/edits/drafts.ts";
import type { Point } from "../../authoring/canvas/geometry/rect.ts";
import { anchoredAt, closePopup, returnFocus } from "../../authoring/canvas/prompts/popup.ts";
import { type Popup, useCanvas } from "../../authoring/canvas/store.ts";
import { clipboardCommands } from "../../authoring/clipboard/commands.ts";
import { addTransitionCommand } from "../../authoring/outline/commands.ts";
import { breakpointCommands } from "../../debug/breakpoints/commands.ts";
import { checkerCommands } from "../../debug/checker/commands.ts";
import { selectionSize } from "../../project/document/selection.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { MenuSeparator, Submenu } from "../../ui/Menu.tsx";
import { CommandMenuItem } from "../commands/CommandControls.tsx";
import { type Command, isEnabled } from "../commands/command.ts";
import { editCommands } from "../commands/general-commands.ts";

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
    <DropdownMenu.Root open modal={false} onOpenChange={() => closePopup(popup)}>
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

/** The canvas's context menu, which gathers commands from several features. */
export function CanvasMenu(): ReactNode {
  const popup = useCanvas((canvas) => canvas.popup);
  return popup?.kind === "menu" && <ContextMenu key={`${popup.at.x} ${popup.at.y}`} popup={popup} at={popup.at} />;
}
