// The tags that states have. Nothing declares a tag, so this lists them only to rename one, or to find its uses.
import { type ReactNode, useMemo, useState } from "react";
import { knownTags } from "../../../../analysis/names/declared.ts";
import { useDocument } from "../../../project/document/store.ts";
import { NameInput } from "../rows/NameInput.tsx";
import { Row, wordsFor } from "../rows/Row.tsx";
import { Section } from "./Section.tsx";
import { Uses } from "./Uses.tsx";

export function TagsSection(): ReactNode {
  const file = useDocument((state) => state.file);
  const tags = useMemo(() => knownTags(file), [file]);
  const [open, setOpen] = useState<number>();
  const words = wordsFor("entry.name");
  if (tags.length === 0) return null;
  return (
    <Section name="tags" of={{ path: [] }} keys={[]} startsOpen>
      <ul className="entries">
        {Array.from(tags.entries(), ([position, name]) => (
          <li key={position} className="entry" data-open={open === position}>
            <button
              type="button"
              className="list-row"
              aria-expanded={open === position}
              onClick={() => setOpen(open === position ? undefined : position)}
            >
              <span className="list-name truncate">{name}</span>
            </button>
            {open === position && (
              <div className="entry-body">
                <Row {...words}>
                  <NameInput named={{ kind: "tag", name }} label={words.label} />
                </Row>
                <Uses kind="tag" name={name} />
              </div>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
