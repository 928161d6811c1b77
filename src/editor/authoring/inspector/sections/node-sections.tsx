// The sections that states and tree nodes have in common.

import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { contextEntry } from "../../../../analysis/names/names.ts";
import { contextDeclaration, isTypedEntry, shortestEntry, typedEntry } from "../../../../compiler/graph/context.ts";
import type { ContextEntry, Literal } from "../../../../compiler/graph/types.ts";
import { printType } from "../../../../compiler/graph/value-types.ts";
import { retypedEntry } from "../../../../edits/declare.ts";
import { useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { Button } from "../../../ui/Button.tsx";
import { CodeText } from "../../fields/code/CodeText.tsx";
import { TypeSelect } from "../../fields/TypeSelect.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { adjust, write } from "../binding.ts";
import { FormerlyRow } from "../rows/FormerlyRow.tsx";
import { SwitchRow, TextRow, useTypeChoices } from "../rows/key-rows.tsx";
import { fieldAt, Row } from "../rows/Row.tsx";
import { LimitRows } from "./declarations.tsx";
import { type EntryProps, NamedSection } from "./NamedSection.tsx";
import { Section } from "./Section.tsx";

/** An entry is written as a bare value for as long as that says all of it. */
function ContextFields({ at, value: entry }: EntryProps<ContextEntry>): ReactNode {
  const { type, default: value, min, max, options } = contextDeclaration(entry);
  const isTyped = isTypedEntry(entry);
  const types = useTypeChoices(true);
  const [typeField, start] = [fieldAt({ of: at, name: "type" }), fieldAt({ of: at, name: "default" })];
  const setStart = (literal: Literal): void =>
    isTyped ? adjust(start.at, literal) : adjust(at, shortestEntry({ type: printType(type), default: literal }));
  return (
    <>
      <Row {...typeField}>
        <TypeSelect
          {...typeField}
          value={printType(type)}
          choices={types}
          onChange={(chosen) => write(at, retypedEntry(entry, chosen))}
        />
      </Row>
      <Row {...start}>
        <ValueInput {...start} {...UNDOABLE} {...{ type, value, min, max, options }} onChange={setStart} />
      </Row>
      {isTyped ? (
        <>
          <LimitRows of={at} value={entry} />
          <TextRow of={at} name="note" />
          <FormerlyRow of={at} />
        </>
      ) : (
        <Button look="plain" icon={SlidersHorizontal} onClick={() => write(at, typedEntry(entry))}>
          {t("inspector.limitsAndNote")}
        </Button>
      )}
    </>
  );
}

export function ContextSection({ of }: { of: Address }): ReactNode {
  return (
    <NamedSection<ContextEntry>
      of={of}
      table="context"
      named={(name, file) => contextEntry(useDocument.getState().graph, file, of.node!, name)}
      summary={(entry) => <CodeText code={JSON.stringify(contextDeclaration(entry).default)} />}
      Fields={ContextFields}
    />
  );
}

export function NotesSection({ of }: { of: Address }): ReactNode {
  return (
    <Section name="notes" of={of} keys={["label", "note", "disabled"]}>
      <TextRow of={of} name="label" />
      <TextRow of={of} name="note" />
      <SwitchRow of={of} name="disabled" />
    </Section>
  );
}
