// These come first, so that a component's own styles outrank them.
import "@fontsource-variable/inter/wght.css";
import "./theme/theme.css";
import "./theme/base.css";
import { createRoot } from "react-dom/client";
import { App } from "./app/App.tsx";
import { listenToClipboard } from "./clipboard/commands.ts";
import { COMMANDS } from "./commands/list.ts";
import { listenForShortcuts } from "./commands/shortcuts.ts";
import { watchForConflicts } from "./compare/conflicts.ts";
import { startDebugger } from "./debugger/start.ts";
import { startLocalRun } from "./simulation/local-run.ts";
import { usePlayback } from "./simulation/playback.ts";
import { startLanguage } from "./text/language.ts";
import { startTheme } from "./theme/theme.ts";
import { shieldInputMethod } from "./ui/input-method.ts";
import { startWorkspace } from "./workspace/start.ts";

startTheme();
shieldInputMethod();
await startLanguage();
watchForConflicts();
startDebugger();
startLocalRun();
await startWorkspace(usePlayback.getState().playing);
listenForShortcuts(COMMANDS);
listenToClipboard();
createRoot(document.getElementById("app")!).render(<App />);
