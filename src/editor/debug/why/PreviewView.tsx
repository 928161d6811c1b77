import { type ReactNode, type RefObject, useCallback, useEffect, useState } from "react";
import { type Preview, previewTransition } from "../../../analysis/explain/preview.ts";
import type { State } from "../../../compiler/graph/types.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { findRunNode, runNodeName } from "../../project/document/links.ts";
import { runPrefix, useDocument } from "../../project/document/store.ts";
import { sayText } from "../../sentences/say.ts";
import { useVoice } from "../../sentences/voice.ts";
import { t } from "../../text/text.ts";
import { session } from "../run/current.ts";
import { copyAgent } from "../run/queries.ts";
import { useMoment } from "./evidence.ts";

/** A pointer that is only passing over an arrow has left it by then. */
const HOVER_MS = 300;

/** What a transition would leave, do and enter, in order. */
export function PreviewView({ node, transition }: NodeOrTransition): ReactNode {
  const file = useBehaviour("file");
  const voice = useVoice();
  const preview = useMoment(
    useCallback((): Preview | undefined => {
      const copy = copyAgent(session);
      return copy && previewTransition(copy, { node, transition });
    }, [node, transition]),
  );
  if (!preview) return null;
  const name = (id: string): string => runNodeName(file, id);
  const action = (findRunNode(file, node)?.node as State | undefined)?.transitions?.[transition!]?.do;
  const lines = [
    ...preview.exits.map((id) => ["why.exits", name(id)] as const),
    ...(action && !preview.obstacle ? [["why.runs", sayText(action, voice)] as const] : []),
    ...preview.entries.map((id) => ["why.enters", name(id)] as const),
  ];
  return (
    <div className="transition-preview">
      <h3>{preview.supposed ? t("why.wouldDoFrom", { name: name(node) }) : t("why.wouldDo")}</h3>
      {lines.length === 0 && (
        <p>{preview.obstacle ? t("why.stuck", { name: name(preview.obstacle) }) : t("why.nothing")}</p>
      )}
      <ol>
        {lines.map(([verb, text]) => (
          <li key={verb + text}>
            <span className="faint">{t(verb)}</span>{" "}
            <span className="truncate" title={text}>
              {text}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Previews the transition that the pointer rests on, in a corner of the canvas. */
export function HoverPreview({ canvas }: { canvas: RefObject<HTMLElement | null> }): ReactNode {
  const [hovered, setHovered] = useState<NodeOrTransition>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let last: string | undefined;
    const follow = ({ target, buttons, type }: PointerEvent): void => {
      const isResting = type === "pointerover" && buttons === 0;
      const found = isResting
        ? (target as Element).closest<HTMLElement>("[data-state][data-index]")?.dataset
        : undefined;
      const key = found && `${found.index} ${found.state}`;
      if (key === last) return;
      last = key;
      clearTimeout(timer);
      setHovered(undefined);
      const node = runPrefix(useDocument.getState()) + found?.state;
      if (found) timer = setTimeout(setHovered, HOVER_MS, { node, transition: Number(found.index) });
    };
    const listening = new AbortController();
    for (const type of ["pointerover", "pointerleave", "pointerdown"] as const)
      canvas.current!.addEventListener(type, follow, listening);
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [canvas]);
  return (
    hovered && (
      <div className="hover-preview" role="tooltip">
        <PreviewView {...hovered} />
      </div>
    )
  );
}
