import "./prompts.css";
import type { ComponentProps, ReactNode } from "react";
import { t } from "../../../text/text.ts";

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
