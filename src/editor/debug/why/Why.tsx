import "./Why.css";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useCallback, useLayoutEffect, useRef } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useShallow } from "zustand/react/shallow";
import { explain } from "../../../analysis/explain/explain.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { useDocument } from "../../project/document/store.ts";
import { HelpLink } from "../../shell/help/HelpLink.tsx";
import { TOPICS } from "../../shell/help/topics.ts";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { remembered } from "../../ui/preferences.ts";
import { BreakpointButton } from "../breakpoints/Breakpoints.tsx";
import { selectedSource } from "../narration/names.ts";
import { session, useSession } from "../run/current.ts";
import { useMoment } from "./evidence.ts";
import { PreviewView } from "./PreviewView.tsx";
import { ReasonList, ReasonView } from "./ReasonView.tsx";

const useWhy = create<{ open: boolean }>()(persist(() => ({ open: true as boolean }), remembered("why")));

function Answer({ node, transition }: NodeOrTransition): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const told = useMoment(
    useCallback((moment) => ({ tick: moment.tick, ...explain(moment, { node, transition }) }), [node, transition]),
  );
  const hasAgent = useSession(() => session.source?.agent !== undefined);
  // It only grows while one thing is selected, or it would jump about as the run plays.
  useLayoutEffect(() => {
    if (body.current) body.current.style.minHeight = `min(${body.current.offsetHeight}px, 36vh)`;
  });
  if (!told) return hasAgent ? null : <p className="why-body faint">{t("why.noRun")}</p>;
  const { tick, answer, staying, earlier } = told;
  return (
    <div className="why-body" ref={body}>
      <div className="why-answer">
        <ReasonView reason={answer} tick={tick} />
      </div>
      {staying.length > 0 && <h3>{t("why.staying")}</h3>}
      <ReasonList reasons={staying} tick={tick} />
      {earlier && <h3>{t("why.earlier")}</h3>}
      {earlier && <ReasonView reason={earlier} tick={tick} />}
      {transition !== undefined && <PreviewView node={node} transition={transition} />}
    </div>
  );
}

/** Why whatever is selected is, or is not, happening in the displayed tick. */
export function Why(): ReactNode {
  const subject = useDocument(useShallow(selectedSource));
  const { open } = useWhy();
  if (!subject) return null;
  const Chevron = open ? ChevronDown : ChevronUp;
  return (
    <section className="why" aria-label={t("why.region")}>
      <header>
        <button type="button" aria-expanded={open} onClick={clickHandler(() => useWhy.setState({ open: !open }))}>
          <h2>{t("why.region")}</h2>
          <Chevron size={13} />
        </button>
        <BreakpointButton subject={subject} />
        <HelpLink topic={TOPICS.why} />
      </header>
      {open && <Answer key={`${subject.transition} ${subject.node}`} {...subject} />}
    </section>
  );
}
