import "./fields.css";
import { Plus, X } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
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

function ListValue({ type, value, label, onChange, onEnd, onTravel }: ValueInputProps): ReactNode {
  const items: Literal[] = Array.isArray(value) ? value : [];
  const element = elementType(type)!;
  const replace = (list: Literal[]): void => {
    onChange(list);
    onEnd?.();
  };
  return (
    <span className="list-input">
      {Array.from(items.entries(), ([position, item]) => {
        const name = `${label} ${position + 1}`;
        return (
          <span key={position}>
            <ValueInput
              type={element}
              value={item}
              label={name}
              onChange={(typed) => onChange(items.with(position, typed))}
              {...{ onEnd, onTravel }}
            />
            <IconButton
              small
              icon={X}
              label={t("input.remove", { name })}
              onClick={() => replace(items.toSpliced(position, 1))}
            />
          </span>
        );
      })}
      <Button
        look="plain"
        icon={Plus}
        aria-label={t("input.addTo", { name: label })}
        onClick={() => replace([...items, defaultValue(element)])}
      >
        {t("input.add")}
      </Button>
    </span>
  );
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
      return <ListValue {...props} />;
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
