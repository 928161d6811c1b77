import { CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { indexOn, toggleBreakpoint, useBreakpoints, usualKind } from "./store.ts";

export function BreakpointButton({ subject }: { subject: NodeOrTransition }): ReactNode {
  const kind = usualKind(subject);
  const isSet = useBreakpoints((breakpoints) => indexOn(breakpoints, subject, kind) >= 0);
  return (
    <IconButton
      small
      icon={CirclePause}
      label={t("breakpoints.toggle")}
      shortcut="B"
      aria-pressed={isSet}
      onClick={() => toggleBreakpoint(subject)}
    />
  );
}
