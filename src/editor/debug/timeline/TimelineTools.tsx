import { ChartLine, FoldHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { declaredIn } from "../../../analysis/names/declared.ts";
import type { ValueType } from "../../../compiler/graph/types.ts";
import { useDocument } from "../../project/document/store.ts";
import type { Command } from "../../shell/commands/command.ts";
import { shortcutLabel } from "../../shell/commands/shortcuts.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem } from "../../ui/Menu.tsx";
import { showTab } from "../../ui/panels.ts";
import { runCommands } from "../run/commands.ts";
import { session, useSession } from "../run/current.ts";
import { ZOOM_STEP } from "./Scrubber.tsx";
import { saveTraceCommand } from "./save-trace.ts";
import { showWhole, zoomBy } from "./view.ts";

export function canPlot(type: ValueType): boolean {
  return type === "number" || type === "boolean" || type === "flag";
}

export function PlotItem({ name, label = name }: { name: string; label?: string }): ReactNode {
  const isPlotted = useSession(({ plots }) => plots.some((each) => each.name === name));
  const toggle = (): void => {
    showTab("timeline");
    session.plots.toggle(name);
  };
  return <MenuItem label={label} checked={isPlotted} onSelect={toggle} />;
}

function PlotChoices(): ReactNode {
  const file = useDocument((state) => state.file);
  const variables = declaredIn(file, "blackboard").filter(({ declaration }) => canPlot(declaration.type));
  if (variables.length === 0) return <MenuItem disabled label={t("timeline.noNumbers")} onSelect={() => undefined} />;
  return variables.map(({ name }) => <PlotItem key={name} name={name} />);
}

function Tool({ command }: { command: Command }): ReactNode {
  const { icon, label, run } = command;
  return <IconButton small icon={icon!} label={t(label)} shortcut={shortcutLabel(command)} onClick={() => run()} />;
}

export function TimelineTools(): ReactNode {
  return (
    <>
      <Tool command={runCommands.previousChange} />
      <Tool command={runCommands.nextChange} />
      <span className="timeline-divider" />
      <Menu align="end" trigger={<IconButton small icon={ChartLine} label={t("timeline.plot")} />}>
        <PlotChoices />
      </Menu>
      <Tool command={saveTraceCommand} />
    </>
  );
}

export function ZoomTools(): ReactNode {
  return (
    <>
      <IconButton small icon={ZoomOut} label={t("timeline.zoomOut")} onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <IconButton small icon={ZoomIn} label={t("timeline.zoomIn")} onClick={() => zoomBy(ZOOM_STEP)} />
      <IconButton small icon={FoldHorizontal} label={t("timeline.fit")} onClick={showWhole} />
    </>
  );
}
