import { type ReactNode, useCallback } from "react";
import { readWithoutEntries } from "../../../analysis/explain/check.ts";
import type { Sighting } from "../../../analysis/invariants/watch.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { useBreaches, useUntested } from "../scenarios/Invariants.tsx";
import { CheckView, When } from "./CheckView.tsx";
import { useMoment } from "./evidence.ts";
import { FoldedRanking } from "./RankingView.tsx";

/** The last time that an invariant was broken up to the displayed tick, or else the first time after it. */
export function BreachView({ invariant }: { invariant: string }): ReactNode {
  const moment = useMoment(useCallback(({ tick, sources }) => ({ tick, sources }), []));
  const breaches = useBreaches().filter(({ name }) => name === invariant);
  const untested = useUntested(invariant);
  if (!moment) return null;
  const { tick, sources } = moment;
  const breach = breaches.findLast((each) => each.tick <= tick) ?? breaches[0];
  if (!breach) return <p>{untested ?? t("invariants.why.kept")}</p>;
  const { written, since, problem } = breach;
  const view = (sentence: string, text: string, at: Sighting): ReactNode => (
    <div className="why-breach">
      <p>
        {sentence} <When at={at} tick={tick} />
      </p>
      <CheckView
        check={readWithoutEntries({ sources, at }, text, at.readings)}
        rankingView={(found) => <FoldedRanking found={found} tick={tick} />}
      />
    </div>
  );
  if (problem) return <p>{problemMessage(problem)}</p>;
  if (!since) return view(t("invariants.why.always"), written.always!, breach);
  const seconds = Number((breach.time - since.time).toFixed(2));
  return (
    <>
      {view(t("invariants.why.when"), written.when!, since)}
      {view(
        t(since.tick === breach.tick ? "invariants.why.then" : "invariants.why.late", { seconds }),
        written.then!,
        breach,
      )}
    </>
  );
}
