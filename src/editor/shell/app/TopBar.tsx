import "./TopBar.css";
import { ChevronDown, CircleCheck } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Transport } from "../../debug/run/Transport.tsx";
import { useCountedProblems } from "../../debug/tabs/errors-elsewhere.ts";
import { saveTraceCommand } from "../../debug/timeline/save-trace.ts";
import { BuildButton } from "../../project/build/BuildButton.tsx";
import { buildCommand } from "../../project/build/store.ts";
import { worstSeverity } from "../../project/document/problems.ts";
import { useDocument, useIsShared } from "../../project/document/store.ts";
import { fileCommands } from "../../project/files/commands.ts";
import { SaveStatus } from "../../project/files/SaveState.tsx";
import { graphTitle, useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { ARRANGEMENTS } from "../../ui/arrangements.ts";
import { Button, clickHandler, Tooltip } from "../../ui/Button.tsx";
import { Menu, MenuSeparator } from "../../ui/Menu.tsx";
import { SEVERITY_ICONS } from "../../ui/notices.ts";
import { showTab, useDock } from "../../ui/panels.ts";
import { CommandButton, CommandMenuItem } from "../commands/CommandControls.tsx";
import { editCommands, panelCommands } from "../commands/general-commands.ts";
import { shortcutLabel } from "../commands/shortcuts.ts";
import { helpCommands } from "../help/commands.ts";
import { paletteCommands } from "../palette/commands.ts";
import { inspectInFile } from "../panels/focus.ts";
import { exportCommands, pictureCommands } from "./export-commands.ts";
import { MainMenu } from "./MainMenu.tsx";

function Title(): ReactNode {
  const path = useWorkspace((workspace) => workspace.path);
  const title = useDocument((state) => graphTitle(state.file, path));
  useEffect(() => {
    document.title = t("app.title", { name: title });
  }, [title]);
  return (
    <>
      <h1 className="truncate">
        <button type="button" className="graph-title truncate" onClick={() => inspectInFile({ path: ["name"] })}>
          {title}
        </button>
      </h1>
      <SaveStatus />
    </>
  );
}

function ProblemCount(): ReactNode {
  const problems = useCountedProblems();
  const severity = worstSeverity(problems);
  const icon = severity ? SEVERITY_ICONS[severity] : CircleCheck;
  const label = t("problems.count", { count: problems.length });
  return (
    <Tooltip text={label}>
      <Button look="plain" icon={icon} aria-label={label} data-severity={severity} onClick={() => showTab("problems")}>
        <span className="numeric">{problems.length}</span>
      </Button>
    </Tooltip>
  );
}

function Arrangements(): ReactNode {
  const current = useDock((dock) => dock.current);
  return (
    <Tooltip text={t("command.arrangement")} shortcut={shortcutLabel(panelCommands.arrangement)}>
      <fieldset className="segments arrangements" aria-label={t("panel.arrangement")}>
        {ARRANGEMENTS.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === current}
            onClick={clickHandler(() => useDock.setState({ current: name }))}
          >
            {t(`panel.${name}`)}
          </button>
        ))}
      </fieldset>
    </Tooltip>
  );
}

export function TopBar(): ReactNode {
  const isShared = useIsShared();
  return (
    <header className="top-bar">
      <div className="top-bar-group">
        <MainMenu />
        <Title />
        <CommandButton command={editCommands.undo} />
        <CommandButton command={editCommands.redo} />
      </div>
      {isShared ? <span /> : <Transport />}
      <div className="top-bar-group">
        <span className="spacer" />
        <BuildButton />
        <ProblemCount />
        <CommandButton command={paletteCommands.search} />
        <CommandButton command={paletteCommands.palette} />
        <Arrangements />
        <Menu
          align="end"
          trigger={
            <Button look="solid" disabled={isShared}>
              {t("app.export")}
              <ChevronDown size={13} />
            </Button>
          }
        >
          <CommandMenuItem command={fileCommands.export} help={t("command.export.help")} />
          <CommandMenuItem command={buildCommand} help={t("build.help")} />
          <CommandMenuItem command={fileCommands.save} help={t("command.save.help")} />
          <CommandMenuItem command={saveTraceCommand} />
          {[...exportCommands, ...pictureCommands].map((command) => (
            <CommandMenuItem key={command.id} command={command} />
          ))}
          <MenuSeparator />
          <CommandMenuItem command={helpCommands.exporting} />
        </Menu>
      </div>
    </header>
  );
}
