import { type ReactNode, useState } from "react";
import { type Mention, type Reason, type Tone, toneOf } from "../../../analysis/explain/reason.ts";
import { isAbout } from "../../../analysis/explain/trace-index.ts";
import { roundFaithfully } from "../../../common/numbers.ts";
import type { State } from "../../../compiler/graph/types.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { findRunNode, revealRunNode } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { Words } from "../../sentences/Sentence.tsx";
import { sayName, sayText } from "../../sentences/say.ts";
import { currentVoice, useVoice } from "../../sentences/voice.ts";
import { chip } from "../../sentences/words.ts";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { selectedSource, sourceName } from "../narration/names.ts";
import { ResultIcon } from "../run/ResultIcon.tsx";
import type { LastResult, ResultKind } from "../run/results.ts";
import { CheckView, When } from "./CheckView.tsx";
import { FoldedRanking } from "./RankingView.tsx";

const KINDS: Record<Tone, ResultKind> = {
  yes: "true",
  no: "false",
  waiting: "waiting",
  blocked: "blocked",
  idle: "unchecked",
};

/** Causes deeper than this, and more of them side by side, wait for a click, which opens all that is below. */
const OPEN_DEPTH = 4;
const OPEN_WIDTH = 4;

function resultOf(reason: Reason): LastResult {
  const { left, length } = reason.values;
  const progress = typeof left === "number" && typeof length === "number" && length > 0 ? 1 - left / length : 0.25;
  return { kind: KINDS[toneOf(reason)], fresh: true, progress };
}

function SourceLink({ source }: { source: NodeOrTransition }): ReactNode {
  const file = useBehaviour("file");
  const isSelected = useDocument((document) => {
    const selected = selectedSource(document);
    return selected !== undefined && isAbout(source)(selected);
  });
  // A link to what is selected would lead back to the same answer.
  if (isSelected) return <span className="why-subject">{sourceName(file, source)}</span>;
  return (
    <button
      type="button"
      className="why-link"
      onClick={clickHandler(() => revealRunNode(source.node, source.transition))}
    >
      {sourceName(file, source)}
    </button>
  );
}

function mentionView(mention: Mention, key: number, numbers: number[]): ReactNode {
  if (typeof mention === "object") return <SourceLink key={key} source={mention} />;
  if (typeof mention === "string") return <code key={key}>{mention}</code>;
  const others = numbers.filter((each) => each !== mention);
  return String(roundFaithfully(mention, 2, others));
}

/** The task of the state that a reason is about, with its arguments if the file still has it. */
function taskText({ state, task }: Reason["values"]): string {
  const voice = currentVoice();
  const written = (findRunNode(useDocument.getState().file, (state as NodeOrTransition).node)?.node as State)?.task;
  return !voice.showsCode && written?.startsWith(String(task)) ? sayText(written, voice) : sayName(String(task), voice);
}

/** The odd parts of a split sentence are its placeholders. */
function sentence({ code, values }: Reason): ReactNode {
  // A sentence compares its numbers with each other, and a score or the time that is left with 0.
  const numbers = [0, ...Object.values(values).filter((value) => typeof value === "number")];
  const parts = t(`why.${code}`).split(/\{(\w+)\}/);
  return Array.from(parts.entries(), ([place, part]) => {
    if (place % 2 === 0) return part;
    if (part === "task") return <Words key={place} words={chip(taskText(values))} />;
    return mentionView(values[part]!, place, numbers);
  });
}

interface ReasonProps {
  reason: Reason;
  /** The tick that the reader takes this to be about. A reason from another says so. */
  tick: number;
  depth?: number;
  /** Whether the reader has opened a list that it is in. */
  isUnfolded?: boolean;
}

export function ReasonList({
  reasons,
  tick,
  depth = 0,
  isUnfolded = false,
}: Omit<ReasonProps, "reason"> & { reasons: Reason[] }): ReactNode {
  const [isClicked, setClicked] = useState(false);
  const isOpen = isUnfolded || isClicked;
  const shown = isOpen ? reasons : reasons.slice(0, depth >= OPEN_DEPTH ? 0 : OPEN_WIDTH);
  if (reasons.length === 0) return null;
  return (
    <ul className="reasons" data-branches={reasons.length > 1}>
      {Array.from(shown.entries(), ([place, reason]) => (
        <li key={place}>
          <ReasonView {...{ reason, tick, depth }} isUnfolded={isOpen} />
        </li>
      ))}
      {shown.length < reasons.length && (
        <li>
          <button type="button" className="why-more" onClick={() => setClicked(true)}>
            {shown.length === 0 ? t("why.deeper") : t("why.more", { count: reasons.length - shown.length })}
          </button>
        </li>
      )}
    </ul>
  );
}

export function ReasonView({ reason, tick, depth = 0, isUnfolded }: ReasonProps): ReactNode {
  const { at, check, because } = reason;
  useVoice();
  return (
    <>
      <div className="reason" data-code={reason.code}>
        <span aria-hidden>
          <ResultIcon result={resultOf(reason)} />
        </span>
        <div>
          <p>
            {sentence(reason)} {at && <When at={at} tick={tick} />}
          </p>
          {check && (
            <CheckView check={check} rankingView={(found) => <FoldedRanking found={found} tick={at?.tick ?? tick} />} />
          )}
        </div>
      </div>
      <ReasonList reasons={because} tick={at?.tick ?? tick} depth={depth + 1} isUnfolded={isUnfolded} />
    </>
  );
}
