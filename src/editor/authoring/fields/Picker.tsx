import "../../ui/Menu.css";
import "./fields.css";
import { Command } from "cmdk";
import { ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { Words } from "../../sentences/Sentence.tsx";
import { textOf, type Word } from "../../sentences/words.ts";
import { t } from "../../text/text.ts";
import type { Labelled } from "./TextInput.tsx";

export interface PickerItem {
  value: string;
  label?: string;
  /** A sentence, in place of the label. */
  words?: Word[];
  /** The heading that it is listed under, until a search puts the best first. */
  group?: string;
  detail?: string;
  /** What it means. It is searched too, for those who do not know the name. */
  note?: string;
}

interface PickerProps {
  label: string;
  trigger: ReactElement;
  /** Asked for only when the list opens. */
  items: () => readonly PickerItem[];
  /** Whether a name that is not listed may be typed. */
  open?: boolean;
  onPick: (value: string) => void;
}

/** A longer list is for searching, not for reading. */
const MOST_LISTED = 80;

/** Items under the headings of their groups, in the order in which those first come. */
export function grouped<T extends { group?: string }>(items: readonly T[], view: (item: T) => ReactNode): ReactNode {
  return [...new Set(items.map(({ group }) => group))].map((heading) => {
    const members = items.filter(({ group }) => group === heading).map(view);
    if (!heading) return members;
    return (
      <Command.Group key={heading} heading={heading}>
        {members}
      </Command.Group>
    );
  });
}

function PickerList({ label, items, open, onPick }: Omit<PickerProps, "trigger">): ReactNode {
  const [all] = useState(items);
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const position = (item: PickerItem): number =>
    `${item.words ? textOf(item.words) : (item.label ?? item.value)}\n${item.value}\n${item.note ?? ""}`
      .toLowerCase()
      .indexOf(typed.toLowerCase());
  const found = all.filter((item) => position(item) >= 0).sort((a, b) => position(a) - position(b));
  const listed: PickerItem[] = found.slice(0, MOST_LISTED);
  if (open && typed && !all.some((item) => item.value === typed)) listed.push({ value: typed, detail: t("input.new") });
  const view = (item: PickerItem): ReactNode => (
    <Command.Item
      key={item.value}
      className="menu-item"
      value={JSON.stringify(item.value)}
      onSelect={() => onPick(item.value)}
    >
      <span className="menu-label">{item.words ? <Words words={item.words} /> : (item.label ?? item.value)}</span>
      <span className="faint truncate">{item.detail}</span>
      {item.note && <span className="picker-note">{item.note}</span>}
    </Command.Item>
  );
  return (
    <Command label={label} shouldFilter={false} loop>
      <Command.Input
        className="input"
        value={search}
        onValueChange={setSearch}
        placeholder={t(open ? "input.searchOrName" : "input.search")}
      />
      <Command.List>{typed ? listed.map(view) : grouped(listed, view)}</Command.List>
      {listed.length === 0 && !open && <p className="picker-empty faint">{t("input.noMatch")}</p>}
    </Command>
  );
}

/** What was picked may have opened a field. */
function keepTakenFocus(event: Event): void {
  if (document.activeElement?.closest(".expression-field")) event.preventDefault();
}

/** A list to search and pick one name from. */
export function Picker({ trigger, onPick, ...list }: PickerProps): ReactNode {
  const [shown, setShown] = useState(false);
  const pick = (value: string): void => {
    setShown(false);
    onPick(value);
  };
  return (
    <Popover.Root open={shown} onOpenChange={setShown}>
      <Popover.Trigger asChild>{trigger}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu picker"
          aria-label={list.label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={keepTakenFocus}
        >
          <PickerList {...list} onPick={pick} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** Looks like a select, and opens a picker or a menu. */
export function PickButton({ label, help, children, ...rest }: Labelled & ComponentProps<"button">): ReactNode {
  return (
    <button type="button" {...rest} className="input pick-button" aria-label={label} aria-description={help}>
      <span className="truncate">{children}</span>
      <ChevronDown size={12} />
    </button>
  );
}
