import type { ReactNode } from "react";
import { t } from "../../text/text.ts";
import { TextInput, type TextInputProps } from "./TextInput.tsx";

interface NumberInputProps extends Pick<TextInputProps, "label" | "help" | "placeholder" | "onTravel"> {
  value: number | undefined;
  /** On Enter, on leaving the box, and on each step. Never digit by digit: a running agent would obey the 2 of 250. */
  onChange: (value: number) => void;
  /** Lets the box be left empty. */
  onClear?: () => void;
  onEnd?: () => void;
  /** Why a number cannot be taken, if it cannot. */
  refuse?: (value: number) => string | undefined;
}

/** The number that some text spells, with the wide digits of an input method too. */
export function readNumber(text: string): number | undefined {
  const plain = text.normalize("NFKC").replace("。", ".").trim();
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) && Number.isFinite(Number(plain))
    ? Number(plain)
    : undefined;
}

/** Without the last digits that sums of fractions leave. */
function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(10));
}

export function NumberInput({ value, onChange, onClear, onEnd, refuse, ...rest }: NumberInputProps): ReactNode {
  const isCleared = (text: string): boolean => onClear !== undefined && text.trim() === "";
  const shown = value === undefined ? "" : String(value);
  const hasShortWholePart = /^-?\d{1,3}\.\d+$/.test(shown);
  return (
    <TextInput
      {...rest}
      className={`number-input numeric ${hasShortWholePart ? "fraction" : ""}`}
      value={shown}
      refuse={(text) => {
        const typed = readNumber(text);
        if (typed !== undefined) return refuse?.(typed);
        // Text on its way to being a number is held back without a complaint.
        return isCleared(text) || readNumber(`${text}0`) !== undefined ? undefined : t("input.notNumber");
      }}
      onEnd={(text) => {
        const typed = readNumber(text);
        if (typed !== undefined) onChange(typed);
        else if (isCleared(text)) onClear?.();
        onEnd?.();
      }}
      onStep={(steps, text) => {
        const stepped = tidy(((text === shown ? value : readNumber(text)) ?? value ?? 0) + steps);
        if (!refuse?.(stepped)) onChange(stepped);
        onEnd?.();
      }}
    />
  );
}
