import { type Command, isEnabled } from "./command.ts";

type Keystroke = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

const IS_MAC = typeof navigator !== "undefined" && /Mac|iP/.test(navigator.platform);
const MAC_SYMBOLS = new Map([
  ["Mod", "⌘"],
  ["Shift", "⇧"],
  ["Alt", "⌥"],
]);

const ARROWS = new Map(Object.entries({ ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" }));

function shortcutsOf({ shortcut = [] }: Command): readonly string[] {
  return typeof shortcut === "string" ? [shortcut] : shortcut;
}

function keysOf(shortcut: string): string[] {
  return shortcut.split(/\+(?!$)/);
}

export function matchesShortcut(shortcut: string, event: Keystroke): boolean {
  const keys = keysOf(shortcut);
  const key = keys.at(-1)!;
  if (keys.includes("Mod") !== (event.ctrlKey || event.metaKey) || keys.includes("Alt") !== event.altKey) return false;
  // Some layouts need Shift to type a symbol at all.
  const isSymbol = /^[^a-z0-9]$/i.test(key);
  if (keys.includes("Shift") !== event.shiftKey && !(isSymbol && event.shiftKey)) return false;
  if (event.key.toLowerCase() === (key === "Space" ? " " : key.toLowerCase())) return true;
  // Shift, Option and non-Latin layouts change the character; the key's position still tells.
  return !/^[a-z0-9]$/i.test(event.key) && (event.code === `Key${key}` || event.code === `Digit${key}`);
}

/** A command's first shortcut as this platform writes it. */
export const shortcutLabel = (command: Command): string | undefined => shortcutLabels(command)[0];

export const shortcutLabels = (command: Command): string[] => shortcutsOf(command).map(written);

function written(shortcut: string): string {
  const keys = keysOf(shortcut).map((key) => ARROWS.get(key) ?? key);
  return IS_MAC ? keys.map((key) => MAC_SYMBOLS.get(key) ?? key).join("") : keys.join("+").replace("Mod", "Ctrl");
}

const FIELDS =
  "input:not([type=range],[type=checkbox]), textarea, [contenteditable=true], [role=menu], [role=listbox], [role=dialog]";
const CONTROLS = "button, summary, select, input, [role=tab], [role=separator]";
const KEYS_OF_CONTROLS = /^( |Enter|Tab|Arrow\w+|Home|End)$/;

export const isInField = (element: Element | null): boolean => !!element?.closest(FIELDS);

function belongsToTarget(event: KeyboardEvent): boolean {
  if (!(event.target instanceof Element)) return false;
  if (isInField(event.target)) return true;
  if (event.target.closest("select") && !event.ctrlKey && !event.metaKey) return true;
  // These have no use for Space, so it still plays and pauses.
  if (event.key === " " && event.target.matches("[type=range], [role=tab], [role=separator]")) return false;
  return KEYS_OF_CONTROLS.test(event.key) && event.target.closest(CONTROLS) !== null;
}

/** Runs commands from the keyboard. Returns the function that stops it. */
export function listenForShortcuts(commands: readonly Command[]): () => void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.defaultPrevented) return;
    const inField = belongsToTarget(event);
    const command = commands.find(
      (candidate) =>
        (!inField || candidate.worksInFields) &&
        shortcutsOf(candidate).some((shortcut) => matchesShortcut(shortcut, event)) &&
        isEnabled(candidate),
    );
    if (!command || command.keyIsNative) return;
    event.preventDefault();
    command.run();
  };
  window.addEventListener("keydown", onKeyDown);
  return () => window.removeEventListener("keydown", onKeyDown);
}

/** Whether a key belongs to an input method. Safari says so only through the key code. */
function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/**
 * Keeps the keys that an input method is using from every handler on the page, the libraries' included:
 * Enter picks a candidate and Escape drops one, and neither may also commit a field or close a dialog.
 */
export function shieldInputMethod(): void {
  const shield = (event: KeyboardEvent): void => {
    if (isComposing(event)) event.stopImmediatePropagation();
  };
  window.addEventListener("keydown", shield, { capture: true });
}
