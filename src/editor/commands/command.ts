import type { LucideIcon } from "lucide-react";
import type { TextKey } from "../text/text.ts";

/** One thing that the user can do. Menus, buttons and keys all read these. */
export interface Command {
  id: string;
  label: TextKey;
  icon?: LucideIcon;
  /** Such as `Mod+Shift+Z`, `F2` or `Space`; `Mod` is Ctrl, or Cmd on a Mac. The first of a list is the one shown. */
  shortcut?: string | readonly string[];
  /** For the few shortcuts that mean nothing to a text field, such as Save. */
  worksInFields?: boolean;
  /** Read from the document store, so that buttons follow it. */
  enabled?: () => boolean;
  run: () => void;
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}
