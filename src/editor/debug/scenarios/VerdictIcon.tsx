import { Check, CircleDashed, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Failure } from "../../../analysis/scenarios/verdict.ts";
import { t } from "../../text/text.ts";
import { useVerdicts } from "./verdicts.ts";

const ICONS = { passed: Check, failed: X, pending: CircleDashed };

export function useFailure(index: number): Failure | undefined {
  const verdict = useVerdicts(({ verdicts }) => verdicts[index]);
  return verdict?.passed === false ? verdict : undefined;
}

export function VerdictIcon({ index, spelt }: { index: number; spelt?: boolean }): ReactNode {
  const verdict = useVerdicts(({ verdicts }) => verdicts[index]);
  const kind = verdict ? (verdict.passed ? "passed" : "failed") : "pending";
  const Icon = ICONS[kind];
  const text = t(`scenarios.${kind}`);
  return (
    <span className="verdict-icon" role="img" aria-label={text} data-kind={kind}>
      <Icon size={13} strokeWidth={2.6} />
      {spelt && text}
    </span>
  );
}
