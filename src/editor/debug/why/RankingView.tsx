// A query's ranking: a sentence that says who won and by how much, and a table of the candidates.
import "./RankingView.css";
import { ChevronRight, X } from "lucide-react";
import { type CSSProperties, Fragment, type ReactNode, useState } from "react";
import { readWithoutEntries } from "../../../analysis/explain/check.ts";
import {
  type FoundRanking,
  isSameItem,
  sharesOf,
  unlistedIn,
  type Verdict,
  verdictOf,
} from "../../../analysis/explain/rankings.ts";
import { roundFaithfully } from "../../../common/numbers.ts";
import type { Candidate, Reading } from "../../../runtime/trace.ts";
import { Sentence, Words } from "../../sentences/Sentence.tsx";
import { sayCallWith, sayText } from "../../sentences/say.ts";
import { chip } from "../../sentences/words.ts";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { valueText } from "../narration/names.ts";
import { ResultIcon } from "../run/ResultIcon.tsx";
import { CheckLine, CheckView, When } from "./CheckView.tsx";

/** How many candidates of each sort are drawn before the reader asks for more. */
const FIRST_RANKED = 5;
const FIRST_RULED_OUT = 3;
const TINTS = ["sky", "pink", "teal", "purple", "brown"];
const WINS: readonly Verdict["code"][] = ["won", "wonByBonus", "wonTie", "only"];

interface RankingProps {
  found: FoundRanking;
  /** The tick that the reader takes this to be about. */
  tick: number;
  /** The candidate that the reader asked about. */
  asked?: { item: unknown };
}

export const itemText = (item: unknown): string => (typeof item === "string" && item !== "" ? item : valueText(item));

function numberText(value: number, others: readonly number[] = []): string {
  if (Number.isFinite(value)) return String(roundFaithfully(value, 2, [0, ...others])).replace("-", "−");
  return Number.isNaN(value) ? "NaN" : value > 0 ? "∞" : "−∞";
}

/** A query with its arguments. */
function callText({ ranking: { name, args } }: FoundRanking): string {
  const own = name.slice(name.lastIndexOf("/") + 1);
  return sayCallWith(own, args.map(itemText));
}

/** The bonus has the place after the last score. */
function tintOf(place: number, scores: number): CSSProperties {
  return { backgroundColor: `var(--tint-${place === scores ? "grey" : TINTS[place % TINTS.length]})` };
}

function labelsOf({ query }: FoundRanking): string[] {
  return (query?.scores ?? []).map(({ label, value }) => label || sayText(value));
}

function sentence(found: FoundRanking, verdict: Verdict): ReactNode {
  const own = "own" in verdict ? verdict.own : undefined;
  const values: Record<string, ReactNode> = {
    query: <Words words={chip(callText(found))} />,
    item: <b>{itemText("item" in verdict ? verdict.item : own?.item)}</b>,
    rank: (own?.rank ?? 0) + 1,
    count: found.ranking.ranked,
    ...("other" in verdict && { other: <b>{itemText(verdict.other.item)}</b>, gap: numberText(verdict.gap) }),
  };
  // The odd parts of a split sentence are its placeholders.
  const parts = t(`ranking.${verdict.code}`).split(/\{(\w+)\}/);
  return Array.from(parts.entries(), ([place, part]) => (
    <Fragment key={place}>{place % 2 ? values[part] : part}</Fragment>
  ));
}

/** A piece of a bar, as fractions of its track. */
interface Segment {
  place: number;
  left: number;
  width: number;
  /** It takes away from the total. */
  isBelow: boolean;
}

const finite = (value: number): number => (Number.isFinite(value) ? value : 0);
const partsOf = (candidate: Candidate): number[] => [...sharesOf(candidate), candidate.bonus ?? 0].map(finite);
const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** In a sum the shares lie end to end, and those that take away lie to the left of 0. All rows have one scale. */
function stacking(ranked: readonly Candidate[]): (candidate: Candidate) => Segment[] {
  const reach = (sign: number): number =>
    Math.max(0, ...ranked.map((each) => sumOf(partsOf(each).map((part) => Math.max(0, sign * part)))));
  const [below, above] = [reach(-1), reach(1)];
  const span = below + above || 1;
  return (candidate) => {
    let [low, high] = [below / span, below / span];
    return partsOf(candidate).map((part, place) => {
      const width = Math.abs(part) / span;
      if (part < 0) low -= width;
      else high += width;
      return { place, left: part < 0 ? low : high - width, width, isBelow: part < 0 };
    });
  };
}

/** Factors do not add up, so in a product each has a stretch of its own, which the largest of them fills. */
function sideBySide(ranked: readonly Candidate[]): (candidate: Candidate) => Segment[] {
  const rows = ranked.map(partsOf);
  const largest = (rows[0] ?? []).map((_, place) => Math.max(...rows.map((row) => Math.abs(row[place]!))));
  const columns = largest.length - (largest.at(-1) ? 0 : 1);
  return (candidate) =>
    partsOf(candidate).map((part, place) => ({
      place,
      left: place / columns,
      width: Math.abs(part) / (largest[place] || 1) / columns,
      isBelow: part < 0,
    }));
}

