// These come first, so that a component's own styles outrank them.
import "@fontsource-variable/inter/wght.css";
import { pauseAtBreaches } from "./debug/scenarios/Invariants.tsx";
import "./ui/theme/theme.css";
import "./ui/theme/base.css";
import { createRoot } from "react-dom/client";
import { nodeIndex } from "../analysis/editing/address.ts";
import { graphsOf } from "../analysis/editing/graphs.ts";
import { isTreeNode } from "../compiler/graph/nodes.ts";
import { listenToClipboard } from "./authoring/clipboard/commands.ts";
import { debugCharacter } from "./debug/arena/run.ts";
import { pauseAtBreakpoints } from "./debug/breakpoints/pausing.ts";
import { keepBreakpoints } from "./debug/breakpoints/store.ts";
import { keepFindings } from "./debug/checker/findings.ts";
import { startLive } from "./debug/live/start.ts";
import { startSession } from "./debug/run/current.ts";
import { keepVerdicts } from "./debug/scenarios/verdicts.ts";
import { followEvidence } from "./debug/why/evidence.ts";
import { watchForConflicts } from "./project/compare/conflicts.ts";
import { useDocument } from "./project/document/store.ts";
import { keepFolderErrors } from "./project/folder-errors.ts";
import { startWorkspace } from "./project/start.ts";
import { sayValues } from "./sentences/facts.ts";
import { App } from "./shell/app/App.tsx";
import { COMMANDS } from "./shell/app/all-commands.ts";
import { listenForShortcuts, shieldInputMethod } from "./shell/commands/shortcuts.ts";
import { findKindsWith } from "./text/key-labels.ts";
import { startLanguage } from "./text/language.ts";
import { sayValuesWith } from "./text/problems.ts";
import { usePlayback } from "./ui/playback.ts";
import { startTheme } from "./ui/theme/theme.ts";

/** Starts what has to follow the run and the document whichever panels are open. */
function startDebugger(): void {
  sayValuesWith(sayValues);
  findKindsWith(({ file, node }) => {
    const graph = graphsOf(useDocument.getState().file).get(file);
    const found = graph && node !== undefined ? nodeIndex(graph).get(node)?.node : undefined;
    return found && isTreeNode(found) ? found.kind : undefined;
  });
  followEvidence();
  keepBreakpoints();
  pauseAtBreakpoints(debugCharacter);
  pauseAtBreaches(debugCharacter);
  keepVerdicts();
  keepFindings();
  keepFolderErrors();
}

startTheme();
shieldInputMethod();
await startLanguage();
watchForConflicts();
startDebugger();
startSession();
await startWorkspace(usePlayback.getState().playing);
startLive();
listenForShortcuts(COMMANDS);
listenToClipboard();
createRoot(document.getElementById("app")!).render(<App />);
