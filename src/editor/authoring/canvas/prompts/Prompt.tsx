import "./prompts.css";
import { useViewport } from "@xyflow/react";
import { type FocusEvent, type KeyboardEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { clamp } from "../../../../common/numbers.ts";
import { findNode } from "../../../../compiler/graph/nodes.ts";
import type { Transition, TreeNode } from "../../../../compiler/graph/types.ts";
import { nodeName } from "../../../../edits/nodes.ts";
import { findTransition } from "../../../../edits/transitions.ts";
import { sameTransition } from "../../../project/document/selection.ts";
import { inspect } from "../../../shell/panels/focus.ts";
import { t } from "../../../text/text.ts";
import { abandonTransition, answerDraft, cancelDraft, draftGraph, nameProblem } from "../edits/drafts.ts";
import { SMALLEST_CARD } from "../geometry/card.ts";
import { around, centre, type Point } from "../geometry/rect.ts";
import { labelsOf } from "../geometry/scene-queries.ts";
import { type Draft, type Picture, type Question, useCanvas } from "../store.ts";
import { canvasBounds, focusCanvas, panToShow, visibleArea } from "../view/viewport.ts";
import { ConditionBox } from "./ConditionBox.tsx";
import { NameBox } from "./NameBox.tsx";
import { Triggers } from "./Triggers.tsx";

const WIDTHS = { name: 170, condition: 300, treeCondition: 300 };
const MARGIN = 8;

interface FieldProps<Q> {
  question: Q;
  /** With no answer, the draft is dropped. */
  finish: (answer?: string, trigger?: Transition) => void;
}

function NameField({ question: { node }, finish }: FieldProps<{ node: string }>): ReactNode {
  const graph = draftGraph();
  const offered = nodeName(findNode(graph, node) ?? { id: node });
  const [text, setText] = useState(offered);
  const problem = nameProblem(graph, node, text.trim());
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Escape") finish();
    else if (!problem) finish(text);
  };
  const onBlur = ({ target }: FocusEvent): void => {
    // A stray double-click leaves nothing behind, and switching windows leaves the field open.
    if (document.activeElement !== target) finish(problem || text === offered ? undefined : text);
  };
  return <NameBox value={text} onText={setText} {...{ problem, onKeyDown, onBlur }} />;
}

function ConditionField({ question, finish }: FieldProps<Exclude<Question, { ask: "name" }>>): ReactNode {
  const asked =
    question.ask === "condition"
      ? findTransition(draftGraph(), question.transition)
      : (findNode(draftGraph(), question.node) as TreeNode | undefined);
  const at = useMemo(() => {
    if (question.ask === "condition")
      return { node: question.transition.node, path: ["transitions", question.transition.index, "when"] };
    // A new tree node is not in the document yet, but it sees the same names as the state that holds it.
    return { node: useCanvas.getState().scene.boxes.get(question.node)?.frame, path: ["finishWhen"] };
  }, [question]);
  const cancel = (): void => finish();
  const pick = (trigger: Transition): void => {
    finish("", trigger);
    if (trigger.after !== undefined) inspect({ ...at, path: [...at.path.slice(0, -1), "after"] });
  };
  const pickCondition = (code: string): void => {
    finish(code);
    inspect(question.ask === "condition" ? at : { node: question.node, path: ["when"] });
  };
  const isNew = question.ask === "condition" && useCanvas.getState().draft?.change !== undefined;
  const instead = isNew && <Triggers onPick={pick} onCancel={cancel} />;
  return (
    <>
      <ConditionBox
        at={at}
        initial={asked?.when}
        onCommit={finish}
        onCancel={cancel}
        onAbandon={isNew ? abandonTransition : undefined}
        instead={instead}
        onPick={pickCondition}
      />
      <p className="canvas-prompt-note">{t("canvas.conditionHelp")}</p>
    </>
  );
}

/** The middle of what a question is about. */
function placeOf(question: Question, { scene, routes }: Picture): Point {
  if (question.ask === "condition") {
    const { transition } = question;
    const label = labelsOf(scene, routes, transition.node).find((each) => sameTransition(each.transition, transition));
    return centre(label?.area ?? scene.boxes.get(transition.node) ?? visibleArea());
  }
  const box = scene.boxes.get(scene.shownBy.get(question.node) ?? "");
  if (!box) return centre(visibleArea());
  return centre({
    ...box,
    width: Math.min(box.width, WIDTHS.name),
    height: box.card.lines.length > 0 ? 30 : box.card.height,
  });
}

function Floating({ draft }: { draft: Draft }): ReactNode {
  const question = draft.questions[0]!;
  const element = useRef<HTMLDivElement>(null);
  const { x, y, zoom } = useViewport();
  const at = useMemo(() => placeOf(question, useCanvas.getState()), [question]);
  useLayoutEffect(() => panToShow(around(at, SMALLEST_CARD)), [at]);
  const [bounds, width] = [canvasBounds(), WIDTHS[question.ask]];
  const left = clamp(x + at.x * zoom - width / 2, MARGIN, bounds.width - width - MARGIN);
  const top = Math.max(MARGIN, y + at.y * zoom - 14);
  // It grows as problems and their fixes appear, and rises by as much as would pass the bottom edge.
  const translate = `0 min(0px, ${bounds.height - MARGIN - top}px - 100%)`;
  const finish = (answer?: string, trigger?: Transition): void => {
    if (useCanvas.getState().draft !== draft) return;
    // Without the focus, the user has clicked elsewhere and wants no more questions.
    const typing = !!element.current?.contains(document.activeElement);
    if (answer === undefined) cancelDraft();
    else answerDraft(answer.trim(), !typing, trigger);
    if (typing) focusCanvas();
  };
  return (
    <div ref={element} className="canvas-prompt" style={{ left, top, width, translate }}>
      {question.ask === "name" ? (
        <NameField key={question.node} question={question} finish={finish} />
      ) : (
        <ConditionField question={question} finish={finish} />
      )}
    </div>
  );
}

/** The field for the draft's next question. It is not zoomed, so that it can be read from any distance. */
export function Prompt(): ReactNode {
  const draft = useCanvas((canvas) => canvas.draft);
  return draft && <Floating draft={draft} />;
}
