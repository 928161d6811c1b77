import { Command as List } from "cmdk";
import { Braces, type LucideIcon, Search, Square, StickyNote, Type as TextIcon } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { followTrail, trailTo } from "../../project/document/links.ts";
import { nodeSelection } from "../../project/document/selection.ts";
import { reveal, useDocument } from "../../project/document/store.ts";
import { en } from "../../text/en/index.ts";
import { t } from "../../text/text.ts";
import { bestMatches } from "../../ui/search.ts";
import { type Command, isEnabled } from "../commands/command.ts";
import { shortcutLabel } from "../commands/shortcuts.ts";
import { inspectInFile } from "../panels/focus.ts";
import { type Written, writtenIn } from "./search.ts";

const MOST_FOUND = 40;
const ICONS: Record<Written["kind"], LucideIcon> = {
  node: Square,
  declaration: Braces,
  text: TextIcon,
  sticky: StickyNote,
};

function goTo({ kind, place }: Written): void {
  if (kind === "text" || kind === "declaration") inspectInFile(place);
  else {
    followTrail((place.file !== undefined && trailTo(useDocument.getState().file, place.file)) || []);
    reveal(nodeSelection(place.node!));
  }
}

/** English finds a command in any language, which saves switching the input method on. */
const namesOf = ({ label }: Command): string[] => [t(label), `${en[label]}`];

interface ItemProps {
  value: string;
  icon?: LucideIcon;
  text: string;
  aside?: string;
  onSelect: () => void;
}

function Item({ icon: Icon, text, aside, ...rest }: ItemProps): ReactNode {
  return (
    <List.Item className="palette-item" {...rest}>
      <span className="menu-icon">{Icon && <Icon size={14} />}</span>
      <span className="truncate">{text}</span>
      <small className="truncate">{aside}</small>
    </List.Item>
  );
}

/** Finds commands and whatever the file holds. `close` runs its argument once the focus is back where it was. */
interface PaletteProps {
  commands: readonly Command[];
  searchOnly: boolean;
  close: (then: () => void) => void;
}

export function Palette({ commands, searchOnly, close }: PaletteProps): ReactNode {
  const [query, setQuery] = useState("");
  // Some commands go by where the focus is, so they are asked before the palette takes it.
  const [available] = useState(() => commands.filter((each) => !each.keyOnly && isEnabled(each)));
  const searching = searchOnly || query.trim() !== "";
  const written = useMemo(() => (searching ? writtenIn(useDocument.getState().file) : []), [searching]);
  const matching = searchOnly ? [] : bestMatches(available, query, namesOf, Infinity);
  const found = bestMatches(written, query, ({ text, kind }) => (kind === "text" ? ["", text] : [text]), MOST_FOUND);
  const label = t(searchOnly ? "palette.searchHelp" : "palette.help");
  return (
    <List label={label} shouldFilter={false} loop vimBindings={false}>
      <div className="palette-search">
        <Search size={14} />
        <List.Input placeholder={label} value={query} onValueChange={setQuery} />
      </div>
      <List.List label={t("palette.results")}>
        <List.Empty>{t("palette.none")}</List.Empty>
        {matching.length > 0 && (
          <List.Group heading={t("palette.commands")}>
            {matching.map((command) => (
              <Item
                key={command.id}
                value={command.id}
                icon={command.icon}
                text={t(command.label)}
                aside={shortcutLabel(command)}
                onSelect={() => close(command.run)}
              />
            ))}
          </List.Group>
        )}
        {found.length > 0 && (
          <List.Group heading={t("palette.found")}>
            {found.map((each) => {
              const key = JSON.stringify([each.place, each.text]);
              const aside = [each.place.file, each.holder].filter(Boolean).join(" › ");
              const onSelect = (): void => close(() => goTo(each));
              return <Item key={key} value={key} icon={ICONS[each.kind]} text={each.text} {...{ aside, onSelect }} />;
            })}
          </List.Group>
        )}
      </List.List>
    </List>
  );
}
