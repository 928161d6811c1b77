import { type ReactNode, useState } from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { useWording } from "../../../sentences/voice.ts";
import { t } from "../../../text/text.ts";
import { useChangedElsewhere, useUnapplied } from "../../fields/changed-elsewhere.tsx";
import { ExpressionField } from "../../fields/code/ExpressionField.tsx";
import { Conditions } from "./Conditions.tsx";

interface ConditionBoxProps {
  /** Where the condition will go, which decides the names that it sees. */
  at: Address;
  initial: string | undefined;
  onCommit: (code: string) => void;
  onCancel: () => void;
  /** Called in place of `onCommit` if the focus leaves while the box is empty. */
  onAbandon?: () => void;
  /** Offered until something is typed. */
  instead?: ReactNode;
  /** Takes a condition that is picked from the list, which is offered while there is none yet. */
  onPick?: (code: string) => void;
}

/** Asks for a condition, which stays out of the document until it is committed. */
export function ConditionBox({
  at,
  initial = "",
  onCommit,
  onCancel,
  onAbandon,
  instead,
  onPick,
}: ConditionBoxProps): ReactNode {
  const [text, setText] = useState(initial);
  const [hidesChange, setHidesChange] = useState(false);
  useChangedElsewhere(initial, (old) => (text === old ? setText(initial) : setHidesChange(true)));
  useUnapplied(text === initial ? undefined : text, () => onCommit(text));
  const lists = !useWording().showsCode && onPick && (initial === "" || initial === "true");
  return (
    <ExpressionField
      autoFocus
      at={at}
      value={text}
      label={t("canvas.condition")}
      placeholder={t(lists ? "builder.pickOrType" : "canvas.conditionPlaceholder")}
      hidesChange={hidesChange && { value: initial }}
      onChange={setText}
      onCommit={onCommit}
      // With no condition a transition is always taken, which only Enter can ask for.
      onLeave={(code) => (code.trim() === "" && onAbandon ? onAbandon() : onCommit(code))}
      onCancel={onCancel}
      footer={
        <>
          {text === "" && instead}
          {lists && <Conditions search={text === initial ? "" : text} {...{ at, onPick, onCancel }} />}
        </>
      }
    />
  );
}