function Bar({ segments, title }: { segments: Segment[]; title: string }): ReactNode {
  const percent = (fraction: number): string => `${fraction * 100}%`;
  return (
    <span className="ranking-bar" role="img" aria-label={title} title={title}>
      {segments.map(
        ({ place, left, width, isBelow }) =>
          width > 0 && (
            <i
              key={place}
              data-below={isBelow}
              style={{ left: percent(left), width: percent(width), ...tintOf(place, segments.length - 1) }}
            />
          ),
      )}
    </span>
  );
}

function Code({ found, text, readings }: { found: FoundRanking; text: string; readings: Reading[] }): ReactNode {
  const rankingView = (inner: FoundRanking): ReactNode => <FoldedRanking found={inner} tick={found.at.tick} />;
  return <CheckView check={readWithoutEntries(found, text, readings)} rankingView={rankingView} />;
}

/** How each score came about: its value, that through its curve, and that times its weight. */
function Working({ found, candidate }: { found: FoundRanking; candidate: Candidate }): ReactNode {
  const { failed, scores, bonus } = candidate;
  if (failed) return <Code found={found} text={found.query?.where?.[failed.test] ?? ""} readings={failed.readings} />;
  const labels = labelsOf(found);
  return (
    <ul className="ranking-working">
      {Array.from(scores.entries(), ([place, { value, score, weight, readings }]) => {
        const written = found.query?.scores?.[place];
        const curved = written?.curve === undefined ? "" : `${numberText(value)} → `;
        const weighted = weight === 1 ? "" : `${numberText(score)} × ${numberText(weight)} = `;
        return (
          <li key={place}>
            <i style={tintOf(place, scores.length)} />
            <span className="truncate">{labels[place]}</span>
            <span className="numeric" title={t("ranking.working")}>
              {curved + weighted}
              <b>{numberText(score * weight)}</b>
            </span>
            {typeof written?.value === "string" && <Code found={found} text={written.value} readings={readings} />}
          </li>
        );
      })}
      {bonus !== undefined && (
        <li>
          <i style={tintOf(0, 0)} />
          <span className="truncate">{t("ranking.bonus")}</span>
          <b className="numeric">{numberText(bonus)}</b>
        </li>
      )}
    </ul>
  );
}

interface RowProps {
  found: FoundRanking;
  candidate: Candidate;
  segments: Segment[];
  isAsked: boolean;
}

