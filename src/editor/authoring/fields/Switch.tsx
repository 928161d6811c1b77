import "./fields.css";
import type { ReactNode } from "react";
import type { Labelled } from "./TextInput.tsx";

interface SwitchProps extends Labelled {
  value: boolean;
  onChange: (value: boolean) => void;
}

export function Switch({ value, label, help, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-checked={value}
      aria-label={label}
      aria-description={help}
      onClick={() => onChange(!value)}
    />
  );
}
