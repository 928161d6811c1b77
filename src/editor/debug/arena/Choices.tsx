// Under the floor: what each query of the character being debugged has chosen.
import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import { graphsOf } from "../../../analysis/editing/graphs.ts";
import { listedName } from "../../sentences/say.ts";
import { useVoice } from "../../sentences/voice.ts";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { askAboutQuery, dropQuestion, useQuestion } from "../narration/question.ts";
import { useSession } from "../run/current.ts";
import { useRankings } from "../why/evidence.ts";
import { itemText } from "../why/RankingView.tsx";
import type { DatedRanking } from "./choices.ts";

/** For the canvas, the latest first. */
export const useDrawnRankings = create<{ rankings: readonly DatedRanking[] }>(() => ({ rankings: [] }));

function Winners(): ReactNode {
  const rankings = useRankings();
  const voice = useVoice();
  const asked = useQuestion(({ question }) => (question && "query" in question ? question.query : undefined));
  useEffect(() => {
    useDrawnRankings.setState({ rankings });
    return () => useDrawnRankings.setState({ rankings: [] });
  }, [rankings]);
  const byName = rankings.map(({ ranking }) => ranking).sort((a, b) => a.name.localeCompare(b.name));
  return (
    <fieldset className="arena-choices" aria-label={t("arena.choices")}>
      {byName.length === 0 && <span className="truncate">{t("arena.noChoices")}</span>}
      {byName.map(({ name, ranked, candidates }) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === asked}
          title={t("arena.whyChosen")}
          onClick={clickHandler(() => (name === asked ? dropQuestion() : askAboutQuery(name)))}
        >
          <span className="truncate">{listedName(name, voice)}</span>{" "}
          <b className="truncate">{ranked > 0 ? itemText(candidates[0]!.item) : t("why.none")}</b>
        </button>
      ))}
    </fieldset>
  );
}

/** Finding the rankings can take a replay, which a graph without queries is spared. */
export function Choices(): ReactNode {
  const hasQueries = useSession(
    ({ edition }) => !!edition && [...graphsOf(edition.graph).values()].some(({ queries }) => queries),
  );
  return hasQueries && <Winners />;
}
