import type { LucideIcon } from "lucide-react";
import type { TextKey } from "../../text/text.ts";

/** One thing that the user can do. Menus, buttons and keys all read these. */
export interface Command {
  id: string;
  label: TextKey;
  icon?: LucideIcon;
  /** A colour to fill the icon with. */
  tint?: string;
  /** Such as `Mod+Shift+Z`, `F2` or `Space`; `Mod` is Ctrl, or Cmd on a Mac. The first of a list is the one shown. */
  shortcut?: string | readonly string[];
  /** For the few shortcuts that mean nothing to a text field, such as Save. */
  worksInFields?: boolean;
  /** The browser turns the key into an event of its own, as for Copy, and the command listens for that. */
  keyIsNative?: boolean;
  /** The palette leaves it out, since it is of no use without its key. */
  keyOnly?: boolean;
  /** Read from the document store, so that buttons follow it. */
  enabled?: () => boolean;
  run: () => void;
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

export type Face = Omit<Command, "id" | "run" | "enabled">;
/** What a command would do to the selection, or nothing if it does not apply to it. */
export type Action = (() => void) | false | undefined;

export function command(face: Face, action: () => Action): Command {
  return { id: face.label, ...face, enabled: () => !!action(), run: () => (action() || undefined)?.() };
}
