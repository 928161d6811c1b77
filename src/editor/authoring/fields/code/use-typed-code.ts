import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useChangedElsewhere, useUnapplied } from "../changed-elsewhere.tsx";
import { travel, wordCount } from "../undoable.ts";
import type { ExpressionFieldProps } from "./ExpressionField.tsx";

type Binding = Required<
  Pick<ExpressionFieldProps, "value" | "onChange" | "onFix" | "onCommit" | "onCancel" | "onTravel" | "hidesChange">
>;

/** The text as each word began, then as it is now; and what undo has taken off the end of that. */
interface Typing {
  done: string[];
  undone: string[];
}

/**
 * Ties an expression field to code in the graph. Typing stays in the field until Enter, or until the focus leaves:
 * on its way to `hp < 250`, a running agent would otherwise obey `hp < 2`.
 */
export function useTypedCode(stored: string, apply: (code: string) => void): Binding {
  const [draft, setDraft] = useState<string>();
  // The last keystroke and the Enter after it can arrive with no render between them.
  const typing = useRef<Typing>({ done: [], undone: [] });
  const show = (next: Typing): void => {
    typing.current = next;
    setDraft(next.done.at(-1));
  };
  const [hidesChange, setHidesChange] = useState(false);
  const discard = (): void => {
    show({ done: [], undone: [] });
    setHidesChange(false);
  };
  useChangedElsewhere(stored, (old) => (draft === undefined || draft === old ? discard() : setHidesChange(true)));
  const commit = (): void => {
    const code = typing.current.done.at(-1);
    discard();
    if (code !== undefined) apply(code);
  };
  useUnapplied(draft === stored ? undefined : draft, commit);

  // A press on the canvas can take the field away before the focus has left it.
  const onPress = useEffectEvent(({ target }: Event) => {
    if (typing.current.done.length > 0 && !(target as Element).closest(".expression-field, .code-tooltips")) commit();
  });
  useEffect(() => {
    document.addEventListener("pointerdown", onPress, true);
    return () => document.removeEventListener("pointerdown", onPress, true);
  }, []);

  return {
    value: draft ?? stored,
    hidesChange: hidesChange && draft !== undefined && { value: stored },
    onChange(code) {
      const { done } = typing.current;
      const startsWord = wordCount(code) > wordCount(done.at(-1) ?? "");
      show({ done: [...(startsWord ? done : done.slice(0, -1)), code], undone: [] });
    },
    onFix(code) {
      discard();
      apply(code);
    },
    onCommit: commit,
    onCancel() {
      discard();
      (document.activeElement as HTMLElement).blur();
    },
    onTravel(direction) {
      const { done, undone } = typing.current;
      if (direction === "undo" && done.length > 0) show({ done: done.slice(0, -1), undone: [...undone, done.at(-1)!] });
      else if (direction === "redo" && undone.length > 0)
        show({ done: [...done, undone.at(-1)!], undone: undone.slice(0, -1) });
      else if (done.length === 0) {
        discard();
        travel(direction);
      }
    },
  };
}
