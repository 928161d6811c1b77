import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useRun } from "../../../debug/run/current.ts";
import { runPrefix, useDocument } from "../../../project/document/store.ts";
import { remembered } from "../../../ui/preferences.ts";
import { union } from "../geometry/rect.ts";
import { holdsStates } from "../geometry/scene-queries.ts";
import { useCanvas } from "../store.ts";
import { bringIntoView } from "./viewport.ts";

export const useViewOptions = create<{ minimap: boolean; follow: boolean }>()(
  persist(() => ({ minimap: true as boolean, follow: false as boolean }), remembered("canvas")),
);

function showActive(): void {
  const { scene, cue, draft, writing, popup } = useCanvas.getState();
  // The view must not move from under a drag, a field or a menu.
  if (!useViewOptions.getState().follow || cue || draft || writing || popup) return;
  const prefix = runPrefix(useDocument.getState());
  const boxes = [...useRun.getState().activity.keys()]
    .flatMap((id) => (id.startsWith(prefix) && scene.boxes.get(id.slice(prefix.length))) || [])
    .filter((box) => box.kind === "state" && !holdsStates(box));
  if (boxes.length > 0) bringIntoView(union(boxes));
}

/** Keeps the active states in sight while the user wants that. Returns the function that stops it. */
export function followActive(): () => void {
  const stopRun = useRun.subscribe((now, before) => now.activity !== before.activity && showActive());
  const stopOptions = useViewOptions.subscribe(showActive);
  return () => {
    stopRun();
    stopOptions();
  };
}
