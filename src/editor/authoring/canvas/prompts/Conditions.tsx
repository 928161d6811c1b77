import { type ReactNode, useState } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { scopeAt } from "../../../../analysis/names/scope.ts";
import { hostOffers } from "../../../project/document/arena-offers.ts";
import { useDocument } from "../../../project/document/store.ts";
import { Words } from "../../../sentences/Sentence.tsx";
import { textOf } from "../../../sentences/words.ts";
import { t } from "../../../text/text.ts";
import { bestMatches } from "../../../ui/search.ts";
import { startOffers } from "../../fields/code/offers.ts";

const MOST_LISTED = 60;

interface ConditionsProps {
  at: Address;
  /** What has been typed, which narrows the list. */
  search: string;
  onPick: (code: string) => void;
  onCancel: () => void;
}

/** The conditions that can be picked in place of typing one. */
export function Conditions({ at, search, onPick, onCancel }: ConditionsProps): ReactNode {
  const [all] = useState(() => {
    const { file, graph } = useDocument.getState();
    return startOffers(scopeAt(file, graph, at, hostOffers(file)));
  });
  const found = bestMatches(all, search, ({ words, note = "" }) => [textOf(words), note], MOST_LISTED);
  if (found.length === 0) return null;
  return (
    // The field keeps the focus, since losing it ends the edit.
    <fieldset
      className="triggers"
      aria-label={t("builder.group.conditions")}
      onMouseDown={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === "Escape") onCancel();
      }}
    >
      <div className="trigger-events">
        {found.map(({ value, words, note }) => (
          <button key={value} type="button" title={note} onClick={() => onPick(value)}>
            <Words words={words} />
          </button>
        ))}
      </div>
    </fieldset>
  );
}
