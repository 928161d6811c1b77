// A row for each sort of key. A key that is cleared, or set to its default, leaves the file.

import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { setAt } from "../../../../analysis/editing/address.ts";
import { declaredTypes } from "../../../../analysis/names/object-types.ts";
import { oneOrList } from "../../../../common/lists.ts";
import type { Literal, ValueType } from "../../../../compiler/graph/types.ts";
import { listType, parseType, VALUE_TYPES } from "../../../../compiler/graph/value-types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import { withArenaEvents } from "../../../project/document/arena-offers.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { type TextKey, t, typeLabel } from "../../../text/text.ts";
import { NamesInput } from "../../fields/NamesInput.tsx";
import { NumberInput } from "../../fields/NumberInput.tsx";
import type { PickerItem } from "../../fields/Picker.tsx";
import { type Choice, Select } from "../../fields/Select.tsx";
import { Switch } from "../../fields/Switch.tsx";
import { TextInput } from "../../fields/TextInput.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { adjust, typeInto, useValue, write } from "../binding.ts";
import { type FieldProps, fieldAt, Row } from "./Row.tsx";

interface TextRowProps extends FieldProps {
  placeholder?: string;
  /** The typing is over. */
  onEnd?: () => void;
}

export function TextRow({ placeholder, onEnd, ...props }: TextRowProps): ReactNode {
  const field = fieldAt(props);
  const value = useValue<string>(field.at) ?? "";
  return (
    <Row {...field} stacked={props.name === "note" && props.of.path.length === 0}>
      <TextInput
        {...field}
        {...UNDOABLE}
        {...{ value, placeholder }}
        multiline={props.name === "note"}
        onChange={(text) => typeInto(field.at, text || undefined)}
        onEnd={() => {
          UNDOABLE.onEnd();
          onEnd?.();
        }}
      />
    </Row>
  );
}

export function NumberRow({ placeholder, ...props }: FieldProps & { placeholder?: string }): ReactNode {
  const field = fieldAt(props);
  const value = useValue<number>(field.at);
  return (
    <Row {...field}>
      <NumberInput
        {...field}
        {...UNDOABLE}
        {...{ value, placeholder }}
        onChange={(number) => adjust(field.at, number)}
        onClear={() => adjust(field.at, undefined)}
      />
    </Row>
  );
}

export function SwitchRow(props: FieldProps): ReactNode {
  const field = fieldAt(props);
  const value = useValue<boolean>(field.at) ?? false;
  return (
    <Row {...field}>
      <Switch {...field} value={value} onChange={(on) => write(field.at, on || undefined)} />
    </Row>
  );
}

/** The first choice is what an absent key means. */
export function ChoiceRow({ choices, ...props }: FieldProps & { choices: readonly string[] }): ReactNode {
  const field = fieldAt(props);
  const value = useValue<string>(field.at) ?? choices[0];
  const labelled = choices.map((choice) => ({ value: choice, label: t(`choice.${props.name}.${choice}` as TextKey) }));
  return (
    <Row {...field}>
      <Select
        {...field}
        value={value}
        choices={labelled}
        onChange={(choice) => write(field.at, choice === choices[0] ? undefined : choice)}
      />
    </Row>
  );
}

function typeChoice(type: ValueType): Choice<ValueType> {
  return { value: type, label: typeLabel(type) };
}

/** The names of the types that the file and its linked graphs declare. */
export function useDeclaredTypes(): string[] {
  return useDocument(useShallow(({ file }) => [...declaredTypes(file).keys()]));
}

/** The built-in types, then each declared type and its list. */
export function useTypeChoices(withFlag = false): Choice<ValueType>[] {
  const declared = useDeclaredTypes().flatMap((name) => [name, `${name}[]`]);
  return [...VALUE_TYPES.filter((type) => withFlag || type !== "flag"), ...declared].map(typeChoice);
}

interface NamesRowProps extends FieldProps {
  items: () => readonly PickerItem[];
  placeholder: string;
  open?: boolean;
  single?: boolean;
  shown?: (name: string) => string;
  /** The key is a list even when it has one name. */
  alwaysList?: boolean;
}

export function NamesRow({ of, name, alwaysList, ...input }: NamesRowProps): ReactNode {
  const field = fieldAt({ of, name });
  const names = listOf(useValue<string | string[]>(field.at));
  const spell = (picked: string[]): unknown => (alwaysList && picked.length > 0 ? picked : oneOrList(picked));
  const onChange = (picked: string[]): void =>
    edit((graph) => {
      const changed = setAt(graph, field.at, spell(picked));
      return name === "event" ? withArenaEvents(changed, useDocument.getState().file) : changed;
    });
  return (
    <Row {...field}>
      <NamesInput {...field} {...input} value={names} onChange={onChange} />
    </Row>
  );
}

/** The values that something may have. */
export function OptionsInput({
  type,
  options = [],
  onChange,
  ...words
}: {
  type: ValueType;
  options?: Literal[];
  label: string;
  onChange: (options: Literal[] | undefined) => void;
}): ReactNode {
  return (
    <ValueInput
      {...words}
      {...UNDOABLE}
      type={listType(parseType(type))}
      value={options}
      onChange={(list) => onChange((list as Literal[]).length > 0 ? (list as Literal[]) : undefined)}
    />
  );
}

export function takesOptions(type: ValueType): boolean {
  return type === "string" || type === "number" || parseType(type).kind === "ref";
}
