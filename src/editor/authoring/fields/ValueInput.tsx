import "./fields.css";
import { ChevronDown, Plus, X } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { clamp } from "../../../common/numbers.ts";
import type { Literal } from "../../../compiler/graph/types.ts";
import { defaultValue, elementType, type Type } from "../../../compiler/graph/value-types.ts";
import { stepOf } from "../../../edits/curves.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { NumberInput } from "./NumberInput.tsx";
import { Select } from "./Select.tsx";
import { Switch } from "./Switch.tsx";
import { TextInput, type TextInputProps } from "./TextInput.tsx";

export interface ValueInputProps extends Pick<TextInputProps, "label" | "help" | "onTravel"> {
  type: Type;
  value: unknown;
  min?: number;
  max?: number;
  options?: readonly Literal[];
  onChange: (value: Literal) => void;
  /** The drag, or the typing, is over. */
  onEnd?: () => void;
}

/** A round step that gives a slider about a hundred stops, or whole numbers where the range is made of many. */
function sliderStep(min: number, max: number): number {
  const step = stepOf([min, max]);
  return Number.isInteger(min) && Number.isInteger(max) && max - min > 20 ? Math.max(1, step) : step;
}

function NumberValue({ value, min, max, label, help, onChange, onEnd, onTravel }: ValueInputProps): ReactNode {
  const number = typeof value === "number" ? value : 0;
  const box = <NumberInput {...{ label, help, onChange, onEnd, onTravel }} value={number} />;
  if (min === undefined || max === undefined || max <= min) return box;
  const filled = `${clamp((number - min) / (max - min), 0, 1) * 100}%`;
  return (
    <span className="slider-input">
      <input
        type="range"
        aria-label={t("input.slider", { name: label })}
        {...{ min, max }}
        step={sliderStep(min, max)}
        value={number}
        style={{ "--filled": filled } as CSSProperties}
        onChange={({ target }) => onChange(target.valueAsNumber)}
        onPointerUp={onEnd}
        onKeyUp={onEnd}
      />
      {box}
    </span>
  );
}

function VectorValue({ value, label, onChange, onEnd, onTravel }: ValueInputProps): ReactNode {
  const [x = 0, y = 0, z = 0] = Array.isArray(value) ? (value as number[]) : [];
  return (
    <span className="vector-input">
      {Object.entries({ x, y, z }).map(([axis, part], index) => (
        <NumberInput
          key={axis}
          label={`${label} ${axis}`}
          value={part}
          onChange={(typed) => onChange([x, y, z].with(index, typed))}
          {...{ onEnd, onTravel }}
        />
      ))}
    </span>
  );
}

/** A run can hold tens of thousands of items, which would take seconds to draw. */
const ROWS_AT_A_TIME = 20;

interface RowsProps<Item> extends ValueInputProps {
  row(item: Item, name: string, change: (item: Item) => void): ReactNode;
  added(): Item;
}

/** A row for each item of a list or entry of a map, with buttons to add and remove them. */
function Rows<Item extends Literal>({ value, label, onChange, onEnd, row, added }: RowsProps<Item>): ReactNode {
  const items: Item[] = Array.isArray(value) ? value : [];
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const replace = (list: Literal[]): void => {
    onChange(list);
    onEnd?.();
  };
  const add = (): void => {
    setShown(Math.max(shown, items.length + 1));
    replace([...items, added()]);
  };
  return (
    <span className="list-input">
      {Array.from(items.slice(0, shown).entries(), ([position, item]) => {
        const name = `${label} ${position + 1}`;
        return (
          <span key={position}>
            {row(item, name, (typed) => onChange(items.with(position, typed)))}
            <IconButton
              small
              icon={X}
              label={t("input.remove", { name })}
              onClick={() => replace(items.toSpliced(position, 1))}
            />
          </span>
        );
      })}
      {items.length > shown ? (
        <Button look="plain" icon={ChevronDown} onClick={() => setShown(2 * shown)}>
          {t("input.more", { count: items.length - shown })}
        </Button>
      ) : (
        <Button look="plain" icon={Plus} aria-label={t("input.addTo", { name: label })} onClick={add}>
          {t("input.add")}
        </Button>
      )}
    </span>
  );
}

function ListValue(props: ValueInputProps): ReactNode {
  const { onEnd, onTravel } = props;
  const type = elementType(props.type)!;
  return (
    <Rows<Literal>
      {...props}
      added={() => defaultValue(type)}
      row={(value, label, onChange) => <ValueInput {...{ type, value, label, onChange, onEnd, onTravel }} />}
    />
  );
}

type Entry = readonly [key: Literal, value: Literal];

function MapValue({ type, ...props }: ValueInputProps & { type: Type & { kind: "map" } }): ReactNode {
  const { value, onEnd, onTravel } = props;
  const isKey = (text: string): boolean => Array.isArray(value) && value.some((entry) => entry?.[0] === text);
  const row = (entry: Entry, name: string, change: (entry: Entry) => void): ReactNode => {
    // A damaged file may have anything in place of an entry.
    const [key = "", held = defaultValue(type.value)] = Array.isArray(entry) ? entry : [];
    const refuse = (text: string): string | undefined => {
      if (text === "" && type.key.kind === "ref") return t("input.keyEmpty");
      return text !== key && isKey(text) ? t("input.keyTaken", { name: text }) : undefined;
    };
    const rename = (text: string): void => {
      change([text, held]);
      onEnd?.();
    };
    return (
      <span className="map-entry">
        <TextInput label={t("input.keyOf", { name })} value={String(key)} onEnd={rename} {...{ refuse, onTravel }} />
        <ValueInput
          type={type.value}
          value={held}
          label={t("input.valueOf", { name })}
          onChange={(typed) => change([key, typed])}
          {...{ onEnd, onTravel }}
        />
      </span>
    );
  };
  const added = (): Entry => {
    let number = 1;
    while (isKey(`${t("input.key")}${number}`)) number++;
    return [`${t("input.key")}${number}`, defaultValue(type.value)];
  };
  return <Rows {...props} {...{ type, row, added }} />;
}

/** The control that suits a value of any type. */
export function ValueInput(props: ValueInputProps): ReactNode {
  const { type, value, options, label, help, onChange, onEnd, onTravel } = props;
  const choose = (chosen: Literal): void => {
    onChange(chosen);
    onEnd?.();
  };
  switch (type.kind) {
    case "list":
      return <ListValue {...props} />;
    case "map":
      return <MapValue {...props} type={type} />;
    case "vector":
      return <VectorValue {...props} />;
    case "boolean":
    case "flag":
      return <Switch {...{ label, help }} value={value === true} onChange={choose} />;
    default:
      type.kind satisfies "number" | "string" | "ref" | "unknown";
  }
  if (options?.length) {
    const choices = options.map((option) => ({ value: option, label: String(option ?? t("input.nothing")) }));
    return <Select {...{ label, help, choices }} value={value as Literal} onChange={choose} />;
  }
  if (type.kind === "number") return <NumberValue {...props} />;
  return (
    <TextInput
      {...{ label, help, onTravel }}
      value={String(value ?? "")}
      placeholder={type.kind === "ref" ? t("input.nothing") : undefined}
      onEnd={(text) => choose(type.kind === "ref" && text === "" ? null : text)}
    />
  );
}
