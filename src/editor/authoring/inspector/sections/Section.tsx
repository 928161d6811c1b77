import { ChevronRight, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Address, addressKey, below, isWithin, valueAt } from "../../../../analysis/editing/address.ts";
import { keysOf } from "../../../../analysis/names/code.ts";
import { useProblemsAt, worstSeverity } from "../../../project/document/problems.ts";
import { useDocument } from "../../../project/document/store.ts";
import { useFocusRequest } from "../../../shell/panels/focus.ts";
import { type TextKey, t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";

type WithHelp<Key> = Key extends `section.${infer Name}.help` ? Name : never;

export type SectionName = WithHelp<TextKey>;

interface SectionProps {
  name: SectionName;
  of: Address;
  /** The keys that it shows. It starts unfolded if any is set or has a problem, and unfolds when one is asked for. */
  keys: readonly string[];
  /** A key that it shows too, but does not count. */
  alsoShows?: string;
  /** Whether it starts unfolded, whatever is set. */
  startsOpen?: boolean;
  /** How many more entries it lists, which shared files declare. */
  inherited?: number;
  add?: { label: string; run: () => void };
  children: ReactNode;
}

export function Section({
  name,
  of,
  keys,
  alsoShows,
  startsOpen,
  inherited = 0,
  add,
  children,
}: SectionProps): ReactNode {
  const covers = (place: Address | undefined): boolean =>
    !!place && keys.concat(alsoShows ?? []).some((key) => isWithin(place, below(of, key)));
  const count =
    inherited +
    useDocument(({ graph }) => {
      const values = keys
        .filter((key) => key !== "id")
        .map((key) => valueAt(graph, below(of, key)))
        .filter((value) => value !== undefined);
      return keys.length === 1 ? keysOf(values[0]).length : values.length;
    });
  const severity = worstSeverity(useProblemsAt(of.node, of.path).filter(({ place }) => covers(place)));
  const wanted = useFocusRequest(({ place }) => covers(place));
  const [open, setOpen] = useState((startsOpen ?? count > 0) || severity !== undefined);
  if (wanted && !open) setOpen(true);

  const onAdd = (): void => {
    setOpen(true);
    add?.run();
  };
  return (
    <section className="section" aria-label={t(`section.${name}`)}>
      <div className="section-head" data-help={t(`section.${name}.help`)}>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ChevronRight size={12} className="chevron" />
          <h3 className="truncate">{t(`section.${name}`)}</h3>
          {count > 0 && (!open || keys.length === 1) && <span className="faint numeric">{count}</span>}
          {severity && <span className="problem-dot" data-severity={severity} />}
        </button>
        {add && (
          <span data-at={addressKey(below(of, keys[0]!))}>
            <IconButton small icon={Plus} label={add.label} onClick={onAdd} />
          </span>
        )}
      </div>
      {open && (
        <div className="section-body">
          {add && count === 0 && <p className="section-empty">{t(`section.${name}.help`)}</p>}
          {children}
        </div>
      )}
    </section>
  );
}
