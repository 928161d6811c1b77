import { clamp } from "../../../common/numbers.ts";
import "./fields.css";
import { ChevronDown } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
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

const STEPS = new Map(
  Object.entries({
    ArrowUp: -1,
    ArrowLeft: -1,
    ArrowDown: 1,
    ArrowRight: 1,
    PageUp: -3,
    PageDown: 3,
    Home: -Infinity,
    End: Infinity,
  }),
);

/** Where a key leads in a closed list: some places along, or to the next choice that starts with its letter. */
function positionAfter(key: string, from: number, choices: readonly Choice<unknown>[]): number | undefined {
  if (STEPS.has(key)) return clamp(from + STEPS.get(key)!, 0, choices.length - 1);
  if (!/^\S$/u.test(key)) return undefined;
  const matches = [...choices.keys()].filter((at) => choices[at]!.label.toLowerCase().startsWith(key.toLowerCase()));
  return matches.find((at) => at > from) ?? matches[0] ?? from;
}

export function Select<T>({ value, label, help, choices, onChange }: SelectProps<T>): ReactNode {
  // A value that is not among the choices is still shown as it is.
  const all = choices.some((choice) => choice.value === value)
    ? choices
    : [...choices, { value, label: String(value ?? "") }];
  const current = all.findIndex((choice) => choice.value === value);
  // Keys only move through the choices. Applying each on the way would erase whatever it has no use for.
  const [reached, setReached] = useState<number>();
  const choose = (position: number | undefined): void => {
    setReached(undefined);
    if (position !== undefined && position !== current && all[position]) onChange(all[position].value);
  };
  // A press on the canvas can take the list away before the focus has left it.
  useEffect(() => {
    if (reached === undefined) return;
    const onPress = ({ target }: Event): void => {
      if (target !== document.activeElement) choose(reached);
    };
    window.addEventListener("pointerdown", onPress, true);
    return () => window.removeEventListener("pointerdown", onPress, true);
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = positionAfter(event.key, reached ?? current, all);
    if (next !== undefined) setReached(next);
    else if (reached !== undefined && event.key === "Enter") choose(reached);
    else if (reached !== undefined && event.key === "Escape") setReached(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <span className="select">
      <select
        className="input truncate"
        aria-label={label}
        aria-description={help}
        value={reached ?? current}
        onChange={({ target }) => choose(target.selectedIndex)}
        onKeyDown={onKeyDown}
        onBlur={() => choose(reached)}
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
