import { Hammer } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { t } from "../../text/text.ts";
import { Button, Tooltip } from "../../ui/Button.tsx";
import { useWorkspace } from "../workspace.ts";
import { buildCommand, followBuilds, useBuilds } from "./store.ts";

/** In the top bar, if the folder is built on each save. */
export function BuildButton(): ReactNode {
  const isServed = useWorkspace(({ storage }) => storage.kind === "server");
  useEffect(() => (isServed ? followBuilds() : undefined), [isServed]);
  const status = useBuilds((builds) => builds.status);
  if (!status || status.outputs.length + status.failures.length === 0) return null;
  const state = status.failures.length > 0 ? "failed" : status.isBuilding ? "building" : "done";
  return (
    <Tooltip text={t(`build.${state}.help`)}>
      <Button look="plain" icon={Hammer} data-build={state} onClick={buildCommand.run}>
        {t(`build.${state}`)}
      </Button>
    </Tooltip>
  );
}
