import "./Canvas.css";
import { ReactFlowProvider, useReactFlow } from "@xyflow/react";
import { type PropsWithChildren, type ReactNode, useEffect, useRef } from "react";
import { HoverPreview } from "../../debug/why/PreviewView.tsx";
import { t } from "../../text/text.ts";
import { Toolbar, Trail } from "./Chrome.tsx";
import { Flow } from "./drawing/Flow.tsx";
import { listenForGestures } from "./gestures/pointer.ts";
import { Minimap } from "./Minimap.tsx";
import { KindPicker } from "./prompts/KindPicker.tsx";
import { Prompt } from "./prompts/Prompt.tsx";
import { useCanvas } from "./store.ts";
import { followActive } from "./view/follow.ts";
import { followDocument } from "./view/picture.ts";
import { attachViewport } from "./view/viewport.ts";

function Message(): ReactNode {
  const arranging = useCanvas((canvas) => canvas.arranging);
  const empty = useCanvas(({ scene }) => scene.boxes.size + scene.notes.length === 0);
  if (!arranging && !empty) return null;
  return (
    <div className="canvas-message" data-waiting={arranging}>
      <strong>{t(arranging ? "canvas.arranging" : "canvas.empty.title")}</strong>
      {!arranging && <p>{t("canvas.empty.help")}</p>}
    </div>
  );
}

function Surface({ children }: PropsWithChildren): ReactNode {
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const element = useRef<HTMLDivElement>(null);
  const dragging = useCanvas((canvas) => canvas.cue !== undefined);
  const busy = useCanvas((canvas) => canvas.arranging || canvas.routing);
  useEffect(() => {
    if (!viewportInitialized) return;
    const stops = [
      attachViewport({ getViewport, setViewport }, element.current!),
      followDocument(),
      followActive(),
      listenForGestures(element.current!),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [getViewport, setViewport, viewportInitialized]);
  return (
    <div
      ref={element}
      className="canvas"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus so that keys act on the selection.
      tabIndex={0}
      aria-label={t("canvas.label")}
      aria-busy={busy || !viewportInitialized}
      data-dragging={dragging}
    >
      <Flow />
      <Message />
      <Minimap />
      <Trail />
      <Toolbar />
      <Prompt />
      <KindPicker />
      {children}
      <HoverPreview canvas={element} />
    </div>
  );
}

/** Draws the open graph and its run, and edits it by pointer. It fills its positioned parent. */
export function Canvas({ children }: PropsWithChildren): ReactNode {
  return (
    <ReactFlowProvider>
      <Surface>{children}</Surface>
    </ReactFlowProvider>
  );
}
