import "./Why.css";
import { Pencil, X } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { useShallow } from "zustand/react/shallow";
import { explain } from "../../../analysis/explain/explain.ts";
import { foundRanking, latestRanking, rankingsReadBy } from "../../../analysis/explain/rankings.ts";
import type { Divergence } from "../../../analysis/replay/divergence.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { followTrail, runNodeName, splitRunName } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { sayName } from "../../sentences/say.ts";
import { useVoice } from "../../sentences/voice.ts";
import { HelpLink } from "../../shell/help/HelpLink.tsx";
import { TOPICS } from "../../shell/help/topics.ts";
import { inspect } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { BreakpointButton } from "../breakpoints/Breakpoints.tsx";
import { selectedSource } from "../narration/names.ts";
import { dropQuestion, makeRoomForForm, type Question, useQuestion } from "../narration/question.ts";
import { session, useSession } from "../run/current.ts";
import { divergenceOf } from "../run/queries.ts";
import { showInvariantForm } from "../scenarios/Invariants.tsx";
import { describeDivergence, describeHiddenWrite } from "../timeline/describe.ts";
import { BreachView } from "./BreachView.tsx";
import { When } from "./CheckView.tsx";
import { useMoment, writeAt } from "./evidence.ts";
import { PreviewView } from "./PreviewView.tsx";
import { FoldedRanking, itemText, RankingView } from "./RankingView.tsx";
import { ReasonList, ReasonView } from "./ReasonView.tsx";

function Body({ children }: { children: ReactNode }): ReactNode {
  return <div className="why-body">{children}</div>;
}

function NoAnswer(): ReactNode {
  const hasAgent = useSession(() => session.source?.agent !== undefined);
  return hasAgent ? null : <p className="why-body faint">{t("why.noRun")}</p>;
}

function Unknown({ divergence }: { divergence: Divergence }): ReactNode {
  const tick = divergence.to + 1;
  return (
    <div className="why-body">
      <p>{describeDivergence(divergence)}</p>
      {tick < Infinity && (
        <p className="why-resume">
          <Button onClick={() => session.seek(tick)}>{t("timeline.diverged.resume", { tick })}</Button>
        </p>
      )}
    </div>
  );
}

function QueryAnswer({ query, candidate }: Extract<Question, { query: string }>): ReactNode {
  const told = useMoment(
    useCallback((moment) => ({ tick: moment.tick, found: latestRanking(moment, query) }), [query]),
  );
  if (!told) return <NoAnswer />;
  const { tick, found } = told;
  return <Body>{found ? <RankingView found={found} tick={tick} asked={candidate} /> : <p>{t("why.notRead")}</p>}</Body>;
}

function VariableAnswer({ variable, holder }: Extract<Question, { variable: string }>): ReactNode {
  const told = useMoment(
    useCallback((moment) => ({ tick: moment.tick, write: writeAt(moment, variable, holder) }), [variable, holder]),
  );
  const file = useBehaviour("file");
  if (!told) return <NoAnswer />;
  const hidden = describeHiddenWrite(told.write?.entry.tick);
  if (hidden || !told.write)
    return (
      <Body>
        <p>{hidden ?? t("timeline.neverWritten")}</p>
      </Body>
    );
  const { entry, sources } = told.write;
  const { by, rankings = [] } = entry;
  const values = { name: variable, value: itemText(entry.value), node: by ? runNodeName(file, by.node) : "" };
  return (
    <Body>
      <p className="why-write">
        {t(rankings.length > 0 ? "why.set" : by ? "why.setPlainly" : "why.setOutside", values)}{" "}
        <When at={entry} tick={told.tick} />
      </p>
      {Array.from(rankings.entries(), ([place, ranking]) => (
        <RankingView key={place} found={foundRanking(ranking, sources, entry)} tick={entry.tick} />
      ))}
    </Body>
  );
}

function Answer({ node, transition }: NodeOrTransition): ReactNode {
  const told = useMoment(
    useCallback(
      (moment) => ({
        tick: moment.tick,
        ...explain(moment, { node, transition }),
        rankings: rankingsReadBy(moment.traceIndex, node, transition),
      }),
      [node, transition],
    ),
  );
  if (!told) return <NoAnswer />;
  const { tick, answer, holding, staying, earlier, rankings } = told;
  return (
    <Body>
      {holding && <ReasonView reason={holding} tick={tick} />}
      <div className="why-answer">
        <ReasonView reason={answer} tick={tick} />
      </div>
      {rankings.length > 0 && <h3>{t("why.choices")}</h3>}
      {rankings.map((found) => (
        <FoldedRanking key={found.ranking.name} found={found} tick={tick} />
      ))}
      {staying.length > 0 && <h3>{t("why.staying")}</h3>}
      <ReasonList reasons={staying} tick={tick} />
      {earlier && <h3>{t("why.earlier")}</h3>}
      {earlier && <ReasonView reason={earlier} tick={tick} />}
      {transition !== undefined && <PreviewView node={node} transition={transition} />}
    </Body>
  );
}

function showQueryForm(query: string): void {
  const { trail, name } = splitRunName(useDocument.getState().file, query);
  if (!trail) return;
  followTrail(trail);
  makeRoomForForm();
  inspect({ path: ["queries", name] });
}

function titleOf(question: Question): string {
  return "query" in question
    ? sayName(question.query)
    : "invariant" in question
      ? question.invariant
      : question.variable;
}

function answerTo(question: Question): ReactNode {
  if ("invariant" in question)
    return (
      <Body key={question.invariant}>
        <BreachView {...question} />
      </Body>
    );
  const key = JSON.stringify("query" in question ? [question.query, itemText(question.candidate?.item)] : question);
  return "query" in question ? <QueryAnswer key={key} {...question} /> : <VariableAnswer key={key} {...question} />;
}

export function WhyTools(): ReactNode {
  const subject = useDocument(useShallow(selectedSource));
  const { question } = useQuestion();
  useVoice();
  return (
    <div className="why-tools">
      {question && <span className="truncate chip-word">{titleOf(question)}</span>}
      {question && "query" in question && (
        <IconButton small icon={Pencil} label={t("why.editQuery")} onClick={() => showQueryForm(question.query)} />
      )}
      {question && "invariant" in question && (
        <IconButton
          small
          icon={Pencil}
          label={t("invariants.edit")}
          onClick={() => showInvariantForm(question.invariant)}
        />
      )}
      {question ? (
        <IconButton small icon={X} label={t("why.close")} onClick={dropQuestion} />
      ) : (
        subject && <BreakpointButton subject={subject} />
      )}
      <HelpLink topic={!question ? TOPICS.why : "invariant" in question ? TOPICS.invariants : TOPICS.whyChosen} />
    </div>
  );
}

/** Why whatever is selected is, or is not, happening in the displayed tick; or why a query chose as it did. */
export function Why(): ReactNode {
  const subject = useDocument(useShallow(selectedSource));
  const { question } = useQuestion();
  useVoice();
  const divergence = useSession((state) => divergenceOf(state));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
    <section className="why pane-scroll" aria-label={t("why.region")} tabIndex={0}>
      {divergence && <Unknown divergence={divergence} />}
      {!divergence && question && answerTo(question)}
      {!divergence && !question && subject && <Answer key={`${subject.transition} ${subject.node}`} {...subject} />}
      {!divergence && !question && !subject && <p className="why-body faint">{t("why.unselected")}</p>}
    </section>
  );
}
