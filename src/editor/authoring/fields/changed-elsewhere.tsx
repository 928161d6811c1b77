// What is being typed in a field hides the value, and must not replace a change from disk or another tab unseen.
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from "react";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";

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

/** Under a field whose typed text has yet to be applied. */
export function ChangedElsewhere({ value }: { value: string }): ReactNode {
  return (
    <span className="refusal changed-elsewhere" role="alert">
      {t("input.changedElsewhere", { value })}
    </span>
  );
}
