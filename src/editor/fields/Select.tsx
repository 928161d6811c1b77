import "./fields.css";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Labelled } from "./TextInput.tsx";

export interface Choice<T> {
  value: T;
  label: string;
}

interface SelectProps<T> extends Labelled {
  value: T;
  choices: readonly Choice<T>[];
  onChange: (value: T) => void;
}

export function Select<T>({ value, label, help, choices, onChange }: SelectProps<T>): ReactNode {
  // A value that is not among the choices is still shown as it is.
  const all = choices.some((choice) => choice.value === value)
    ? choices
    : [...choices, { value, label: String(value ?? "") }];
  return (
    <span className="select">
      <select
        className="input truncate"
        aria-label={label}
        aria-description={help}
        value={all.findIndex((choice) => choice.value === value)}
        onChange={({ target }) => onChange(all[target.selectedIndex]!.value)}
      >
        {Array.from(all.entries(), ([position, choice]) => (
          <option key={position} value={position}>
            {choice.label}
          </option>
        ))}
      </select>
      <ChevronDown size={12} />
    </span>
  );
}
