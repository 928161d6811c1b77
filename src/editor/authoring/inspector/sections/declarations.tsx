// The fields of each sort of declaration.

import { Timer } from "lucide-react";
import type { ReactNode } from "react";
import { type Address, below } from "../../../../analysis/editing/address.ts";
import type {
  ClaimDeclaration,
  EventDeclaration,
  HostDeclaration,
  NamedCondition,
  VariableDeclaration,
} from "../../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../../compiler/graph/value-types.ts";
import { lengthenCondition, setReturns, setVariableType } from "../../../../edits/declare.ts";
import { edit } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { Button } from "../../../ui/Button.tsx";
import { TypeSelect } from "../../fields/TypeSelect.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { adjust } from "../binding.ts";
import { CodeField, CodeRow } from "../rows/CodeRow.tsx";
import { FormerlyRow } from "../rows/FormerlyRow.tsx";
import { NumberRow, OptionsInput, SwitchRow, TextRow, takesOptions, useTypeChoices } from "../rows/key-rows.tsx";
import { fieldAt, Row, wordsFor } from "../rows/Row.tsx";
import { SaysRows } from "../rows/SaysRows.tsx";
import { type EntryProps, focusField } from "./NamedSection.tsx";
import { ParameterRows } from "./ParameterRows.tsx";

/** The usual values of a variable or a context entry. */
export function LimitRows({ of, value: { type, options } }: { of: Address; value: VariableDeclaration }): ReactNode {
  const choices = fieldAt({ of, name: "options" });
  return (
    <>
      {type === "number" && <NumberRow of={of} name="min" />}
      {type === "number" && <NumberRow of={of} name="max" />}
      {takesOptions(type) && (
        <Row {...choices}>
          <OptionsInput {...choices} {...{ type, options }} onChange={(list) => adjust(choices.at, list)} />
        </Row>
      )}
    </>
  );
}

export function VariableFields({ at: of, name, value }: EntryProps<VariableDeclaration>): ReactNode {
  const { type, min, max, options } = value;
  const types = useTypeChoices(true);
  const typeField = fieldAt({ of, name: "type" });
  const start = fieldAt({ of, name: "default" });
  return (
    <>
      <Row {...typeField}>
        <TypeSelect
          {...typeField}
          value={type}
          choices={types}
          onChange={(chosen) => edit((graph) => setVariableType(graph, name, chosen))}
        />
      </Row>
      <Row {...start}>
        <ValueInput
          {...start}
          {...UNDOABLE}
          {...{ min, max, options }}
          type={parseType(type)}
          value={value.default ?? defaultValue(parseType(type))}
          onChange={(literal) => adjust(start.at, literal)}
        />
      </Row>
      <LimitRows of={of} value={value} />
      <SwitchRow of={of} name="const" />
      <SwitchRow of={of} name="shared" />
      <FormerlyRow of={of} />
      <TextRow of={of} name="note" />
    </>
  );
}

export function EventFields({ at: of }: EntryProps<EventDeclaration>): ReactNode {
  return (
    <>
      <ParameterRows of={of} name="payload" />
      <CodeRow of={of} name="buffer" unit={t("inspector.seconds")} placeholder={t("inspector.inSeconds")} />
      <TextRow of={of} name="note" />
    </>
  );
}

export function HostFields({ at: of, name, value }: EntryProps<HostDeclaration>): ReactNode {
  const gives = fieldAt({ of, name: "returns" });
  const choices = [
    { value: undefined, label: t("input.nothing") },
    { value: "task" as const, label: t("type.task") },
    ...useTypeChoices(),
  ];
  return (
    <>
      <Row {...gives}>
        <TypeSelect
          {...gives}
          value={value.returns}
          choices={choices}
          onChange={(chosen) => edit((graph) => setReturns(graph, name, chosen))}
        />
      </Row>
      <ParameterRows of={of} name="params" />
      <SaysRows of={of} />
      <CodeRow of={of} name="preview" />
      <TextRow of={of} name="note" />
    </>
  );
}

export function ConditionFields({ at: of, name, value }: EntryProps<string | NamedCondition>): ReactNode {
  const isShort = typeof value === "string";
  const lengthen = (): void => {
    edit((graph) => lengthenCondition(graph, name));
    focusField(below(of, "every"));
  };
  return (
    <>
      <CodeField required at={isShort ? of : below(of, "when")} {...wordsFor("condition.when")} />
      <ParameterRows of={of} name="params" />
      {isShort ? (
        <Button look="plain" icon={Timer} onClick={lengthen}>
          {t("inspector.moreSettings")}
        </Button>
      ) : (
        <>
          <CodeRow
            of={of}
            name="condition.every"
            unit={t("inspector.seconds")}
            placeholder={t("inspector.inSeconds")}
          />
          <SaysRows of={of} />
          <TextRow of={of} name="note" />
        </>
      )}
    </>
  );
}

export function ClaimFields({ at: of }: EntryProps<ClaimDeclaration>): ReactNode {
  return (
    <>
      <CodeRow of={of} name="claims.limit" required />
      <TextRow of={of} name="note" />
    </>
  );
}
