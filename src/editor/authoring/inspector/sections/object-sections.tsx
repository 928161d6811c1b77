// The types of the game's objects, and the objects that stand in for them in the editor.
import { Plus, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { addressKey, below, TOP } from "../../../../analysis/editing/address.ts";
import { freshName } from "../../../../analysis/editing/records.ts";
import type { Literal, ObjectTypeDeclaration, ValueType } from "../../../../compiler/graph/types.ts";
import { defaultValue, literalType, parseType, STRING } from "../../../../compiler/graph/value-types.ts";
import { own } from "../../../../compiler/graph/values.ts";
import { OWNER_NAME } from "../../../../compiler/language/code.ts";
import { fieldsOfObject, setObjectField } from "../../../../edits/object-types.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { Button, IconButton } from "../../../ui/Button.tsx";
import { Select } from "../../fields/Select.tsx";
import { TypeSelect } from "../../fields/TypeSelect.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { adjust, useValue, write } from "../binding.ts";
import { TextRow, useDeclaredTypes, useTypeChoices } from "../rows/key-rows.tsx";
import { NameInput } from "../rows/NameInput.tsx";
import { fieldAt, Row } from "../rows/Row.tsx";
import { type EntryProps, focusField, NamedSection } from "./NamedSection.tsx";

type FieldValues = Record<string, Literal>;

function TypeFields({ at: of, name: holder, value: { fields = {} } }: EntryProps<ObjectTypeDeclaration>): ReactNode {
  const list = fieldAt({ of, name: "type.fields" });
  const choices = useTypeChoices();
  const set = (name: string, type?: ValueType): void => edit((graph) => setObjectField(graph, holder, name, type));
  const add = (): void => {
    const name = freshName(t("inspector.new.field"), Object.keys(fields));
    set(name, "number");
    focusField(below(list.at, name));
  };
  return (
    <>
      <Row {...list} stacked aside={<IconButton small icon={Plus} label={t("inspector.add.field")} onClick={add} />}>
        <span className="list-input">
          {Array.from(Object.entries(fields).entries(), ([position, [name, type]]) => (
            <span key={position} data-at={addressKey(below(list.at, name))}>
              <NameInput named={{ kind: "member", name, owner: holder }} label={t("inspector.nameOf", { name })} />
              <TypeSelect
                label={t("inspector.typeOf", { name })}
                value={type}
                choices={choices}
                onChange={(chosen) => set(name, chosen)}
              />
              <IconButton small icon={X} label={t("input.remove", { name })} onClick={() => set(name)} />
            </span>
          ))}
        </span>
      </Row>
      <TextRow of={of} name="note" />
    </>
  );
}

function OwnerRow(): ReactNode {
  const field = fieldAt({ of: TOP, name: "owner" });
  const owner = useValue<string>(field.at);
  const declared = useDeclaredTypes().map((name) => ({ value: name, label: name }));
  if (declared.length === 0 && owner === undefined) return null;
  return (
    <Row {...field}>
      <Select
        {...field}
        value={owner}
        choices={[{ value: undefined, label: t("inspector.noOwner") }, ...declared]}
        onChange={(chosen) => write(field.at, chosen)}
      />
    </Row>
  );
}

export function TypesSection(): ReactNode {
  return (
    <NamedSection<ObjectTypeDeclaration>
      of={TOP}
      table="types"
      alsoShows="owner"
      named={(name) => ({ kind: "type", name })}
      summary={({ fields = {} }) => Object.keys(fields).join(", ")}
      Fields={TypeFields}
    >
      <OwnerRow />
    </NamedSection>
  );
}

function ObjectValues({ at: of, name: object, value: values }: EntryProps<FieldValues>): ReactNode {
  const file = useDocument((state) => state.file);
  const fields = fieldsOfObject(file, object, values);
  return [...new Set([...fields.keys(), ...Object.keys(values)])].map((name) => {
    const field = { at: below(of, name), label: name, help: t("inspector.objectValueHelp") };
    const value = own(values, name);
    const type = fields.has(name) ? parseType(fields.get(name)!) : (literalType(value) ?? STRING);
    return (
      <Row key={name} {...field}>
        <ValueInput
          {...field}
          {...UNDOABLE}
          type={type}
          value={value ?? defaultValue(type)}
          onChange={(literal) => adjust(field.at, literal)}
        />
        <IconButton
          small
          icon={Undo2}
          label={t("inspector.reset", { name })}
          disabled={value === undefined}
          onClick={() => write(field.at, undefined)}
        />
      </Row>
    );
  });
}

function describeValues(values: FieldValues): string {
  const show = (value: Literal): string => (Array.isArray(value) ? `(${value.map(show).join(", ")})` : String(value));
  return Object.entries(values)
    .map(([name, value]) => `${name} ${show(value)}`)
    .join(" · ");
}

/** Objects have nothing to set until a type is declared. */
export function ObjectsSection(): ReactNode {
  const hasTypes = useDeclaredTypes().length > 0;
  const { objects, owner } = useDocument(useShallow(({ graph: { objects, owner } }) => ({ objects, owner })));
  if (!hasTypes && !objects) return null;
  const addSelf = (): void => {
    const at = { path: ["objects", OWNER_NAME] };
    write(at, {});
    focusField(at);
  };
  return (
    <NamedSection<FieldValues>
      of={TOP}
      table="objects"
      named={(name) => ({ kind: "object", name })}
      summary={describeValues}
      Fields={ObjectValues}
    >
      {owner !== undefined && !own(objects, OWNER_NAME) && (
        <Button look="plain" icon={Plus} onClick={addSelf}>
          {t("inspector.add.self")}
        </Button>
      )}
    </NamedSection>
  );
}
