import { create } from "zustand";

type Module = typeof import("./code-editor.ts");

/** CodeMirror, once it has arrived. Until then fields are plain text boxes, so that no keystroke is lost. */
export const useCodeModule = create<{ module: Module | undefined }>(() => ({ module: undefined }));

export function loadCodeEditor(): void {
  if (useCodeModule.getState().module) return;
  import("./code-editor.ts").then(
    (module) => useCodeModule.setState({ module }),
    // The plain text boxes go on working, and the next field to appear tries again.
    () => undefined,
  );
}