function Row({ found, candidate, segments, isAsked }: RowProps): ReactNode {
  const { item, rank, failed, total, scores, bonus } = candidate;
  // The winner's working would push its rivals out of sight.
  const [isOpen, setOpen] = useState(isAsked && !failed && rank !== 0);
  const test = failed && readWithoutEntries(found, found.query?.where?.[failed.test] ?? "", failed.readings);
  const hasMore = test
    ? test.opened.length > 0 || test.rankings !== undefined
    : scores.length > 0 || bonus !== undefined;
  const labels = labelsOf(found);
  const shares = sharesOf(candidate).map((share, place) => `${labels[place]} ${numberText(share)}`);
  if (bonus !== undefined) shares.push(`${t("ranking.bonus")} ${numberText(bonus)}`);
  // Totals that differ must not look alike.
  const totals = found.ranking.candidates.flatMap((each) => each.total ?? []).filter((each) => each !== total);
  const name = (
    <span className="truncate" title={itemText(item)}>
      {itemText(item)}
    </span>
  );
  return (
    <tbody data-rank={rank ?? "out"} data-asked={isAsked}>
      <tr>
        <td className="numeric">
          {rank === undefined ? <X size={11} role="img" aria-label={t("ranking.ruledOut")} /> : rank + 1}
        </td>
        <th scope="row">
          {hasMore ? (
            <button type="button" aria-expanded={isOpen} onClick={clickHandler(() => setOpen(!isOpen))}>
              {name}
              <ChevronRight size={11} />
            </button>
          ) : (
            name
          )}
        </th>
        {test ? (
          <td colSpan={2} className="ranking-test">
            <CheckLine check={test} />
          </td>
        ) : (
          <>
            <td>
              {rank === undefined ? (
                <span className="faint">{t(Number.isNaN(total) ? "ranking.isNaN" : "ranking.notAboveZero")}</span>
              ) : (
                shares.length > 0 && <Bar segments={segments} title={shares.join(", ")} />
              )}
            </td>
            <td className="numeric">{numberText(total!, totals)}</td>
          </>
        )}
      </tr>
      {isOpen && hasMore && (
        <tr>
          <td />
          <td colSpan={3} className="ranking-more">
            <Working found={found} candidate={candidate} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** What the trace has counted and not listed. */
function Unlisted({ found: { ranking, query } }: { found: FoundRanking }): ReactNode {
  const { ranked, ruledOut } = unlistedIn(ranking);
  return (
    <>
      {ranked > 0 && <p className="ranking-note">{t("ranking.unlistedRanked", { count: ranked })}</p>}
      {ruledOut > 0 && <p className="ranking-note">{t("ranking.unlistedOut", { count: ruledOut })}</p>}
      {ruledOut > 0 &&
        Array.from(
          ranking.ruledOut.entries(),
          ([test, count]) =>
            count > 0 && (
              <p key={test} className="ranking-note">
                {query?.where?.[test] ? <Sentence code={query.where[test]} /> : t("ranking.total")}{" "}
                {t("ranking.ruledOutInAll", { count })}
              </p>
            ),
        )}
    </>
  );
}

function Table({ found, asked }: Omit<RankingProps, "tick">): ReactNode {
  const { candidates, reused } = found.ranking;
  const [showsAll, setShowsAll] = useState(false);
  if (candidates.length === 0) return null;
  const ranked = candidates.filter(({ rank }) => rank !== undefined);
  const own = asked && candidates.find(({ item }) => isSameItem(item, asked.item));
  const isFirst = (candidate: Candidate, at: number): boolean =>
    (at < ranked.length ? at < FIRST_RANKED : at - ranked.length < FIRST_RULED_OUT) ||
    candidate === own ||
    candidate.bonus !== undefined;
  const shown = showsAll ? candidates : candidates.filter(isFirst);
  const segmentsOf = (found.query?.combine === "product" ? sideBySide : stacking)(ranked);
  const labels = reused ? [] : labelsOf(found);
  const legend = ranked.some(({ bonus }) => bonus !== undefined) ? [...labels, t("ranking.bonus")] : labels;
  // A row follows its candidate as the order changes, so that one which is unfolded stays so.
  const seen = new Map<string, number>();
  const keyOf = ({ item }: Candidate): string => {
    const text = itemText(item);
    return `${seen.set(text, (seen.get(text) ?? 0) + 1).get(text)} ${text}`;
  };
  return (
    <div className="ranking">
      {ranked.length > 0 && legend.length > 0 && (
        <ul className="ranking-legend" aria-hidden>
          {Array.from(legend.entries(), ([place, label]) => (
            <li key={place} title={label}>
              <i style={tintOf(place, labels.length)} />
              <span className="truncate">{label}</span>
            </li>
          ))}
        </ul>
      )}
      <table aria-label={t("ranking.table", { query: callText(found) })}>
        <thead>
          <tr>
            {(["rank", "candidate", "shares", "total"] as const).map((column) => (
              <th key={column} scope="col">
                {t(`ranking.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        {shown.map((candidate) => (
          <Row
            key={keyOf(candidate)}
            {...{ found, candidate }}
            segments={segmentsOf(candidate)}
            isAsked={candidate === own}
          />
        ))}
      </table>
      {shown.length < candidates.length ? (
        <button type="button" className="why-more" onClick={() => setShowsAll(true)}>
          {t("why.more", { count: candidates.length - shown.length })}
        </button>
      ) : (
        <Unlisted found={found} />
      )}
      {reused && <p className="ranking-note">{t("ranking.onlyTotals")}</p>}
    </div>
  );
}

function Provenance({ found, tick }: RankingProps): ReactNode {
  return (
    <>
      {found.reused && <span className="ranking-note"> {t("ranking.reused")}</span>} <When at={found.at} tick={tick} />
    </>
  );
}

export function RankingView({ found, tick, asked }: RankingProps): ReactNode {
  const verdict = verdictOf(found.ranking, asked);
  return (
    <div className="ranking-view">
      <div className="reason" data-code={verdict.code}>
        <span aria-hidden>
          <ResultIcon result={{ kind: WINS.includes(verdict.code) ? "true" : "false", fresh: true }} />
        </span>
        <p>
          {sentence(found, verdict)}
          <Provenance found={found} tick={tick} />
        </p>
      </div>
      <Table found={found} asked={asked} />
    </div>
  );
}

/** The sentence alone, until the reader asks for the table. */
export function FoldedRanking({ found, tick }: RankingProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasTable = found.ranking.candidates.length > 0;
  return (
    <div className="ranking-view" data-folded>
      <p>
        {sentence(found, verdictOf(found.ranking))}
        <Provenance found={found} tick={tick} />{" "}
        {hasTable && (
          <button
            type="button"
            className="why-more"
            aria-expanded={isOpen}
            onClick={clickHandler(() => setOpen(!isOpen))}
          >
            {t(isOpen ? "ranking.hide" : "ranking.show")}
          </button>
        )}
      </p>
      {isOpen && <Table found={found} />}
    </div>
  );
}
