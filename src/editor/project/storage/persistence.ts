// A browser may erase a site's storage, unless it has agreed to keep it.
import { create } from "zustand";
import { useWorkspace } from "../workspace.ts";

export const useMayBeErased = create<boolean>(() => false);

async function askToPersist(): Promise<void> {
  // Without HTTPS, a page cannot ask.
  const { storage } = navigator as Partial<Navigator>;
  if (await storage?.persisted?.().catch(() => false)) return;
  // Firefox asks the user, who may never answer.
  useMayBeErased.setState(true, true);
  if (await storage?.persist?.().catch(() => false)) useMayBeErased.setState(false, true);
}

/** Asks once the browser holds a graph, so that someone who only looks at an example is not prompted. */
export function keepBrowserStorage(): void {
  const askIfAnyStored = (): void => {
    if (![...useWorkspace.getState().files.values()].some(({ stored }) => stored)) return;
    stop();
    void askToPersist();
  };
  const stop = useWorkspace.subscribe(askIfAnyStored);
  askIfAnyStored();
}
