import "./prompts.css";
import { type ComponentProps, type ReactNode, useState } from "react";
import { t } from "../../../text/text.ts";
import { useUnapplied } from "../../fields/changed-elsewhere.tsx";

/** A ref for a field that takes the focus as it appears, with its text selected. */
export function takeFocus(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  field?.focus({ preventScroll: true });
  field?.select();
}

interface NameBoxProps extends ComponentProps<"input"> {
  /** Why the name cannot be taken, if it cannot. */
  problem: string | undefined;
  onText: (text: string) => void;
}

export function NameBox({ problem, onText, ...rest }: NameBoxProps): ReactNode {
  const [offered] = useState(rest.value);
  // The box has the focus for as long as it is there, and its name is taken when that leaves.
  const leave = (): void => (problem ? undefined : (document.activeElement as HTMLElement).blur());
  useUnapplied(rest.value === offered ? undefined : String(rest.value), leave);
  return (
    <>
      <input
        ref={takeFocus}
        spellCheck={false}
        aria-label={t("canvas.name")}
        aria-invalid={!!problem}
        onChange={({ target }) => onText(target.value)}
        {...rest}
      />
      {problem && (
        <p className="canvas-prompt-note" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
