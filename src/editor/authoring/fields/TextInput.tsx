import "./fields.css";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { matchesShortcut } from "../../shell/commands/shortcuts.ts";
import { ChangedElsewhere, useChangedElsewhere, useUnapplied } from "./changed-elsewhere.tsx";

export interface Labelled {
  label: string;
  help?: string;
}

export interface TextInputProps extends Labelled {
  value: string;
  placeholder?: string;
  multiline?: boolean;
  className?: string;
  /** On each keystroke, but never in the middle of an input method's word. */
  onChange?: (text: string) => void;
  /** On Enter, and when the focus leaves. */
  onEnd?: (text: string) => void;
  /** Why the text cannot be taken, if it cannot. Such text stays in the box, marked, and goes no further. */
  refuse?: (text: string) => string | undefined;
  /** Takes over undo and redo, for a field that writes straight to the document. */
  onTravel?: (direction: "undo" | "redo") => void;
  /** On the up and down keys, with the text in the box. */
  onStep?: (steps: number, text: string) => void;
}

function travelDirection(event: globalThis.KeyboardEvent): "undo" | "redo" | undefined {
  if (matchesShortcut("Mod+Z", event)) return "undo";
  return matchesShortcut("Mod+Shift+Z", event) || matchesShortcut("Mod+Y", event) ? "redo" : undefined;
}

export function TextInput(props: TextInputProps): ReactNode {
  const {
    value,
    label,
    help,
    placeholder,
    multiline,
    className = "",
    onChange,
    onEnd,
    refuse,
    onTravel,
    onStep,
  } = props;
  // While the user types, the box shows their text, whatever the value makes of it.
  const [draft, setDraft] = useState<string>();
  const [composing, setComposing] = useState(false);
  const original = useRef(value);
  const whole = useRef<HTMLSpanElement>(null);
  const refusal = draft === undefined || composing ? undefined : refuse?.(draft);
  const [hidesChange, setHidesChange] = useState(false);
  useChangedElsewhere(value, (old) => {
    original.current = value;
    // Text that has been applied, or is no change, gives way. Other text stays, over a line that tells of the change.
    const isApplied = draft === old || (onChange !== undefined && !composing && !refusal);
    if (isApplied) setDraft(undefined);
    setHidesChange(!isApplied);
  });

  const offer = (text: string): void => {
    if (!refuse?.(text)) onChange?.(text);
  };
  const end = (): void => {
    // Asked afresh, since no refusal is on show in the middle of an input method's word.
    if (draft !== undefined && !refuse?.(draft)) onEnd?.(draft);
    setDraft(undefined);
  };
  useUnapplied(draft === value || (onChange && !refusal) ? undefined : draft, () => refusal || end());
  // A press on the canvas can take the field away before the focus has left it.
  useEffect(() => {
    if (draft === undefined) return;
    const onPress = ({ target }: Event): void => {
      if (!whole.current?.contains(target as Node)) end();
    };
    window.addEventListener("pointerdown", onPress, true);
    return () => window.removeEventListener("pointerdown", onPress, true);
  });
  const act = (event: KeyboardEvent<HTMLElement>): boolean => {
    const direction = travelDirection(event.nativeEvent);
    if (direction && onTravel && (onChange || draft === undefined)) onTravel(direction);
    else if (onStep && /^Arrow(Up|Down)$/.test(event.key))
      onStep((event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1), draft ?? value);
    else if (event.key === "Escape" && draft === undefined) event.currentTarget.blur();
    else if (event.key === "Escape") onChange?.(original.current);
    else return false;
    return true;
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.key === "Enter" && !multiline) {
      if (!refusal) end();
    } else if (act(event)) setDraft(undefined);
    else return;
    event.preventDefault();
  };

  const Box = multiline ? "textarea" : "input";
  return (
    <span className={`text-input ${className}`} ref={whole}>
      <Box
        className="input"
        aria-label={label}
        aria-description={help}
        aria-invalid={refusal !== undefined}
        autoComplete="off"
        spellCheck={multiline === true}
        placeholder={placeholder}
        value={draft ?? value}
        onChange={({ target }) => {
          if (draft === undefined) {
            original.current = value;
            setHidesChange(false);
          }
          setDraft(target.value);
          if (!composing) offer(target.value);
        }}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={({ currentTarget }) => {
          setComposing(false);
          offer(currentTarget.value);
        }}
        onKeyDown={onKeyDown}
        onBlur={end}
      />
      {hidesChange && draft !== undefined && !refusal && <ChangedElsewhere value={value} />}
      {refusal && (
        <span className="refusal" role="alert">
          {refusal}
        </span>
      )}
    </span>
  );
}
