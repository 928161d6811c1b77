import { wrapTreeNode } from "../tidying.ts";
import "./prompts.css";
import { Command as List } from "cmdk";
import { Search } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useState } from "react";
import { TREE_KINDS } from "../../../../compiler/graph/tree-kinds.ts";
import type { TreeKind } from "../../../../compiler/graph/types.ts";
import { t } from "../../../text/text.ts";
import { KIND_ICONS } from "../drawing/icons.ts";
import { startTreeNode } from "../edits/drafts.ts";
import { centre } from "../geometry/rect.ts";
import { EntryView } from "../palette/ActionPalette.tsx";
import { addEntryToTree } from "../palette/actions.ts";
import { type Entry, entryKey, entryTexts, paletteEntries } from "../palette/entries.ts";
import { currentScene, type Popup, useCanvas } from "../store.ts";
import { visibleArea } from "../view/viewport.ts";
import { anchoredAt, closePopup, returnFocus } from "./popup.ts";

/** A match in the name comes before one in the explanation. */
function scoreKind(kind: string, search: string, texts: string[] = []): number {
  const wanted = search.trim().toLowerCase();
  // What the game offers comes after a kind of that name.
  if (texts.length > 0)
    return [0.8, 0.7, 0.3, 0.2][texts.findIndex((text) => text.toLowerCase().includes(wanted))] ?? 0;
  const names = [kind, t(`canvas.kind.${kind as TreeKind}`).toLowerCase()];
  if (names.some((name) => name.startsWith(wanted))) return 1;
  return [...names, t(`canvas.kind.${kind as TreeKind}.help`).toLowerCase()].some((text) => text.includes(wanted))
    ? 0.5
    : 0;
}

function Kinds({ popup }: { popup: Popup & { kind: "add" | "wrap" } }): ReactNode {
  const box = currentScene().boxes.get(popup.node);
  const at = box ? { x: centre(box).x, y: box.y + box.card.height } : centre(visibleArea());
  const kinds = Object.entries(KIND_ICONS) as [TreeKind, (typeof KIND_ICONS)[TreeKind]][];
  const [entries] = useState(() => (popup.kind === "add" ? paletteEntries() : []));
  const add = (entry: Entry): void => {
    closePopup(popup);
    addEntryToTree(entry, popup.node);
  };
  return (
    <Popover.Root open onOpenChange={() => closePopup(popup)}>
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
                    onSelect={() => (popup.kind === "wrap" ? wrapTreeNode : startTreeNode)(popup.node, kind)}
                  >
                    <Icon size={14} />
                    <span className="menu-label">
                      {t(`canvas.kind.${kind}`)}
                      <small>{t(`canvas.kind.${kind}.help`)}</small>
                    </span>
                  </List.Item>
                ))}
              {entries.map((entry) => (
                <List.Item
                  key={entryKey(entry)}
                  className="palette-item"
                  value={entryKey(entry)}
                  keywords={entryTexts(entry)}
                  onSelect={() => add(entry)}
                >
                  <EntryView entry={entry} />
                </List.Item>
              ))}
            </List.List>
          </List>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** Asks which kind of tree node to add, or to wrap a node in. */
export function KindPicker(): ReactNode {
  const popup = useCanvas((canvas) => canvas.popup);
  return popup && popup.kind !== "menu" && <Kinds popup={popup} />;
}
