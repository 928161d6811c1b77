import type { ReactNode } from "react";
import { MAP_VALUES, NUMBER, parseType, printType, type Type } from "../../../compiler/graph/value-types.ts";
import { t, typeLabel } from "../../text/text.ts";
import { type Choice, Select } from "./Select.tsx";
import type { Labelled } from "./TextInput.tsx";

interface TypeSelectProps<T> extends Labelled {
  value: T;
  /** Every type but the maps, which are made from these. */
  choices: readonly Choice<T>[];
  onChange: (type: T) => void;
}

/** Chooses a type. A map is one choice, which brings up two more for its keys and its values. */
export function TypeSelect<T extends string | undefined>({ choices, ...select }: TypeSelectProps<T>): ReactNode {
  const { value, label, onChange } = select;
  const type = parseType(value ?? "");
  const mapOf = (key: Type, held: Type): T => printType({ kind: "map", key, value: held }) as T;
  const keys = choices.flatMap((choice) => {
    const key = parseType(choice.value ?? "");
    return key.kind === "ref" || key.kind === "string" ? { value: printType(key), label: choice.label } : [];
  });
  // Declared types are listed last, and a graph that has one most likely remembers something about each of them.
  const map = type.kind === "map" ? value : mapOf(parseType(keys[2]?.value ?? "ref"), NUMBER);
  return (
    <span className="type-select">
      <Select {...select} choices={[...choices, { value: map, label: t("type.map") }]} />
      {type.kind === "map" && (
        <span>
          <Select
            label={t("type.keysOf", { name: label })}
            value={printType(type.key)}
            choices={keys}
            onChange={(key) => onChange(mapOf(parseType(key), type.value))}
          />
          <span aria-hidden>→</span>
          <Select
            label={t("type.valuesOf", { name: label })}
            value={printType(type.value)}
            choices={MAP_VALUES.map((each) => ({ value: each, label: typeLabel(each) }))}
            onChange={(held) => onChange(mapOf(type.key, parseType(held)))}
          />
        </span>
      )}
    </span>
  );
}
