import "./Hint.css";
import { Lightbulb, X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useSession } from "../../debug/run/current.ts";
import { EXAMPLES } from "../../project/examples.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { remembered } from "../../ui/preferences.ts";

const useHint = create(persist(() => ({ hintDismissed: false }), remembered("panels")));

/** One line on what to try with the first example. */
export function Hint(): ReactNode {
  const dismissed = useHint((hint) => hint.hintDismissed);
  const applies = useWorkspace((workspace) => workspace.path === EXAMPLES[0].fileName);
  const canSimulate = useSession(({ can }) => can.simulate);
  if (dismissed || !applies || !canSimulate) return null;
  return (
    <div className="hint" role="note">
      <Lightbulb size={14} />
      <p>{t("app.hint")}</p>
      <IconButton
        small
        icon={X}
        label={t("app.dismissHint")}
        onClick={() => useHint.setState({ hintDismissed: true })}
      />
    </div>
  );
}
