// The parameters of a host function, a named condition or a query, and the payload of an event.

import { ListChecks, Plus, SlidersHorizontal, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Address, addressKey, below } from "../../../../analysis/editing/address.ts";
import { pathOf } from "../../../../analysis/editing/graphs.ts";
import { type Changes, patch } from "../../../../analysis/editing/records.ts";
import { type Named, parameterOwner } from "../../../../analysis/names/names.ts";
import { listParameters } from "../../../../compiler/graph/parameters.ts";
import type { NamedParameter, Parameter, ValueType, WrittenParameters } from "../../../../compiler/graph/types.ts";
import { defaultValue, parseType } from "../../../../compiler/graph/value-types.ts";
import { lengthenCondition, listParametersAt, setFieldType } from "../../../../edits/declare.ts";
import { edit, editFile, endGesture, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { IconButton } from "../../../ui/Button.tsx";
import { NumberInput } from "../../fields/NumberInput.tsx";
import { Switch } from "../../fields/Switch.tsx";
import { TextInput } from "../../fields/TextInput.tsx";
import { TypeSelect } from "../../fields/TypeSelect.tsx";
import { UNDOABLE } from "../../fields/undoable.ts";
import { ValueInput } from "../../fields/ValueInput.tsx";
import { adjust, unusedName, useValue, write } from "../binding.ts";
import { OptionsInput, takesOptions, useTypeChoices } from "../rows/key-rows.tsx";
import { NameInput } from "../rows/NameInput.tsx";
import { fieldAt, Row, wordsFor } from "../rows/Row.tsx";
import { focusField } from "./NamedSection.tsx";

interface UsualProps {
  parameter: NamedParameter;
  onChange: (changes: Changes<NamedParameter>) => void;
}

/** What a call may leave out, and how the field for it looks. */
function UsualRows({ parameter, onChange }: UsualProps): ReactNode {
  const { default: usual, min, max, options, unit = "" } = parameter;
  const type = parseType(parameter.type);
  const optional = { label: t("inspector.hasDefault"), help: t("inspector.hasDefault.help") };
  const start = { ...optional, label: t("inspector.parameterDefault") };
  const toggle = (on: boolean): void => {
    onChange({ default: on ? (options?.[0] ?? defaultValue(type)) : undefined });
    endGesture();
  };
  return (
    <div className="parameter-usual">
      <Row {...optional}>
        <Switch {...optional} value={usual !== undefined} onChange={toggle} />
      </Row>
      {usual !== undefined && (
        <Row {...start}>
          <ValueInput
            {...start}
            {...UNDOABLE}
            {...{ type, min, max, options }}
            value={usual}
            onChange={(value) => onChange({ default: value })}
          />
        </Row>
      )}
      {type.kind === "number" && (
        <>
          {(["min", "max"] as const).map((key) => (
            <Row key={key} {...wordsFor(key)}>
              <NumberInput
                {...wordsFor(key)}
                {...UNDOABLE}
                value={parameter[key]}
                onChange={(value) => onChange({ [key]: value })}
                onClear={() => onChange({ [key]: undefined })}
              />
            </Row>
          ))}
          <Row {...wordsFor("unit")}>
            <TextInput
              {...wordsFor("unit")}
              {...UNDOABLE}
              value={unit}
              onChange={(text) => onChange({ unit: text || undefined })}
            />
          </Row>
        </>
      )}
    </div>
  );
}

const UNUSUAL = { options: undefined, default: undefined, min: undefined, max: undefined, unit: undefined };

function ParameterRow({ at, named, parameter }: { at: Address; named: Named; parameter: NamedParameter }): ReactNode {
  const { name, kind } = named;
  const { type, options } = parameter;
  /** In the form that the file has, in which a parameter with nothing but a type is just that type. */
  const changed = (changes: Changes<NamedParameter>): NamedParameter | Parameter => {
    const item = patch(parameter, changes);
    if (typeof at.path.at(-1) === "number") return item;
    const { name: _key, ...value } = item;
    return Object.keys(value).length > 1 ? value : value.type;
  };
  const setType = (chosen: ValueType): void =>
    kind === "field"
      ? editFile((file) => setFieldType(file, name, chosen))
      : write(at, changed({ type: chosen, ...UNUSUAL }));
  const types = useTypeChoices();
  const [showsUsual, setShowsUsual] = useState(false);
  const optionsLabel = t("inspector.optionsOf", { name });
  return (
    <>
      <span data-at={addressKey(at)}>
        <NameInput named={named} label={t("inspector.nameOf", { name })} />
        <TypeSelect label={t("inspector.typeOf", { name })} value={type} choices={types} onChange={setType} />
        {kind !== "field" && (
          <IconButton
            small
            icon={ListChecks}
            label={optionsLabel}
            disabled={!takesOptions(type) || !!options?.length}
            onClick={() => write(at, changed({ options: [defaultValue(parseType(type))] }))}
          />
        )}
        {kind !== "field" && (
          <IconButton
            small
            icon={SlidersHorizontal}
            label={t("inspector.usualOf", { name })}
            aria-expanded={showsUsual}
            onClick={() => setShowsUsual(!showsUsual)}
          />
        )}
        <IconButton small icon={X} label={t("input.remove", { name })} onClick={() => write(at, undefined)} />
      </span>
      {showsUsual && <UsualRows parameter={parameter} onChange={(changes) => adjust(at, changed(changes))} />}
      {!!options?.length && (
        <span className="parameter-options">
          <OptionsInput
            label={optionsLabel}
            type={type}
            options={options}
            onChange={(list) => adjust(at, changed({ options: list }))}
          />
        </span>
      )}
    </>
  );
}

export function ParameterRows({ of, name }: { of: Address; name: "params" | "payload" }): ReactNode {
  const field = fieldAt({ of, name });
  const written = useValue<WrittenParameters>(field.at);
  const parameters = listParameters(written);
  const file = useDocument((state) => pathOf(state.file, state.graph));
  const named = (key: string): Named =>
    name === "payload"
      ? { kind: "field", name: key }
      : { kind: "parameter", name: key, file, owner: parameterOwner(of.path) };
  const add = (): void => {
    const added: NamedParameter = {
      name: unusedName(useDocument.getState().file, t("inspector.new.parameter")),
      type: "number",
    };
    edit((graph) =>
      listParametersAt(
        of.path[0] === "conditions" ? lengthenCondition(graph, String(of.path[1])) : graph,
        field.at,
        added,
      ),
    );
    focusField(below(field.at, parameters.length));
  };
  return (
    <Row {...field} stacked aside={<IconButton small icon={Plus} label={t(`inspector.add.${name}`)} onClick={add} />}>
      {parameters.length > 0 && (
        <span className="list-input">
          {Array.from(parameters.entries(), ([position, parameter]) => (
            <ParameterRow
              key={position}
              at={below(field.at, Array.isArray(written) ? position : parameter.name)}
              named={named(parameter.name)}
              parameter={parameter}
            />
          ))}
        </span>
      )}
    </Row>
  );
}
