import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { IconButton } from "../../ui/Button.tsx";
import { MenuItem } from "../../ui/Menu.tsx";
import { type Command, isEnabled } from "./command.ts";
import { shortcutLabel } from "./shortcuts.ts";

export function CommandButton({
  command,
  icon,
  pressed,
}: {
  command: Command;
  icon?: LucideIcon;
  pressed?: boolean;
}): ReactNode {
  const enabled = useDocument(() => isEnabled(command));
  return (
    <IconButton
      icon={(icon ?? command.icon)!}
      label={t(command.label)}
      shortcut={shortcutLabel(command)}
      disabled={!enabled}
      aria-pressed={pressed}
      onClick={() => command.run()}
    />
  );
}

export function CommandMenuItem({ command, help }: { command: Command; help?: string }): ReactNode {
  const enabled = useDocument(() => isEnabled(command));
  return (
    <MenuItem
      icon={command.icon}
      tint={command.tint}
      label={t(command.label)}
      help={help}
      shortcut={shortcutLabel(command)}
      disabled={!enabled}
      onSelect={() => command.run()}
    />
  );
}
