import type { CSSProperties, ReactNode } from "react";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import { worstSeverity } from "../../../project/document/problems.ts";
import { problemCause } from "../../../text/problems.ts";
import { t } from "../../../text/text.ts";
import { SEVERITY_ICONS } from "../../../ui/notices.ts";
import type { Rect } from "../geometry/rect.ts";

export function placed({ x, y, width, height }: Rect): CSSProperties {
  return { left: x, top: y, width, height };
}

export const tinted = (colour: string | undefined): CSSProperties => ({ "--tint": colour }) as CSSProperties;

export function Rank({ rank }: { rank: number | undefined }): ReactNode {
  if (rank === undefined) return null;
  return (
    <span className="rank" data-grip="rank" title={t("canvas.rankHelp")}>
      {rank}
    </span>
  );
}

export function ProblemMark({ problems }: { problems: readonly Problem[] }): ReactNode {
  const severity = worstSeverity(problems);
  if (!severity) return null;
  const Icon = SEVERITY_ICONS[severity];
  return (
    <span className="problem-mark" role="img" data-severity={severity} title={problems.map(problemCause).join("\n")}>
      <Icon size={12} strokeWidth={2.4} />
    </span>
  );
}
