import "./CanvasMarks.css";
import { Pause } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { coverageKey } from "../../../../analysis/coverage/coverage.ts";
import type { NodeOrTransition } from "../../../../runtime/trace.ts";
import { isOn, useBreakpoints } from "../../../debug/breakpoints/store.ts";
import { useHeat } from "../../../debug/scenarios/heat.tsx";
import { runPrefix, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";

function HeatMark({ subject }: { subject: NodeOrTransition }): ReactNode {
  const { totals, longest } = useHeat();
  const count = totals?.counts.get(coverageKey(subject)) ?? 0;
  const seconds = subject.transition === undefined ? totals?.seconds.get(subject.node) : undefined;
  const share = seconds && longest ? seconds / longest : 0;
  const text =
    seconds === undefined ? t("heat.times", { count }) : t("heat.time", { count, seconds: seconds.toFixed(1) });
  return (
    <>
      {share > 0 && <span className="heat-wash" style={{ "--share": share.toFixed(2) } as CSSProperties} />}
      <span className="heat-mark numeric" data-never={count === 0}>
        {count === 0 ? t("heat.never") : text}
      </span>
    </>
  );
}

/** The breakpoint and the heat of a node of the displayed graph, or of one of its transitions. */
export function CanvasMarks({ node, transition }: NodeOrTransition): ReactNode {
  const subject = { node: useDocument(runPrefix) + node, transition };
  const pauses = useBreakpoints(({ list, subjects }) =>
    subjects.some((each, at) => !list[at]!.off && isOn(subject, each)),
  );
  const isHot = useHeat(({ totals }) => totals !== undefined);
  return (
    <>
      {pauses && (
        <span className="breakpoint-mark" role="img" title={t("breakpoints.mark")}>
          <Pause size={8} fill="currentColor" />
        </span>
      )}
      {isHot && <HeatMark subject={subject} />}
    </>
  );
}
