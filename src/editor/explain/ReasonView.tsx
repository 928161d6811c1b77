import { type ReactNode, useState } from "react";
import { type Mention, type Reason, type Tone, toneOf } from "../../analysis/explain/reason.ts";
import type { Source } from "../../runtime/engine/trace.ts";
import { sourceName, valueText } from "../narration/names.ts";
import { useBehaviour } from "../project/document/behaviour.ts";
import { revealRunNode } from "../project/document/links.ts";
import { ResultIcon } from "../simulation/ResultIcon.tsx";
import type { LastResult, ResultKind } from "../simulation/results.ts";
import { seek } from "../simulation/travel.ts";
import { t } from "../text/text.ts";
import { clickHandler } from "../ui/Button.tsx";
import { CheckView } from "./CheckView.tsx";

const KINDS: Record<Tone, ResultKind> = {
  yes: "true",
  no: "false",
  waiting: "waiting",
  blocked: "blocked",
  idle: "unchecked",
};

/** Causes deeper than this, and more of them side by side, wait for a click. */
const OPEN_DEPTH = 4;
const OPEN_WIDTH = 4;

function resultOf(reason: Reason): LastResult {
  const { left, length } = reason.values;
  const progress = typeof left === "number" && typeof length === "number" && length > 0 ? 1 - left / length : 0.25;
  return { kind: KINDS[toneOf(reason)], fresh: true, progress };
}

function SourceLink({ source }: { source: Source }): ReactNode {
  const file = useBehaviour("file");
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

function mentionView(mention: Mention, key: number): ReactNode {
  if (typeof mention === "object") return <SourceLink key={key} source={mention} />;
  return typeof mention === "number" ? valueText(mention) : <code key={key}>{mention}</code>;
}

/** The odd parts of a split sentence are its placeholders. */
function sentence({ code, values }: Reason): ReactNode {
  return t(`why.${code}`)
    .split(/\{(\w+)\}/)
    .map((part, place) => (place % 2 ? mentionView(values[part]!, place) : part));
}

interface ReasonProps {
  reason: Reason;
  /** The tick that the reader takes this to be about. A reason from another says so. */
  tick: number;
  depth?: number;
}

export function ReasonList({
  reasons,
  tick,
  depth = 0,
}: Omit<ReasonProps, "reason"> & { reasons: Reason[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? reasons : reasons.slice(0, depth > 0 && depth % OPEN_DEPTH === 0 ? 0 : OPEN_WIDTH);
  if (reasons.length === 0) return null;
  return (
    <ul className="reasons" data-branches={reasons.length > 1}>
      {Array.from(shown.entries(), ([place, reason]) => (
        <li key={place}>
          <ReasonView {...{ reason, tick, depth }} />
        </li>
      ))}
      {shown.length < reasons.length && (
        <li>
          <button type="button" className="why-more" onClick={() => setOpen(true)}>
            {shown.length === 0 ? t("why.deeper") : t("why.more", { count: reasons.length - shown.length })}
          </button>
        </li>
      )}
    </ul>
  );
}

export function ReasonView({ reason, tick, depth = 0 }: ReasonProps): ReactNode {
  const { at, check, because } = reason;
  return (
    <>
      <div className="reason" data-code={reason.code}>
        <span aria-hidden>
          <ResultIcon result={resultOf(reason)} />
        </span>
        <div>
          <p>
            {sentence(reason)}{" "}
            {at && at.tick !== tick && (
              <button
                type="button"
                className="why-when numeric"
                title={t("why.goTo")}
                onClick={clickHandler(() => seek(at.tick))}
              >
                {t("why.at", { tick: at.tick, seconds: at.time.toFixed(2) })}
              </button>
            )}
          </p>
          {check && <CheckView check={check} />}
        </div>
      </div>
      <ReasonList reasons={because} tick={at?.tick ?? tick} depth={depth + 1} />
    </>
  );
}
