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
