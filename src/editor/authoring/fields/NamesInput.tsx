import "./fields.css";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { PickButton, Picker, type PickerItem } from "./Picker.tsx";
import type { Labelled } from "./TextInput.tsx";

interface NamesInputProps extends Labelled {
  value: readonly string[];
  placeholder: string;
  items: () => readonly PickerItem[];
  /** Whether a name that is not listed may be typed. */
  open?: boolean;
  single?: boolean;
  /** How a name is displayed, if not as it is written. */
  shown?: (name: string) => string;
  onChange: (names: string[]) => void;
}

/** One name or several, each picked from a list. */
export function NamesInput({
  value,
  label,
  help,
  placeholder,
  items,
  open,
  single,
  shown = String,
  onChange,
}: NamesInputProps): ReactNode {
  const names = [...new Set(value)];
  const unused = (): PickerItem[] => items().filter((item) => !names.includes(item.value));
  const rows: (string | undefined)[] = names.length > 0 ? names : [undefined];
  return (
    <span className="list-input">
      {Array.from(rows.entries(), ([position, name]) => (
        <span key={position}>
          <Picker
            {...{ label, open }}
            items={unused}
            onPick={(picked) => onChange([...new Set(names.toSpliced(position, 1, picked))])}
            trigger={
              <PickButton label={position > 0 ? `${label} ${position + 1}` : label} help={help}>
                {name === undefined ? <span className="faint">{placeholder}</span> : shown(name)}
              </PickButton>
            }
          />
          {name !== undefined && (
            <IconButton
              small
              icon={X}
              label={t("input.remove", { name })}
              onClick={() => onChange(names.toSpliced(position, 1))}
            />
          )}
          {position === names.length - 1 && !single && (
            <Picker
              {...{ label, open }}
              items={unused}
              onPick={(picked) => onChange([...new Set([...names, picked])])}
              trigger={<IconButton small icon={Plus} label={t("input.addTo", { name: label })} />}
            />
          )}
        </span>
      ))}
    </span>
  );
}
