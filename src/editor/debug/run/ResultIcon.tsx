import "./ResultIcon.css";
import type { ReactNode } from "react";
import { t } from "../../text/text.ts";
import type { LastResult, ResultKind } from "./results.ts";

/** A result in words, with its reason if it has one. */
export function describeResult({ kind, reason }: LastResult): string {
  return reason ? `${t(`result.${kind}`)} · ${t(`reason.${reason}`)}` : t(`result.${kind}`);
}

const SHAPES: Record<ResultKind, ReactNode> = {
  true: <path d="M2.5 6.4 5 8.8l4.5-5.4" />,
  false: <path d="m3 3 6 6M9 3 3 9" />,
  waiting: <circle cx="6" cy="6" r="4.2" opacity="0.3" />,
  blocked: <path d="M3 5.6h6v4.2H3zM4.2 5.4V4a1.8 1.8 0 0 1 3.6 0v1.4" strokeWidth="1.4" />,
  unchecked: <circle cx="6" cy="6" r="3.6" strokeWidth="1.2" strokeDasharray="1 2.23" />,
};

/** A last result as a shape and a colour. One that is no longer fresh fades. */
export function ResultIcon({ result, size = 12 }: { result: LastResult; size?: number }): ReactNode {
  return (
    <svg
      className="result-icon"
      role="img"
      viewBox="0 0 12 12"
      width={size}
      height={size}
      data-result={result.kind}
      data-fresh={result.fresh}
    >
      <title>{describeResult(result)}</title>
      {SHAPES[result.kind]}
      {result.kind === "waiting" && (
        <circle
          cx="6"
          cy="6"
          r="4.2"
          pathLength="1"
          strokeDasharray={`${result.progress ?? 0} 1`}
          transform="rotate(-90 6 6)"
        />
      )}
    </svg>
  );
}
