// What is being typed in a field hides the value, and must not replace a change from disk or another tab unseen.
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from "react";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { unappliedFields } from "../../ui/typing.ts";

/** Calls `onChange`, with the value before, whenever a change from elsewhere gives the field another value. */
export function useChangedElsewhere(value: string, onChange: (old: string) => void): void {
  const reloads = useWorkspace((workspace) => workspace.reloads);
  const last = useRef({ value, reloads });
  const tell = useEffectEvent(onChange);
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { value, reloads };
    if (reloads !== before.reloads && value !== before.value) tell(before.value);
  }, [value, reloads]);
}

/**
 * For a field that holds `text` back until the typing ends. Saving applies it, and if a change from elsewhere takes the
 * field away, a notice gives the text back.
 */
export function useUnapplied(text: string | undefined, apply: () => void): void {
  const reloads = useWorkspace((workspace) => workspace.reloads);
  const last = useRef({ text, apply, reloads });
  useLayoutEffect(() => {
    last.current = { text, apply, reloads };
  });
  useLayoutEffect(() => {
    const applyText = (): void => {
      if (last.current.text !== undefined) last.current.apply();
    };
    unappliedFields.add(applyText);
    return () => {
      unappliedFields.delete(applyText);
      const { text: lost, reloads: seen } = last.current;
      if (lost && seen !== useWorkspace.getState().reloads)
        notify({ tone: "error", title: t("input.notApplied"), details: [lost] });
    };
  }, []);
}

/** Under a field whose typed text has yet to be applied. */
export function ChangedElsewhere({ value }: { value: string }): ReactNode {
  return (
    <span className="refusal changed-elsewhere" role="alert">
      {t("input.changedElsewhere", { value })}
    </span>
  );
}
