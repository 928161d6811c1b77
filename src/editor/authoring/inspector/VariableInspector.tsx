// The declaration of one variable, which is picked from the blackboard's list.
import { ChevronLeft } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import type { VariableDeclaration } from "../../../compiler/graph/types.ts";
import { identityAt } from "../../project/document/identity.ts";
import { selectionSize } from "../../project/document/selection.ts";
import { useDocument } from "../../project/document/store.ts";
import { useFocusRequest } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { useValue } from "./binding.ts";
import { VariableFields } from "./sections/declarations.tsx";
import { EntryBody } from "./sections/NamedSection.tsx";

/** By its identity, which follows it through a rename. */
const usePicked = create<{ identity: number | undefined }>(() => ({ identity: undefined }));

const identityOf = (name: string | number): number => identityAt({ path: ["blackboard", name] });
const close = (): void => usePicked.setState({ identity: undefined });

useFocusRequest.subscribe(({ place }) => {
  if (!place) return;
  const [table, name] = place.path;
  if (place.node === undefined && table === "blackboard" && name !== undefined)
    usePicked.setState({ identity: identityOf(name) });
  else close();
});

useDocument.subscribe(({ selection }, before) => {
  if (selection !== before.selection && selectionSize(selection) > 0) close();
});

/** The name of the variable of the displayed graph that the inspector shows, if it shows one. */
export function usePickedVariable(): string | undefined {
  const identity = usePicked((picked) => picked.identity);
  return useDocument(({ graph }) =>
    identity === undefined
      ? undefined
      : Object.keys(graph.blackboard ?? {}).find((name) => identityOf(name) === identity),
  );
}

export function VariableInspector({ name }: { name: string }): ReactNode {
  const at = { path: ["blackboard", name] };
  const value = useValue<VariableDeclaration>(at)!;
  // A click on the bare canvas leads back to the graph, as it does from a state.
  useEffect(() => {
    const listening = new AbortController();
    document.querySelector(".canvas")?.addEventListener("click", close, listening);
    return () => listening.abort();
  }, []);
  return (
    <>
      <div className="pane-header" data-leads-back>
        <IconButton small icon={ChevronLeft} label={t("inspector.backToGraph")} onClick={close} />
        <h2>{t("inspector.variable")}</h2>
      </div>
      <div className="pane-scroll variable-form" key={identityOf(name)}>
        <EntryBody at={at} named={{ kind: "variable", name }}>
          <VariableFields at={at} name={name} value={value} />
        </EntryBody>
      </div>
    </>
  );
}
