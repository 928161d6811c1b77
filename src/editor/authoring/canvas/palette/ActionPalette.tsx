import "../prompts/prompts.css";
import "./palette.css";
import { Command as List } from "cmdk";
import { Blocks, CircleHelp, Hourglass, Link2, Search, Zap } from "lucide-react";
import { Popover } from "radix-ui";
import { type DragEvent, type ReactNode, useState } from "react";
import { findNode } from "../../../../compiler/graph/nodes.ts";
import { nodeName } from "../../../../edits/nodes.ts";
import { useDocument } from "../../../project/document/store.ts";
import { Words } from "../../../sentences/Sentence.tsx";
import { t } from "../../../text/text.ts";
import { Button, Tooltip } from "../../../ui/Button.tsx";
import { bestMatches } from "../../../ui/search.ts";
import { grouped } from "../../fields/Picker.tsx";
import { returnFocus } from "../prompts/popup.ts";
import { addEntry, selectedTarget, showPalette, usePalette } from "./actions.ts";
import { type Entry, entryKey, entryTexts, paletteEntries } from "./entries.ts";
import { addressFor, growsTree } from "./place.ts";

const ICONS = { task: Hourglass, action: Zap, condition: CircleHelp, library: Link2 };
/** A longer list is for searching, not for reading. */
const MOST_LISTED = 150;

export function EntryView({ entry: { sort, words, note } }: { entry: Entry }): ReactNode {
  const Icon = ICONS[sort];
  return (
    <>
      <Icon size={14} />
      <span className="entry-text">
        <Words words={words} />
        {note && <small>{note}</small>}
      </span>
      <span className="entry-sort">{t(`catalogue.sort.${sort}`)}</span>
    </>
  );
}

/** What picking an entry would do. */
function outcomeOf(entry: Entry): string {
  const { graph } = useDocument.getState();
  const target = selectedTarget();
  if (!addressFor(graph, entry, target))
    return t(growsTree(graph, target) ? "catalogue.makesNode" : "catalogue.makesState");
  if (target.transition) return t("catalogue.addsToTransition");
  return t("catalogue.addsTo", { name: nodeName(findNode(graph, target.node!)!) });
}

function Entries(): ReactNode {
  const [all] = useState(paletteEntries);
  const [search, setSearch] = useState("");
  const [current, setCurrent] = useState("");
  const found = bestMatches(all, search, entryTexts, MOST_LISTED);
  const pointed = found.find((entry) => entryKey(entry) === current);
  const itemOf = (entry: Entry): ReactNode => {
    const onDragStart = ({ dataTransfer }: DragEvent): void => {
      // Firefox starts no drag without data, and Chromium drops one whose source changes at once.
      dataTransfer.setData("application/x-statewood-entry", entry.value);
      dataTransfer.effectAllowed = "copy";
      requestAnimationFrame(() => usePalette.setState({ dragged: entry }));
    };
    const onSelect = (): void => {
      showPalette(false);
      addEntry(entry, selectedTarget());
    };
    return (
      <List.Item
        key={entryKey(entry)}
        value={entryKey(entry)}
        className="palette-item"
        draggable
        onDragEnd={() => usePalette.setState({ dragged: undefined })}
        {...{ onDragStart, onSelect }}
      >
        <EntryView entry={entry} />
      </List.Item>
    );
  };
  return (
    <List label={t("catalogue.search")} shouldFilter={false} loop value={current} onValueChange={setCurrent}>
      <div className="palette-search">
        <Search size={14} />
        <List.Input placeholder={t("catalogue.search")} value={search} onValueChange={setSearch} />
      </div>
      <List.List label={t("catalogue.label")}>{search.trim() ? found.map(itemOf) : grouped(found, itemOf)}</List.List>
      <p className="catalogue-foot">
        {pointed ? outcomeOf(pointed) : t(all.length === 0 ? "catalogue.empty" : "input.noMatch")}
      </p>
    </List>
  );
}

/** The toolbar's button for the list of what the game can do and tell. */
export function ActionPalette(): ReactNode {
  const { isOpen, dragged } = usePalette();
  return (
    <Popover.Root open={isOpen} onOpenChange={showPalette}>
      <Tooltip text={t("catalogue.open")} shortcut="P">
        <Popover.Trigger asChild>
          <Button look="plain" icon={Blocks}>
            {t("catalogue.label")}
          </Button>
        </Popover.Trigger>
      </Tooltip>
      <Popover.Portal>
        <Popover.Content
          className="menu palette catalogue"
          aria-label={t("catalogue.label")}
          data-dragging={dragged !== undefined}
          side="top"
          align="start"
          sideOffset={10}
          collisionPadding={8}
          onCloseAutoFocus={returnFocus}
        >
          <Entries />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
