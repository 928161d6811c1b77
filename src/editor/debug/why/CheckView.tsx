import "./CheckView.css";
import { Fragment, type ReactNode } from "react";
import type { Check, Clause, SquadNote } from "../../../analysis/explain/check.ts";
import type { FoundRanking } from "../../../analysis/explain/rankings.ts";
import { t } from "../../text/text.ts";
import { clickHandler } from "../../ui/Button.tsx";
import { valueText } from "../narration/names.ts";
import { session } from "../run/current.ts";
import { ResultIcon } from "../run/ResultIcon.tsx";

function Truth({ result }: { result: boolean }): ReactNode {
  return (
    <span aria-hidden>
      <ResultIcon size={10} result={{ kind: result ? "true" : "false", fresh: true }} />
    </span>
  );
}

function clauseView({ pieces, role, result }: Clause, place: number): ReactNode {
  return (
    <span key={place} className="clause" data-role={role} data-result={result} title={role && t(`why.${role}`)}>
      {result !== undefined && <Truth result={result} />}
      {[...pieces.entries()].flatMap(([at, { text, value, rounded, total }]) =>
        value === undefined
          ? total === undefined
            ? text
            : [`${text} `, <b key={at}>(=&nbsp;{total})</b>]
          : [
              `${text} `,
              <b key={at} title={String(value)}>
                {rounded === undefined ? valueText(value) : String(rounded)}
              </b>,
            ],
      )}
    </span>
  );
}

function squadText(note: SquadNote): string {
  if ("writer" in note) return t("why.squad.writtenBy", { name: note.text, member: note.writer });
  const { count, names = [] } = note.holders;
  const values = { members: names.join(", "), more: count - names.length };
  return t(values.more > 0 ? "why.squad.heldByMore" : "why.squad.heldBy", values);
}

/** A condition with the values that it saw. */
export function CheckLine({ check: { name, clauses, reused, error, squad, outputs } }: { check: Check }): ReactNode {
  return (
    <code className="check">
      {name && <span className="faint">{name}: </span>}
      {clauses.map(clauseView)}
      {clauses.length === 0 && <i>{t("why.inGame")}</i>}
      {outputs?.map((output) => (
        <i key={output.name}> · {t("why.output", output)}</i>
      ))}
      {squad?.map((note) => (
        <i key={note.text}> · {squadText(note)}</i>
      ))}
      {reused && <i> {t("why.reused")}</i>}
      {error && <i> {error}</i>}
    </code>
  );
}

interface CheckProps {
  check: Check;
  /** Draws a ranking that it read. It is handed in, since a ranking has conditions of its own. */
  rankingView(found: FoundRanking): ReactNode;
}

/** A condition, and under it each named condition and query that it read. */
export function CheckView({ check, rankingView }: CheckProps): ReactNode {
  return (
    <div className="check-view">
      <CheckLine check={check} />
      {Array.from(check.opened.entries(), ([place, opened]) => (
        <CheckView key={place} check={opened} rankingView={rankingView} />
      ))}
      {Array.from(check.rankings?.entries() ?? [], ([place, found]) => (
        <Fragment key={place}>{rankingView(found)}</Fragment>
      ))}
    </div>
  );
}

/** A link to the tick of a decision, unless that is `tick`, which the reader has in mind. */
export function When({ at, tick }: { at: { tick: number; time: number }; tick: number }): ReactNode {
  if (at.tick === tick) return null;
  return (
    <button
      type="button"
      className="why-when numeric"
      title={t("why.goTo")}
      onClick={clickHandler(() => session.seek(at.tick))}
    >
      {t("why.at", { tick: at.tick, seconds: at.time.toFixed(2) })}
    </button>
  );
}
