import { CircleHelp, Frame, Languages, LayoutDashboard, Menu as MenuIcon, SunMoon } from "lucide-react";
import type { ReactNode } from "react";
import { viewCommands } from "../../authoring/canvas/commands.ts";
import { arenaCommands } from "../../debug/arena/editing.ts";
import { compareCommands } from "../../project/compare/commands.ts";
import { useIsShared } from "../../project/document/store.ts";
import { fileCommands } from "../../project/files/commands.ts";
import { galleryCommand } from "../../project/gallery/Gallery.tsx";
import { LANGUAGES, LOCALES, useLanguageChoice } from "../../text/language.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Menu, MenuItem, MenuSeparator, Submenu } from "../../ui/Menu.tsx";
import { useTheme } from "../../ui/theme/theme.ts";
import { CommandMenuItem } from "../commands/CommandControls.tsx";
import { type Command, isEnabled } from "../commands/command.ts";
import { panelCommands } from "../commands/general-commands.ts";
import { helpCommands } from "../help/commands.ts";
import { paletteCommands } from "../palette/commands.ts";

const THEMES = ["system", "light", "dark"] as const;

function LanguageMenu(): ReactNode {
  const chosen = useLanguageChoice((state) => state.choice);
  return (
    <Submenu label={t("menu.language")} icon={Languages}>
      {(["browser", ...LOCALES] as const).map((choice) => (
        <MenuItem
          key={choice}
          label={choice === "browser" ? t("language.browser") : LANGUAGES[choice].name}
          checked={choice === chosen}
          onSelect={() => useLanguageChoice.setState({ choice })}
        />
      ))}
    </Submenu>
  );
}

/** A component of its own, so that it asks each time the menu opens. */
function ThoseEnabled({ commands }: { commands: readonly Command[] }): ReactNode {
  return commands.filter(isEnabled).map((command) => <CommandMenuItem key={command.id} command={command} />);
}

export function MainMenu(): ReactNode {
  const isShared = useIsShared();
  const theme = useTheme((state) => state.choice);
  return (
    <Menu trigger={<IconButton icon={MenuIcon} label={t("menu.main")} />}>
      <CommandMenuItem command={fileCommands.newGraph} />
      <CommandMenuItem command={fileCommands.newTree} />
      <CommandMenuItem command={fileCommands.newShared} />
      <CommandMenuItem command={galleryCommand} />
      {!isShared && <ThoseEnabled commands={[arenaCommands.addScene]} />}
      <MenuSeparator />
      <CommandMenuItem command={fileCommands.open} />
      <ThoseEnabled commands={[fileCommands.openFolder, fileCommands.closeFolder]} />
      <CommandMenuItem command={fileCommands.save} />
      {!isShared && <CommandMenuItem command={fileCommands.export} />}
      <ThoseEnabled commands={Object.values(compareCommands)} />
      <MenuSeparator />
      {!isShared && (
        <Submenu label={t("menu.canvas")} icon={Frame}>
          {Object.values(viewCommands).map((command) => (
            <CommandMenuItem key={command.id} command={command} />
          ))}
        </Submenu>
      )}
      <Submenu label={t("menu.panels")} icon={LayoutDashboard}>
        {Object.values<Command>(panelCommands).map(
          (command) => !command.keyOnly && <CommandMenuItem key={command.id} command={command} />,
        )}
      </Submenu>
      <Submenu label={t("menu.theme")} icon={SunMoon}>
        {THEMES.map((choice) => (
          <MenuItem
            key={choice}
            label={t(`theme.${choice}`)}
            checked={choice === theme}
            onSelect={() => useTheme.setState({ choice })}
          />
        ))}
      </Submenu>
      <LanguageMenu />
      <MenuSeparator />
      {Object.values(paletteCommands).map((command) => (
        <CommandMenuItem key={command.id} command={command} />
      ))}
      <Submenu label={t("help.menu")} icon={CircleHelp}>
        {Object.values(helpCommands).map((command) => (
          <CommandMenuItem key={command.id} command={command} />
        ))}
      </Submenu>
    </Menu>
  );
}
