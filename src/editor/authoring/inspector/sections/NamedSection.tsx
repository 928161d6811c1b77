// A table of named things, such as the blackboard. One entry at a time unfolds for editing.

import { Search, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Address, addressKey, below, isWithin } from "../../../../analysis/editing/address.ts";
import { pathOf } from "../../../../analysis/editing/graphs.ts";
import type { Named } from "../../../../analysis/names/names.ts";
import { identityAt } from "../../../project/document/identity.ts";
import { useDocument } from "../../../project/document/store.ts";
import { useFocusRequest } from "../../../shell/panels/focus.ts";
import { t } from "../../../text/text.ts";
import { Button } from "../../../ui/Button.tsx";
import { addDeclaration, type DeclarationTable, useValue, write } from "../binding.ts";
import { Leftovers } from "../rows/Leftovers.tsx";
import { NameInput } from "../rows/NameInput.tsx";
import { Problems, Row, wordsFor } from "../rows/Row.tsx";
import { EntryName } from "./EntryName.tsx";
import { ProblemDot } from "./OrderSections.tsx";
import { Section } from "./Section.tsx";
import { Uses } from "./Uses.tsx";
import { UsedRow, useUsedEntries } from "./UsesSection.tsx";

export interface EntryProps<T> {
  at: Address;
  name: string;
  value: T;
}

interface NamedSectionProps<T> {
  of: Address;
  table: DeclarationTable;
  /** A key beside the table, which `children` show. */
  alsoShows?: string;
  /** `file` is the path of the displayed graph. */
  named: (name: string, file: string | undefined) => Named;
  summary: (value: T) => ReactNode;
  Fields: (props: EntryProps<T>) => ReactNode;
  onRenamed?: (from: string, to: string) => void;
  /** Follows the list. */
  children?: ReactNode;
}

/** Asks for a field of what is already selected. */
export function focusField(at: Address): void {
  useFocusRequest.setState({ place: at });
}

/** The key or position, in the table or list at `at`, of the entry whose field is being asked for. */
export function useWantedEntry(at: Address): string | number | undefined {
  return useFocusRequest(({ place }) => (place && isWithin(place, at) ? place.path[at.path.length] : undefined));
}

function EntryFoot({ at, named }: { at: Address; named: Named }): ReactNode {
  const [showsUses, setShowsUses] = useState(false);
  return (
    <>
      <div className="entry-foot">
        <Button look="plain" icon={Search} aria-expanded={showsUses} onClick={() => setShowsUses(!showsUses)}>
          {t("inspector.findUses")}
        </Button>
        <Button
          look="plain"
          icon={Trash2}
          aria-label={t("inspector.deleteNamed", { name: named.name })}
          onClick={() => write(at, undefined)}
        >
          {t("inspector.delete")}
        </Button>
      </div>
      {showsUses && <Uses {...named} />}
    </>
  );
}

interface EntryBodyProps {
  at: Address;
  named: Named;
  onRenamed?: (to: string) => void;
  children: ReactNode;
}

/** An entry's own fields, between its name and what every entry offers. */
export function EntryBody({ at, named, onRenamed, children }: EntryBodyProps): ReactNode {
  const words = wordsFor("entry.name");
  const isShortCondition = typeof useValue(at) === "string" && named.kind === "condition";
  return (
    <div className="entry-body" data-at={addressKey(at)}>
      <Row {...words}>
        <NameInput named={named} label={words.label} onRenamed={onRenamed} />
      </Row>
      {children}
      {!isShortCondition && <Leftovers of={at} />}
      <EntryFoot at={at} named={named} />
    </div>
  );
}

export function NamedSection<T>({
  of,
  table,
  alsoShows,
  named,
  summary,
  Fields,
  onRenamed,
  children,
}: NamedSectionProps<T>): ReactNode {
  const at = below(of, table);
  const entries = Object.entries(useValue<Record<string, T>>(at) ?? {});
  const path = useDocument(({ file, graph }) => pathOf(file, graph));
  const used = useUsedEntries(table);
  const [open, setOpen] = useState<number>();
  const keyOf = (name: string | number): number => identityAt(below(at, name));
  const wanted = useWantedEntry(at);
  if (wanted !== undefined && keyOf(wanted) !== open) setOpen(keyOf(wanted));

  const run = (): void => addDeclaration(table, of);
  return (
    <Section
      name={table}
      of={of}
      keys={[table]}
      alsoShows={alsoShows}
      inherited={used.filter(({ name }) => !entries.some(([each]) => each === name)).length}
      add={{ label: t(`inspector.add.${table}`), run }}
    >
      <ul className="entries">
        {entries.map(([name, value]) => (
          <li key={keyOf(name)} className="entry" data-open={open === keyOf(name)}>
            <button
              type="button"
              className="list-row"
              aria-expanded={open === keyOf(name)}
              onClick={() => setOpen(open === keyOf(name) ? undefined : keyOf(name))}
              onKeyDown={(event) => event.key === "F2" && focusField(below(at, name))}
            >
              <EntryName table={table} name={name} />
              <span className="list-detail truncate">{summary(value)}</span>
              <ProblemDot at={below(at, name)} />
            </button>
            {open === keyOf(name) && (
              <EntryBody at={below(at, name)} named={named(name, path)} onRenamed={(to) => onRenamed?.(name, to)}>
                <Fields at={below(at, name)} name={name} value={value} />
              </EntryBody>
            )}
          </li>
        ))}
        {used.map((entry) => (
          <UsedRow key={entry.name} table={table} {...entry} />
        ))}
      </ul>
      <Problems at={at} exactly={entries.length > 0} />
      {children}
    </Section>
  );
}
