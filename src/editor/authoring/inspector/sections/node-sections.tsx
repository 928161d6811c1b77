// The sections that states and tree nodes have in common.
import { ExternalLink, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { type Address, below } from "../../../../analysis/editing/address.ts";
import { linkedGraph } from "../../../../analysis/editing/graphs.ts";
import { contextEntry } from "../../../../analysis/names/names.ts";
import type { GraphNode, Literal } from "../../../../compiler/graph/types.ts";
import { literalType, printType, STRING } from "../../../../compiler/graph/value-types.ts";
import { contextValue } from "../../../../edits/declare.ts";
import { enterLink, linkedPath } from "../../../project/document/links.ts";
import { useDocument } from "../../../project/document/store.ts";
import { supplyLink } from "../../../project/supply.ts";
import { t } from "../../../text/text.ts";
import { Button } from "../../../ui/Button.tsx";
import { CodeText } from "../../fields/code/CodeText.tsx";
import { Select } from "../../fields/Select.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { adjust, write } from "../binding.ts";
import { CodeField } from "../rows/CodeRow.tsx";
import { linkItems } from "../rows/items.ts";
import { NamesRow, plainTypeChoices, SwitchRow, TextRow } from "../rows/key-rows.tsx";
import { Problems, Row, wordsFor } from "../rows/Row.tsx";
import { type EntryProps, NamedSection } from "./NamedSection.tsx";
import { Section } from "./Section.tsx";

function ContextFields({ at, value }: EntryProps<Literal>): ReactNode {
  const type = literalType(value) ?? STRING;
  const typeWords = wordsFor("type");
  const valueWords = wordsFor("default");
  return (
    <>
      <Row {...typeWords}>
        <Select
          {...typeWords}
          value={printType(type)}
          choices={plainTypeChoices()}
          onChange={(chosen) => write(at, contextValue(chosen))}
        />
      </Row>
      <Row {...valueWords}>
        <ValueInput {...valueWords} {...UNDOABLE} {...{ type, value }} onChange={(literal) => adjust(at, literal)} />
      </Row>
    </>
  );
}

export function ContextSection({ of }: { of: Address }): ReactNode {
  return (
    <NamedSection<Literal>
      of={of}
      table="context"
      named={(name, file) => contextEntry(useDocument.getState().graph, file, of.node!, name)}
      summary={(value) => <CodeText code={JSON.stringify(value)} />}
      Fields={ContextFields}
    />
  );
}

/** The linked graph, and a field for each parameter that its root has. */
export function LinkRows({ node }: { node: GraphNode }): ReactNode {
  const of = { node: node.id, path: [] };
  const linked = useDocument(({ file, graph }) => linkedGraph(file, graph, node.link));
  const parameters = new Map(Object.entries(linked?.root.context ?? {}));
  const supply = (): void => {
    const { file, trail } = useDocument.getState();
    void supplyLink(linkedPath(file, trail, node.id)!);
  };
  return (
    <>
      <NamesRow of={of} name="link" single open items={linkItems} placeholder={t("input.nothing")} />
      {[...new Set([...parameters.keys(), ...Object.keys(node.args ?? {})])].map((name) => (
        <CodeField
          key={name}
          at={below(of, "args", name)}
          label={name}
          help={t("inspector.argumentHelp")}
          placeholder={JSON.stringify(parameters.get(name))}
        />
      ))}
      <Problems at={below(of, "args")} exactly={node.args !== undefined} />
      {node.link && (
        <Button
          look="plain"
          icon={linked ? ExternalLink : FolderOpen}
          onClick={linked ? () => enterLink(node.id) : supply}
        >
          {t(linked ? "inspector.openLink" : "inspector.supplyLink")}
        </Button>
      )}
    </>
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
