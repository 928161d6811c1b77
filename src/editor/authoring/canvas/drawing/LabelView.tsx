import "./labels.css";
import { Fragment, memo, type ReactNode } from "react";
import type { TransitionRef } from "../../../../edits/transitions.ts";
import { useJustTaken, useTransitionResult } from "../../../debug/run/hooks.ts";
import { describeResult, ResultIcon } from "../../../debug/run/ResultIcon.tsx";
import { useTransitionProblems } from "../../../project/document/problems.ts";
import { sameTransition } from "../../../project/document/selection.ts";
import { useDocument } from "../../../project/document/store.ts";
import { Words } from "../../../sentences/Sentence.tsx";
import type { Rect } from "../geometry/rect.ts";
import type { Label } from "../geometry/scene-types.ts";
import { CanvasMarks } from "../marks/CanvasMarks.tsx";
import { useCanvas } from "../store.ts";
import { ProblemMark, placed, Rank } from "./parts.tsx";

export function useTransitionSelected(transition: TransitionRef): boolean {
  return useDocument(({ selection }) => selection.transitions.some((each) => sameTransition(each, transition)));
}

interface LabelProps {
  label: Label;
  /** Its arrow and its place on it. Without them it is a row of a card. */
  arrow?: string;
  area?: Rect;
}

export const LabelView = memo(function LabelView({ label, arrow, area }: LabelProps): ReactNode {
  const { transition, rank, lines, text, disabled } = label;
  const result = useTransitionResult(transition);
  const taken = useJustTaken(transition);
  const problems = useTransitionProblems(transition);
  const selected = useTransitionSelected(transition);
  const targeted = useCanvas(({ cue }) => !!cue?.transition && sameTransition(cue.transition, transition));
  return (
    <div
      className="label"
      style={area && placed(area)}
      title={`${text}\n${describeResult(result)}`}
      data-grip={area ? "label" : "row"}
      data-arrow={arrow}
      data-state={transition.node}
      data-index={transition.index}
      data-tone={result.fresh ? result.kind : undefined}
      data-taken={taken}
      data-selected={selected || targeted}
      data-disabled={disabled}
    >
      <Rank rank={rank} />
      <ResultIcon result={result} />
      <span className="label-text">
        {lines.map((pieces, line) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line of text has no identity but its place.
          <span key={line} className="truncate">
            {pieces.map((piece, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: nor has a word.
              <Fragment key={place}>
                {place > 0 && " "}
                <span data-piece={piece.kind}>
                  <Words words={piece.words} />
                </span>
              </Fragment>
            ))}
          </span>
        ))}
      </span>
      <ProblemMark problems={problems} />
      <CanvasMarks node={transition.node} transition={transition.index} />
    </div>
  );
});
